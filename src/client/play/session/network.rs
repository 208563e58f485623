//! A session's connections.

use ringfort::net::{Ending, JoinCode, Node, Phase, Pump, Standing};

use super::Session;
use crate::shell::notice::Notice;

pub struct Network {
    pub node: Node,
    pub standing: Standing,
    pub code: JoinCode,
    /// The line of chat being written.
    pub typed: Option<String>,
    /// Dropping it closes the port.
    _pump: Pump,
}

impl Network {
    /// Returns what has been said since.
    pub(super) fn refresh(&mut self) -> impl Iterator<Item = Notice> {
        let said_before = std::mem::replace(&mut self.standing, self.node.standing()).lines_said;
        self.standing.chat_since(said_before).map(|line| Notice::Chat(line.to_string()))
    }
}

impl Session {
    pub fn connected_by(mut self, pump: Option<Pump>, code: &JoinCode) -> Self {
        self.network = pump.map(|pump| Network {
            node: pump.node.clone(),
            standing: pump.node.standing(),
            code: code.clone(),
            typed: None,
            _pump: pump,
        });
        self
    }

    /// Why a network game has stopped short of its end, once every turn that came has been played.
    pub fn interruption(&self) -> Option<&Ending> {
        let network = self.network.as_ref().filter(|network| !self.status.is_over && !network.node.has_turns())?;
        if let Phase::Ended(ending) = &network.standing.phase { Some(ending) } else { None }
    }
}
