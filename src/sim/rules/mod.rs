//! The figures of the game, read from a JSON file that users can replace.

mod document;
mod kinds;
mod resolve;

use std::fs::File;
use std::io;
use std::ops::Index;
use std::path::{Path, PathBuf};

pub use kinds::{Attack, Basics, BuildingKind, BuildingRules, Gathering, Kind, MissileRules, UnitKind, UnitRules};

use super::measure::{Length, Ticks};
use super::stock::Stock;
use crate::input::{self, Limit};
use crate::json::{self, JsonError};
use crate::sight::Elevation;

const VERSION: u32 = 1;
pub(super) const RULES_BYTES: Limit = Limit::new(16 << 20, "bytes of rules");
/// The reach of a unit on a tile that touches a building only at a corner, with a little to spare.
pub(super) const ARMS_LENGTH: Length = Length(870);

/// Every figure of a game. All of it has been checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rules {
    /// How much one tree or one tile of ore holds.
    pub deposits: Stock,
    /// The most that the corners of a tile under a building may differ.
    pub steepest_plot: Elevation,
    /// Speed on a road.
    pub road_speed_percent: i32,
    /// How far luck moves each hit either way.
    pub damage_spread_percent: i32,
    /// The most units that a player can train up to.
    pub most_units: u32,
    /// What each player begins with.
    pub start: Start,
    /// The mix of a ready-made army, to be repeated.
    pub army: Vec<UnitKind>,
    /// Tower defence.
    pub defence: Defence,
    units: Vec<UnitRules>,
    buildings: Vec<BuildingRules>,
    text: String,
}

/// What each player begins with.
#[derive(Clone, Debug)]
pub struct Start {
    /// It stands on the start position.
    pub building: BuildingKind,
    /// They stand round it.
    pub units: Vec<UnitKind>,
    /// In a skirmish.
    pub stock: Stock,
    /// How far round it the ground is known.
    pub explored: Length,
}

/// The waves of tower defence.
#[derive(Clone, Debug)]
pub struct Defence {
    /// What each defender begins with.
    pub stock: Stock,
    /// Before the first wave.
    pub first_wave: Ticks,
    /// From the last raider of one wave to the first of the next.
    pub between_waves: Ticks,
    /// What each defender gets for each raider killed.
    pub bounty: Stock,
    /// The raiders of each wave, in the order that they come.
    pub waves: Vec<Vec<UnitKind>>,
}

/// A rules file that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("cannot use the rules in {}: {problem}", path.display())]
pub struct RulesError {
    /// The file.
    pub path: PathBuf,
    /// The cause.
    pub problem: RulesProblem,
}

/// What is wrong with some rules.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum RulesProblem {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("{0}")]
    Json(#[from] JsonError),
    #[error("in `{field}`: {cause}")]
    Field { field: String, cause: String },
}

impl Rules {
    /// Ringfort's own.
    pub fn bundled() -> Self {
        Self::parse(include_str!("../../../assets/rules.json")).expect("the bundled rules are sound")
    }

    /// Reads a rules file.
    ///
    /// # Errors
    /// If it cannot be read, or a field is wrong.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, RulesError> {
        let read = || Self::parse(&input::decode(&input::read(File::open(&path)?, RULES_BYTES)?)?);
        read().map_err(|problem| RulesError { path: path.as_ref().into(), problem })
    }

    /// Reads the text of a rules file.
    ///
    /// # Errors
    /// If a field is wrong.
    pub fn parse(text: &str) -> Result<Self, RulesProblem> {
        RULES_BYTES.check(text.len() as u64).map_err(io::Error::from)?;
        resolve::resolve(&json::parse_versioned(text, VERSION)?, text)
    }

    /// The text that they were read from.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Every kind of unit, by name.
    pub fn units(&self) -> impl Iterator<Item = (UnitKind, &UnitRules)> {
        (0..=u8::MAX).map(UnitKind).zip(&self.units)
    }

    /// Every kind of building, by name.
    pub fn buildings(&self) -> impl Iterator<Item = (BuildingKind, &BuildingRules)> {
        (0..=u8::MAX).map(BuildingKind).zip(&self.buildings)
    }

    /// The kind of unit with a name.
    pub fn unit_named(&self, name: &str) -> Option<UnitKind> {
        self.units().find(|(_, unit)| unit.basics.name == name).map(|(kind, _)| kind)
    }

    /// The kind of building with a name.
    pub fn building_named(&self, name: &str) -> Option<BuildingKind> {
        self.buildings().find(|(_, building)| building.basics.name == name).map(|(kind, _)| kind)
    }

    /// Whether a kind is one of these rules' own. Indexing with another panics.
    pub fn has(&self, kind: Kind) -> bool {
        match kind {
            Kind::Unit(kind) => usize::from(kind.0) < self.units.len(),
            Kind::Building(kind) => usize::from(kind.0) < self.buildings.len(),
        }
    }
}

impl Index<UnitKind> for Rules {
    type Output = UnitRules;

    fn index(&self, kind: UnitKind) -> &UnitRules {
        &self.units[usize::from(kind.0)]
    }
}

impl Index<BuildingKind> for Rules {
    type Output = BuildingRules;

    fn index(&self, kind: BuildingKind) -> &BuildingRules {
        &self.buildings[usize::from(kind.0)]
    }
}

impl Index<Kind> for Rules {
    type Output = Basics;

    fn index(&self, kind: Kind) -> &Basics {
        match kind {
            Kind::Unit(kind) => &self[kind].basics,
            Kind::Building(kind) => &self[kind].basics,
        }
    }
}
