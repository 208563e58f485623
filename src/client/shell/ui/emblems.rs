//! Small line drawings for the buttons that have no sprite.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2};

use super::theme::{GOLD, PARCHMENT, SOOT, WARNING};

const STEEL: Color32 = Color32::from_rgb(0xd8, 0xde, 0xe4);
const COBBLE: Color32 = Color32::from_rgb(0xb4, 0xa4, 0x8c);

#[derive(Clone, Copy)]
pub enum Emblem {
    Swords,
    Stop,
    Shield,
    Cross,
    Cobbles,
    Play,
    Pause,
}

impl Emblem {
    pub fn paint(self, painter: &Painter, rect: Rect) {
        // From -1 to 1 each way.
        let at = |(x, y): (f32, f32)| -> Pos2 { rect.center() + Vec2::new(x, y) * rect.size().min_elem() / 2.0 };
        let patch = |corners: &[(f32, f32)], color| {
            painter.add(Shape::convex_polygon(
                corners.iter().copied().map(at).collect(),
                color,
                Stroke::new(1.0, SOOT),
            ));
        };
        let bar = |from: (f32, f32), to: (f32, f32), half: f32, color| {
            let side = (Vec2::from(to) - Vec2::from(from)).normalized().rot90() * half;
            patch(
                &[Vec2::from(from) + side, Vec2::from(to) + side, Vec2::from(to) - side, Vec2::from(from) - side]
                    .map(Into::into),
                color,
            );
        };
        match self {
            Self::Swords => {
                for way in [1.0, -1.0] {
                    bar((-0.85 * way, 0.85), (-0.45 * way, 0.45), 0.09, GOLD);
                    patch(
                        &[(-0.55, 0.35), (0.6, -0.8), (0.92, -0.92), (0.8, -0.6), (-0.35, 0.55)]
                            .map(|(x, y)| (x * way, y)),
                        STEEL,
                    );
                    bar((-0.72 * way, 0.2), (-0.2 * way, 0.72), 0.09, GOLD);
                }
            }
            Self::Stop => bar((-0.62, 0.0), (0.62, 0.0), 0.62, WARNING),
            Self::Shield => {
                let outline = [
                    (-0.72, -0.8),
                    (0.72, -0.8),
                    (0.72, 0.05),
                    (0.48, 0.58),
                    (0.0, 0.95),
                    (-0.48, 0.58),
                    (-0.72, 0.05),
                ];
                patch(&outline, STEEL);
                patch(&outline.map(|(x, y)| (x * 0.62, y * 0.66)), GOLD);
            }
            Self::Cross => [0.65, -0.65].into_iter().for_each(|way| bar((-way, -0.65), (way, 0.65), 0.19, WARNING)),
            Self::Cobbles => {
                for (row, count) in [(-0.54, 2), (0.0, 3), (0.54, 2)] {
                    for x in (0..count).map(|stone| (stone as f32 - (count - 1) as f32 / 2.0) * 0.62) {
                        let stone =
                            [(-0.3, -0.1), (-0.16, -0.25), (0.2, -0.24), (0.3, 0.06), (0.15, 0.25), (-0.2, 0.23)];
                        patch(&stone.map(|(across, down)| (x + across, row + down)), COBBLE);
                    }
                }
            }
            Self::Play => patch(&[(-0.6, -0.85), (0.85, 0.0), (-0.6, 0.85)], PARCHMENT),
            Self::Pause => [-0.42, 0.42].into_iter().for_each(|x| bar((x, -0.8), (x, 0.8), 0.27, PARCHMENT)),
        }
    }
}
