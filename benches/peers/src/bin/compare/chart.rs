//! The scenes' times as an SVG bar chart.

use crate::engine::Engine;
use crate::speed::SceneResult;

const WIDTH: usize = 760;
const LABELS_WIDTH: usize = 90;
const LONGEST_BAR: f64 = 500.0;
const BAR_HEIGHT: usize = 15;
const SCENE_HEIGHT: usize = 3 * BAR_HEIGHT + 16;
const TOP: usize = 52;

/// Each scene has its own scale, on which Ringfort's bar and the peers' are in proportion to their times.
pub fn render(scenes: &[SceneResult], size: [u32; 2]) -> String {
    let height = TOP + scenes.len() * SCENE_HEIGHT;
    let adapter = scenes.first().map_or("", |scene| &scene.ringfort.adapter).replace(['<', '&'], " ");
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" font-family="sans-serif" font-size="12">"#
        ),
        r#"<rect width="100%" height="100%" fill="white"/>"#.into(),
        r#"<text x="10" y="20" font-size="15" font-weight="bold">Milliseconds a frame: shorter is better</text>"#
            .into(),
        format!(
            r#"<text x="10" y="37" fill="dimgray">{adapter}, {}x{}. Each scene has its own scale.</text>"#,
            size[0], size[1]
        ),
    ];
    for (index, scene) in scenes.iter().enumerate() {
        let fastest = |is_bevy: bool| {
            let peers =
                scene.peers.iter().map(|peer| &peer.measurement).filter(|run| Engine::is_bevy(run.engine) == is_bevy);
            peers.map(|run| run.frame_ms).fold(f64::INFINITY, f64::min)
        };
        let bars = [
            ("Ringfort", scene.ringfort.frame_ms, "#2a5cff"),
            ("macroquad", fastest(false), "#e0a030"),
            ("Bevy", fastest(true), "#909498"),
        ];
        let (top, longest) = (TOP + index * SCENE_HEIGHT, bars.iter().map(|bar| bar.1).fold(0.0, f64::max));
        lines.push(format!(r#"<text x="10" y="{}" font-weight="bold">{}</text>"#, top + 26, scene.name));
        for (row, (name, ms, color)) in bars.into_iter().enumerate() {
            let (y, length) = (top + row * BAR_HEIGHT, ms / longest * LONGEST_BAR);
            lines.push(format!(
                r#"<rect x="{LABELS_WIDTH}" y="{y}" width="{length:.1}" height="{}" fill="{color}"/>"#,
                BAR_HEIGHT - 2
            ));
            lines.push(format!(
                r#"<text x="{:.1}" y="{}">{ms:.1} {name}</text>"#,
                LABELS_WIDTH as f64 + length + 6.0,
                y + 11
            ));
        }
    }
    lines.join("\n") + "\n</svg>\n"
}
