//! What to build next, and where.

use glam::IVec2;

use super::Ai;
use super::economy::is_soldier;
use super::survey::Turn;
use crate::map::{Access, Rect};
use crate::sim::entities::{Stage, Task};
use crate::sim::measure::Point;
use crate::sim::order::{Action, When};
use crate::sim::rules::{BuildingKind, BuildingRules};
use crate::sim::state::Mode;

const PLOTS_TRIED: i32 = 120;
/// A deposit further than this from every store gets one, in tiles.
const LONGEST_HAUL: u32 = 9;
/// In tower defence, towers go by this many of the last tiles of the route.
const GUARDED_ROUTE: usize = 24;

impl Ai {
    pub(super) fn grow_town(&mut self, turn: &mut Turn) {
        self.man_sites(turn);
        let (known, habits, rules) = (turn.known, turn.habits, turn.known.rules());
        let Some(home) = turn.home.filter(|_| turn.unfinished().count() <= turn.workers.len() / 8) else { return };
        let is_house = |kind: &BuildingRules| kind.houses > 0;
        let is_barracks = |kind: &BuildingRules| kind.trains.iter().any(|&unit| is_soldier(&rules[unit]));
        let is_tower = |kind: &BuildingRules| kind.basics.attack.is_some();
        let (barracks, towers) = (turn.count(is_barracks), turn.count(is_tower));
        let room: u32 = turn.buildings.iter().map(|(_, building)| rules[building.facade.kind].houses).sum();
        let route = &known.map().landmarks.route;
        let is_besieged = known.mode() == Mode::Defence && !route.is_empty();

        if room < rules.most_units.min(known.population() + 3 + 2 * barracks as u32) {
            self.place(turn, is_house, home);
        } else if is_besieged && towers < 2 + known.raid().waves_sent as usize * (habits.towers + 1) {
            let back = self.dice.roll(1..=GUARDED_ROUTE.min(route.len()) as i32) as usize;
            self.place(turn, is_tower, route[route.len() - back]);
        } else if barracks < habits.barracks.min(1 + turn.workers.len() / 8)
            && turn.workers.len() + 1 >= habits.workers.min(9)
        {
            self.place(turn, is_barracks, home);
        } else if let Some(deposit) = far_deposit(turn).filter(|_| habits.builds_stores) {
            self.place(turn, |kind| kind.stores, deposit);
        } else if towers < habits.towers && turn.soldiers.len() >= habits.army / 2 {
            self.place(turn, is_tower, home);
        }
    }

    /// Sends a builder to each site that has lost its own. A plan whose builder gave up cannot be reached.
    fn man_sites(&self, turn: &mut Turn) {
        for (id, site) in Vec::from_iter(turn.unfinished()) {
            if turn.workers.iter().any(|(_, unit)| unit.task == Task::Build(id)) {
                continue;
            }
            if site.facade.stage == Stage::Planned {
                turn.actions.push(Action::Demolish { building: id });
            } else if let Some(worker) = turn.take_worker(site.facade.plot.min, |_| true) {
                turn.assign(vec![worker], Task::Build(id));
            }
        }
    }

    /// Orders the cheapest building of a sort that its workers can build, near a tile.
    fn place(&mut self, turn: &mut Turn, is_sort: impl Fn(&BuildingRules) -> bool, near: IVec2) -> Option<()> {
        let rules = turn.known.rules();
        let can_build = |kind| turn.workers.iter().any(|(_, unit)| rules[unit.body.kind].builds.contains(&kind));
        let choices = rules.buildings().filter(|&(kind, building)| is_sort(building) && can_build(kind));
        let (kind, building) = choices.min_by_key(|(_, building)| building.basics.time)?;
        let corner = (0..PLOTS_TRIED).find_map(|tried| {
            let corner = self.dice.tile_in(Rect::cell(near).pad(3 + tried / 6)) - i32::from(building.size) / 2;
            is_good_plot(turn, kind, corner).then_some(corner)
        })?;
        if !turn.spend(building.basics.cost) {
            return None;
        }
        let builder = turn.take_worker(corner, |unit| rules[unit.body.kind].builds.contains(&kind))?;
        turn.actions.push(Action::Place { kind, corner, builders: vec![builder], when: When::Now });
        Some(())
    }
}

/// With open ground all round, a building cuts nothing off.
fn is_good_plot(turn: &Turn, kind: BuildingKind, corner: IVec2) -> bool {
    let (known, yard) = (turn.known, turn.known.rules()[kind].plot(corner).pad(1));
    yard.cells().all(|tile| known.map().tiles().get(tile).is_some_and(|ground| ground.access != Access::Blocked))
        && known.buildings().all(|(_, other)| other.plot.intersect(yard).is_empty())
        && known.obstacles(kind, corner).next().is_none()
}

/// A deposit that several workers carry far from.
fn far_deposit(turn: &Turn) -> Option<IVec2> {
    let stores = turn.buildings.iter().filter(|(_, building)| turn.known.rules()[building.facade.kind].stores);
    let stores = Vec::from_iter(stores.map(|(_, store)| Point::center_of(store.facade.plot).tile()));
    let far = Vec::from_iter(turn.workers.iter().filter_map(|(_, unit)| match unit.task {
        Task::Gather(_, tile) if stores.iter().all(|store| store.chebyshev_distance(tile) > LONGEST_HAUL) => Some(tile),
        _ => None,
    }));
    let is_busy = |tile: &IVec2| far.iter().filter(|other| other.chebyshev_distance(*tile) <= 4).count() >= 4;
    far.iter().copied().find(is_busy).filter(|_| stores.len() < 6)
}
