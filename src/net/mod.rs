//! Lockstep games over UDP. Only orders travel; every machine plays the whole game out, and the hashes are compared.
//!
//! The host gathers everyone's orders into one turn for each tick. A [`Node`] is one machine's end of the connections, and
//! needs neither a socket nor a real clock until [`Node::host_on`] or [`Node::join_at`] gives it both. A [`Lockstep`] is
//! that machine's game.

mod code;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod guest;
mod host;
mod link;
mod lobby;
mod lockstep;
mod message;
mod meter;
mod node;
mod pipe;
mod playout;
mod shared;
#[cfg(test)]
mod tests;
mod udp;

pub use code::{JoinCode, NoCode};
pub use lobby::{Chair, Lobby, MOST_CHAT_LETTERS, MOST_NAME_LETTERS, Occupant, Presence};
pub use lockstep::{Lockstep, Stepped};
pub use node::{Datagram, Identity, Node};
pub use shared::{Ending, Line, Phase, Quality, Standing};
pub use udp::{DEFAULT_PORT, Pump, SocketError};
