//! How messages, times and players are written for people.

use std::time::SystemTime;

use ringfort::sim::{PlayerId, TICKS_PER_SECOND};
use ringfort::view::team;

/// A text that begins with a file's name is left as it is.
pub fn capitalised(text: &str) -> String {
    let is_path = text.split(' ').next().is_some_and(|word| word.contains(['.', '/', '\\']));
    let mut letters = text.chars();
    if is_path { text.into() } else { letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect() }
}

/// Minutes and seconds.
pub fn clock(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn date(time: SystemTime) -> String {
    jiff::ZonedDateTime::try_from(time).map(|time| time.strftime("%-d %b, %H:%M").to_string()).unwrap_or_default()
}

pub fn player_name(player: PlayerId) -> &'static str {
    ["Blue", "Red", "Yellow", "White", "Green", "Sky", "Charcoal", "Orange"][team(player).index()]
}
