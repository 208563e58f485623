//! Who sits where. The host keeps it, and sends it to all whenever it changes.

use serde::{Deserialize, Serialize};

use crate::sight::Side;
use crate::sim::{Mode, PlayerId, Seat, Strength, Tick};

/// Longer names are cut.
pub const MOST_NAME_LETTERS: usize = 20;
/// Longer lines are cut.
pub const MOST_CHAT_LETTERS: usize = 200;
const MOST_TITLE_LETTERS: usize = 40;

/// The game that is being gathered or played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lobby {
    /// The map's name.
    pub title: String,
    /// What kind of game.
    pub mode: Mode,
    /// At most eight, in the order of the players' seats. The first is the host's.
    pub chairs: Vec<Chair>,
    /// Where the game stops, if nobody has won.
    pub last_tick: Option<Tick>,
}

/// One seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chair {
    /// Who has it.
    pub occupant: Occupant,
    /// From 0 to 7. In tower defence all are on one side.
    pub team: u8,
}

/// Who has a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Occupant {
    /// Whoever joins next.
    Open,
    /// Every machine plays it, so it costs no traffic.
    Ai(Strength),
    /// Someone with a name.
    Human(String, Presence),
}

/// How a player is connected.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Presence {
    /// Well.
    Here,
    /// Receiving the game, with this percentage of it.
    Loading(u8),
    /// So far behind that the game is waiting.
    Awaited,
    /// Not at all. The seat is kept.
    Away,
}

impl Lobby {
    /// With `players` open seats, each on a team of its own.
    pub fn new(title: &str, mode: Mode, players: u8) -> Self {
        Self {
            title: title.into(),
            mode,
            chairs: (0..players.max(1)).map(|team| Chair { occupant: Occupant::Open, team }).collect(),
            last_tick: None,
        }
    }

    /// Whether no seat is open.
    pub fn is_full(&self) -> bool {
        self.chairs.iter().all(|chair| chair.occupant != Occupant::Open)
    }

    /// For the game's [`Setup`](crate::sim::Setup).
    pub fn seats(&self) -> Vec<Seat> {
        let seat = |chair: &Chair| Seat {
            side: Side::ALL[if self.mode == Mode::Defence { 0 } else { usize::from(chair.team) % Side::ALL.len() }],
            ai: if let Occupant::Ai(strength) = chair.occupant { Some(strength) } else { None },
        };
        self.chairs.iter().map(seat).collect()
    }

    /// Of a human.
    pub fn name(&self, seat: PlayerId) -> Option<&str> {
        self.humans().find(|&(other, ..)| other == seat).map(|(_, name, _)| name)
    }

    /// Each with seat, name and presence.
    pub fn humans(&self) -> impl Iterator<Item = (PlayerId, &str, Presence)> {
        (0..=u8::MAX).map(PlayerId).zip(&self.chairs).filter_map(|(seat, chair)| match &chair.occupant {
            Occupant::Human(name, presence) => Some((seat, name.as_str(), *presence)),
            _ => None,
        })
    }

    pub(super) fn tidy(&mut self) {
        self.title = plain(&self.title, MOST_TITLE_LETTERS);
        self.chairs.truncate(Side::ALL.len());
        for chair in &mut self.chairs {
            chair.team %= Side::ALL.len() as u8;
            if let Occupant::Human(name, _) = &mut chair.occupant {
                *name = plain(name, MOST_NAME_LETTERS + 2);
            }
        }
    }

    /// A name that nobody has.
    pub(super) fn unused(&self, wanted: &str) -> String {
        let wanted = Some(plain(wanted, MOST_NAME_LETTERS)).filter(|name| !name.is_empty()).unwrap_or("Player".into());
        let mut names = [wanted.clone()].into_iter().chain((2..).map(|number| format!("{wanted} {number}")));
        names.find(|name| self.humans().all(|(_, other, _)| other != name)).unwrap_or_default()
    }
}

/// One line, with nothing that a terminal would obey or that turns the text round.
pub(super) fn plain(text: &str, most_letters: usize) -> String {
    let is_unruly =
        |letter: char| letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.trim().chars().filter(|&letter| !is_unruly(letter)).take(most_letters).collect()
}
