//! The game at scale: `cargo bench --bench sim [-- MAP]`. With no map, it plays on a generated one of 1024 tiles a side.

use std::error::Error;
use std::time::Instant;

use ringfort::glam::{IVec2, UVec2};
use ringfort::map::{self, GenerateOptions, Layout, Map};
use ringfort::path::Walkable;
use ringfort::sim::{Action, Game, Mode, PlayerId, Point, Rules, Seat, Setup, Strength, Task, When};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TICKS: usize = 1200;
const ARMIES: [u32; 2] = [5_000, 50_000];
const ORDERS: u32 = 500;

struct Sample {
    ms: f64,
    units: usize,
}

fn main() -> Result<()> {
    let map = match std::env::args().skip(1).find(|word| !word.starts_with('-')) {
        Some(path) => map::open(path, &Default::default())?.map,
        None => {
            map::generate(&GenerateOptions { seed: 1, size: UVec2::splat(1024), players: 2, layout: Layout::Skirmish })?
        }
    };
    battles(&map)?;
    unreachable_orders(&map)
}

fn battle(map: &Map, units: u32, ai: Option<Strength>) -> Result<Game> {
    let setup = Setup { seed: 1, mode: Mode::Battle { units }, seats: Seat::rivals([ai; 2]) };
    Ok(Game::new(map.clone(), Rules::bundled(), &setup)?)
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let outcome = work();
    (start.elapsed().as_secs_f64() * 1e3, outcome)
}

fn battles(map: &Map) -> Result<()> {
    let mut games =
        ARMIES.iter().map(|&units| battle(map, units, Some(Strength::Normal))).collect::<Result<Vec<_>>>()?;
    let mut times = ARMIES.map(|_| Vec::new());
    // They take turns, so that the machine's drift falls on all alike.
    for _ in 0..TICKS / 100 {
        for (game, times) in games.iter_mut().zip(&mut times) {
            times.extend(
                (0..100).map(|_| Sample { ms: milliseconds(|| game.step()).0, units: game.world().unit_count() }),
            );
        }
    }
    println!(
        "| Units | Left after {TICKS} ticks | Median ms | p99 ms | Worst ms | Times the row above | ns a living unit | Save ms | Load ms |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    let (folder, mut above) = (tempfile::tempdir()?, None);
    for ((units, game), times) in ARMIES.iter().zip(&games).zip(&mut times) {
        let each_ns = times.iter().map(|tick| tick.ms * 1e6).sum::<f64>()
            / times.iter().map(|tick| tick.units as f64).sum::<f64>();
        times.sort_by(|a, b| a.ms.total_cmp(&b.ms));
        let [median, p99, worst] = [TICKS / 2, TICKS * 99 / 100, TICKS - 1].map(|place| times[place].ms);
        let growth = above.replace(median).map_or(String::new(), |above| format!("{:.1}", median / above));
        let path = folder.path().join("game.rfsave");
        let (save, saved) = milliseconds(|| game.save(&path));
        let (load, loaded) = milliseconds(|| saved.and_then(|()| Game::load(&path)));
        assert_eq!(loaded?.world().hash(), game.world().hash());
        let left = game.world().unit_count();
        println!(
            "| {units} | {left} | {median:.2} | {p99:.2} | {worst:.1} | {growth} | {each_ns:.0} | {save:.0} | {load:.0} |"
        );
    }
    Ok(())
}

/// Each unit has an order of its own, to a tile of its own, anywhere on the map.
fn unreachable_orders(map: &Map) -> Result<()> {
    let (ground, mut costs) = (Walkable::of_map(map), [0.0; 2]);
    for (is_reachable, cost) in [true, false].into_iter().zip(&mut costs) {
        let mut game = battle(map, 2 * ORDERS, None)?;
        let known = game.world().known_to(PlayerId(0)).ok_or("there is no player")?;
        let units = Vec::from_iter(known.own_units().map(|(id, unit)| (id, unit.body.at.tile())));
        let goals: Vec<IVec2> =
            map.bounds().cells().filter(|&goal| ground.is_connected(units[0].1, goal) == is_reachable).collect();
        for (&(id, _), &goal) in units.iter().zip(goals.iter().step_by((goals.len() / units.len()).max(1))) {
            game.order(
                PlayerId(0),
                Action::Assign { units: vec![id], task: Task::Move(Point::middle_of(goal)), when: When::Now },
            );
        }
        *cost = milliseconds(|| (0..60).for_each(|_| game.step())).0;
    }
    println!(
        "\nThe 60 ticks after {ORDERS} orders take {:.0} ms, or {:.0} ms if no goal can be reached.",
        costs[0], costs[1]
    );
    Ok(())
}
