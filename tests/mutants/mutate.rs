//! Small changes to an input, of the kinds that find faults in parsers.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

const WILD_WORDS: [&str; 14] =
    ["0", "-1", "1", "2", "0.01", "99", "255", "65535", "2147483647", "-2147483648", "4294967295", "1e30", "NaN", ""];
/// As postcard's varints these are the ends of `i32` and `u32`, or near them.
const WILD_NUMBERS: [u32; 7] = [0, 1, 0xffff, 1 << 31, u32::MAX - 40, u32::MAX - 1, u32::MAX];
const WILD_FLOATS: [f32; 5] = [f32::NAN, f32::INFINITY, 9e6, -9e6, 1e-30];

/// The same `seed` makes the same changes.
pub fn mutated(input: &[u8], seed: u64) -> Vec<u8> {
    let (mut bytes, mut rng) = (input.to_vec(), Pcg32::seed_from_u64(seed));
    for _ in 0..rng.random_range(1..=2) {
        let is_text = str::from_utf8(&bytes).is_ok();
        if !(is_text && rng.random_bool(0.7) && change_number(&mut bytes, &mut rng).is_some()) {
            change_bytes(&mut bytes, &mut rng);
        }
    }
    bytes
}

fn change_number(text: &mut Vec<u8>, rng: &mut Pcg32) -> Option<()> {
    let starts = (1..text.len()).filter(|&at| text[at].is_ascii_digit() && b"\" \t[:".contains(&text[at - 1]));
    let start = *Vec::from_iter(starts).choose(rng)?;
    let length = text[start..].iter().take_while(|&&byte| byte.is_ascii_digit() || byte == b'.').count();
    text.splice(start..start + length, WILD_WORDS.choose(rng)?.bytes());
    Some(())
}

fn change_bytes(bytes: &mut Vec<u8>, rng: &mut Pcg32) {
    let at = rng.random_range(0..=bytes.len());
    let varint = bytes[at..].iter().position(|&byte| byte < 0x80).map_or(0, |last| last + 1);
    let (length, new) = match rng.random_range(0..12) {
        0 => (bytes.len(), Vec::new()),
        1 => (rng.random_range(1..40), Vec::new()),
        2 => (0, bytes[at..].iter().copied().take(rng.random_range(1..200)).collect()),
        3 => (4, WILD_FLOATS.choose(rng).unwrap().to_le_bytes().into()),
        4 => (4, WILD_NUMBERS.choose(rng).unwrap().to_le_bytes().into()),
        5..=7 => (varint, postcard::to_vec(WILD_NUMBERS.choose(rng).unwrap()).unwrap()),
        8..=9 => (varint, vec![rng.random_range(0..10)]),
        _ => (1, vec![rng.random()]),
    };
    bytes.splice(at..bytes.len().min(at + length), new);
}

/// Checks that `run` accepts every sound input, and gets to the end of so many changed ones.
#[cfg(test)]
pub fn survives(name: &str, sound: &[Vec<u8>], mutants: u64, run: impl Fn(&[u8]) -> Option<()>) {
    assert!(!sound.is_empty() && sound.iter().all(|input| run(input).is_some()), "{name} refuses a sound input");
    for (seed, input) in (0..mutants).zip(sound.iter().cycle()) {
        let mutant = mutated(input, seed);
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| run(&mutant)));
        assert!(outcome.is_ok(), "{name} panics on \"{}\"", mutant.escape_ascii());
    }
}
