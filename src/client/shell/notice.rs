//! What the game has to tell the player.

use crate::words::capitalised;

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    News(String),
    Chat(String),
    /// Why an order was not given.
    Refusal(String),
    Alarm(String),
    /// It goes to standard error too.
    Fault(String),
}

impl Notice {
    pub fn fault(error: &anyhow::Error) -> Self {
        Self::Fault(capitalised(&format!("{error:#}")))
    }
}
