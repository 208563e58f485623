//! Maps, each with the routes to find on it.

use std::fs;
use std::path::{Path, PathBuf};

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use ringfort::glam::{IVec2, UVec2};
use ringfort::map::{self, Access, GenerateOptions, Grid, Map};
use ringfort::path::{Scenario, Searcher, Walkable};

const GENERATED_TRIPS: usize = 500;

pub struct Case {
    name: String,
    pub open: Grid<bool>,
    pub trips: Vec<(IVec2, IVec2)>,
}

impl Case {
    /// `input` is a scenario file beside its map, a folder of those, or the side of a map to generate.
    pub fn all_of(input: &str) -> Vec<Self> {
        match input.parse() {
            Ok(side) => vec![Self::generate(side)],
            Err(_) => scenario_files(input.into()).iter().map(|path| Self::read(path)).collect(),
        }
    }

    fn new(name: String, map: &Map) -> Self {
        let open = Grid::from_fn(map.size(), |tile| map.tiles()[tile].access != Access::Blocked);
        Self { name, open, trips: Vec::new() }
    }

    fn read(path: &Path) -> Self {
        let map = map::open(path.with_extension(""), &Default::default()).unwrap().map;
        let trips = Scenario::read_all(path, map.size()).unwrap().iter().map(|it| (it.from, it.to)).collect();
        Self { trips, ..Self::new(path.file_prefix().unwrap().display().to_string(), &map) }
    }

    fn generate(side: u32) -> Self {
        let map = map::generate(&GenerateOptions { seed: 1, size: UVec2::splat(side), ..Default::default() }).unwrap();
        let (walkable, mut rng) = (Walkable::of_map(&map), rand_pcg::Pcg32::seed_from_u64(1));
        let land = Vec::from_iter(Searcher::default().outward(&walkable, walkable.largest_region().unwrap()));
        let mut tile = || *land.choose(&mut rng).unwrap();
        Self {
            trips: (0..GENERATED_TRIPS).map(|_| (tile(), tile())).collect(),
            ..Self::new("generated".to_owned(), &map)
        }
    }

    pub fn label(&self) -> String {
        format!("{} {}x{}", self.name, self.open.size().x, self.open.size().y)
    }
}

fn scenario_files(path: PathBuf) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(&path) else { return vec![path] };
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.retain(|path| path.is_dir() || path.extension().is_some_and(|found| found == "scen"));
    paths.sort();
    paths.into_iter().flat_map(scenario_files).collect()
}
