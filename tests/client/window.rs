//! The real window under Xvfb, driven from outside by xdotool.

use std::process::Command;
use std::time::{Duration, Instant};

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
        let folder = Folder::new();
        let (server, display) = display::start(&folder.path(""));
        let game = Running(folder.command(line).env("DISPLAY", &display).spawn().unwrap());
        let mut desk = Self { game, _server: server, folder, display, window: String::new() };
        desk.wait_for("the first frame", |screen| screen.iter().filter(|pixel| pixel[1] > 60).count() > 50_000);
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

    /// The screen, once it has come to rest in a state that passes `test`.
    fn wait_for(&mut self, what: &str, test: impl Fn(&[[u8; 3]]) -> bool) -> Vec<[u8; 3]> {
        let (patience, mut last) = (Instant::now() + Duration::from_secs(40), Vec::new());
        loop {
            std::thread::sleep(Duration::from_millis(120));
            let screen = self.screen();
            if screen == last && test(&screen) {
                return screen;
            }
            assert_eq!(self.game.0.try_wait().unwrap(), None, "the game ended before {what}");
            assert!(Instant::now() < patience, "{what} never came");
            last = screen;
        }
    }
}

fn changed(a: &[[u8; 3]], b: &[[u8; 3]]) -> usize {
    a.iter().zip(b).filter(|(a, b)| a != b).count()
}

#[test]
fn ctrl_shows_rings_and_the_window_survives_resizing_hiding_and_lost_focus() {
    let mut desk = Desk::open("play --size 760x560 --paused");
    let bare = desk.wait_for("a still frame", |_| true);
    desk.xdotool("keydown ctrl");
    let ringed = desk.wait_for("rings", |screen| (1500..30_000).contains(&changed(screen, &bare)));
    desk.xdotool("keyup ctrl");
    desk.wait_for("the rings going", |screen| screen == bare);

    desk.xdotool("key r");
    desk.wait_for("latched rings", |screen| screen == ringed);
    desk.xdotool("key r");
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
fn the_camera_answers_arrows_the_middle_button_and_the_wheel() {
    let mut desk = Desk::open("play --size 760x560 --paused");
    let mut before = desk.wait_for("a still frame", |_| true);
    let inputs =
        ["keydown Left sleep 0.5 keyup Left", "mousemove 300 300 mousedown 2 mousemove 360 330 mouseup 2", "click 4"];
    for input in inputs {
        desk.xdotool(input);
        before = desk.wait_for(input, |screen| changed(screen, &before) > 200_000);
    }
}
