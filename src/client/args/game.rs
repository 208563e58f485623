//! What kind of game to begin.

use std::path::Path;

use clap::ValueEnum;
use ringfort::sim::{Mode, Rules, RulesError, Strength};

#[derive(Clone, Copy, ValueEnum)]
pub enum ModeName {
    Skirmish,
    Defence,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum StrengthName {
    Easy,
    Normal,
    Hard,
}

impl From<ModeName> for Mode {
    fn from(name: ModeName) -> Self {
        match name {
            ModeName::Skirmish => Self::Skirmish,
            ModeName::Defence => Self::Defence,
        }
    }
}

impl From<StrengthName> for Strength {
    fn from(name: StrengthName) -> Self {
        match name {
            StrengthName::Easy => Self::Easy,
            StrengthName::Normal => Self::Normal,
            StrengthName::Hard => Self::Hard,
        }
    }
}

/// The file of `--rules`, or else the bundled rules.
pub fn open_rules(file: Option<&Path>) -> Result<Rules, RulesError> {
    file.map_or_else(|| Ok(Rules::bundled()), Rules::open)
}
