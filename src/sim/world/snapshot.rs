//! The world as bytes, to come back to.

use std::borrow::Cow;
use std::sync::Arc;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::World;
use crate::map::Map;
use crate::path::Walkable;
use crate::sight::{Explored, Side};
use crate::sim::measure::Tick;
use crate::sim::rules::Rules;
use crate::sim::state::State;
use crate::sim::stored::{self, StoredProblem};

/// A world at one tick, packed small, without its map and rules.
#[derive(Clone, Serialize, Deserialize)]
pub struct Snapshot {
    tick: Tick,
    packed: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct Contents<'a> {
    state: Cow<'a, State>,
    explored: [Explored; Side::ALL.len()],
    /// One for each unit that is walking.
    #[serde(deserialize_with = "stored::entities")]
    routes: Vec<Cow<'a, [IVec2]>>,
}

impl Snapshot {
    /// When it was taken.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    fn unpack(&self, map: &Map, rules: &Rules) -> Result<(State, [Explored; Side::ALL.len()]), StoredProblem> {
        let Contents { state, explored, routes } =
            stored::from_bytes("world", &stored::unpack("world", &self.packed, stored::UNPACKED_BYTES)?)?;
        let (mut state, mut routes) = (state.into_owned(), routes.into_iter());
        for walk in state.units.values_mut().filter_map(|unit| unit.walk.as_mut()) {
            let fits = routes.next().is_some_and(|route| walk.restore(route.into_owned()));
            stored::require(fits, "routes", "they are not those of the units")?;
        }
        stored::require(state.tick == self.tick, "tick", "it is not the snapshot's")?;
        state.check(map, rules)?;
        Ok((state, explored))
    }
}

impl World {
    /// All that [`restore`](Self::restore) needs.
    pub fn snapshot(&self) -> Snapshot {
        let contents = Contents {
            state: Cow::Borrowed(&self.state),
            explored: Side::ALL.map(|side| self.sight.explored(side)),
            routes: self.state.units.iter().filter_map(|(_, unit)| Some(unit.walk.as_ref()?.later().into())).collect(),
        };
        Snapshot { tick: self.tick(), packed: stored::pack(&stored::to_bytes(&contents)) }
    }

    /// The world of a snapshot, which goes on exactly as the one that it was taken from.
    ///
    /// # Errors
    /// If the snapshot is damaged, or does not fit the map or the rules.
    pub fn restore(map: Arc<Map>, rules: Arc<Rules>, snapshot: &Snapshot) -> Result<Self, StoredProblem> {
        let ((state, explored), walkable) = (snapshot.unpack(&map, &rules)?, Walkable::of_map(&map));
        let mut world = Self::from_state(map, walkable, rules, state);
        world.recall(&explored);
        Ok(world)
    }

    /// Becomes what [`restore`](Self::restore) would give with its own map and rules, without preparing the map again.
    ///
    /// # Errors
    /// As `restore`. It is then unchanged.
    pub fn return_to(&mut self, snapshot: &Snapshot) -> Result<(), StoredProblem> {
        let (state, explored) = snapshot.unpack(self.map(), &self.rules)?;
        self.replace_state(state);
        self.recall(&explored);
        Ok(())
    }

    fn recall(&mut self, explored: &[Explored]) {
        Side::ALL.into_iter().zip(explored).for_each(|(side, explored)| self.sight.restore(side, explored));
    }
}
