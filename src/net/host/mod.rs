//! The end that hosts: its connections. No guest is trusted, so each has an allowance for everything.

mod seating;
mod turns;

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use renetcode::{NetcodeServer, ServerAuthentication, ServerConfig, ServerResult};

use super::guest::GOODBYES;
use super::link::{ANY_HOST, Link, NETCODE_ID, TIMEOUT};
use super::lobby::Lobby;
use super::message::{Breach, Deed, ToGuest, Turn};
use super::shared::Shared;
use crate::sim::{PlayerId, Tick};

/// Seven guests, and as many coming back while their old connections time out.
const MOST_CONNECTIONS: usize = 16;
const PACKETS_PER_SECOND: f32 = 400.0;
/// Of a guest's reliable messages, in all. Ten thousand lines of chat fit.
const MOST_BYTES_HEARD: usize = 1 << 20;

pub struct Host {
    netcode: NetcodeServer,
    visitors: BTreeMap<u64, Visitor>,
    /// As it was last sent, and how long ago.
    told: (Option<Lobby>, Duration),
    /// Orders for turns that are not yet sealed.
    coming: BTreeMap<Tick, Turn>,
    seats: [Record; 8],
    /// How much longer the first turn waits for those who are loading.
    loading_left: Duration,
    /// A guest's hash has differed, and it has been asked in which part.
    dispute: Option<(Tick, PlayerId, Duration)>,
    pub units: usize,
    pub is_over: bool,
}

/// What a seat is still allowed. It outlasts the seat's connections.
#[derive(Clone, Copy)]
struct Record {
    patience: Duration,
    until_next_game: Duration,
}

struct Visitor {
    link: Link,
    name: Option<String>,
    seat: Option<PlayerId>,
    stage: Stage,
    /// Its age when it was turned away.
    dismissed_at: Option<Duration>,
    is_broken: bool,
    packets: f32,
    lines: f32,
    work: f32,
}

enum Stage {
    Waiting,
    Loading {
        game: Arc<Vec<u8>>,
        sent: usize,
        percent: u8,
        tick: Tick,
    },
    /// The game waits for it only once it has been in step.
    Playing {
        checked: Tick,
        last_order: Tick,
        was_in_step: bool,
        next: Option<Deed>,
    },
}

impl Host {
    pub fn new(private_key: [u8; 32]) -> Self {
        let netcode = NetcodeServer::new(ServerConfig {
            current_time: Duration::ZERO,
            max_clients: MOST_CONNECTIONS,
            protocol_id: NETCODE_ID,
            public_addresses: vec![ANY_HOST],
            authentication: ServerAuthentication::Secure { private_key },
        });
        let seats = [Record { patience: turns::PATIENCE, until_next_game: Duration::ZERO }; 8];
        let (visitors, told, coming, loading_left) = Default::default();
        Self { netcode, visitors, told, coming, seats, loading_left, dispute: None, units: 0, is_over: false }
    }

    pub fn receive(&mut self, shared: &mut Shared, from: SocketAddr, packet: &mut [u8]) {
        follow(self.netcode.process_packet(from, packet), &mut self.visitors, shared);
    }

    pub fn advance(&mut self, shared: &mut Shared, elapsed: Duration) {
        self.netcode.update(elapsed);
        for id in Vec::from_iter(self.visitors.keys().copied()) {
            let is_sound = self.listen(shared, id).and_then(|()| self.read_deeds(shared, id)).is_ok();
            if !is_sound || self.visitors[&id].is_done_with() {
                self.disconnect(shared, id);
            }
            follow(self.netcode.update_client(id), &mut self.visitors, shared);
        }
        self.seat_visitors(shared);
        self.send_games();
        self.seal_turns(shared, elapsed);
        self.publish(shared, elapsed);
        for (&id, visitor) in &mut self.visitors {
            visitor.refill(elapsed, self.units);
            // Only a keep-alive completes a guest's handshake, and netcode repeats it only while nothing else is sent.
            let payloads = visitor.link.advance(elapsed).into_iter().filter(|_| visitor.link.has_heard);
            shared.outbox.extend(payloads.filter_map(|payload| {
                self.netcode.generate_payload_packet(id, &payload).ok().map(|(to, packet)| (to, packet.to_vec()))
            }));
        }
    }

    pub fn leave(&mut self, shared: &mut Shared) {
        Vec::from_iter(self.visitors.keys().copied()).into_iter().for_each(|id| self.disconnect(shared, id));
    }

    /// Whether every guest has had, and confirmed, all that there is.
    pub fn is_settled(&self, shared: &Shared) -> bool {
        let is_through = |visitor: &Visitor| {
            shared.has_ended() || !matches!(visitor.stage, Stage::Playing { checked, .. } if checked < shared.horizon())
        };
        self.dispute.is_none() && self.visitors.values().all(|visitor| visitor.link.is_drained() && is_through(visitor))
    }

    #[cfg(any(test, fuzzing))]
    pub fn first_link(&mut self) -> Option<&mut Link> {
        self.visitors.values_mut().next().map(|visitor| &mut visitor.link)
    }

    fn disconnect(&mut self, shared: &mut Shared, id: u64) {
        follow(self.netcode.disconnect(id), &mut self.visitors, shared);
    }

    fn tell_all(&mut self, message: &ToGuest) {
        self.visitors
            .values_mut()
            .filter(|visitor| visitor.seat.is_some())
            .for_each(|visitor| visitor.link.send(message));
    }
}

fn follow(result: ServerResult, visitors: &mut BTreeMap<u64, Visitor>, shared: &mut Shared) {
    match result {
        ServerResult::None => {}
        ServerResult::PacketToSend { addr, payload } => shared.outbox.push((addr, payload.to_vec())),
        ServerResult::Payload { client_id, payload } => {
            if let Some(visitor) = visitors.get_mut(&client_id).filter(|visitor| visitor.packets >= 1.0) {
                visitor.packets -= 1.0;
                visitor.is_broken |= matches!(visitor.link.receive(payload), Err(Breach));
            }
        }
        ServerResult::ClientConnected { client_id, addr, payload, .. } => {
            shared.outbox.push((addr, payload.to_vec()));
            visitors.insert(client_id, Visitor::new(&shared.version));
        }
        ServerResult::ClientDisconnected { client_id, addr, payload } => {
            // One that was only silent should time out too, and so look for the host again.
            let was_silent = visitors.remove(&client_id).is_some_and(|visitor| visitor.link.silence() > TIMEOUT / 2);
            let goodbye = payload.filter(|_| !was_silent).map(|packet| (addr, packet.to_vec()));
            shared.outbox.extend(goodbye.into_iter().flat_map(|goodbye| std::iter::repeat_n(goodbye, GOODBYES)));
        }
    }
}

impl Visitor {
    fn new(version: &str) -> Self {
        let mut link = Link::new();
        link.send(&ToGuest::Version(version.into()));
        Self {
            link,
            name: None,
            seat: None,
            stage: Stage::Waiting,
            dismissed_at: None,
            is_broken: false,
            packets: PACKETS_PER_SECOND,
            lines: seating::LINES_AT_ONCE,
            work: 0.0,
        }
    }

    /// It is given time to hear why.
    fn dismiss(&mut self) {
        self.dismissed_at.get_or_insert(self.link.age());
    }

    /// A guest chooses netcode's timeout itself, so silence is judged here.
    fn is_done_with(&self) -> bool {
        let has_heard = self.dismissed_at.is_some_and(|at| self.link.age() > at + Duration::from_secs(4));
        self.is_broken
            || has_heard
            || self.link.silence() > TIMEOUT
            || self.link.bytes_heard > MOST_BYTES_HEARD
            || self.link.pipe.backlog() > turns::MOST_BACKLOG_BYTES
    }

    fn refill(&mut self, elapsed: Duration, units: usize) {
        let (seconds, work) = (elapsed.as_secs_f32(), turns::work_per_second(units));
        self.packets = (self.packets + seconds * PACKETS_PER_SECOND).min(PACKETS_PER_SECOND);
        self.lines = (self.lines + seconds).min(seating::LINES_AT_ONCE);
        self.work = (self.work + seconds * work).min(work / 2.0);
    }
}
