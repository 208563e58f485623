//! The host's lobby: who gets which seat, what they say, and sending them the game.

use std::sync::Arc;
use std::time::Duration;

use super::{Host, Stage, Visitor};
use crate::net::link::TIMEOUT;
use crate::net::lobby::{Lobby, MOST_CHAT_LETTERS, Occupant, Presence, plain};
use crate::net::message::{Breach, PIECE_BYTES, ToGuest, ToHost, encode};
use crate::net::shared::{Phase, Shared};
use crate::sim::PlayerId;

/// After these, one a second.
pub const LINES_AT_ONCE: f32 = 5.0;
const BETWEEN_LOBBIES: Duration = Duration::from_millis(200);
/// Packing the game up holds the host's own for a moment.
const BETWEEN_GAMES: Duration = Duration::from_secs(10);
const LEAST_LOADING_TIME: Duration = Duration::from_secs(20);
const SLOWEST_BYTES_PER_SECOND: u64 = 100_000;

impl Host {
    pub fn announce(&mut self, shared: &mut Shared, seat: Option<PlayerId>, text: &str) {
        let text = plain(text, MOST_CHAT_LETTERS);
        if !text.is_empty() {
            shared.hear(seat, &text);
            self.tell_all(&ToGuest::Chat(seat, text));
        }
    }

    /// A guest whose chair is gone, or has been given away, is turned away.
    pub fn arrange(&mut self, shared: &mut Shared, change: impl FnOnce(&mut Lobby)) {
        let mut lobby = shared.standing.lobby.clone();
        change(&mut lobby);
        lobby.tidy();
        if shared.standing.phase != Phase::Gathering
            || lobby.name(PlayerId(0)) != shared.standing.lobby.name(PlayerId(0))
        {
            return;
        }
        for visitor in self.visitors.values_mut().filter(|visitor| visitor.seat.is_some()) {
            visitor.seat =
                lobby.humans().find(|&(_, name, _)| Some(name) == visitor.name.as_deref()).map(|(seat, ..)| seat);
            if visitor.seat.is_none() {
                visitor.link.send(&ToGuest::NoSeat);
                visitor.dismiss();
            }
        }
        shared.standing.lobby = lobby;
    }

    pub fn wants_game(&self) -> bool {
        self.visitors.values().any(|visitor| self.is_due_game(visitor))
    }

    /// The game as it is at the tick that has been played to.
    pub fn give_game(&mut self, shared: &mut Shared, game: Vec<u8>) {
        if shared.standing.phase == Phase::Gathering {
            shared.standing.phase = Phase::Loading;
            // Someone may have left while the game was being made.
            for seat in 0..shared.standing.lobby.chairs.len() {
                if shared.standing.lobby.chairs[seat].occupant == Occupant::Open {
                    shared.standing.lobby.chairs[seat].occupant =
                        Occupant::Human(shared.standing.lobby.unused(""), Presence::Away);
                }
            }
            self.loading_left = LEAST_LOADING_TIME + Duration::from_secs(game.len() as u64 / SLOWEST_BYTES_PER_SECOND);
        }
        let (game, due) =
            (Arc::new(game), Vec::from_iter(self.visitors.values().map(|visitor| self.is_due_game(visitor))));
        for (visitor, seat) in self
            .visitors
            .values_mut()
            .zip(due)
            .filter_map(|(visitor, is_due)| visitor.seat.filter(|_| is_due).map(|seat| (visitor, seat)))
        {
            self.seats[seat.index()].until_next_game = BETWEEN_GAMES;
            visitor.link.send(&ToGuest::Lobby(shared.standing.lobby.clone(), seat));
            visitor.link.send(&ToGuest::Game { bytes: game.len() as u64, tick: shared.played });
            shared.turns.iter().for_each(|turn| visitor.link.pipe.write(&encode(turn)));
            visitor.stage = Stage::Loading { game: Arc::clone(&game), sent: 0, percent: 0, tick: shared.played };
        }
    }

    pub(super) fn listen(&mut self, shared: &mut Shared, id: u64) -> Result<(), Breach> {
        while let Some(visitor) = self.visitors.get_mut(&id).filter(|visitor| visitor.dismissed_at.is_none())
            && let Some(message) = visitor.link.next_message()?
        {
            match (message, visitor.seat, &mut visitor.stage) {
                (ToHost::Version(theirs), None, _) if theirs != shared.version => {
                    visitor.dismiss();
                    shared.hear(
                        None,
                        &format!(
                            "Someone with Ringfort {} was refused: this is {}",
                            plain(&theirs, 80),
                            shared.version
                        ),
                    );
                }
                (ToHost::Version(_), None, _) => {}
                (ToHost::Name(name), None, _) => visitor.name = Some(name),
                (ToHost::Team(_) | ToHost::Chat(_), seat, _) if seat.is_none() || visitor.lines < 1.0 => {}
                (ToHost::Team(team), Some(seat), _) => {
                    self.arrange(shared, |lobby| lobby.chairs[seat.index()].team = team)
                }
                (ToHost::Chat(text), seat, _) => {
                    visitor.lines -= 1.0;
                    self.announce(shared, seat, &text);
                }
                (ToHost::Received { percent: new }, _, Stage::Loading { percent, .. }) => *percent = new.min(100),
                (ToHost::Loaded, _, &mut Stage::Loading { tick, .. }) => {
                    visitor.stage = Stage::Playing { checked: tick, last_order: tick, was_in_step: false, next: None }
                }
                (ToHost::Hashes(theirs), Some(seat), _) => self.settle_dispute(shared, seat, Some(theirs)),
                _ => return Err(Breach),
            }
        }
        Ok(())
    }

    pub(super) fn seat_visitors(&mut self, shared: &mut Shared) {
        self.notice_absences(shared);
        let unseated =
            self.visitors.iter().filter(|(_, visitor)| visitor.seat.is_none() && visitor.dismissed_at.is_none());
        for (id, name, age) in
            Vec::from_iter(unseated.map(|(&id, visitor)| (id, visitor.name.clone(), visitor.link.age())))
        {
            let (is_gathering, found) = (
                shared.standing.phase == Phase::Gathering,
                name.as_ref().and_then(|name| self.find_seat(shared, name)),
            );
            let Some(visitor) = self.visitors.get_mut(&id) else { continue };
            match found {
                Some((seat, name)) => {
                    shared.standing.lobby.chairs[seat.index()].occupant = Occupant::Human(name.clone(), Presence::Here);
                    visitor.link.send(&ToGuest::Lobby(shared.standing.lobby.clone(), seat));
                    (visitor.seat, visitor.name) = (Some(seat), Some(name.clone()));
                    self.announce(
                        shared,
                        None,
                        &format!("{name} {}", if is_gathering { "has joined" } else { "is back" }),
                    );
                }
                // Its own old connection may be about to time out.
                None if age > TIMEOUT + Duration::from_secs(2) || name.is_some() && !self.is_anyone_silent() => {
                    let Some(visitor) =
                        self.visitors.get_mut(&id).filter(|_| is_gathering || age > Duration::from_secs(2))
                    else {
                        continue;
                    };
                    visitor.link.send(&ToGuest::NoSeat);
                    visitor.dismiss();
                }
                None => {}
            }
        }
    }

    pub(super) fn send_games(&mut self) {
        for visitor in self.visitors.values_mut() {
            let Stage::Loading { game, sent, .. } = &mut visitor.stage else { continue };
            while let Some(piece) = game[*sent..].chunks(PIECE_BYTES).next().filter(|_| visitor.link.has_room()) {
                visitor.link.send(&ToGuest::Piece(piece.into()));
                *sent += piece.len();
            }
        }
    }

    /// Brings each player's presence and the worst link's figures up to date, and sends the lobby if it has changed.
    pub(super) fn publish(&mut self, shared: &mut Shared, elapsed: Duration) {
        let awaited = self.awaited(shared);
        let quality = &mut shared.standing.quality;
        (quality.ping, quality.loss) = (Duration::ZERO, 0.0);
        for (visitor, seat) in self.visitors.values().filter_map(|visitor| Some((visitor, visitor.seat?))) {
            quality.ping = quality.ping.max(visitor.link.meter.round_trip.unwrap_or_default());
            quality.loss = quality.loss.max(visitor.link.meter.loss);
            if let Occupant::Human(_, presence) = &mut shared.standing.lobby.chairs[seat.index()].occupant {
                *presence = match visitor.stage {
                    Stage::Loading { percent, .. } => Presence::Loading(percent),
                    _ if awaited.contains(&seat) => Presence::Awaited,
                    _ => Presence::Here,
                };
            }
        }
        self.told.1 += elapsed;
        if self.told.1 >= BETWEEN_LOBBIES && self.told.0.as_ref() != Some(&shared.standing.lobby) {
            self.told = (Some(shared.standing.lobby.clone()), Duration::ZERO);
            for visitor in self.visitors.values_mut() {
                visitor
                    .seat
                    .into_iter()
                    .for_each(|seat| visitor.link.send(&ToGuest::Lobby(shared.standing.lobby.clone(), seat)));
            }
        }
    }

    fn is_due_game(&self, visitor: &Visitor) -> bool {
        matches!(visitor.stage, Stage::Waiting)
            && visitor.seat.is_some_and(|seat| self.seats[seat.index()].until_next_game.is_zero())
    }

    fn is_anyone_silent(&self) -> bool {
        self.visitors.values().any(|visitor| visitor.seat.is_some() && visitor.link.silence() > Duration::from_secs(1))
    }

    /// In a game, the seat that is kept under that name; or, with no such seat, any that is kept.
    fn find_seat(&self, shared: &Shared, name: &str) -> Option<(PlayerId, String)> {
        let lobby = &shared.standing.lobby;
        if shared.standing.phase == Phase::Gathering {
            let open = lobby.chairs.iter().position(|chair| chair.occupant == Occupant::Open)?;
            return Some((PlayerId(open as u8), lobby.unused(name)));
        }
        let kept = || lobby.humans().filter(|&(.., presence)| presence == Presence::Away);
        let seat =
            kept().find(|&(_, other, _)| other == name).or_else(|| kept().next().filter(|_| !self.is_anyone_silent()));
        seat.map(|(seat, name, _)| (seat, name.into()))
    }

    fn notice_absences(&mut self, shared: &mut Shared) {
        let guests = shared.standing.lobby.humans().skip(1).filter(|&(.., presence)| presence != Presence::Away);
        let gone = guests.filter(|&(seat, ..)| self.visitors.values().all(|visitor| visitor.seat != Some(seat)));
        for (seat, name) in Vec::from_iter(gone.map(|(seat, name, _)| (seat, name.to_owned()))) {
            let is_gathering = shared.standing.phase == Phase::Gathering;
            self.announce(
                shared,
                None,
                &format!("{name} has left{}", if is_gathering || self.is_over { "" } else { ", and can rejoin" }),
            );
            shared.standing.lobby.chairs[seat.index()].occupant =
                if is_gathering { Occupant::Open } else { Occupant::Human(name, Presence::Away) };
        }
    }
}
