//! The end that joins. If it loses the host it looks for it again, and goes on from a snapshot.

use std::net::SocketAddr;
use std::time::Duration;

use renetcode::{ClientAuthentication, ConnectToken, DisconnectReason, NetcodeClient, generate_random_bytes};

use super::link::{ANY_HOST, Link, NETCODE_ID, TIMEOUT};
use super::lobby::{MOST_CHAT_LETTERS, MOST_NAME_LETTERS, plain};
use super::message::{Breach, Deed, MOST_GAME_BYTES, MOST_TURN_WEIGHT, Packed, ToGuest, ToHost, Turn, encode};
use super::playout::Playout;
use super::shared::{Ending, Phase, Shared};
use crate::sim::{Action, Tick};

/// Each lasts [`TIMEOUT`].
const RECONNECTIONS: u32 = 2;
const MOST_TURNS_IN_HAND: usize = 4000;
/// A packet that says goodbye may be lost.
pub const GOODBYES: usize = 8;

pub struct Guest {
    pub link: Link,
    /// The game as the host sent it, once all of it has come.
    pub game: Option<Vec<u8>>,
    host: SocketAddr,
    key: [u8; 32],
    name: String,
    netcode: NetcodeClient,
    playout: Playout,
    /// With its whole length.
    coming: Option<(Vec<u8>, u64)>,
    percent: u8,
    tries_left: u32,
    has_played: bool,
}

impl Guest {
    pub fn new(host: SocketAddr, key: [u8; 32], name: &str, version: &str) -> Self {
        // The two machines' clocks need not agree, so time starts at zero and the token never expires.
        let id = u64::from_le_bytes(generate_random_bytes());
        let token = ConnectToken::generate(
            Duration::ZERO,
            NETCODE_ID,
            u64::MAX,
            id,
            TIMEOUT.as_secs() as i32,
            vec![ANY_HOST],
            None,
            &key,
        );
        let connect_token = token.expect("one address is neither too few nor too many");
        let netcode = NetcodeClient::new(Duration::ZERO, ClientAuthentication::Secure { connect_token })
            .expect("the token is whole");
        let (mut link, name) = (Link::new(), plain(name, MOST_NAME_LETTERS + 2));
        link.send(&ToHost::Version(version.into()));
        link.send(&ToHost::Name(name.clone()));
        Self {
            link,
            game: None,
            host,
            key,
            name,
            netcode,
            playout: Playout::new(),
            coming: None,
            percent: 0,
            tries_left: 0,
            has_played: false,
        }
    }

    /// A host with several addresses may answer from another, so a packet is judged by its key alone.
    pub fn receive(&mut self, shared: &mut Shared, packet: &mut [u8]) {
        if let Some(payload) = self.netcode.process_packet(packet)
            && self.link.receive(payload).is_err()
        {
            self.give_up(shared);
        }
    }

    pub fn advance(&mut self, shared: &mut Shared, elapsed: Duration) {
        if self.listen(shared).is_err() {
            self.give_up(shared);
        }
        if shared.standing.phase == Phase::Playing {
            self.playout.advance(shared, elapsed);
        }
        let quality = &mut shared.standing.quality;
        (quality.ping, quality.loss) = (self.link.meter.round_trip.unwrap_or_default(), self.link.meter.loss);

        shared.outbox.extend(self.netcode.update(elapsed).map(|(packet, _)| (self.host, packet.to_vec())));
        match self.netcode.disconnect_reason() {
            None if self.netcode.is_connected() => {
                let payloads = self.link.advance(elapsed).into_iter();
                shared.outbox.extend(payloads.filter_map(|payload| {
                    Some((self.host, self.netcode.generate_payload_packet(&payload).ok()?.1.to_vec()))
                }));
            }
            None | Some(DisconnectReason::DisconnectedByClient) => {}
            Some(_) if shared.has_ended() => {}
            Some(DisconnectReason::DisconnectedByServer) => shared.end(Ending::HostLeft),
            Some(DisconnectReason::ConnectionDenied) => shared.end(Ending::NoSeat),
            Some(_) if self.tries_left > 0 => {
                *self = Self {
                    tries_left: self.tries_left - 1,
                    has_played: true,
                    ..Self::new(self.host, self.key, &self.name, &shared.version)
                };
                shared.standing.phase = Phase::Connecting;
            }
            Some(_) => {
                shared.end(if shared.standing.lobby.chairs.is_empty() { Ending::NoAnswer } else { Ending::Lost })
            }
        }
    }

    pub fn order(&mut self, shared: &Shared, action: Action) {
        let wanted = Tick(shared.clock.ceil() as u32) + shared.standing.quality.input_delay;
        self.link.pipe.write(&encode(&Deed::Order { wanted, action: Packed::new(action) }));
        self.link.is_urgent = true;
    }

    pub fn say(&mut self, text: &str) {
        self.link.send(&ToHost::Chat(plain(text, MOST_CHAT_LETTERS)));
    }

    pub fn has_loaded(&mut self, shared: &mut Shared) {
        self.link.send(&ToHost::Loaded);
        (self.has_played, self.tries_left) = (true, RECONNECTIONS);
        if !shared.has_ended() {
            shared.standing.phase = Phase::Playing;
        }
    }

    pub fn leave(&mut self, shared: &mut Shared) {
        if let Some((_, packet)) = self.netcode.is_connected().then(|| self.netcode.disconnect().ok()).flatten() {
            shared.outbox.extend(std::iter::repeat_n((self.host, packet.to_vec()), GOODBYES));
        }
    }

    fn give_up(&mut self, shared: &mut Shared) {
        shared.end(Ending::Unreadable("a message is malformed".into()));
        self.leave(shared);
    }

    fn listen(&mut self, shared: &mut Shared) -> Result<(), Breach> {
        while let Some(message) = if shared.has_ended() { None } else { self.link.next_message()? } {
            self.obey(shared, message)?;
        }
        while shared.standing.phase == Phase::Playing
            && shared.turns.len() < MOST_TURNS_IN_HAND
            && let Some(turn) = self.link.pipe.read::<Turn>()?
        {
            if turn.iter().map(|(_, action)| action.unpacked_weight()).sum::<u64>() > MOST_TURN_WEIGHT {
                return Err(Breach);
            }
            shared.turns.push_back(turn);
        }
        Ok(())
    }

    fn obey(&mut self, shared: &mut Shared, message: ToGuest) -> Result<(), Breach> {
        match message {
            ToGuest::Version(theirs) if theirs == shared.version => {}
            ToGuest::Version(theirs) => {
                shared.end(Ending::OtherVersion { theirs: plain(&theirs, 80), ours: shared.version.clone() })
            }
            ToGuest::NoSeat => shared.end(Ending::NoSeat),
            ToGuest::Lobby(mut lobby, seat) => {
                lobby.tidy();
                self.name = lobby.name(seat).ok_or(Breach)?.into();
                (shared.standing.lobby, shared.standing.seat) = (lobby, seat);
                if shared.standing.phase == Phase::Connecting && !self.has_played {
                    shared.standing.phase = Phase::Gathering;
                }
            }
            ToGuest::Chat(seat, text) => shared.hear(seat, &text),
            ToGuest::Game { bytes, tick } if bytes <= MOST_GAME_BYTES && shared.standing.phase != Phase::Playing => {
                (self.coming, shared.standing.phase) = (Some((Vec::new(), bytes)), Phase::Loading);
                shared.restart_at(tick);
            }
            ToGuest::Game { .. } => return Err(Breach),
            ToGuest::Piece(piece) => {
                let (bytes, whole) = self.coming.as_mut().ok_or(Breach)?;
                bytes.extend(piece);
                let percent = (bytes.len() as u64 * 100 / (*whole).max(1)).min(100) as u8;
                if std::mem::replace(&mut self.percent, percent) / 5 != percent / 5 {
                    self.link.send(&ToHost::Received { percent });
                }
                self.game = self.coming.take_if(|_| percent == 100).map(|(bytes, _)| bytes);
            }
            ToGuest::AskHashes(tick) => {
                shared.hashes_at(tick).into_iter().for_each(|hashes| self.link.send(&ToHost::Hashes(*hashes)))
            }
            ToGuest::Desync { tick, seat, parts } => shared.end_in_desync(tick, seat, parts),
        }
        Ok(())
    }
}
