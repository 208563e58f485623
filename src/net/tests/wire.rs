//! Machines, and the network between them.

use std::net::SocketAddr;
use std::time::Duration;

use glam::UVec2;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::map::{self, GenerateOptions};
use crate::net::*;
use crate::sim::{Ai, Game, Mode, Rules, Setup, Strength, Tick};

pub const STEP: Duration = Duration::from_millis(10);
const HEADER_BYTES: usize = 28;

#[derive(Clone, Copy, Default)]
pub struct Weather {
    pub loss: f64,
    pub duplicates: f64,
    pub one_way_ms: u64,
    /// Either way. It reorders packets too.
    pub jitter_ms: u64,
}

pub const FAIR: Weather = Weather { loss: 0.0, duplicates: 0.0, one_way_ms: 10, jitter_ms: 0 };
pub const FOUL: Weather = Weather { loss: 0.3, duplicates: 0.1, one_way_ms: 100, jitter_ms: 50 };

pub struct Machine {
    pub node: Node,
    pub lockstep: Option<Lockstep>,
    /// Gives the player's orders.
    pub ai: Option<Strength>,
    pub is_cut_off: bool,
    /// Its game takes no ticks.
    pub is_frozen: bool,
    /// Both ways, with UDP's and IP's headers.
    pub bytes: usize,
    pub rejoins: u32,
    brain: Option<Ai>,
}

pub struct Wire {
    /// The first is the host.
    pub machines: Vec<Machine>,
    pub weather: Weather,
    pub now: Duration,
    pub rng: Pcg32,
    /// When it comes, from and to which machine.
    flying: Vec<(Duration, usize, usize, Vec<u8>)>,
}

pub fn identity(name: &str) -> Identity {
    Identity::new(name, "open sesame".parse().unwrap())
}

fn address(machine: usize) -> SocketAddr {
    ([192, 0, 2, 1], machine as u16).into()
}

impl Wire {
    pub fn hosting(mode: Mode, seats: u8, weather: Weather, seed: u64) -> Self {
        let mut wire = Self {
            machines: Vec::new(),
            weather,
            now: Duration::ZERO,
            rng: Pcg32::seed_from_u64(seed),
            flying: Vec::new(),
        };
        wire.add(Node::host(&identity("Host"), Lobby::new("test", mode, seats)));
        wire
    }

    /// With everyone in, and the first turn played.
    pub fn playing(mode: Mode, players: u8, weather: Weather, seed: u64) -> Self {
        let mut wire = Self::hosting(mode, players, weather, seed);
        (1..players).for_each(|_| wire.join(&identity("Guest")));
        wire.until(30, |wire| wire.standing(0).lobby.is_full());
        wire.begin(Rules::bundled());
        wire
    }

    pub fn join(&mut self, identity: &Identity) {
        self.add(Node::guest(identity, address(0)));
    }

    pub fn begin(&mut self, rules: Rules) {
        self.send_game(rules);
        self.until(30, |wire| wire.tick(0) > 0);
    }

    pub fn send_game(&mut self, rules: Rules) {
        let (node, lobby) = (self.machines[0].node.clone(), self.standing(0).lobby);
        let players = lobby.chairs.len().max(2) as u32;
        let map = map::generate(&GenerateOptions {
            seed: 3,
            size: UVec2::splat(64 + 16 * players),
            players,
            ..Default::default()
        })
        .unwrap();
        let game = Game::new(map, rules, &Setup { seed: 1, mode: lobby.mode, seats: lobby.seats() }).unwrap();
        self.machines[0].lockstep = Some(Lockstep::begin(node, game).unwrap());
    }

    pub fn standing(&self, machine: usize) -> Standing {
        self.machines[machine].node.standing()
    }

    pub fn lockstep(&mut self, machine: usize) -> &mut Lockstep {
        self.machines[machine].lockstep.as_mut().unwrap()
    }

    pub fn tick(&self, machine: usize) -> u32 {
        self.machines[machine].lockstep.as_ref().map_or(0, |lockstep| lockstep.game.world().tick().0)
    }

    pub fn run(&mut self, seconds: u32) {
        (0..seconds * 100).for_each(|_| self.step());
    }

    #[track_caller]
    pub fn until(&mut self, most_seconds: u32, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..most_seconds * 100 {
            if is_done(self) {
                return;
            }
            self.step();
        }
        panic!(
            "it had not happened after {most_seconds} s: {:?}",
            Vec::from_iter((0..self.machines.len()).map(|machine| self.standing(machine).phase))
        );
    }

    /// Stops the game, and checks that these machines come to the host's world.
    #[track_caller]
    pub fn assert_agreed(&mut self, machines: impl IntoIterator<Item = usize> + Clone) {
        let last = self.tick(0) + 20;
        self.machines[0].node.peer().shared.standing.lobby.last_tick = Some(Tick(last));
        self.until(30, |wire| {
            wire.machines[0].node.is_settled()
                && machines.clone().into_iter().chain([0]).all(|machine| wire.tick(machine) == last)
        });
        let hash = self.lockstep(0).game.world().hash();
        machines.into_iter().for_each(|machine| assert_eq!(self.lockstep(machine).game.world().hash(), hash));
        assert_eq!(self.standing(0).phase, Phase::Playing);
    }

    pub fn post(&mut self, from: usize, datagrams: Vec<Datagram>) {
        let Weather { loss, duplicates, one_way_ms, jitter_ms } = self.weather;
        for (to, bytes) in datagrams.into_iter().map(|(to, bytes)| (usize::from(to.port()), bytes)) {
            self.machines[from.max(to)].bytes += bytes.len() + HEADER_BYTES;
            let is_lost = self.machines[from].is_cut_off || self.machines[to].is_cut_off || self.rng.random_bool(loss);
            for _ in 0..u8::from(!is_lost) * (1 + u8::from(self.rng.random_bool(duplicates))) {
                let delay =
                    Duration::from_millis(self.rng.random_range(one_way_ms - jitter_ms..=one_way_ms + jitter_ms));
                self.flying.push((self.now + delay, from, to, bytes.clone()));
            }
        }
    }

    pub fn step(&mut self) {
        self.now += STEP;
        for (_, from, to, mut bytes) in self.flying.extract_if(.., |&mut (at, ..)| at <= self.now) {
            self.machines[to].node.receive(address(from), &mut bytes);
        }
        for machine in 0..self.machines.len() {
            let datagrams = self.machines[machine].node.advance(STEP);
            self.post(machine, datagrams);
            self.machines[machine].play();
        }
    }

    fn add(&mut self, node: Node) {
        self.machines.push(Machine {
            node,
            lockstep: None,
            ai: None,
            is_cut_off: false,
            is_frozen: false,
            bytes: 0,
            rejoins: 0,
            brain: None,
        });
    }
}

impl Machine {
    fn play(&mut self) {
        self.lockstep = self.lockstep.take().or_else(|| Lockstep::arrived(&self.node));
        let Some(lockstep) = self.lockstep.as_mut().filter(|_| !self.is_frozen) else { return };
        loop {
            match lockstep.step() {
                Stepped::Not => return,
                Stepped::Rejoined(_) => self.rejoins += 1,
                Stepped::Tick => {
                    let (seat, Some(strength)) = (lockstep.game.own_seat, self.ai) else { continue };
                    let brain = self.brain.get_or_insert_with(|| Ai::new(seat, strength, 1));
                    brain
                        .think(&lockstep.game.world().known_to(seat).unwrap())
                        .into_iter()
                        .for_each(|action| lockstep.order(action));
                }
            }
        }
    }
}
