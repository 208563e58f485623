//! The examples, run as the docs say.

use std::process::Command;

use crate::support::*;

fn example(name: &str, folder: &Folder) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.args(["run", "--quiet", "--manifest-path", env!("CARGO_MANIFEST_PATH"), "--example", name]);
    command.args((!cfg!(debug_assertions)).then_some("--release")).current_dir(folder.path(""));
    // What cargo tells a test about its package would make build scripts run again.
    for (variable, _) in
        std::env::vars().filter(|(name, _)| name.starts_with("CARGO_PKG") || name.starts_with("CARGO_MANIFEST"))
    {
        command.env_remove(variable);
    }
    command
}

#[test]
fn each_example_draws_its_picture() {
    let folder = Folder::new();
    let count = |name: &str, file: &str, test: fn([u8; 4]) -> bool| {
        succeed(&mut example(name, &folder));
        folder.picture(file).pixels().filter(|pixel| test(pixel.0)).count()
    };
    assert!(count("frame_to_png", "frame.png", |[red, green, ..]| red > 190 && green < 110) > 2000, "rings");
    assert!(count("night", "night.png", |[red, _, blue, _]| red < 40 && blue > red) > 100_000, "moonlight");
    assert!(count("tiled_map", "farm.png", |pixel| pixel == [0x3a, 0x62, 0xd0, 255]) > 100, "a squire's coat");
}

#[cfg(target_os = "linux")]
#[test]
fn the_windowed_example_presents_frames() {
    let folder = Folder::new();
    let (_server, display) = crate::display::start(&folder.path(""));
    succeed(example("own_window", &folder).arg("5").env("DISPLAY", display).env_remove("WAYLAND_DISPLAY"));
}
