//! Hosting or joining from the command line.

use anyhow::Result;
use ringfort::net::{Identity, JoinCode, Lobby, Node, Pump};

use crate::output::note;

#[derive(clap::Args)]
#[command(next_help_heading = "For a network game")]
pub struct NetworkOptions {
    /// Host it on this address of this machine; 0.0.0.0:7417 means all of them
    #[arg(long, value_name = "ADDR:PORT", group = "network")]
    pub host: Option<String>,
    /// Join the game at this address. The host's map and options hold
    #[arg(long, value_name = "ADDR:PORT", group = "network", requires = "code")]
    pub join: Option<String>,
    /// The join code [default, for a host: a new, strong one]
    #[arg(long, value_name = "TEXT", requires = "network")]
    code: Option<JoinCode>,
    /// What the others see you as
    #[arg(long, value_name = "TEXT", requires = "network")]
    pub name: Option<String>,
}

impl NetworkOptions {
    pub fn is_wanted(&self) -> bool {
        self.host.is_some() || self.join.is_some()
    }

    /// Hosts `lobby`, or joins.
    pub fn connect(&self, usual_name: &str, lobby: Lobby) -> Result<(Pump, JoinCode)> {
        let identity = Identity::new(
            self.name.as_deref().unwrap_or(usual_name),
            self.code.clone().unwrap_or_else(JoinCode::random),
        );
        let pump = match &self.host {
            Some(address) => Node::host_on(address, &identity, lobby)?,
            None => Node::join_at(self.join.as_deref().unwrap_or_default(), &identity)?,
        };
        if self.host.is_some() {
            let code =
                if self.code.is_some() { String::new() } else { format!(", with the join code {}", identity.code) };
            note(format_args!("hosting on {}{code}", pump.address));
        }
        Ok((pump, identity.code))
    }
}
