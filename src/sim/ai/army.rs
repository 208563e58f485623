//! Scouting, defending the town, and attacking.

use glam::IVec2;

use super::Ai;
use super::survey::Turn;
use crate::map::{Access, Rect};
use crate::sight::Visibility;
use crate::sim::entities::{Task, Unit, UnitId};
use crate::sim::measure::Point;
use crate::sim::state::Mode;

/// Enemies this near its keep are a threat, in tiles.
const GUARDED_TILES: i32 = 20;
/// Soldiers this near its keep are at home, and the rest in the field.
const HOME_TILES: u32 = 28;
const PLACES_TRIED: usize = 40;

impl Ai {
    pub(super) fn command_army(&mut self, turn: &mut Turn) {
        let Some(home) = turn.home else { return self.press_on(turn, |_| true) };
        let is_home = |unit: &Unit| unit.body.at.tile().chebyshev_distance(home) <= HOME_TILES;
        if self.defend(turn, home, is_home) || turn.known.mode() == Mode::Defence {
            return;
        }
        self.send_scout(turn);
        let waiting = turn.soldiers.iter().filter(|(_, unit)| is_home(unit) && unit.is_idle()).count();
        let waited = turn.known.tick().0.saturating_sub(self.marched_at.0);
        let is_restless = waited > turn.habits.patience.0 * (100 - u32::from(self.ambition) % 50) / 100;
        if waiting * 100 >= turn.habits.army * (100 + usize::from(self.ambition)) || is_restless && waiting > 0 {
            // Equal armies that set out in step would cancel each other for ever.
            self.ambition = self.ambition.saturating_add(self.dice.roll(0..=120) as u16);
            self.marched_at = turn.known.tick();
            self.press_on(turn, |_| true);
        } else if is_restless && turn.soldiers.is_empty() && turn.workers.iter().all(|(_, unit)| unit.is_idle()) {
            // There is nothing left to gather, and so nothing to lose.
            turn.soldiers = std::mem::take(&mut turn.workers);
            self.press_on(turn, |_| true);
        } else {
            // On a small map the enemy's town is near home too.
            let is_campaign = self.marched_at.0 > 0 && waited < turn.habits.patience.0 / 8;
            self.press_on(turn, |unit| !is_home(unit) || is_campaign);
        }
    }

    /// Returns whether the town is under attack.
    fn defend(&self, turn: &mut Turn, home: IVec2, is_home: impl Fn(&Unit) -> bool) -> bool {
        let known = turn.known;
        let enemies =
            known.units_in(Rect::cell(home).pad(GUARDED_TILES)).filter(|(_, body)| known.is_enemy(body.owner));
        let is_threat = |body: &&crate::sim::Body| {
            known.rules()[body.kind].gathers.is_none() || body.activity == crate::sim::Activity::Fighting
        };
        let Some(nearest) =
            enemies.map(|(_, body)| body).filter(is_threat).min_by_key(|body| body.at.tile().distance_squared(home))
        else {
            return false;
        };
        let guards =
            turn.soldiers.iter().filter(|(_, unit)| is_home(unit) && unit.is_idle()).map(|&(id, _)| id).collect();
        turn.assign(guards, Task::AttackMove(nearest.at));
        self.marched_at.0 == 0 || turn.soldiers.iter().all(|(_, unit)| is_home(unit))
    }

    /// One soldier looks for enemies until it finds a building.
    fn send_scout(&mut self, turn: &mut Turn) {
        let known = turn.known;
        if known.buildings().any(|(_, facade)| known.is_enemy(facade.owner)) {
            if let Some((scout, home)) = self.scout.take().zip(turn.home) {
                turn.soldiers.retain(|&(id, _)| id != scout);
                turn.assign(vec![scout], Task::Move(Point::middle_of(home)));
            }
            return;
        }
        let fastest = turn.soldiers.iter().max_by_key(|(_, unit)| known.rules()[unit.body.kind].stride);
        self.scout = self.scout.or(fastest.map(|&(id, _)| id));
        if let Some(place) = turn.soldiers.iter().position(|&(id, _)| Some(id) == self.scout) {
            let (scout, unit) = turn.soldiers.remove(place);
            if unit.is_idle() {
                let goal = self.place_to_search(turn, unit.body.at.tile());
                turn.assign(vec![scout], Task::Move(Point::middle_of(goal)));
            }
        }
    }

    /// Sends the idle soldiers that are `chosen` against the nearest enemy that it knows of, or to look for one.
    fn press_on(&mut self, turn: &mut Turn, chosen: impl Fn(&Unit) -> bool) {
        let known = turn.known;
        let idle = || turn.soldiers.iter().filter(|(_, unit)| unit.is_idle() && chosen(unit));
        let Some(from) = idle().next().map(|(_, unit)| unit.body.at.tile()) else { return };
        let units: Vec<UnitId> = idle().map(|&(id, _)| id).collect();
        let buildings = known.buildings().map(|(_, facade)| facade);
        let targets = buildings
            .filter(|one| known.is_enemy(one.owner) && !known.is_out(one.owner) && !known.rules()[one.kind].barrier);
        let building =
            targets.map(|facade| Point::center_of(facade.plot).tile()).min_by_key(|tile| tile.distance_squared(from));
        let goal = building.or_else(|| enemy_near(turn, from)).unwrap_or_else(|| self.place_to_search(turn, from));
        turn.assign(units, Task::AttackMove(Point::middle_of(goal)));
    }

    /// The nearest start position that it has not been to, or else some open ground that it knows least.
    fn place_to_search(&mut self, turn: &Turn, from: IVec2) -> IVec2 {
        let (known, map) = (turn.known, turn.known.map());
        let starts = known
            .players()
            .zip(&map.landmarks.starts)
            .filter(|&(player, _)| known.is_enemy(player) && !known.is_out(player));
        let unseen = starts
            .map(|(_, &start)| start)
            .filter(|&start| map.bounds().contains(start) && known.visibility(start) == Visibility::Unseen);
        unseen.min_by_key(|start| start.distance_squared(from)).unwrap_or_else(|| {
            // Stragglers of a battle are near its field, however large the map.
            let area =
                if turn.home.is_some() { map.bounds() } else { Rect::cell(from).pad(64).intersect(map.bounds()) };
            let places = (0..PLACES_TRIED).map(|_| self.dice.tile_in(area));
            places
                .min_by_key(|&tile| (map.tiles()[tile].access == Access::Blocked, known.visibility(tile)))
                .unwrap_or(from)
        })
    }
}

/// An enemy in sight, from the smallest square round a tile that has one.
fn enemy_near(turn: &Turn, from: IVec2) -> Option<IVec2> {
    let known = turn.known;
    [16, 64, 256].into_iter().find_map(|reach| {
        let enemies = known.units_in(Rect::cell(from).pad(reach)).filter(|(_, body)| known.is_enemy(body.owner));
        enemies.map(|(_, body)| body.at.tile()).min_by_key(|tile| tile.distance_squared(from))
    })
}
