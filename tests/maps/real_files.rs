//! Published maps, which cannot be kept in this repository. `docs/contributing.md` says how to run these tests.

use std::path::{Path, PathBuf};
use std::{env, fs};

use ringfort::map::{self, ImportOptions, Map, Material, Water};

use crate::movingai::assert_true_to_its_letters;
use crate::support::{assert_well_dressed, open, save, share};

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn real_maps(folder: &str, extension: &str) -> impl Iterator<Item = (PathBuf, Map)> {
    let data = env::var_os("RINGFORT_TEST_DATA").expect("RINGFORT_TEST_DATA must name the folder of real maps");
    let mut paths = files_under(&Path::new(&data).join(folder));
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    assert!(!paths.is_empty(), "there are no .{extension} files in {folder}");
    paths.into_iter().map(|path| (path.clone(), map::open(&path, &ImportOptions::default()).unwrap().map))
}

#[test]
#[ignore = "needs RINGFORT_TEST_DATA"]
fn real_heightmaps_become_varied_land_that_saves_whole() {
    for (path, map) in real_maps("heightmaps", "png") {
        let label = path.display().to_string();
        assert_well_dressed(&map, &label);
        let shares = [
            share(&map, |tile| tile.water != Water::NONE),
            share(&map, |tile| tile.object.is_tree()),
            share(&map, |tile| tile.material == Material::GRASS),
            share(&map, |tile| tile.material == Material::ROCK),
        ];
        assert!(shares.iter().all(|share| (0.01..0.7).contains(share)), "{label}: {shares:?}");
        assert!(open("copy.rfmap", &save(&map, "copy.rfmap").0).unwrap() == map, "{label}");
    }
}

#[test]
#[ignore = "needs RINGFORT_TEST_DATA"]
fn real_moving_ai_maps_are_true_to_their_letters() {
    for (path, map) in real_maps("movingai", "map") {
        assert_true_to_its_letters(&map, &fs::read_to_string(&path).unwrap(), &path.display().to_string());
    }
}

#[test]
#[ignore = "needs RINGFORT_TEST_DATA"]
fn real_kam_maps_have_water_rock_and_room_to_walk() {
    for (path, map) in real_maps("kam", "map") {
        let shares = [
            share(&map, |tile| tile.water != Water::NONE),
            share(&map, |tile| tile.material == Material::ROCK),
            share(&map, |tile| tile.access != map::Access::Blocked),
        ];
        assert!(shares.iter().all(|share| (0.005..0.95).contains(share)), "{}: {shares:?}", path.display());
    }
}
