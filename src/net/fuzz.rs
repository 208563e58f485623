//! Bytes that the other end chose, fed to each layer of a node. The tests and `tests/fuzz` both run these.

use std::net::SocketAddr;
use std::time::Duration;

use glam::uvec2;
use serde::ser::SerializeTuple;
use serde::{Serialize, Serializer};

use super::guest::Guest;
use super::host::Host;
use super::link::Link;
use super::message::{Deed, Packed, ToGuest, ToHost, Turn, encode};
use super::node::Role;
use super::shared::Shared;
use super::{Lobby, Lockstep, Node, Occupant, Phase, Presence, Stepped};
use crate::map::Map;
use crate::sim::{Action, Game, Mode, Part, PlayerId, Rules, Setup, Task, Tick, UnitId, When};

const STEP: Duration = Duration::from_millis(60);
const ADDRESS: SocketAddr = super::link::ANY_HOST;
/// Steps from nothing to a guest in the lobby, and from there to the first turns.
const TO_LOBBY: usize = 6;
const TO_GAME: usize = 6;

/// A name, sound inputs, and what runs one. That gives `None` if the input was refused.
pub type Target = (&'static str, fn() -> Vec<Vec<u8>>, fn(&[u8]) -> Option<()>);

/// From the outside in.
pub const TARGETS: [Target; 4] = [
    ("datagrams", sound_datagrams, datagrams),
    ("payloads", sound_payloads, payloads),
    ("to_host", sound_to_host, |bytes| messages(bytes, 1)),
    ("to_guest", sound_to_guest, |bytes| messages(bytes, 0)),
];

/// A host and a guest, with nothing lost between them.
struct Pair {
    nodes: [Node; 2],
    games: [Option<Lockstep>; 2],
    sent: Vec<Vec<u8>>,
}

impl Pair {
    /// The key is given, since making one from a join code is slow on purpose.
    fn new() -> Self {
        let (key, mut lobby) = ([7; 32], Lobby::new("", Mode::Battle { units: 4 }, 2));
        lobby.chairs[0].occupant = Occupant::Human("Host".into(), Presence::Here);
        let node = |phase, role| Node::new(Shared::new(phase, lobby.clone(), "1".into()), role);
        let host = node(Phase::Gathering, Role::Host(Host::new(key).into()));
        let guest = node(Phase::Connecting, Role::Guest(Guest::new(ADDRESS, key, "Guest", "1").into()));
        Self { nodes: [host, guest], games: [None, None], sent: Vec::new() }
    }

    fn begin(&mut self) {
        let lobby = self.nodes[0].standing().lobby;
        let setup = Setup { seed: 1, mode: lobby.mode, seats: lobby.seats() };
        let game = Game::new(Map::new(uvec2(16, 16)).unwrap(), Rules::bundled(), &setup);
        self.games[0] = game.ok().map(|game| Lockstep::begin(self.nodes[0].clone(), game).unwrap());
    }

    fn run(&mut self, steps: usize) {
        for end in [0, 1].repeat(steps) {
            for (_, mut packet) in self.nodes[end].advance(STEP) {
                self.sent.push(packet.clone());
                self.nodes[1 - end].receive(ADDRESS, &mut packet);
            }
            self.games[end] = self.games[end].take().or_else(|| Lockstep::arrived(&self.nodes[end]));
            while self.games[end].as_mut().is_some_and(|game| !matches!(game.step(), Stepped::Not)) {}
        }
    }

    fn with_link(&self, end: usize, mut act: impl FnMut(&mut Link)) {
        match &mut self.nodes[end].peer().role {
            Role::Host(host) => host.first_link().into_iter().for_each(act),
            Role::Guest(guest) => act(&mut guest.link),
        }
    }

    fn is_playing(&self) -> bool {
        self.nodes.iter().all(|node| node.standing().phase == Phase::Playing)
    }
}

fn sound_datagrams() -> Vec<Vec<u8>> {
    let mut pair = Pair::new();
    pair.run(TO_LOBBY);
    pair.sent
}

/// One packet from someone without the key, at each step of the handshake.
fn datagrams(packet: &[u8]) -> Option<()> {
    let mut pair = Pair::new();
    for _ in 0..TO_LOBBY {
        pair.nodes.iter().for_each(|node| node.receive(ADDRESS, &mut packet.to_vec()));
        pair.run(1);
    }
    Some(())
}

fn sound_payloads() -> Vec<Vec<u8>> {
    let (mut link, mut other) = (Link::new(), Link::new());
    other.send(&ToGuest::NoSeat);
    other.advance(STEP).iter().for_each(|payload| link.receive(payload).unwrap());
    link.send(&ToHost::Chat("hello".into()));
    link.pipe.write(&encode(&Deed::Hash([0; 4])));
    vec![encode(&link.advance(STEP))]
}

/// What is inside the encryption of some packets.
fn payloads(bytes: &[u8]) -> Option<()> {
    let mut link = Link::new();
    for payload in postcard::from_bytes::<Vec<&[u8]>>(bytes).ok()? {
        link.send(&ToGuest::NoSeat);
        link.pipe.write(&[0]);
        link.advance(STEP);
        link.receive(payload).ok()?;
        link.next_message::<ToHost>().and(link.pipe.read::<Deed>()).ok()?;
    }
    link.advance(STEP);
    Some(())
}

/// The number of steps to wait, whether to use the pipe, and the message.
type Sending = (u8, bool, Vec<u8>);

fn hold() -> Packed {
    Packed::new(Action::Assign {
        units: (0..4).map(|slot| UnitId::new(slot, 0)).collect(),
        task: Task::Hold,
        when: When::Now,
    })
}

/// Each message alone in the lobby and in the game, so that changes to it are not hidden by an earlier breach.
fn scripts(messages: impl IntoIterator<Item = (bool, Vec<u8>)>) -> Vec<Vec<u8>> {
    let script = |(is_piped, message): (bool, Vec<u8>)| {
        let sending = vec![(1_u8, is_piped, message)];
        [encode(&(&sending, [0_u8; 0].as_slice())), encode(&([0_u8; 0].as_slice(), &sending))]
    };
    messages.into_iter().flat_map(script).collect()
}

fn sound_to_host() -> Vec<Vec<u8>> {
    let messages = [ToHost::Team(3), ToHost::Chat("hello".into()), ToHost::Received { percent: 5 }];
    let deeds = [Deed::Order { wanted: Tick(4), action: hold() }, Deed::Hash([0; 4])];
    scripts(messages.iter().map(|one| (false, encode(one))).chain(deeds.iter().map(|one| (true, encode(one)))))
}

fn sound_to_guest() -> Vec<Vec<u8>> {
    let mut lobby = Lobby::new("ford", Mode::Skirmish, 2);
    lobby.chairs[1].occupant = Occupant::Human("Guest".into(), Presence::Loading(3));
    let messages = [
        ToGuest::Lobby(lobby, PlayerId(1)),
        ToGuest::Chat(Some(PlayerId(0)), "hello".into()),
        ToGuest::Game { bytes: 3, tick: Tick(1) },
        ToGuest::Piece(vec![1, 2, 3]),
        ToGuest::AskHashes(Tick(1)),
        ToGuest::Desync { tick: Tick(1), seat: PlayerId(1), parts: vec![Part::Dice] },
    ];
    let turn: Turn = vec![(PlayerId(0), hold())];
    scripts(messages.iter().map(|one| (false, encode(one))).chain([(true, encode(&turn))]))
}

/// What one end says out of turn: first in the lobby, and then once the game has been sent.
fn messages(bytes: &[u8], sender: usize) -> Option<()> {
    let (in_lobby, in_game): (Vec<Sending>, Vec<Sending>) = postcard::from_bytes(bytes).ok()?;
    let send = |pair: &mut Pair, sendings: Vec<Sending>| {
        for (steps, is_piped, message) in sendings.into_iter().take(20) {
            pair.with_link(sender, |link| if is_piped { link.pipe.write(&message) } else { link.send(&Raw(&message)) });
            pair.run(usize::from(steps % 4));
        }
    };
    let (mut pair, is_disturbed) = (Pair::new(), !in_lobby.is_empty());
    pair.run(TO_LOBBY);
    send(&mut pair, in_lobby);
    pair.begin();
    pair.run(TO_GAME);
    assert!(is_disturbed || pair.is_playing());
    send(&mut pair, in_game);
    pair.run(TO_GAME);
    Some(())
}

/// Bytes that are sent as they are, with no length before them.
struct Raw<'a>(&'a [u8]);

impl Serialize for Raw<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut tuple = serializer.serialize_tuple(self.0.len())?;
        self.0.iter().try_for_each(|byte| tuple.serialize_element(byte))?;
        tuple.end()
    }
}
