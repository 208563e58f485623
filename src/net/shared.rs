//! What a host and a guest both have: how things stand, and the turns that wait to be played.

use std::collections::VecDeque;
use std::fmt;
use std::net::SocketAddr;
use std::time::Duration;

use super::lobby::{Lobby, MOST_CHAT_LETTERS, plain};
use super::message::Turn;
use crate::sim::{Hashes, ORDER_DELAY, Part, PlayerId, Tick, Ticks};

const KEPT_LINES: usize = 50;
/// A guest that is further behind than this starts again from a snapshot.
pub const KEPT_HASHES: usize = 2400;

/// How things stand, for showing.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    /// How far it has got.
    pub phase: Phase,
    /// Empty until the host has answered.
    pub lobby: Lobby,
    /// This machine's.
    pub seat: PlayerId,
    /// The last lines, oldest first.
    pub chat: VecDeque<Line>,
    /// How many there have been in all.
    pub lines_said: u64,
    /// For a host, of its worst link.
    pub quality: Quality,
}

/// How far a network game has got.
#[derive(Clone, Debug, PartialEq)]
pub enum Phase {
    /// Looking for the host, for the first time or after losing it.
    Connecting,
    /// In the lobby.
    Gathering,
    /// Sending or receiving the game.
    Loading,
    /// Turns are coming, unless someone is awaited.
    Playing,
    /// No more will come.
    Ended(Ending),
}

/// Why a network game stopped before its end.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Ending {
    #[error("nobody answered: the address or the join code is wrong, or UDP cannot reach the host")]
    NoAnswer,
    #[error("the host has Ringfort {theirs}, and this is {ours}")]
    OtherVersion { theirs: String, ours: String },
    #[error("the game has no free seat")]
    NoSeat,
    #[error("the host has closed the connection")]
    HostLeft,
    #[error("the connection to the host was lost")]
    Lost,
    #[error("the host sent what cannot be read: {0}")]
    Unreadable(String),
    #[error("{name}'s game differs from the host's from tick {}, in {}", tick.0, list(parts))]
    Desync { tick: Tick, name: String, parts: Vec<Part> },
}

fn list(parts: &[Part]) -> String {
    if parts.is_empty() {
        "a part that it did not say".into()
    } else {
        Vec::from_iter(parts.iter().map(Part::to_string)).join(" and ")
    }
}

impl Standing {
    /// The lines of chat since [`lines_said`](Self::lines_said) was `seen`, as far as they are kept.
    pub fn chat_since(&self, seen: u64) -> impl Iterator<Item = &Line> {
        self.chat.iter().skip(self.chat.len().saturating_sub(self.lines_said.saturating_sub(seen) as usize))
    }
}

/// One line of chat.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// `None` for news of who has come and gone.
    pub speaker: Option<(PlayerId, String)>,
    /// It has no control characters.
    pub text: String,
}

impl fmt::Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.speaker.iter().try_for_each(|(_, name)| write!(formatter, "{name}: "))?;
        formatter.write_str(&self.text)
    }
}

/// How good the connection is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    /// There and back.
    pub ping: Duration,
    /// From 0 to 1.
    pub loss: f32,
    /// From giving an order to seeing it carried out.
    pub input_delay: Ticks,
    /// Whether turns have stopped coming from the host.
    pub is_starved: bool,
}

pub(super) struct Shared {
    pub standing: Standing,
    pub version: String,
    /// The moment to show, in ticks.
    pub clock: f64,
    /// How far this machine's game has got. The first of the turns is for this tick.
    pub played: Tick,
    pub turns: VecDeque<Turn>,
    /// The last is of `played`.
    pub hashes: VecDeque<Hashes>,
    pub outbox: Vec<(SocketAddr, Vec<u8>)>,
}

impl Shared {
    pub fn new(phase: Phase, lobby: Lobby, version: String) -> Self {
        let quality = Quality { ping: Duration::ZERO, loss: 0.0, input_delay: ORDER_DELAY, is_starved: false };
        let standing = Standing { phase, lobby, seat: PlayerId(0), chat: VecDeque::new(), lines_said: 0, quality };
        let (clock, played, turns, hashes, outbox) = Default::default();
        Self { standing, version, clock, played, turns, hashes, outbox }
    }

    pub fn restart_at(&mut self, tick: Tick) {
        (self.played, self.clock, self.turns, self.hashes) = (tick, tick.0.into(), VecDeque::new(), VecDeque::new());
    }

    /// The tick that the turns so far lead to.
    pub fn horizon(&self) -> Tick {
        self.played + Ticks(self.turns.len() as u32)
    }

    pub fn hashes_at(&self, tick: Tick) -> Option<&Hashes> {
        self.hashes.iter().nth_back(self.played.0.checked_sub(tick.0)? as usize)
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.standing.phase, Phase::Ended(_))
    }

    /// The first reason stands.
    pub fn end(&mut self, ending: Ending) {
        if !self.has_ended() {
            self.standing.phase = Phase::Ended(ending);
            // There is nothing left to keep in step with.
            self.clock = self.horizon().0.into();
        }
    }

    pub fn end_in_desync(&mut self, tick: Tick, seat: PlayerId, parts: Vec<Part>) {
        self.end(Ending::Desync { tick, name: self.standing.lobby.name(seat).unwrap_or("someone").into(), parts });
    }

    pub fn hear(&mut self, seat: Option<PlayerId>, text: &str) {
        let Standing { chat, lobby, lines_said, .. } = &mut self.standing;
        let speaker = seat.map(|seat| (seat, lobby.name(seat).unwrap_or("Someone").into()));
        chat.push_back(Line { speaker, text: plain(text, MOST_CHAT_LETTERS) });
        chat.drain(..chat.len().saturating_sub(KEPT_LINES));
        *lines_said += 1;
    }
}
