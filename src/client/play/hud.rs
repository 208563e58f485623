//! The cursors and the line of hints.

use glam::{Vec2, vec2};
use ringfort::{Color, Figure, Label, Scene, Shape, Space, View, Visibility};

use super::controls::Controls;

const HINTS: &str = "Hold Ctrl: ranges   ·   R: keep them   ·   F: fog   ·   Arrows: scroll   ·   Wheel: zoom   ·   Home: town   ·   Space: pause   ·   F3: times";
const HINTS_WIDTH_PX: f32 = 890.0;
const PARCHMENT: Color = Color::rgb(0xf4e7c8);

pub fn show(scene: &mut Scene, controls: &Controls, view: &View, scale: f32) {
    let is_known = |tile: &_| scene.fog.as_ref().is_none_or(|fog| fog.tiles().clamped(*tile) != Visibility::Unseen);
    if let Some([from, to]) = controls.selection_box() {
        let outline = Shape::new(Figure::Rect { min: from.min(to).floor() + 0.5, max: from.max(to).floor() + 0.5 });
        let outline = outline.in_space(Space::Screen).filled(Color::rgba(0xc8ffa020));
        scene.overlay_cursors.push(outline.stroked(Color::rgb(0xd8ffb8), scale));
    } else if let Some(tile) = controls.pointer().and_then(|pointer| view.pick(pointer)).filter(is_known) {
        let outline = Shape::new(Figure::Rect { min: tile.as_vec2(), max: tile.as_vec2() + 1.0 });
        scene
            .ground_cursors
            .push(outline.filled(Color::rgba(0xffffff20)).stroked(Color::rgba(0xffffffb0), 1.5 * scale));
    }

    let size = view.size().as_vec2();
    let fit = scale.min(size.x / (HINTS_WIDTH_PX + 20.0)).max(0.5);
    add_plaque(scene, HINTS, vec2(size.x / 2.0, size.y - 26.0 * fit), HINTS_WIDTH_PX, fit);
    if controls.paused {
        add_plaque(scene, "Paused", vec2(size.x / 2.0, 26.0 * fit), 100.0, fit);
    }
}

pub fn add_plaque(scene: &mut Scene, text: &str, middle: Vec2, width_px: f32, scale: f32) {
    let half = vec2(width_px / 2.0, 15.0) * scale;
    let plaque = Shape::new(Figure::Rect { min: (middle - half).round() + 0.5, max: (middle + half).round() - 0.5 });
    scene
        .ui
        .push(plaque.in_space(Space::Screen).filled(Color::rgba(0x231a10d8)).stroked(Color::rgba(0xb8975cd0), scale));
    scene.labels.push(Label { size: 14.0 * scale, color: PARCHMENT, ..Label::new(text, Space::Screen, middle) });
}
