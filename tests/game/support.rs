//! Small games to try things in.

use glam::{IVec2, ivec2, uvec2};
use ringfort::Map;
use ringfort::map::{self, Access, GenerateOptions, Layout, Object, Rect};
use ringfort::sim::*;
use serde_json::{Value, json};

pub const US: PlayerId = PlayerId(0);
pub const THEM: PlayerId = PlayerId(1);
pub const HOME: IVec2 = ivec2(12, 24);
pub const AWAY: IVec2 = ivec2(84, 24);

pub fn rules_text(change: impl FnOnce(&mut Value)) -> String {
    let mut rules = serde_json::from_str(Rules::bundled().text()).unwrap();
    change(&mut rules);
    rules.to_string()
}

pub fn rules_with(change: impl FnOnce(&mut Value)) -> Rules {
    Rules::parse(&rules_text(change)).unwrap()
}

/// Each player starts rich, with these units, and knows the lie of the land.
pub fn starting_with(units: Value) -> impl FnOnce(&mut Value) {
    move |rules| {
        rules["start"]["units"] = units;
        rules["start"]["stock"] = json!({"wood": 5000, "gold": 5000, "iron": 5000});
        rules["start"]["explored"] = json!(100);
    }
}

/// Level grass, with a town at each end and its deposits out of the way.
pub fn meadow() -> Map {
    let mut map = Map::new(uvec2(96, 48)).unwrap();
    map.landmarks.starts = vec![HOME, AWAY];
    for start in [HOME, AWAY] {
        put(&mut map, Rect::cell(start + ivec2(-3, -9)), Object::GoldOre, Access::NoBuild);
        put(&mut map, Rect::cell(start + ivec2(3, -9)), Object::IronOre, Access::NoBuild);
        put(&mut map, Rect::new(start + ivec2(-10, 14), start + ivec2(10, 15)), Object::Oak, Access::Blocked);
        put(&mut map, Rect::new(start + ivec2(-10, -15), start + ivec2(10, -14)), Object::Oak, Access::Blocked);
    }
    map
}

pub fn put(map: &mut Map, area: Rect, object: Object, access: Access) {
    map.edit_tiles(area, |_, tile| (tile.object, tile.access) = (object, access));
}

pub fn country(seed: u64, side: u32, layout: Layout) -> Map {
    map::generate(&GenerateOptions { seed, size: uvec2(side, side), players: 2, layout }).unwrap()
}

/// Two players who do nothing unless told.
pub fn duel(map: Map, rules: Rules) -> Game {
    Game::new(map, rules, &Setup { seed: 1, mode: Mode::Skirmish, seats: Seat::rivals([None; 2]) }).unwrap()
}

pub trait Playing {
    fn known(&self, player: PlayerId) -> Knowledge<'_>;
    fn units(&self, player: PlayerId) -> Vec<UnitId>;
    fn body(&self, id: UnitId) -> Body;
    fn keep(&self, player: PlayerId) -> BuildingId;
    fn tell(&mut self, player: PlayerId, units: &[UnitId], task: Task);
    fn send(&mut self, player: PlayerId, units: &[UnitId], tile: IVec2);
    fn place(&mut self, player: PlayerId, kind: &str, corner: IVec2);
    fn run(&mut self, ticks: u32);
    /// Lets the orders given take effect, and then runs until `is_done`. Returns the ticks taken.
    fn run_until(&mut self, most_ticks: u32, is_done: impl Fn(&Game) -> bool) -> u32;
    fn run_until_idle(&mut self, most_ticks: u32) -> u32;
}

impl Playing for Game {
    fn known(&self, player: PlayerId) -> Knowledge<'_> {
        self.world().known_to(player).unwrap()
    }

    fn units(&self, player: PlayerId) -> Vec<UnitId> {
        self.known(player).own_units().map(|(id, _)| id).collect()
    }

    fn body(&self, id: UnitId) -> Body {
        *self.world().overview().unit(id).unwrap()
    }

    fn keep(&self, player: PlayerId) -> BuildingId {
        self.known(player).own_buildings().next().unwrap().0
    }

    fn tell(&mut self, player: PlayerId, units: &[UnitId], task: Task) {
        self.order(player, Action::Assign { units: units.into(), task, when: When::Now });
    }

    fn send(&mut self, player: PlayerId, units: &[UnitId], tile: IVec2) {
        self.tell(player, units, Task::Move(Point::middle_of(tile)));
    }

    fn place(&mut self, player: PlayerId, kind: &str, corner: IVec2) {
        let kind = self.world().rules().building_named(kind).unwrap();
        self.order(player, Action::Place { kind, corner, builders: self.units(player), when: When::Later });
    }

    fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.step());
    }

    #[track_caller]
    fn run_until(&mut self, most_ticks: u32, is_done: impl Fn(&Game) -> bool) -> u32 {
        self.run(ORDER_DELAY.0 + 1);
        for ticks in 0..most_ticks {
            if is_done(self) {
                return ticks;
            }
            self.step();
        }
        panic!("it had not happened after {most_ticks} ticks");
    }

    #[track_caller]
    fn run_until_idle(&mut self, most_ticks: u32) -> u32 {
        self.run_until(most_ticks, |game| {
            game.world()
                .overview()
                .players()
                .all(|player| game.known(player).own_units().all(|(_, unit)| unit.task == Task::Idle))
        })
    }
}
