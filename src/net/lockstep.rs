//! One machine's game, played by the turns that its node has. The node is never held while the game works.

use std::collections::VecDeque;

use super::message::{Deed, MOST_GAME_BYTES, encode, short};
use super::node::{Node, Peer, Role};
use super::shared::{Ending, KEPT_HASHES, Phase};
use crate::sim::{Action, Game, Hashes, PlayerId, StoredProblem, Tick};

/// A game that is kept in step with those of other machines.
pub struct Lockstep {
    /// Change nothing in it but its groups: any other change is a desync.
    pub game: Game,
    node: Node,
    waiting: VecDeque<Action>,
}

/// What one call of [`Lockstep::step`] did.
pub enum Stepped {
    /// Nothing, since no turn is due.
    Not,
    /// One tick.
    Tick,
    /// It rejoined, and goes on from the host's snapshot. This is the game as it was before.
    Rejoined(Box<Game>),
}

impl Lockstep {
    /// Closes a host's lobby, and sends everyone `game`, which has the lobby's [`seats`](super::Lobby::seats).
    ///
    /// # Errors
    /// If the game is too large to send.
    pub fn begin(node: Node, mut game: Game) -> Result<Self, StoredProblem> {
        game.own_seat = PlayerId(0);
        let bytes = game.to_bytes()?;
        if bytes.len() as u64 > MOST_GAME_BYTES {
            return Err(std::io::Error::other(format!("it takes over {} MiB to send", MOST_GAME_BYTES >> 20)).into());
        }
        if let Peer { shared, role: Role::Host(host) } = &mut *node.peer() {
            shared.restart_at(game.world().tick());
            host.units = game.world().unit_count();
            host.give_game(shared, bytes);
        }
        Ok(Self { game, node, waiting: VecDeque::new() })
    }

    /// A guest's game, once all of it has come. If it cannot be read, the node's phase says so.
    pub fn arrived(node: &Node) -> Option<Self> {
        Some(Self { game: load(node, None)?, node: node.clone(), waiting: VecDeque::new() })
    }

    /// Its connections.
    pub fn node(&self) -> &Node {
        &self.node
    }

    /// Gives an order for this machine's player. While there is no connection it is dropped.
    pub fn order(&mut self, action: Action) {
        let Peer { shared, role } = &mut *self.node.peer();
        match role {
            Role::Host(host) if !shared.has_ended() => host.order(shared, action.clone()),
            Role::Guest(guest) if shared.standing.phase == Phase::Playing => guest.order(shared, action.clone()),
            _ => return,
        }
        self.waiting.push_back(action);
    }

    /// The orders given here that have not yet come back in a turn.
    pub fn waiting(&self) -> impl Iterator<Item = &Action> {
        self.waiting.iter()
    }

    /// Whether [`step`](Self::step) has anything to do.
    pub fn has_work(&self) -> bool {
        let Peer { shared, role } = &*self.node.peer();
        let has_errand = match role {
            Role::Host(host) => host.wants_game(),
            Role::Guest(guest) => guest.game.is_some(),
        };
        has_errand || f64::from(shared.played.0) < shared.clock && self.game.world().outcome().is_none()
    }

    /// Plays the next turn if it is due. A host also packs the game up for whoever is rejoining.
    pub fn step(&mut self) -> Stepped {
        if let Some(mut game) = load(&self.node, Some(&self.game)) {
            game.groups = self.game.groups.clone();
            self.waiting.clear();
            return Stepped::Rejoined(std::mem::replace(&mut self.game, game).into());
        }
        self.serve();
        let turn = {
            let shared = &self.node.peer().shared;
            let is_due = shared.played == self.game.world().tick() && f64::from(shared.played.0) < shared.clock;
            shared.turns.front().filter(|_| is_due && self.game.world().outcome().is_none()).cloned()
        };
        let Some(turn) = turn else { return Stepped::Not };
        let own = turn.iter().filter(|(seat, _)| *seat == self.game.own_seat).count();
        self.waiting.drain(..own.min(self.waiting.len()));
        let (before, hashes) = (
            self.game.world().tick(),
            self.game.step_with(turn.into_iter().map(|(seat, action)| (seat, action.unpack()))),
        );
        self.report(before, hashes);
        Stepped::Tick
    }

    fn report(&self, before: Tick, hashes: Option<Hashes>) {
        let (Peer { shared, role }, world) = (&mut *self.node.peer(), self.game.world());
        // A snapshot may have begun to come during the tick.
        let Some(hashes) = hashes.filter(|_| shared.played == before && shared.turns.pop_front().is_some()) else {
            return;
        };
        shared.played = world.tick();
        shared.hashes.push_back(hashes);
        shared.hashes.drain(..shared.hashes.len().saturating_sub(KEPT_HASHES));
        if world.outcome().is_some() {
            shared.turns.clear();
        }
        match role {
            Role::Host(host) => {
                (host.units, host.is_over) = (host.units.max(world.unit_count()), world.outcome().is_some())
            }
            Role::Guest(guest) if shared.standing.phase == Phase::Playing => {
                guest.link.pipe.write(&encode(&Deed::Hash(short(&hashes))))
            }
            Role::Guest(_) => {}
        }
    }

    fn serve(&self) {
        let is_wanted = matches!(&self.node.peer().role, Role::Host(host) if host.wants_game());
        if let Some(bytes) = is_wanted.then(|| self.game.to_bytes().ok()).flatten()
            && let Peer { shared, role: Role::Host(host) } = &mut *self.node.peer()
        {
            host.give_game(shared, bytes);
        }
    }
}

/// After rejoining, it must be the same game as `before`.
fn load(node: &Node, before: Option<&Game>) -> Option<Game> {
    let bytes = match &mut node.peer().role {
        Role::Guest(guest) => guest.game.take()?,
        Role::Host(_) => return None,
    };
    let loaded = Game::from_bytes(&bytes).map_err(|problem| problem.to_string());
    let is_same = |game: &Game| {
        before.is_none_or(|old| {
            old.world().map() == game.world().map() && old.world().rules().text() == game.world().rules().text()
        })
    };
    let loaded = loaded.and_then(|game| if is_same(&game) { Ok(game) } else { Err("it is another game".into()) });
    let Peer { shared, role: Role::Guest(guest) } = &mut *node.peer() else { return None };
    let seat = shared.standing.seat;
    match loaded {
        Ok(mut game) if game.world().tick() == shared.played && game.world().known_to(seat).is_some() => {
            (game.own_seat, game.groups) = (seat, Vec::new());
            guest.has_loaded(shared);
            Some(game)
        }
        loaded => {
            shared.end(Ending::Unreadable(loaded.err().unwrap_or("the game does not fit the lobby".into())));
            None
        }
    }
}
