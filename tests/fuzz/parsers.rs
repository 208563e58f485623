//! Fuzzes the target that `RINGFORT_FUZZ` names. `scripts/fuzz` runs it.
#![no_main]

#[path = "../mutants/mutate.rs"]
mod mutate;
#[path = "../mutants/targets/mod.rs"]
mod targets;

use std::path::Path;
use std::sync::LazyLock;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use ringfort::net;

use targets::Folder;

static NAME: LazyLock<String> = LazyLock::new(|| std::env::var("RINGFORT_FUZZ").unwrap_or_default());
static FOLDER: LazyLock<Folder> = LazyLock::new(Folder::new);

fuzz_target!(init: write_seeds_if_asked(), |bytes: &[u8]| {
    let file = targets::all().find(|target| target.name == *NAME).map(|target| (target.run)(&FOLDER, bytes));
    let packet = net::fuzz::TARGETS.iter().find(|target| target.0 == *NAME).map(|target| target.2(bytes));
    file.or(packet).expect("RINGFORT_FUZZ names a target");
});

// libFuzzer alone seldom makes a varint or a decimal number much longer.
fuzz_mutator!(|bytes: &mut [u8], length: usize, most: usize, seed: u32| {
    if seed.is_multiple_of(2) {
        return fuzzer_mutate(bytes, length, most);
    }
    let new = mutate::mutated(&bytes[..length], seed.into());
    let length = new.len().min(most);
    bytes[..length].copy_from_slice(&new[..length]);
    length
});

/// Makes a folder for each target under `RINGFORT_SEEDS`, and stops.
fn write_seeds_if_asked() {
    let Some(corpus) = std::env::var_os("RINGFORT_SEEDS") else { return };
    let files = targets::all().map(|target| (target.name, (target.seeds)(&FOLDER)));
    for (name, seeds) in files.chain(net::fuzz::TARGETS.map(|(name, seeds, _)| (name, seeds()))) {
        let folder = Path::new(&corpus).join(name);
        std::fs::create_dir_all(&folder).unwrap();
        (0..)
            .zip(seeds)
            .for_each(|(number, seed)| std::fs::write(folder.join(format!("seed-{number}")), seed).unwrap());
    }
    std::process::exit(0);
}
