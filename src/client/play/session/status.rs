//! How the game stands for whoever watches, copied for the panels.

use glam::Vec2;
use ringfort::sim::{Knowledge, Mode, Outcome, PlayerId, Raid, Stock, Tick};

use super::table::{Source, Table};
use crate::words::player_name;

#[derive(Clone, Debug, PartialEq)]
pub struct Status {
    pub tick: Tick,
    pub viewer: Option<PlayerId>,
    pub mode: Mode,
    pub raid: Raid,
    pub raiders_left: u32,
    /// Less what has been ordered and not yet paid.
    pub stock: Stock,
    pub population: u32,
    pub room: u32,
    pub is_over: bool,
    pub ending: Option<Ending>,
    /// All but the raiders.
    pub seats: Vec<PlayerId>,
    /// The starts of the rivals that are still in the game.
    pub rivals: Vec<(PlayerId, Vec2)>,
    pub replay: Option<Span>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub first: Tick,
    pub last: Tick,
    /// Whether it was made under other rules, and so cannot be played out.
    pub has_only_snapshots: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ending {
    pub is_victory: bool,
    pub verdict: String,
}

impl Status {
    pub fn of(table: &Table, stock: Stock) -> Self {
        let known = table.known();
        let mut seats = Vec::from_iter(known.players());
        seats.truncate(seats.len() - usize::from(known.mode() == Mode::Defence));
        let starts = seats.iter().zip(&known.map().landmarks.starts).map(|(&player, start)| (player, start.as_vec2()));
        let replay = match &table.source {
            Source::Game(_) | Source::Network(_) => None,
            Source::Replay(playback) => Some(Span {
                first: playback.recording().first_tick(),
                last: playback.recording().last_tick(),
                has_only_snapshots: playback.check_rules().is_err(),
            }),
        };
        Self {
            tick: known.tick(),
            viewer: known.player(),
            mode: known.mode(),
            raid: known.raid(),
            raiders_left: known.raiders_left(),
            stock,
            population: known.population(),
            room: known.room(),
            is_over: table.is_over(),
            ending: Ending::of(&known),
            rivals: starts.filter(|&(player, _)| known.is_enemy(player) && !known.is_out(player)).collect(),
            seats,
            replay,
        }
    }
}

impl Ending {
    fn of(known: &Knowledge) -> Option<Self> {
        let verdict = match known.outcome() {
            None => known
                .player()
                .filter(|&player| known.is_out(player))
                .map(|player| format!("{} is out", player_name(player)))?,
            Some(Outcome::Drawn) => "A draw".into(),
            Some(Outcome::Won(side)) if known.mode() == Mode::Defence => {
                if known.side_of(PlayerId(0)) == Some(side) { "Every wave is beaten" } else { "The raiders have won" }
                    .into()
            }
            Some(Outcome::Won(side)) => {
                let winners = Vec::from_iter(
                    known.players().filter(|&player| known.side_of(player) == Some(side)).map(player_name),
                );
                format!("{} {} won", winners.join(" and "), if winners.len() == 1 { "has" } else { "have" })
            }
        };
        let side = known.player().and_then(|player| known.side_of(player));
        Some(Self { is_victory: side.is_some_and(|side| known.outcome() == Some(Outcome::Won(side))), verdict })
    }
}
