//! Published maps, which cannot be kept in this repository. `docs/contributing.md` says how to run these tests.

use std::path::{Path, PathBuf};

use crate::support::*;

/// The files under a folder of `RINGFORT_TEST_DATA` that have one of `extensions`.
pub fn real_files(folder: &str, extensions: &[&str]) -> Vec<PathBuf> {
    fn under(folder: &Path) -> Vec<PathBuf> {
        let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        paths.flat_map(|path| if path.is_dir() { under(&path) } else { vec![path] }).collect()
    }
    let data = std::env::var_os("RINGFORT_TEST_DATA").expect("RINGFORT_TEST_DATA must name the folder of real maps");
    let mut paths = under(&Path::new(&data).join(folder).canonicalize().unwrap());
    paths.retain(|path| extensions.iter().any(|wanted| path.extension() == Some(wanted.as_ref())));
    assert!(!paths.is_empty(), "{folder} has no files of {extensions:?}");
    paths
}

#[test]
#[ignore = "needs RINGFORT_TEST_DATA"]
fn every_real_map_is_drawn_whole_and_opens_as_a_game() {
    let folder = Folder::new();
    for path in
        [real_files("heightmaps", &["png"]), real_files("movingai", &["map"]), real_files("kam", &["map"])].concat()
    {
        for line in ["render --whole-map --size 320x240 -o out.png", "play --size 320x240 --screenshot out.png"] {
            succeed(folder.command(line).arg(&path));
            assert!(colors_in(&folder.picture("out.png")) > 1000, "{line} {}", path.display());
        }
    }
}

#[test]
#[ignore = "needs RINGFORT_TEST_DATA"]
fn every_frame_of_every_real_sheet_is_drawn() {
    let folder = Folder::new();
    for path in real_files("atlases", &["json"]) {
        let mut art = ringfort::Art::empty();
        art.load(&path).unwrap();
        let place = |(index, name)| serde_json::json!({"name": name, "at": [70 + index % 8 * 3, 70 + index / 8 * 3]});
        let sprites: Vec<_> = (0..).zip(art.names().chain(art.animation_names())).map(place).collect();
        let scene =
            serde_json::json!({"map": "ford", "camera": {"center": [80, 76]}, "sheets": [path], "sprites": sprites});
        folder.write("scene.json", scene.to_string());
        folder.run("render scene.json --only objects --size 900x700 -o with.png");
        folder.run("render ford --center 80,76 --only objects --size 900x700 -o without.png");
        let (with, without) = (folder.picture("with.png"), folder.picture("without.png"));
        assert!(
            with.pixels().zip(without.pixels()).filter(|(a, b)| a != b).count() > sprites.len() * 100,
            "{}",
            path.display()
        );
    }
}
