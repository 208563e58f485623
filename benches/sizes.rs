//! Each job at a usual size and at ten times that. A ratio well over ten means that it grows faster than its input.
//!
//! `cargo bench --bench sizes [-- WORD]` runs the jobs whose names have the word.

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use ringfort::editor::{Brush, Editor, Effect};
use ringfort::glam::{IVec2, UVec2, Vec2, ivec2, uvec2};
use ringfort::image::{GrayImage, Luma, Rgb, RgbImage};
use ringfort::map::{self, Access, GenerateOptions, Rect};
use ringfort::sight::{Elevation, Eye, Relief, Side, Sight, ViewerId};
use ringfort::sim::{
    Action, Game, Mode, Playback, PlayerId, Point, Recording, Rules, Seat, Setup, Strength, Task, Tick, When,
};
use ringfort::view::Minimap;
use ringfort::{Art, Camera, Capture, Fog, Gpu, Map, Offscreen, Renderer, Scene, Visibility};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const SIDES: [u32; 2] = [512, 1620];
const PIXELS: [UVec2; 2] = [uvec2(1280, 720), uvec2(4048, 2276)];
const VIEWERS: [u32; 2] = [1_000, 10_000];
const UNITS: [u32; 2] = [500, 5_000];
const MINUTES: [u32; 2] = [3, 30];
const TICKS_A_MINUTE: u32 = 60 * ringfort::sim::TICKS_PER_SECOND;
const US: PlayerId = PlayerId(0);

fn main() -> Result {
    let (folder, maps) = (tempfile::tempdir()?, [generate(SIDES[0])?, generate(SIDES[1])?]);
    println!("| Job | Usual size | ms | Ten times | ms | Ratio |\n|---|---|---|---|---|---|");
    files(&maps, folder.path())?;
    drawing(&maps, folder.path())?;
    seeing(&maps[0])?;
    editing(&maps)?;
    playing(&maps, folder.path())
}

/// The median of at least three rounds, and of as many as fit in a third of a second. `work` is told the round.
fn time<T>(mut work: impl FnMut(u32) -> Result<T>) -> Result<f64> {
    let (began, mut times) = (Instant::now(), Vec::new());
    while times.len() < 3 || began.elapsed() < Duration::from_millis(330) {
        let start = Instant::now();
        black_box(work(times.len() as u32)?);
        times.push(start.elapsed());
    }
    times.sort();
    Ok(times[times.len() / 2].as_secs_f64() * 1e3)
}

/// Prints a row. `measure` prepares its input, and then calls [`time`].
fn job<S: Copy>(name: &str, sizes: [(String, S); 2], measure: impl Fn(S) -> Result<f64>) -> Result {
    if std::env::args().skip(1).all(|word| word.starts_with('-') || name.contains(&word)) {
        let [(usual, small), (tenfold, large)] = sizes;
        let (small, large) = (measure(small)?, measure(large)?);
        println!("| {name} | {usual} | {small:.2} | {tenfold} | {large:.2} | {:.1} |", large / small);
    }
    Ok(())
}

fn on(maps: &[Map; 2]) -> [(String, &Map); 2] {
    maps.each_ref().map(|map| (format!("{} map", map.size().x), map))
}

fn counted(counts: [u32; 2], unit: &str) -> [(String, u32); 2] {
    counts.map(|count| (format!("{count} {unit}"), count))
}

fn generate(side: u32) -> Result<Map> {
    Ok(map::generate(&GenerateOptions { seed: 7, size: UVec2::splat(side), ..Default::default() })?)
}

/// Tiles spread evenly over a map.
fn scattered(map: &Map, number: u32) -> IVec2 {
    ((uvec2(49_471, 37_345).wrapping_mul(UVec2::splat(number)) % 65_536 * map.size()) >> 16_u32).as_ivec2()
}

fn files(maps: &[Map; 2], folder: &Path) -> Result {
    job("Generate", on(maps), |map| time(|_| generate(map.size().x)))?;
    let open = |name, file, write: fn(&Map, &Path) -> Result| {
        job(&format!("Open {name}"), on(maps), |map| {
            let path = folder.join::<&str>(file);
            write(map, &path)?;
            time(|_| Ok(map::open(&path, &Default::default())?))
        })
    };
    for (name, file) in [("`.rfmap`", "map.rfmap"), ("`.field`", "map.field")] {
        job(&format!("Save {name}"), on(maps), |map| time(|_| Ok(map::save(map, folder.join(file))?)))?;
        open(name, file, |map, path| Ok(map::save(map, path).map(drop)?))?;
    }
    open("a Moving AI map", "map.map", write_moving_ai)?;
    open("a heightmap", "map.png", write_heightmap)?;
    open("a Tiled map", "map.tmx", write_tiled)
}

fn write_moving_ai(map: &Map, path: &Path) -> Result {
    let letter = |tile: &map::Tile| if tile.access == Access::Blocked { '@' } else { '.' };
    let (side, mut text) = (map.size().x, String::new());
    (0..side as i32).for_each(|y| text.extend(map.tiles().row(y).iter().map(letter).chain(['\n'])));
    Ok(fs::write(path, format!("type octile\nheight {side}\nwidth {side}\nmap\n{text}"))?)
}

fn write_heightmap(map: &Map, path: &Path) -> Result {
    let grey = |x, y| Luma([(map.heights()[uvec2(x, y).as_ivec2()] * 12.0 + 40.0) as u8]);
    Ok(GrayImage::from_fn(map.size().x + 1, map.size().y + 1, grey).save(path)?)
}

fn write_tiled(map: &Map, path: &Path) -> Result {
    RgbImage::from_fn(256, 32, |x, _| Rgb([x as u8, 120, 60])).save(path.with_file_name("tiles.png"))?;
    let cells = Vec::from_iter(map.tiles().cells().iter().map(|tile| (tile.material.0 + 1).to_string())).join(",");
    let (size, tile) = (format!(r#"width="{0}" height="{0}""#, map.size().x), r#"tilewidth="32" tileheight="32""#);
    let text = format!(
        r#"<map version="1.10" orientation="orthogonal" {size} {tile}>
        <tileset firstgid="1" name="ground" {tile} tilecount="8" columns="8">
        <image source="tiles.png" width="256" height="32"/></tileset>
        <layer id="1" name="ground" {size}><data encoding="csv">{cells}</data></layer></map>"#
    );
    Ok(fs::write(path, text)?)
}

fn drawing(maps: &[Map; 2], folder: &Path) -> Result {
    let (gpu, art, map) = (Gpu::headless()?, Art::bundled(), &maps[0]);
    let (home, pixels) =
        (Scene::new(Camera::home(map)), || PIXELS.map(|size| (format!("{}x{}", size.x, size.y), size)));
    let frame = |renderer: &mut Renderer, map, camera, target: &Offscreen| {
        renderer.render(map, &art, &Scene::new(camera), target.texture())?;
        Ok(gpu.device.poll(ringfort::wgpu::PollType::wait_indefinitely())?)
    };
    let window = Offscreen::new(&gpu, PIXELS[0])?;
    job("First frame", on(maps), |map| time(|_| frame(&mut Renderer::new(&gpu), map, Camera::home(map), &window)))?;
    job("First frame of the whole map", on(maps), |map| {
        time(|_| frame(&mut Renderer::new(&gpu), map, Camera::whole_map(map, PIXELS[0]), &window))
    })?;
    job("Camera jump", on(maps), |map| {
        let mut renderer = Renderer::new(&gpu);
        time(|round| frame(&mut renderer, map, Camera::new(scattered(map, round + 1).as_vec2(), 32.0), &window))
    })?;
    job("Resize", pixels(), |size| {
        let mut renderer = Renderer::new(&gpu);
        time(|round| frame(&mut renderer, map, home.camera, &Offscreen::new(&gpu, size - round % 2 * 100)?))
    })?;
    job("`Renderer::picture`", pixels(), |size| time(|_| Ok(Renderer::new(&gpu).picture(map, &art, &home, size)?)))?;
    job("Take and write a capture", pixels(), |size| {
        let mut renderer = Renderer::new(&gpu);
        time(|_| Ok(Capture::take(&mut renderer, map, &art, &home, size)?.write(tempfile::tempdir_in(folder)?)?))
    })?;
    job("Make a minimap", on(maps), |map| time(|_| Ok(Minimap::new(map, &art, 184))))
}

/// Every viewer moves a tile in every round.
fn seeing(map: &Map) -> Result {
    let place = |viewer, round: u32| (scattered(map, viewer) + ivec2(round as i32, 0)) % map.bounds().max;
    job("`Fog::reveal`", counted(VIEWERS, "viewers"), |viewers| {
        let mut fog = Fog::new(map, Visibility::Unseen);
        time(|round| {
            fog.dim();
            (0..viewers).for_each(|viewer| fog.reveal(place(viewer, round).as_vec2(), 8.0, Visibility::InSight));
            Ok(())
        })
    })?;
    job("`Sight::place`", counted(VIEWERS, "viewers"), |viewers| {
        let mut sight = Sight::new(Relief::of_map(map));
        time(|round| {
            // At a new height, so that no viewshed is known from an earlier round.
            let eye = |viewer| Eye { tile: place(viewer, round), range: 8, height: Elevation(64 + round as i16 % 64) };
            (0..viewers).for_each(|viewer| sight.place(ViewerId(viewer), Side::ALL[0], eye(viewer)));
            Ok(())
        })
    })
}

fn editing(maps: &[Map; 2]) -> Result {
    let stroke = |map: &Map, radius| {
        let (mut editor, brush) = (Editor::new(map.clone()), Brush { radius, ..Brush::default() });
        time(|_| {
            (0..20).for_each(|dab| editor.dab(Effect::Raise, brush, Vec2::splat(200.0) + Vec2::X * dab as f32, 0.05));
            Ok(editor.undo())
        })
    };
    job("A stroke of 20 dabs, and undo", on(maps), |map| stroke(map, 4.0))?;
    job("A wide stroke, and undo", [20.0, 63.0].map(|radius| (format!("radius {radius}"), radius)), |radius| {
        stroke(&maps[0], radius)
    })?;
    job("Clear a quarter of the map, and undo", on(maps), |map| {
        let mut editor = Editor::new(map.clone());
        time(|_| {
            editor.clear(Rect::of_size(map.size() / 2));
            Ok(editor.undo())
        })
    })
}

fn game(map: &Map, mode: Mode, ai: Option<Strength>, ticks: u32) -> Result<Game> {
    let mut game = Game::new(map.clone(), Rules::bundled(), &Setup { seed: 1, mode, seats: Seat::rivals([ai; 2]) })?;
    (0..ticks).for_each(|_| game.step());
    Ok(game)
}

fn playing(maps: &[Map; 2], folder: &Path) -> Result {
    let (save, replay) = (folder.join("game.rfsave"), folder.join("game.rfplay"));
    let skirmish = |map, minutes| game(map, Mode::Skirmish, Some(Strength::Easy), minutes * TICKS_A_MINUTE);
    let battle = |units: u32| game(&maps[0], Mode::Battle { units: 2 * units }, None, 0);
    job("Begin a game", on(maps), |map| time(|_| skirmish(map, 0)))?;
    job("Update the minimap", counted(UNITS, "units"), |units| {
        let (game, mut minimap) = (battle(units)?, Minimap::new(&maps[0], &Art::bundled(), 184));
        time(|_| Ok(game.world().known_to(US).map(|known| minimap.update(&known))))
    })?;
    job("A group order, and the next 20 ticks", counted(UNITS, "units"), |units| {
        let mut game = battle(units)?;
        time(|round| {
            let units = game.world().known_to(US).ok_or("no such seat")?.own_units().map(|(id, _)| id).collect();
            let task = Task::Move(Point::middle_of(ivec2(20, 20 + round as i32 % 2 * 470)));
            game.step_with([(US, Action::Assign { units, task, when: When::Now })]);
            (0..20).for_each(|_| game.step());
            Ok(())
        })
    })?;
    job("Save a game", on(maps), |map| skirmish(map, 3).and_then(|game| time(|_| Ok(game.save(&save)?))))?;
    job("Load a game", on(maps), |map| {
        skirmish(map, 3)?.save(&save)?;
        time(|_| Ok(Game::load(&save)?))
    })?;
    // To and fro, each time to half a minute past a snapshot.
    let seek = |map, minutes| {
        skirmish(map, minutes)?.save_replay(&replay)?;
        let mut playback = Playback::new(Recording::open(&replay)?)?;
        let late = playback.recording().last_tick().0 - TICKS_A_MINUTE / 2;
        time(|round| Ok(playback.seek(Tick(late - round % 2 * TICKS_A_MINUTE))?))
    };
    job("Seek in a replay", on(maps), |map| seek(map, 3))?;
    job("Seek in a long replay", counted(MINUTES, "minutes"), |minutes| seek(&maps[0], minutes))
}
