//! A copy of what is known of the tiles in the picture.

use glam::{IVec2, ivec2};
use rustc_hash::FxHashSet;

use super::{Coverage, Framing};
use crate::scene::Shape;
use crate::sim::{Basics, Body, BuildingId, Facade, Knowledge, Missile, PlayerId, Point, Stage, Tick, UnitId};

#[derive(Default)]
pub(super) struct Glimpse {
    pub tick: Tick,
    pub viewer: Option<PlayerId>,
    pub enemies: Vec<PlayerId>,
    pub framing: Framing,
    /// With those whose rings reach into the picture.
    pub units: Vec<(UnitId, Body)>,
    pub buildings: Vec<(BuildingId, Facade)>,
    pub missiles: Vec<Missile>,
    /// What cannot be hit, and what a new tower would add.
    pub ground_marks: Vec<Shape>,
}

impl Glimpse {
    pub fn take(&mut self, known: &Knowledge, framing: Framing) {
        if (self.tick, self.viewer, self.framing) != (known.tick(), known.player(), framing) {
            self.ground_marks = Coverage::new(known, framing).marks();
        }
        (self.tick, self.viewer, self.framing) = (known.tick(), known.player(), framing);
        let (rules, has_rings) = (known.rules(), framing.rings.weapons || framing.rings.sight);
        let units =
            framing.tiles.pad(if has_rings { furthest(rules.units().map(|(_, kind)| &kind.basics)) } else { 0 });
        let buildings = framing.tiles.pad(furthest(rules.buildings().map(|(_, kind)| &kind.basics)));
        refill(&mut self.enemies, known.players().filter(|&player| known.is_enemy(player)));
        refill(&mut self.units, known.units_in(units).map(|(id, &body)| (id, body)));
        let near = known.buildings().filter(|(_, facade)| !buildings.intersect(facade.plot).is_empty());
        refill(&mut self.buildings, near.map(|(id, &facade)| (id, facade)));
        refill(&mut self.missiles, known.missiles_in(framing.tiles).copied());
    }

    /// The tiles that are trodden bare: under each large building, and before its door.
    pub fn yards(&self) -> FxHashSet<IVec2> {
        let standing = self.buildings.iter().filter(|(_, one)| one.stage != Stage::Planned && one.plot.size().x > 1);
        standing
            .flat_map(|(_, one)| one.plot.cells().chain([ivec2(Point::center_of(one.plot).tile().x, one.plot.max.y)]))
            .collect()
    }
}

/// The tiles that the largest ring of some kinds spans from its middle.
pub(super) fn furthest<'a>(kinds: impl Iterator<Item = &'a Basics>) -> i32 {
    let range = |kind: &Basics| kind.attack.as_ref().map_or(0, |attack| attack.range.in_tiles() as i32);
    kinds.map(|kind| range(kind).max(kind.sight.into()) + 1).max().unwrap_or(0)
}

fn refill<T>(list: &mut Vec<T>, items: impl Iterator<Item = T>) {
    list.clear();
    list.extend(items);
}
