//! Published scenarios, which cannot be kept in this repository. `docs/paths.md` says how to run this test.

use std::path::Path;
use std::{env, fs};

use ringfort::map;
use ringfort::path::{Scenario, Searcher, Walkable};

#[test]
#[ignore = "needs RINGFORT_TEST_DATA"]
fn every_real_scenario_has_its_listed_length() {
    let data = env::var_os("RINGFORT_TEST_DATA").expect("RINGFORT_TEST_DATA must name the folder of real maps");
    let mut searcher = Searcher::default();
    // The Warcraft III files are left out: some of their scenarios do not fit their maps.
    for set in ["sc1", "dao", "street"] {
        let entries = fs::read_dir(Path::new(&data).join("movingai").join(set)).unwrap();
        let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
        paths.retain(|path| path.extension().is_some_and(|found| found == "scen"));
        assert!(!paths.is_empty(), "there are no .scen files in {set}");
        for path in paths {
            let map = map::open(path.with_extension(""), &Default::default()).unwrap().map;
            let walkable = Walkable::of_map(&map);
            for scenario in Scenario::read_all(&path, map.size()).unwrap() {
                let length = searcher.shortest(&walkable, scenario.from, scenario.to).unwrap().length();
                assert!(scenario.agrees_with(length), "{}: {scenario:?} gave {}", path.display(), length.tiles());
            }
        }
    }
}
