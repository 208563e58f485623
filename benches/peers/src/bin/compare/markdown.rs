//! The results as Markdown.

use std::collections::BTreeSet;

use crate::Results;
use crate::engine::Engine;
use crate::map_size::MapSizeResult;
use crate::own_scenes::Comparison;
use crate::picture::Difference;
use crate::speed::SceneResult;

pub fn render(results: &Results) -> String {
    let Results { size: [width, height], frames, rounds, scenes, map_size, own_scenes } = results;
    let mut blocks = vec![format!("Median ms a frame at {width}x{height}. Frames a run: {frames}. Rounds: {rounds}.")];
    if !scenes.is_empty() {
        blocks.push(speed_table(scenes));
    }
    blocks.extend(map_size.iter().flat_map(|result| [map_size_table(result), map_size_ratios(result)]));
    if !own_scenes.is_empty() {
        let row = |&Comparison { what, ms, against, against_ms }| {
            format!("{what} | {ms:.2} | {against} | {against_ms:.2} | {:.2}", against_ms / ms)
        };
        blocks.push(table("Ringfort | ms | Against | ms | Times as fast", own_scenes.iter().map(row)));
    }
    blocks.push(adapter_table(results));
    blocks.join("\n\n")
}

fn speed_table(scenes: &[SceneResult]) -> String {
    let engines = Engine::ALL.map(Engine::name).join(" | ");
    let header = format!("Scene | {engines} | Faster Bevy / ringfort | Fastest peer / ringfort | Stray pixels");
    table(&header, scenes.iter().map(speed_row))
}

fn speed_row(scene: &SceneResult) -> String {
    let mut cells = vec![format!("`{}`", scene.name), format!("{:.2}", scene.ringfort.frame_ms)];
    cells.extend(scene.peers.iter().map(|peer| format!("{:.2}", peer.measurement.frame_ms)));
    cells.extend([scene.speedup_over_bevy, scene.speedup_over_fastest].map(|ratio| format!("{ratio:.2}")));
    cells.push(scene.peers.iter().map(|peer| stray_pixels(&peer.picture)).collect::<Vec<_>>().join(", "));
    cells.join(" | ")
}

fn map_size_table(result: &MapSizeResult) -> String {
    let rows = result.runs.iter().map(|run| {
        format!(
            "{} | {} | {:.2} | {:.0} | {}",
            run.engine.name(),
            run.map_side,
            run.frame_ms,
            run.first_frame_ms,
            optional(run.peak_mib, 0)
        )
    });
    table("Engine | Map side | `scroll` | First frame | Peak MiB", rows)
}

fn map_size_ratios(result: &MapSizeResult) -> String {
    format!(
        "On the large map Ringfort takes {:.2} times as long as on the small one, in {} of Bevy's memory and \
         {:.2} of its time to the first frame. \
         Stray pixels: {}.",
        result.time_ratio,
        optional(result.memory_ratio, 2),
        result.first_frame_ratio,
        stray_pixels(&result.picture),
    )
}

fn adapter_table(results: &Results) -> String {
    let mut adapters = BTreeSet::new();
    for scene in &results.scenes {
        let measurements = scene.peers.iter().map(|peer| &peer.measurement).chain([&scene.ringfort]);
        adapters.extend(measurements.map(|run| (run.engine.name(), &run.adapter)));
    }
    let map_size_runs = results.map_size.iter().flat_map(|result| &result.runs);
    adapters.extend(map_size_runs.map(|run| (run.engine.name(), &run.adapter)));
    table("Engine | Adapter", adapters.into_iter().map(|(engine, adapter)| format!("{engine} | {adapter}")))
}

fn stray_pixels(difference: &Difference) -> String {
    format!("{:.2}%{}", difference.stray_share * 100.0, if difference.agrees { "" } else { " **disagrees**" })
}

fn optional(value: Option<f64>, decimals: usize) -> String {
    value.map_or("(not measured)".into(), |value| format!("{value:.decimals$}"))
}

fn table(header: &str, rows: impl Iterator<Item = String>) -> String {
    let rule = "---|".repeat(header.split('|').count());
    rows.fold(format!("| {header} |\n|{rule}"), |table, row| format!("{table}\n| {row} |"))
}
