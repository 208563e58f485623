//! `simulate` over the network: the AI gives this machine's orders, at the game's own pace.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use ringfort::net::{Ending, Lockstep, Node, Phase, Presence, Pump, Stepped};
use ringfort::sim::{Ai, Game, Strength};

use crate::output::note;
use crate::tick_timer::TickTimer;

const NAP: Duration = Duration::from_millis(2);
/// For the others to hear the end.
const LINGERING: Duration = Duration::from_secs(15);

/// Prints who comes and goes, and what they say.
#[derive(Default)]
struct Crier {
    lines_said: u64,
    percent: u8,
}

impl Crier {
    fn listen(&mut self, node: &Node) -> Phase {
        let standing = node.standing();
        for line in standing.chat_since(std::mem::replace(&mut self.lines_said, standing.lines_said)) {
            note(line);
        }
        if let Some((.., Presence::Loading(percent))) =
            standing.lobby.humans().find(|&(seat, ..)| seat == standing.seat)
            && std::mem::replace(&mut self.percent, percent) / 25 < percent / 25
        {
            note(format_args!("{percent}% of the game has come"));
        }
        standing.phase
    }
}

/// `own_game` is a host's. The game comes back even if it was cut short, with the reason.
pub fn simulate(
    pump: &Pump,
    own_game: Option<Game>,
    strength: Strength,
    seed: u64,
    timer: &mut TickTimer,
) -> Result<(Game, Result<()>)> {
    let (node, mut crier) = (&pump.node, Crier::default());
    let mut lockstep = gather(node, own_game, &mut crier)?;
    let (mut ai, last_tick) = (Ai::new(lockstep.game.own_seat, strength, seed), node.standing().lobby.last_tick);
    let is_over =
        |game: &Game| game.world().outcome().is_some() || last_tick.is_some_and(|last| game.world().tick() >= last);
    while !is_over(&lockstep.game) {
        match crier.listen(node) {
            _ if lockstep.has_work() => {
                if let (Stepped::Tick, Some(known)) =
                    (timer.time(|| lockstep.step()), lockstep.game.world().known_to(ai.player()))
                {
                    ai.think(&known).into_iter().for_each(|action| lockstep.order(action));
                }
            }
            Phase::Ended(_) => break,
            _ => sleep(NAP),
        }
    }
    let began = Instant::now();
    while !node.is_settled() && began.elapsed() < LINGERING {
        sleep(NAP);
    }
    let outcome = match crier.listen(node) {
        Phase::Ended(ending @ Ending::Desync { .. }) => Err(ending.into()),
        Phase::Ended(ending) if !is_over(&lockstep.game) => Err(ending.into()),
        _ => Ok(()),
    };
    Ok((lockstep.game, outcome))
}

fn gather(node: &Node, mut own_game: Option<Game>, crier: &mut Crier) -> Result<Lockstep> {
    loop {
        if let Some(lockstep) = Lockstep::arrived(node) {
            return Ok(lockstep);
        } else if let Phase::Ended(ending) = crier.listen(node) {
            bail!(ending);
        } else if let Some(game) = own_game.take_if(|_| node.standing().lobby.is_full()) {
            return Ok(Lockstep::begin(node.clone(), game)?);
        }
        sleep(NAP);
    }
}
