//! Times route finding, alone and against two other crates. `docs/paths.md` gives the method.
//!
//! `cargo bench --bench paths --features path-rivals -- [FOLDER | FILE.map.scen | SIDE]...`

mod case;
mod methods;
#[cfg(feature = "path-rivals")]
mod rivals;

use std::env;
use std::hint::black_box;
use std::time::{Duration, Instant};

use case::Case;

fn main() {
    let mut inputs = Vec::from_iter(env::args().skip(1).filter(|word| !word.starts_with("--")));
    if inputs.is_empty() {
        inputs.extend(env::var("RINGFORT_TEST_DATA").map(|data| format!("{data}/movingai/sc1")));
        inputs.extend(["256", "1024"].map(str::to_owned));
    }
    let cases = Vec::from_iter(inputs.iter().flat_map(|input| Case::all_of(input)));
    methods::print_table(&cases);
    #[cfg(feature = "path-rivals")]
    rivals::print_table(&cases);
    #[cfg(not(feature = "path-rivals"))]
    println!("\nAdd `--features path-rivals` to compare with other crates.");
}

/// The outcome, and the milliseconds of the quickest run among as many as begin within half a second.
fn quickest<T>(mut work: impl FnMut() -> T) -> (T, f64) {
    let (first_start, mut least) = (Instant::now(), Duration::MAX);
    loop {
        let start = Instant::now();
        let outcome = black_box(work());
        least = least.min(start.elapsed());
        if first_start.elapsed() > Duration::from_millis(500) {
            return (outcome, least.as_secs_f64() * 1e3);
        }
    }
}

fn print_heading(columns: &str) {
    println!("\n| {columns} |\n|{}", "---|".repeat(columns.split('|').count()));
}
