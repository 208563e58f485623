//! Buildings as they were last seen: planned, rising, whole or on fire.

use glam::{IVec2, vec2};
use rustc_hash::FxHashSet;

use super::{Easel, Piece, team};
use crate::art::{Color, SpriteId};
use crate::map::Rect;
use crate::scene::{Figure, Shape, Sprite, Visibility};
use crate::sim::{Facade, Kind, PlayerId, Point, Stage, Target};

/// In the order of the bits of a joining piece's number.
const NEIGHBOURS: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];
const FLICKER_TICKS: f64 = 16.0;

/// The number of the joining piece for a tile.
pub(super) fn joins(tile: IVec2, is_alike: impl Fn(IVec2) -> bool) -> usize {
    NEIGHBOURS.iter().rev().fold(0, |number, &step| number * 2 + usize::from(is_alike(tile + step)))
}

/// A planned wall or road. As an overlay cursor, it shows over tall buildings.
pub fn plan_mark(plot: Rect, owner: PlayerId) -> Shape {
    let outline = Shape::new(Figure::Rect { min: plot.min.as_vec2() + 0.14, max: plot.max.as_vec2() - 0.14 });
    outline.filled(team(owner).color().with_alpha(90)).stroked(Color::rgba(0xf4e7c8d0), 1.5)
}

impl Easel<'_> {
    pub(super) fn add_buildings(&mut self) {
        let facades = self.glimpse.buildings.iter().map(|(_, facade)| facade);
        let barriers = facades.filter(|one| self.rules[one.kind].barrier && one.stage == Stage::Finished);
        let barriers = FxHashSet::from_iter(barriers.map(|facade| (facade.kind, facade.plot.min)));
        for &(id, ref facade) in &self.glimpse.buildings {
            let image =
                self.add_building(facade, joins(facade.plot.min, |tile| barriers.contains(&(facade.kind, tile))));
            let (&Facade { owner, plot, stage, .. }, kind) = (facade, Kind::Building(facade.kind));
            let at = Point::center_of(plot).in_tiles();
            let health = facade.health as f32 / self.rules[kind].health as f32;
            self.add_piece(Piece {
                target: Target::Building(id),
                kind,
                owner,
                at,
                plot: Some(plot),
                stage,
                health,
                image,
            });
        }
    }

    /// Returns its picture, if it has one that stands.
    fn add_building(&mut self, facade: &Facade, neighbours: usize) -> Option<SpriteId> {
        let (kind, looks, plot) = (&self.rules[facade.kind], self.looks.buildings.get(&facade.kind), facade.plot);
        let sprite = |image| Sprite::new(image, Point::center_of(plot).in_tiles()).of_team(team(facade.owner));
        let image = match (facade.stage, looks) {
            (Stage::Rising(done), Some(looks)) => looks.rising.at(f64::from(done) / f64::from(kind.basics.time.0)),
            (Stage::Finished, Some(looks)) => {
                if facade.health * 2 < kind.basics.health && !kind.barrier {
                    self.add_fire(facade);
                }
                looks.finished(kind, plot, neighbours)
            }
            _ => {
                match looks.and_then(|looks| looks.plan).filter(|_| !kind.barrier) {
                    Some(plan) => self.scene.low_sprites.push(sprite(plan)),
                    None => self.scene.overlay_cursors.push(plan_mark(plot, facade.owner)),
                }
                return None;
            }
        };
        self.scene.sprites.push(sprite(image));
        Some(image)
    }

    fn add_fire(&mut self, facade: &Facade) {
        let (center, side) = (Point::center_of(facade.plot), facade.plot.size().x as f32);
        let is_seen = self.visibility(center.tile()) == Visibility::InSight;
        if let Some(fire) = self.looks.fire.as_ref().filter(|_| is_seen) {
            let flames = Sprite::new(fire.looped(self.now / FLICKER_TICKS), center.in_tiles() + vec2(0.0, side / 2.0));
            self.scene.sprites.push(Sprite { altitude: 0.6 + side * 0.4, scale: 0.7 + side * 0.2, ..flames });
        }
    }
}
