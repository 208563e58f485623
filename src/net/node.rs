//! One machine's end of a network game, for any thread to use.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use super::code::JoinCode;
use super::guest::Guest;
use super::host::Host;
use super::link::is_well_framed;
use super::lobby::{Chair, Lobby, Occupant, Presence};
use super::message::{PROTOCOL, ToHost};
use super::shared::{Phase, Shared, Standing};
use crate::sim::{Mode, RULES_VERSION};

/// A UDP packet, and where it is for.
pub type Datagram = (SocketAddr, Vec<u8>);

/// Who is at one end.
#[derive(Clone, Debug)]
pub struct Identity {
    /// The host makes it unlike the others.
    pub name: String,
    /// Both ends must have the same.
    pub code: JoinCode,
    /// Likewise.
    pub version: String,
}

impl Identity {
    /// With the version of this library.
    pub fn new(name: &str, code: JoinCode) -> Self {
        Self {
            name: name.into(),
            code,
            version: format!("{} (protocol {PROTOCOL}, rules {RULES_VERSION})", env!("CARGO_PKG_VERSION")),
        }
    }
}

/// A handle: clones are the same node.
#[derive(Clone)]
pub struct Node(Arc<Mutex<Peer>>);

pub(super) struct Peer {
    pub shared: Shared,
    pub role: Role,
}

pub(super) enum Role {
    Host(Box<Host>),
    Guest(Box<Guest>),
}

impl Node {
    /// A host, in the first chair of `lobby`.
    pub fn host(identity: &Identity, mut lobby: Lobby) -> Self {
        let own = Chair {
            occupant: Occupant::Human(lobby.unused(&identity.name), Presence::Here),
            team: lobby.chairs.first().map_or(0, |chair| chair.team),
        };
        lobby.chairs.splice(..lobby.chairs.len().min(1), [own]);
        lobby.tidy();
        Self::new(
            Shared::new(Phase::Gathering, lobby, identity.version.clone()),
            Role::Host(Host::new(identity.code.key()).into()),
        )
    }

    /// A guest, whose packets are for `host`.
    pub fn guest(identity: &Identity, host: SocketAddr) -> Self {
        let (lobby, Identity { name, code, version }) =
            (Lobby { chairs: Vec::new(), ..Lobby::new("", Mode::Skirmish, 0) }, identity);
        Self::new(
            Shared::new(Phase::Connecting, lobby, version.clone()),
            Role::Guest(Guest::new(host, code.key(), name, version).into()),
        )
    }

    /// Takes a packet that has come. One that was not made with the join code changes nothing.
    pub fn receive(&self, from: SocketAddr, packet: &mut [u8]) {
        if !is_well_framed(packet) {
            return;
        }
        match &mut *self.peer() {
            Peer { shared, role: Role::Host(host) } => host.receive(shared, from, packet),
            Peer { shared, role: Role::Guest(guest) } => guest.receive(shared, packet),
        }
    }

    /// Lets time pass, and returns the packets to send. Call it every few milliseconds.
    pub fn advance(&self, elapsed: Duration) -> Vec<Datagram> {
        let Peer { shared, role } = &mut *self.peer();
        match role {
            Role::Host(host) => host.advance(shared, elapsed),
            Role::Guest(guest) => guest.advance(shared, elapsed),
        }
        std::mem::take(&mut shared.outbox)
    }

    /// Closes its connections, and returns the packets that say so.
    pub fn leave(&self) -> Vec<Datagram> {
        let Peer { shared, role } = &mut *self.peer();
        match role {
            Role::Host(host) => host.leave(shared),
            Role::Guest(guest) => guest.leave(shared),
        }
        std::mem::take(&mut shared.outbox)
    }

    /// How things stand now.
    pub fn standing(&self) -> Standing {
        self.peer().shared.standing.clone()
    }

    /// Whether it is the host.
    pub fn is_host(&self) -> bool {
        matches!(self.peer().role, Role::Host(_))
    }

    /// The moment to show, in ticks. The turns up to the next whole tick are due.
    pub fn moment(&self) -> f64 {
        self.peer().shared.clock
    }

    /// Whether there are turns that have come and not been played.
    pub fn has_turns(&self) -> bool {
        !self.peer().shared.turns.is_empty()
    }

    /// Whether the other ends have all that this one has to tell them, so that it can leave.
    pub fn is_settled(&self) -> bool {
        match &*self.peer() {
            Peer { shared, role: Role::Host(host) } => host.is_settled(shared),
            Peer { shared, role: Role::Guest(guest) } => shared.has_ended() || guest.link.pipe.backlog() == 0,
        }
    }

    /// Says a line to everyone.
    pub fn say(&self, text: &str) {
        match &mut *self.peer() {
            Peer { shared, role: Role::Host(host) } => host.announce(shared, Some(shared.standing.seat), text),
            Peer { role: Role::Guest(guest), .. } => guest.say(text),
        }
    }

    /// Moves this machine's player to a team, in the lobby.
    pub fn choose_team(&self, team: u8) {
        match &mut *self.peer() {
            Peer { shared, role: Role::Host(host) } => host.arrange(shared, |lobby| lobby.chairs[0].team = team),
            Peer { role: Role::Guest(guest), .. } => guest.link.send(&ToHost::Team(team)),
        }
    }

    /// Changes the lobby, on a host that is still gathering. It keeps the first chair; a guest who loses one is turned away.
    pub fn arrange(&self, change: impl FnOnce(&mut Lobby)) {
        if let Peer { shared, role: Role::Host(host) } = &mut *self.peer() {
            host.arrange(shared, change);
        }
    }

    pub(super) fn peer(&self) -> MutexGuard<'_, Peer> {
        self.0.lock().expect("no thread has panicked while holding the node")
    }

    pub(super) fn new(shared: Shared, role: Role) -> Self {
        Self(Arc::new(Mutex::new(Peer { shared, role })))
    }
}
