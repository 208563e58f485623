//! Draws what the player is doing into the scene: selection, health, pings, trails, ghosts and the box.

use std::time::Duration;

use glam::{Vec2, vec2};
use ringfort::map::Rect;
use ringfort::sim::{BuildingKind, PlayerId, Point, Stage};
use ringfort::view::{Piece, PlayerView, plan_mark, team};
use ringfort::{Art, Color, Figure, Scene, Shape, Space, Sprite};

use super::ordering::Intent;
use super::placing::is_dragged;
use super::trails::Trail;
use super::{Commander, Tool};
use crate::shell::Canvas;

pub const PING_LIFE: Duration = Duration::from_millis(650);
const OWN: Color = Color::rgb(0xc8ffa0);
const OTHER: Color = Color::rgb(0xff7058);
const WORK: Color = Color::rgb(0xffd860);
/// From further out, bars would cover what they belong to.
const LEAST_BAR_ZOOM: f32 = 11.0;
/// In a larger selection only the wounded have bars, which would otherwise hide the crowd.
const MOST_WHOLE_BARS: usize = 16;

impl Commander {
    pub fn mark(&self, shown: &PlayerView, art: &Art, pointer: Option<Vec2>, canvas: Canvas, scene: &mut Scene) {
        let mut pen = Pen { shown, art, scale: canvas.scale, scene };
        self.route.iter().for_each(|&ends| pen.chevron(ends));
        let (is_flashing, is_few) = (self.flashed_at.is_some(), self.selection.targets().len() <= MOST_WHOLE_BARS);
        for piece in shown.pieces() {
            let is_selected = self.selection.contains(piece.target);
            let is_hovered = self.hovered() == Some(piece.target);
            let color = if self.player.is_none_or(|player| player == piece.owner) { OWN } else { OTHER };
            if is_selected || is_hovered && self.tool == Tool::Pointer {
                pen.footprint(piece, if is_flashing { Color::WHITE } else { color }, is_selected);
            }
            if (is_selected && is_few || is_hovered || piece.health < 1.0) && piece.image.is_some() {
                pen.health_bar(piece);
            }
        }
        self.trails.iter().for_each(|trail| pen.trail(trail));
        self.pings.iter().for_each(|&(intent, at)| pen.ping(intent, (self.now - at).div_duration_f32(PING_LIFE)));
        if let Some(player) = self.player {
            pen.scene.overlay_cursors.extend(self.ordered_plans.iter().map(|&plot| plan_mark(plot, player)));
            for (kind, plot) in
                self.preview.iter().flat_map(|preview| preview.plots.iter().map(|plot| (preview.kind, plot)))
            {
                pen.ghost(kind, plot.tiles, plot.objection.is_none().then_some(player));
                let offending = plot.offending.iter().map(|&tile| tiles(Rect::cell(tile), 0.06));
                pen.scene
                    .overlay_cursors
                    .extend(offending.map(|tile| tile.filled(Color::rgba(0xff281878)).stroked(OTHER, canvas.scale)));
            }
        }
        if let Some((press, to)) = self.press.filter(|_| self.tool == Tool::Pointer).zip(pointer) {
            let from = scene.view(shown.map(), canvas.size).screen_from_ground(press.ground);
            if super::is_drag(press.pixel, to, canvas.scale) {
                let outline =
                    Shape::new(Figure::Rect { min: from.min(to).floor() + 0.5, max: from.max(to).floor() + 0.5 });
                scene.overlay_cursors.push(
                    outline
                        .in_space(Space::Screen)
                        .filled(OWN.with_alpha(28))
                        .stroked(OWN, canvas.scale.round().max(1.0)),
                );
            }
        }
    }
}

struct Pen<'a> {
    shown: &'a PlayerView,
    art: &'a Art,
    scale: f32,
    scene: &'a mut Scene,
}

impl Pen<'_> {
    fn footprint(&mut self, piece: &Piece, color: Color, is_selected: bool) {
        let shape =
            piece.plot.map_or(Shape::new(Figure::Circle { center: piece.at, radius: 0.42 }), |plot| tiles(plot, -0.08));
        let line = shape.stroked(color.with_alpha(if is_selected { 230 } else { 130 }), 1.5 * self.scale);
        self.scene.ground_cursors.push(if is_selected { line.filled(color.with_alpha(50)) } else { line });
    }

    fn health_bar(&mut self, piece: &Piece) {
        let zoom = self.scene.camera.zoom;
        let Some(image) = piece.image.and_then(|image| self.art.get(image)).filter(|_| zoom >= LEAST_BAR_ZOOM) else {
            return;
        };
        // A unit's picture changes height as it moves.
        let (half, top) = piece.plot.map_or((0.3, -1.15), |plot| {
            (0.2 + plot.size().x as f32 * 0.24, image.bounds().min.y as f32 / image.px_per_tile)
        });
        let (half, thickness) = ((zoom * half).round(), (3.0 * self.scale).round());
        let color = match piece.health {
            _ if piece.stage != Stage::Finished => Color::rgb(0x8fd0ff),
            0.6.. => Color::rgb(0x7ddc4f),
            0.3.. => Color::rgb(0xf0c23c),
            _ => Color::rgb(0xf0503c),
        };
        let min = vec2(-half, (zoom * top).round() - thickness - 2.0);
        let bar = |min, size: Vec2, color| {
            Shape::new(Figure::Rect { min, max: min + size }).in_space(Space::Pinned(piece.at)).filled(color)
        };
        self.scene.ui.push(bar(min - 1.0, vec2(2.0 * half, thickness) + 2.0, Color::rgba(0x14100cd0)));
        self.scene.ui.push(bar(min, vec2((2.0 * half * piece.health).ceil(), thickness), color));
    }

    /// `age` runs from 0 to 1.
    fn ping(&mut self, intent: Intent, age: f32) {
        let (color, radius) = match intent {
            Intent::Move(_) => (OWN, 0.75),
            Intent::AttackMove(_) => (OTHER, 0.9),
            Intent::Rally(_) | Intent::Gather(..) => (WORK, 0.95),
            Intent::Attack(piece) | Intent::Build(piece) => (
                if matches!(intent, Intent::Attack(_)) { OTHER } else { WORK },
                piece.plot.map_or(0.95, |plot| plot.size().x as f32 * 0.75 + 0.3),
            ),
        };
        let circle =
            |share: f32| Shape::new(Figure::Circle { center: intent.place().in_tiles(), radius: radius * share });
        let color = color.with_alpha((255.0 * (1.0 - age * age)) as u8);
        self.scene.overlay_cursors.push(circle(1.0 - 0.6 * age).stroked(color, 2.5 * self.scale));
        self.scene.overlay_cursors.push(circle(0.12).filled(color));
    }

    fn trail(&mut self, trail: &Trail) {
        let start = self.shown.pieces().iter().find(|piece| piece.target == trail.from).map(|piece| piece.at);
        let color = if trail.is_rally { WORK } else { OWN };
        let points = Vec::from_iter(start.into_iter().chain(trail.stops.iter().copied()));
        if points.len() > 1 {
            let layer = if trail.is_rally { &mut self.scene.ground_cursors } else { &mut self.scene.overlay_cursors };
            layer.push(Shape::new(Figure::Line(points)).stroked(color.with_alpha(150), 1.5 * self.scale));
        }
        for &stop in &trail.stops {
            self.scene.overlay_cursors.push(Shape::new(Figure::Circle { center: stop, radius: 0.13 }).filled(color));
            if trail.is_rally {
                let flag = [(0.0, 0.0), (0.0, -28.0), (16.0, -22.0), (1.5, -16.0), (1.5, 0.0)]
                    .map(|corner| Vec2::from(corner) * self.scale);
                let flag = Shape::new(Figure::Polygon(flag.into())).in_space(Space::Pinned(stop));
                self.scene.overlay_cursors.push(flag.filled(color).stroked(Color::rgba(0x2a1c08c0), self.scale));
            }
        }
    }

    /// In a player's colour where it may stand, and otherwise grey.
    fn ghost(&mut self, kind: BuildingKind, plot: Rect, owner: Option<PlayerId>) {
        let building = &self.shown.rules()[kind];
        let color = owner.map_or(Color::rgb(0x909090), |owner| team(owner).color());
        let layer = if is_dragged(building) { &mut self.scene.overlay_cursors } else { &mut self.scene.ground_cursors };
        layer.push(tiles(plot, 0.04).filled(color.with_alpha(110)).stroked(Color::rgba(0xffffffc0), 1.5 * self.scale));
        if let Some(image) = self.art.find(&building.basics.sprite).filter(|_| !building.paves) {
            let sprite = Sprite::new(image, Point::center_of(plot).in_tiles());
            self.scene.sprites.push(match owner {
                Some(owner) => Sprite { tint: Color::WHITE.with_alpha(205), ..sprite.of_team(team(owner)) },
                None => Sprite { tint: Color::rgba(0x70747cb0), ..sprite },
            });
        }
    }

    /// An arrowhead on the raiders' route.
    fn chevron(&mut self, [from, to]: [Vec2; 2]) {
        let (ahead, middle) = ((to - from).normalize_or_zero() * 0.36, from + 0.5);
        let corners = [ahead, ahead.perp() * 0.85 - ahead, ahead * -0.45, -ahead.perp() * 0.85 - ahead];
        let arrow = Shape::new(Figure::Polygon(corners.map(|corner| middle + corner).into()));
        self.scene
            .ground_cursors
            .push(arrow.filled(Color::rgba(0xe83820d0)).stroked(Color::rgba(0x501008c0), self.scale));
    }
}

fn tiles(area: Rect, inset: f32) -> Shape {
    Shape::new(Figure::Rect { min: area.min.as_vec2() + inset, max: area.max.as_vec2() - inset })
}
