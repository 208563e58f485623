//! Rules, saves, replays and orders.

use std::sync::LazyLock;

use ringfort::glam::{IVec2, ivec2, uvec2};
use ringfort::map::{Map, Object, Placed, Rect};
use ringfort::sim::*;
use ringfort::view::{Framing, PlayerView, Rings};
use ringfort::{Art, Camera, Scene};

use super::wrappers::{Part, pack, unpack};
use super::{Folder, Target};

/// Enough for the AI to think, and for every unit to look round.
const TICKS: u32 = 16;

pub static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let text = Rules::bundled().text().replace(r#""first_wave": 45"#, r#""first_wave": 0"#);
    Rules::parse(&text).unwrap()
});
static ART: LazyLock<Art> = LazyLock::new(Art::bundled);
/// Inputs that are only a part of a save go into this one.
static SAVE: LazyLock<Vec<u8>> = LazyLock::new(|| under_way(Mode::Defence, 0).to_bytes().unwrap());

pub const TARGETS: &[Target] = &[
    Target { name: "rules", seeds: |_| vec![RULES.text().into()], run: rules },
    Target { name: "save", seeds: |_| vec![SAVE.clone()], run: |_, bytes| play(Game::from_bytes(bytes).ok()?) },
    Target { name: "save_body", seeds: |_| games().map(|game| save_body(&game)).collect(), run: load_body },
    Target { name: "replay_body", seeds: replay_bodies, run: replay },
    Target { name: "orders", seeds: |_| vec![orders_given()], run: carry_out },
];

/// Two towns so near each other that there is fighting at once.
pub fn meadow() -> Map {
    let mut map = Map::new(uvec2(24, 12)).unwrap();
    map.edit_tiles(Rect::new(IVec2::ZERO, ivec2(24, 1)), |at, tile| {
        tile.object = [Object::Oak, Object::GoldOre, Object::IronOre][at.x as usize % 3];
    });
    map.landmarks.starts = vec![ivec2(5, 5), ivec2(18, 5)];
    map.landmarks.route = Vec::from_iter((8..16).rev().map(|x| ivec2(x, 10)));
    let placed = |(kind, seat, x): (&str, u8, i32)| Placed { kind: kind.into(), seat, tile: ivec2(x, 8) };
    map.landmarks.placed = [("tower", 0, 9), ("catapult", 1, 16), ("wall", 1, 13)].map(placed).into();
    map.landmarks.amounts.set(ivec2(4, 0), Some(5));
    map
}

pub fn setup(mode: Mode) -> Setup {
    let ai = Some(Strength::Hard);
    Setup { seed: 1, mode, seats: if mode == Mode::Defence { Seat::allies([ai]) } else { Seat::rivals([ai; 2]) } }
}

fn under_way(mode: Mode, ticks: u32) -> Game {
    let mut game = Game::new(meadow(), RULES.clone(), &setup(mode)).unwrap();
    (0..ticks).for_each(|_| game.step());
    game
}

fn games() -> impl Iterator<Item = Game> {
    let moments = [(Mode::Skirmish, 31), (Mode::Skirmish, 241), (Mode::Defence, 76), (Mode::Battle { units: 6 }, 31)];
    moments.into_iter().map(|(mode, ticks)| under_way(mode, ticks))
}

fn play(mut game: Game) -> Option<()> {
    show(game.world());
    (0..TICKS).for_each(|_| game.step());
    let twin = Game::from_bytes(&game.to_bytes().unwrap()).unwrap();
    assert_eq!(twin.world().hash(), game.world().hash());
    Some(())
}

fn show(world: &World) -> Option<()> {
    let known = world.known_to(PlayerId(0))?;
    let (mut view, mut scene) = (PlayerView::new(&known, &ART).ok()?, Scene::new(Camera::home(world.map())));
    let rings = Rings { weapons: true, ..Rings::default() };
    view.look(&known, Framing { tiles: world.map().bounds(), rings }, &mut scene);
    view.show(0.5, &mut scene);
    scene.validate(view.map(), &ART).unwrap();
    Some(())
}

fn rules(folder: &Folder, bytes: &[u8]) -> Option<()> {
    let rules = Rules::open(folder.write("rules.json", bytes)).ok()?;
    let mode = [Mode::Skirmish, Mode::Defence, Mode::Battle { units: 10 }][bytes.len() % 3];
    play(Game::new(meadow(), rules, &setup(mode)).ok()?)
}

/// The game's part with its snapshot unpacked: the length of the rest, the rest, and then the world.
fn save_body(game: &Game) -> Vec<u8> {
    let part = unpack(Part::Game.of(&game.to_bytes().unwrap()));
    let ((_, world), rest): ((Tick, &[u8]), _) = postcard::take_from_bytes(&part).unwrap();
    [postcard::to_vec(rest).unwrap(), unpack(world)].concat()
}

fn load_body(_: &Folder, body: &[u8]) -> Option<()> {
    let (rest, world): (&[u8], _) = postcard::take_from_bytes(body).ok()?;
    let snapshot = postcard::to_vec(&(postcard::from_bytes::<Tick>(world).ok()?, pack(world))).unwrap();
    play(Game::from_bytes(&Part::Game.replaced(&SAVE, &pack(&[&snapshot, rest].concat()))).ok()?)
}

fn replay_bodies(folder: &Folder) -> Vec<Vec<u8>> {
    let path = folder.path().join("seed.rfplay");
    under_way(Mode::Defence, 20).save_replay(&path).unwrap();
    vec![unpack(Part::Game.of(&std::fs::read(path).unwrap()))]
}

fn replay(folder: &Folder, body: &[u8]) -> Option<()> {
    let mut file = Part::Game.replaced(&SAVE, &pack(body));
    file[..6].copy_from_slice(b"RFPLAY");
    let mut playback = Playback::new(Recording::open(folder.write("a.rfplay", file)).ok()?).ok()?;
    let (first, last) = (playback.recording().first_tick(), playback.recording().last_tick());
    [last, first + Ticks(TICKS), Tick(0)].into_iter().try_for_each(|tick| playback.seek(tick).ok())
}

fn orders_given() -> Vec<u8> {
    let game = under_way(Mode::Skirmish, 0);
    let known = game.world().known_to(PlayerId(0)).unwrap();
    let (units, building) = (Vec::from_iter(known.own_units().map(|(id, _)| id)), BuildingId::new(0, 0));
    let (kind, to, when) = (RULES.building_named("fence").unwrap(), Point::middle_of(ivec2(3, 0)), When::Later);
    let tasks = [Task::Move(to), Task::Gather(Resource::Wood, to.tile()), Task::Build(building), Task::Hold];
    let mut actions = Vec::from(tasks.map(|task| Action::Assign { units: units.clone(), task, when }));
    actions.extend([
        Action::Place { kind, corner: ivec2(2, 10), builders: units, when: When::Now },
        Action::Train { building, kind: RULES.unit_named("worker").unwrap() },
        Action::Rally { building, to },
        Action::Untrain { building },
        Action::Demolish { building: BuildingId::new(2, 0) },
    ]);
    postcard::to_vec(&Vec::from_iter(actions.into_iter().map(|action| (PlayerId(0), action)))).unwrap()
}

/// As they come in a replay, or from another player.
fn carry_out(_: &Folder, bytes: &[u8]) -> Option<()> {
    let orders: Vec<(PlayerId, Action)> = postcard::from_bytes(bytes).ok()?;
    let mut game = under_way(Mode::Skirmish, 0);
    game.step_with(orders);
    play(game)
}
