//! What each side remembers of ground that it does not see.

use glam::IVec2;

use super::World;
use crate::map::Rect;
use crate::sight::{Side, Sight};
use crate::sim::entities::Stage;
use crate::sim::state::{Scenery, TileKey};

impl World {
    /// Lets every side keep what a tile was like until it sees the change.
    pub(super) fn outdate(&mut self, tile: IVec2, old: Scenery) {
        for side in self.state.sides() {
            self.state.memories[side.index()].outdated.entry(TileKey::of(tile)).or_insert(old);
        }
    }

    pub(in crate::sim) fn remember(&mut self) {
        for side in self.state.sides() {
            let (memory, sight) = (&mut self.state.memories[side.index()], &self.sight);
            memory.outdated.retain(|key, _| !sight.sees(side, key.tile()));
            memory
                .buildings
                .retain(|&id, known| self.state.buildings.get(id).is_some() || !sees_any(sight, side, known.plot));
            for (id, building) in self.state.buildings.iter() {
                let facade = building.facade;
                let is_foreign = self.state.players[facade.owner.index()].side != side;
                if is_foreign && facade.stage != Stage::Planned && sees_any(sight, side, facade.plot) {
                    memory.buildings.insert(id, facade);
                }
            }
        }
    }
}

pub(super) fn sees_any(sight: &Sight, side: Side, area: Rect) -> bool {
    area.cells().any(|tile| sight.sees(side, tile))
}
