//! A rules file as it is written, with kinds still named. `docs/rules.md` explains each field.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::sim::measure::{Length, Ticks};
use crate::sim::stock::Stock;

pub type Counts = BTreeMap<String, u16>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Document {
    #[serde(rename = "version")]
    _version: u32,
    pub deposits: Stock,
    pub steepest_plot: Length,
    pub road_speed_percent: u16,
    pub damage_spread_percent: u16,
    pub most_units: u16,
    pub start: Start,
    pub army: Counts,
    pub defence: Defence,
    pub units: BTreeMap<String, Unit>,
    pub buildings: BTreeMap<String, Building>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub building: String,
    pub units: Counts,
    pub stock: Stock,
    pub explored: Length,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Defence {
    pub stock: Stock,
    pub first_wave: Ticks,
    pub between_waves: Ticks,
    pub bounty: Stock,
    pub waves: Vec<Counts>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    pub sprite: Option<String>,
    pub cost: Stock,
    pub time: Ticks,
    pub health: u16,
    #[serde(default)]
    pub armour: u16,
    pub sight: u8,
    pub attack: Option<Attack>,
    pub speed: Length,
    pub gathers: Option<super::Gathering>,
    #[serde(default)]
    pub builds: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Building {
    pub sprite: Option<String>,
    pub cost: Stock,
    pub time: Ticks,
    pub health: u16,
    #[serde(default)]
    pub armour: u16,
    pub sight: u8,
    pub attack: Option<Attack>,
    pub size: u8,
    pub height: Option<Length>,
    #[serde(default)]
    pub houses: u16,
    #[serde(default)]
    pub trains: Vec<String>,
    #[serde(default)]
    pub stores: bool,
    #[serde(default)]
    pub vital: bool,
    #[serde(default)]
    pub barrier: bool,
    #[serde(default)]
    pub blocks_sight: bool,
    #[serde(default)]
    pub paves: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub damage: u16,
    pub range: Length,
    #[serde(default)]
    pub least_range: Length,
    pub reload: Ticks,
    pub missile: Option<Missile>,
    #[serde(default)]
    pub percent_against: Counts,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Missile {
    pub sprite: String,
    pub speed: Length,
    #[serde(default)]
    pub splash: Length,
}
