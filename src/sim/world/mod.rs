//! The world, and the order in which one tick changes it. Each file beside this one is a part of the rules.

mod acting;
mod assigning;
mod building;
mod check;
mod crowding;
mod ending;
mod fighting;
mod gathering;
mod halves;
mod hashing;
mod lifecycle;
mod memory;
mod orders;
mod raiding;
mod routing;
mod snapshot;
mod soldiering;
mod towers;
mod training;
mod walking;

use std::sync::Arc;

pub use hashing::{Hashes, Part, StateHash};
pub use snapshot::Snapshot;

use super::entities::{Event, PlayerId};
use super::measure::{Point, Tick, Ticks};
use super::order::Order;
use super::rules::Rules;
use super::state::{Outcome, State};
use super::tables::{Crowd, Land, Watch};
use crate::map::{Map, Rect};
use crate::path::Walkable;
use crate::sight::{Relief, Side, Sides, Sight};
use routing::Router;

/// Raised whenever the same state and orders would give another world, as after any change to this module, to `path` or
/// to `sight`. A replay made under another number is not played out.
pub const RULES_VERSION: u32 = 1;

/// The whole truth about a game at one tick.
#[derive(Clone)]
pub struct World {
    pub(super) rules: Arc<Rules>,
    pub(super) state: State,
    pub(super) land: Land,
    pub(super) crowd: Crowd,
    pub(super) sight: Sight,
    /// Of the last tick, each with the sides that saw it.
    pub(super) events: Vec<(Event, Sides)>,
    /// Of the last tick: whose unit or building was hit, and where.
    pub(super) blows: Vec<(PlayerId, Point)>,
    /// Each player's units.
    pub(super) population: [u32; Side::ALL.len()],
    watch: Watch,
    router: Router,
}

impl World {
    /// Makes the tables for a sound state. `walkable` is the map's own, which takes as long to make as all the rest.
    pub(super) fn from_state(map: Arc<Map>, walkable: Walkable, rules: Arc<Rules>, state: State) -> Self {
        let mut world = Self {
            rules,
            state,
            crowd: Crowd::new(map.size()),
            sight: Sight::new(Relief::of_map(&map)),
            watch: Watch::new(map.size()),
            land: Land::new(map, walkable),
            events: Vec::new(),
            blows: Vec::new(),
            population: Default::default(),
            router: Router::default(),
        };
        world.fill_tables();
        world
    }

    /// The same in place. The tables of the ground are mended only where this world has changed them.
    fn replace_state(&mut self, state: State) {
        let old = std::mem::replace(&mut self.state, state);
        let plots = old.buildings.iter().map(|(_, building)| building.facade.plot);
        let changed = Vec::from_iter(old.scenery.keys().map(|key| Rect::cell(key.tile())).chain(plots));
        self.sight.clear();
        self.land.reset(&changed);
        changed.iter().for_each(|area| self.refresh_obstacles(area.pad(1)));
        // Each field is named, so that a new one cannot be left out. The router keeps nothing from tick to tick.
        let Self { land, crowd, watch, events, blows, population, rules: _, state: _, sight: _, router: _ } = self;
        (*crowd, *watch) = (Crowd::new(land.map.size()), Watch::new(land.map.size()));
        (*events, *blows, *population) = Default::default();
        self.fill_tables();
    }

    /// Carries out the `orders` that are stamped with [`tick`](Self::tick), in the order given, and lets a twentieth of a
    /// second pass. Once the game has an outcome, the world stays as it is.
    pub fn step(&mut self, orders: &[Order]) {
        self.events.clear();
        self.blows.clear();
        if self.state.outcome.is_some() {
            return;
        }
        let (rules, now) = (&*Arc::clone(&self.rules), self.state.tick);
        for order in orders.iter().filter(|order| order.tick == now) {
            self.carry_out(rules, order);
        }
        self.state.tick = now + Ticks(1);
        self.router.begin_tick();
        self.send_raiders(rules);
        self.train(rules);
        self.jostle();
        self.let_units_act(rules);
        self.let_towers_shoot(rules);
        self.land_missiles(rules);
        self.remove_the_dead(rules);
        self.judge(rules);
        self.remember();
    }

    /// How many steps it has taken.
    pub fn tick(&self) -> Tick {
        self.state.tick
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.state.outcome
    }

    /// Of all players together.
    pub fn unit_count(&self) -> usize {
        self.state.units.len()
    }

    /// The map as the game began.
    pub fn map(&self) -> &Arc<Map> {
        &self.land.map
    }

    /// The game's figures.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }
}
