//! Buildings as they were last seen: planned, rising, whole or on fire.

use glam::{IVec2, vec2};
use rustc_hash::FxHashSet;

use super::{Stage, team};
use crate::art::Color;
use crate::scene::{Figure, Shape, Sprite, Visibility};
use crate::sight::MAX_RANGE;
use crate::sim::{self, Facade, Point};

/// In the order of the bits of a joining piece's number.
const NEIGHBOURS: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];
const FLICKER_TICKS: f64 = 16.0;

impl Stage<'_> {
    pub(super) fn add_buildings(&mut self) {
        let (known, near) = (self.known, self.framing.tiles.pad(MAX_RANGE.into()));
        let facades = || known.buildings().map(|(_, facade)| facade).filter(|facade| near.contains(facade.plot.min));
        let barriers = facades().filter(|one| known.rules()[one.kind].barrier && one.stage == sim::Stage::Finished);
        let barriers = FxHashSet::from_iter(barriers.map(|facade| (facade.kind, facade.plot.min)));
        for facade in facades() {
            let joins = NEIGHBOURS.map(|step| barriers.contains(&(facade.kind, facade.plot.min + step)));
            self.add_building(facade, joins.iter().rev().fold(0, |number, &joins| number * 2 + usize::from(joins)));
        }
    }

    fn add_building(&mut self, facade: &Facade, neighbours: usize) {
        let (kind, looks) = (&self.known.rules()[facade.kind], self.looks.buildings.get(&facade.kind));
        let (at, plot) = (Point::center_of(facade.plot).in_tiles(), facade.plot);
        let sprite = |image| Sprite::new(image, at).of_team(team(facade.owner));
        match (facade.stage, looks, looks.and_then(|looks| looks.plan)) {
            (sim::Stage::Planned, _, Some(plan)) => self.scene.low_sprites.push(sprite(plan)),
            (sim::Stage::Planned, ..) | (_, None, _) => {
                let outline = Shape::new(Figure::Rect { min: plot.min.as_vec2() + 0.1, max: plot.max.as_vec2() - 0.1 });
                self.scene.ground_cursors.push(outline.stroked(Color::rgba(0xf4e7c8b0), 1.5));
            }
            (sim::Stage::Rising(done), Some(looks), _) => {
                self.scene.sprites.push(sprite(looks.rising.at(f64::from(done) / f64::from(kind.basics.time.0))));
            }
            (sim::Stage::Finished, Some(looks), _) => {
                let look = if kind.barrier { neighbours } else { (plot.min.x * 7 + plot.min.y * 5) as usize / 2 };
                self.scene.sprites.push(sprite(looks.whole[look % looks.whole.len()]));
                if facade.health * 2 < kind.basics.health && !kind.barrier {
                    self.add_fire(facade);
                }
                if let Some(attack) = kind.basics.attack.as_ref().filter(|_| self.framing.with_rings) {
                    self.add_ring(facade.owner, at, attack);
                }
            }
        }
    }

    fn add_fire(&mut self, facade: &Facade) {
        let (center, side) = (Point::center_of(facade.plot), facade.plot.size().x as f32);
        let is_seen = self.known.visibility(center.tile()) == Visibility::InSight;
        if let Some(fire) = self.looks.fire.as_ref().filter(|_| is_seen) {
            let flames = Sprite::new(fire.looped(self.now / FLICKER_TICKS), center.in_tiles() + vec2(0.0, side / 2.0));
            self.scene.sprites.push(Sprite { altitude: 0.6 + side * 0.4, scale: 0.7 + side * 0.2, ..flames });
        }
    }
}
