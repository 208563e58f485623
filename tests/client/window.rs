//! The real window under Xvfb, driven from outside by xdotool.

use std::cell::RefCell;
use std::process::Command;
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use ringfort::map;
use ringfort::sim::{Game, PlayerId};

use crate::display::{self, Running};
use crate::support::*;

const SCREEN: [usize; 2] = [800, 600];

/// The game on a display of its own.
struct Desk {
    game: Running,
    _server: Running,
    folder: Folder,
    display: String,
    window: String,
}

impl Desk {
    fn open(line: &str) -> Self {
        Self::launch(Folder::new(), line)
    }

    fn launch(folder: Folder, line: &str) -> Self {
        let (server, display) = display::start(&folder.path(""));
        let game = Running(
            folder
                .command(line)
                .env("DISPLAY", &display)
                .stderr(std::fs::File::create(folder.path("errors")).unwrap())
                .spawn()
                .unwrap(),
        );
        let mut desk = Self { game, _server: server, folder, display, window: String::new() };
        desk.wait_until("the first frame", |desk| desk.screen().iter().filter(|pixel| pixel[1] > 60).count() > 50_000);
        desk.window = desk.xdotool("search --name ^Ringfort").trim().to_owned();
        desk.xdotool("mousemove 790 590 windowfocus --sync WINDOW");
        desk
    }

    fn xdotool(&self, line: &str) -> String {
        succeed(
            Command::new("xdotool").args(line.replace("WINDOW", &self.window).split(' ')).env("DISPLAY", &self.display),
        )
    }

    /// Blue, green and red for each pixel. Xvfb keeps them at the end of a file.
    fn screen(&self) -> Vec<[u8; 3]> {
        let file = std::fs::read(self.folder.path("Xvfb_screen0")).unwrap();
        file[file.len() - SCREEN[0] * SCREEN[1] * 4..].chunks(4).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect()
    }

    /// Waits until `test` passes, whatever the screen is doing.
    fn wait_until(&mut self, what: &str, test: impl Fn(&Self) -> bool) {
        let patience = Instant::now() + Duration::from_secs(40);
        while !test(self) {
            assert_eq!(self.game.0.try_wait().unwrap(), None, "the game ended before {what}: {}", self.errors());
            assert!(Instant::now() < patience, "{what} never came: {}", self.errors());
            std::thread::sleep(Duration::from_millis(120));
        }
    }

    fn kill(self) -> Folder {
        self.folder
    }

    fn wait_for_exit(&mut self) {
        let patience = Instant::now() + Duration::from_secs(40);
        while self.game.0.try_wait().unwrap().is_none() {
            assert!(Instant::now() < patience, "it never quit: {}", self.errors());
            std::thread::sleep(Duration::from_millis(120));
        }
        assert!(self.game.0.wait().unwrap().success(), "{}", self.errors());
    }

    fn errors(&self) -> String {
        std::fs::read_to_string(self.folder.path("errors")).unwrap()
    }

    /// The screen, once it has come to rest in a state that passes `test`.
    fn wait_for(&mut self, what: &str, test: impl Fn(&[[u8; 3]]) -> bool) -> Vec<[u8; 3]> {
        let last = RefCell::new(Vec::new());
        self.wait_until(what, |desk| last.replace(desk.screen()) == *last.borrow() && test(&last.borrow()));
        last.into_inner()
    }
}

impl Desk {
    /// The first frame that stays, once the panels have been measured and have faded in.
    fn wait_for_panels(&mut self) -> Vec<[u8; 3]> {
        let is_dark = |pixel: &&[u8; 3]| pixel.iter().all(|&channel| (8..64).contains(&channel));
        let has_panels = |screen: &[[u8; 3]]| screen[..SCREEN[0] * 20].iter().filter(is_dark).count() > 3000;
        loop {
            let still = self.wait_for("the panels", has_panels);
            if (0..8).all(|_| self.wait_for("the panels", has_panels) == still) {
                return still;
            }
        }
    }
}

fn between_panels(screen: &[[u8; 3]]) -> &[[u8; 3]] {
    &screen[SCREEN[0] * 160..SCREEN[0] * 340]
}

fn changed(a: &[[u8; 3]], b: &[[u8; 3]]) -> usize {
    a.iter().zip(b).filter(|(a, b)| a != b).count()
}

#[test]
fn ctrl_shows_rings_and_the_window_survives_resizing_hiding_and_lost_focus() {
    let mut desk = Desk::open("play --size 760x560 --paused");
    let bare = desk.wait_for_panels();
    desk.xdotool("keydown ctrl");
    let ringed = desk.wait_for("rings", |screen| (1000..30_000).contains(&changed(screen, &bare)));
    desk.xdotool("keyup ctrl");
    desk.wait_for("the rings going", |screen| screen == bare);

    desk.xdotool("key t");
    desk.wait_for("latched rings", |screen| between_panels(screen) == between_panels(&ringed));
    desk.xdotool("key t");
    desk.wait_for("unlatched rings", |screen| screen == bare);

    desk.xdotool("keydown ctrl");
    desk.wait_for("rings again", |screen| screen == ringed);
    let root = desk.xdotool("search --maxdepth 0 --name ^$");
    desk.xdotool(&format!("windowfocus {} keyup ctrl", root.trim()));
    desk.wait_for("lost focus to let go of Ctrl", |screen| screen == bare);

    desk.xdotool("windowsize --sync WINDOW 1 1 windowsize --sync WINDOW 300 200 windowunmap --sync WINDOW");
    desk.wait_for("the window hiding", |screen| screen.iter().all(|&pixel| pixel == [0; 3]));
    desk.xdotool("windowmap --sync WINDOW windowsize --sync WINDOW 760 560");
    desk.wait_for("the same frame again", |screen| screen == bare);
}

#[test]
fn a_lost_device_is_opened_again_and_the_frame_is_as_it_was() {
    for line in ["play --paused", "edit ford"] {
        let mut desk = Desk::open(&format!("{line} --size 760x560"));
        let bare = desk.wait_for_panels();
        desk.xdotool("key F3 sleep 0.3 key F8");
        desk.wait_until("a new device", |desk| desk.errors().contains("has been opened again"));
        desk.xdotool("key F3");
        desk.wait_for("the same frame again", |screen| screen == bare);
    }
}

#[test]
fn a_storm_of_resizes_leaves_the_frame_as_it_was() {
    let mut desk = Desk::open("play --size 760x560 --paused");
    let (bare, mut rng) = (desk.wait_for_panels(), rand_pcg::Pcg32::seed_from_u64(1));
    let sizes = (0..60).map(|_| [rng.random_range(1..900), rng.random_range(1..700)]);
    for [width, height] in sizes.chain([[1, 1], [20_000, 3], [2, 20_000], [760, 560]]) {
        desk.xdotool(&format!("windowsize WINDOW {width} {height} sleep 0.02"));
    }
    desk.wait_for("the same frame again", |screen| screen == bare);
}

#[test]
fn the_camera_answers_arrows_the_middle_button_and_the_wheel() {
    let mut desk = Desk::open("play --size 760x560 --paused");
    let mut before = desk.wait_for_panels();
    let inputs =
        ["keydown Left sleep 0.5 keyup Left", "mousemove 300 300 mousedown 2 mousemove 360 330 mouseup 2", "click 4"];
    for input in inputs {
        desk.xdotool(input);
        before = desk.wait_for(input, |screen| changed(screen, &before) > 200_000);
    }
}

fn count(screen: &[[u8; 3]], color: [u8; 3]) -> usize {
    screen.iter().filter(|&&pixel| pixel == color).count()
}

#[test]
fn f12_captures_the_frame_and_an_unwritable_folder_is_survived() {
    let mut desk = Desk::open("play --size 760x560 --paused");
    let shown = desk.wait_for_panels();
    desk.folder.write("captures", "in the way");
    desk.xdotool("key F12");
    desk.wait_until("a complaint", |desk| desk.errors().contains("cannot be written to captures/0001"));

    std::fs::remove_file(desk.folder.path("captures")).unwrap();
    std::fs::create_dir_all(desk.folder.path("captures/0002")).unwrap();
    desk.xdotool("key F12");
    desk.wait_until("a capture", |desk| desk.errors().contains("captures/0003/index.html"));
    desk.folder.run("render captures/0003/scene.json -o again.png");
    let again = desk.folder.picture("again.png");
    assert!(
        again
            .enumerate_pixels()
            .filter(|(_, y, _)| (160..340).contains(y))
            .all(|(x, y, pixel)| shown[y as usize * SCREEN[0] + x as usize] == [pixel[2], pixel[1], pixel[0]])
    );
}

#[test]
fn f3_switches_passes_and_views_and_closing_it_puts_all_back() {
    let mut desk = Desk::open("play --size 760x560 --paused");
    let bare = desk.wait_for_panels();
    let in_window = |desk: &Desk, color| count(&desk.screen()[..SCREEN[0] * 560], color);
    desk.xdotool("key F3");
    desk.wait_until("the panel", |desk| in_window(desk, [0x15, 0x19, 0x1c]) > 80_000);
    desk.xdotool("mousemove 60 148 click 1 mousemove 790 590");
    desk.wait_until("the terrain going", |desk| in_window(desk, [0; 3]) > 120_000);
    desk.xdotool("key F4");
    desk.wait_until("overdraw", |desk| in_window(desk, [255; 3]) > 50_000);
    desk.xdotool("key F4 key F4 sleep 0.5 key F3");
    desk.wait_for("the same frame again", |screen| screen == bare);
}

#[test]
fn a_saved_shader_shows_at_once_and_a_broken_one_leaves_it_in_use() {
    let (folder, source) = (Folder::new(), include_str!("../../shaders/terrain_materials.wgsl"));
    folder.write("terrain_materials.wgsl", source);
    let mut desk = Desk::launch(folder, "play --size 760x560 --paused --shaders .");
    let magenta = source.replace("return vec4f(lit - glare", "return vec4f(vec3f(9.0, -9.0, 9.0) + lit - glare");
    desk.folder.write("terrain_materials.wgsl", &magenta);
    desk.wait_until("magenta ground", |desk| count(&desk.screen(), [255, 0, 255]) > 100_000);
    desk.folder.write("terrain_materials.wgsl", format!("\n\nfn oops( {magenta}"));
    desk.wait_until("the error", |desk| {
        desk.errors().contains("terrain_materials.wgsl: ") && count(&desk.screen(), [0x15, 0x19, 0x1c]) > 10_000
    });
    assert!(count(&desk.screen(), [255, 0, 255]) > 80_000);
}

/// The only file that the game has put in one of its folders.
fn only_file(desk: &Desk, folder: &str) -> String {
    let mut files = std::fs::read_dir(desk.folder.path(&format!("data/ringfort/{folder}"))).unwrap();
    let path = files.next().unwrap().unwrap().path();
    assert!(files.next().is_none());
    path.to_string_lossy().into()
}

#[test]
fn a_house_is_ordered_by_mouse_and_is_in_the_autosave_and_the_replay_after_quitting() {
    let mut desk = Desk::open("play --size 760x560 --paused");
    let mut before = desk.wait_for_panels();
    // A box round the workers, the first button of the card, and open ground.
    for input in [
        "mousemove 250 250 mousedown 1 mousemove 520 440 mouseup 1",
        "mousemove 555 410 sleep 0.2 click 1",
        "mousemove 190 280 sleep 0.2 click 1",
    ] {
        desk.xdotool(input);
        before = desk.wait_for(input, |screen| changed(screen, &before) > 300);
    }
    desk.xdotool("key space");
    desk.wait_until("the workers setting out", |desk| changed(&desk.screen(), &before) > 1000);
    desk.xdotool("sleep 1 key Escape");
    desk.wait_for("the menu", |screen| changed(screen, &before) > 200_000);
    desk.xdotool("mousemove 380 450 sleep 0.2 click 1");
    desk.wait_for_exit();

    let game = Game::load(only_file(&desk, "saves")).unwrap();
    assert_eq!(game.world().known_to(PlayerId(0)).unwrap().own_buildings().count(), 2);
    let verified = succeed(desk.folder.command("replay --verify").arg(only_file(&desk, "replays")));
    assert!(verified.contains(&game.world().hash().to_string()));
}

#[test]
fn a_game_goes_on_in_a_hidden_window() {
    let mut desk = Desk::open("play --size 760x560 --mode defence");
    desk.xdotool("key Prior Prior Prior Prior sleep 0.5 windowunmap --sync WINDOW");
    desk.wait_until("an autosave", |desk| desk.folder.path("data/ringfort/replays").exists());
}

#[test]
fn the_editor_raises_ground_saves_undoes_and_after_a_kill_offers_the_work() {
    let folder = Folder::new();
    folder.run("convert ford mine.rfmap");
    let mut desk = Desk::launch(folder, "edit mine.rfmap --size 760x560");
    let read = |desk: &Desk| map::open(desk.folder.path("mine.rfmap"), &Default::default()).unwrap().map;
    let (ford, stroke) = (read(&desk), "mousemove 300 400 sleep 0.2 mousedown 1 mousemove 400 420 mouseup 1");
    desk.xdotool(&format!("{stroke} key ctrl+s"));
    desk.wait_until("the save", |desk| read(desk) != ford);
    let raised = read(&desk);
    assert!(raised.heights().cells().iter().zip(ford.heights().cells()).all(|(now, before)| now >= before));
    desk.xdotool("key ctrl+z ctrl+s");
    desk.wait_until("the undone save", |desk| read(desk) == ford);

    desk.xdotool("key ctrl+y");
    let copies =
        |desk: &Desk| std::fs::read_dir(desk.folder.path("data/ringfort/recovery")).into_iter().flatten().flatten();
    desk.wait_until("a copy", |desk| {
        copies(desk).any(|file| file.path().extension().is_some_and(|end| end == "rfmap"))
    });
    let mut desk = Desk::launch(desk.kill(), "edit --size 760x560");
    let asking = desk.wait_for("the question", |_| true);
    desk.xdotool("key Return");
    desk.wait_for("the work", |screen| changed(screen, &asking) > 200_000);
    assert!(desk.xdotool("getwindowname WINDOW").contains("mine*"));
}
