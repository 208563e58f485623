//! The secret that lets a player in. It never travels: both ends make the same key from it.

use std::fmt;
use std::str::FromStr;

/// No two of these are easily taken for each other.
const LETTERS: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";

/// Capitals, spaces and dashes make no difference to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JoinCode(String);

/// A code with nothing in it.
#[derive(Debug, thiserror::Error)]
#[error("a join code cannot be empty")]
pub struct NoCode;

impl JoinCode {
    /// Of 80 random bits.
    pub fn random() -> Self {
        let letters =
            renetcode::generate_random_bytes::<16>().map(|byte| char::from(LETTERS[usize::from(byte) % LETTERS.len()]));
        Self(Vec::from_iter(letters.chunks(4).map(String::from_iter)).join("-"))
    }

    /// It is slow on purpose, against guessing a chosen code from an overheard packet.
    pub(super) fn key(&self) -> [u8; 32] {
        let mut key = [0; 32];
        argon2::Argon2::default()
            .hash_password_into(essence(&self.0).as_bytes(), b"ringfort join code", &mut key)
            .expect("the lengths are within Argon2's");
        key
    }
}

fn essence(text: &str) -> String {
    text.chars().filter(|&letter| !letter.is_whitespace() && letter != '-').flat_map(char::to_uppercase).collect()
}

impl FromStr for JoinCode {
    type Err = NoCode;

    fn from_str(text: &str) -> Result<Self, NoCode> {
        if essence(text).is_empty() { Err(NoCode) } else { Ok(Self(text.trim().into())) }
    }
}

impl fmt::Display for JoinCode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
