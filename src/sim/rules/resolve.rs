//! Turns a rules file's names into kinds, and checks that its figures make a game.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::document::{self, Counts, Document};
use super::{
    ARMS_LENGTH, Attack, Basics, BuildingKind, BuildingRules, Defence, Kind, MissileRules, Rules, RulesProblem, Start,
    UnitKind, UnitRules,
};
use crate::sight::{Elevation, MAX_RANGE};
use crate::sim::measure::{Length, TICKS_PER_SECOND, Ticks};
use crate::sim::stock::Resource;

type Result<T> = std::result::Result<T, RulesProblem>;

const MOST_KINDS: usize = 255;
const MOST_IN_A_LIST: usize = 1000;
const MOST: u16 = u16::MAX;

pub(super) fn resolve(file: &Document, text: &str) -> Result<Rules> {
    within("units", file.units.len(), 1..=MOST_KINDS)?;
    within("buildings", file.buildings.len(), 1..=MOST_KINDS)?;
    for (resource, name) in Resource::ALL.into_iter().zip(["wood", "gold", "iron"]) {
        within(&format!("deposits.{name}"), file.deposits[resource], 1..=1_000_000_000)?;
    }
    let start = Start {
        building: file.building("start.building", &file.start.building)?,
        units: file.mix("start.units", &file.start.units, 0)?,
        stock: file.start.stock,
        explored: file.start.explored,
    };
    let rules = Rules {
        deposits: file.deposits,
        steepest_plot: elevation(file.steepest_plot),
        road_speed_percent: within("road_speed_percent", file.road_speed_percent, 25..=200)?.into(),
        damage_spread_percent: within("damage_spread_percent", file.damage_spread_percent, 0..=100)?.into(),
        most_units: file.most_units.into(),
        start,
        army: file.mix("army", &file.army, 1)?,
        defence: file.defence()?,
        units: file.units.iter().map(|(name, unit)| file.unit_rules(name, unit)).collect::<Result<_>>()?,
        buildings: file.buildings.iter().map(|(name, one)| file.building_rules(name, one)).collect::<Result<_>>()?,
        text: text.into(),
    };
    let first = &rules[rules.start.building];
    require("start.building", first.vital && !first.paves, "it must be `vital`, or every player has lost at once")?;
    Ok(rules)
}

/// Serde cannot refuse unknown fields in a flattened struct, so the two kinds of entry each list these for themselves.
macro_rules! basics {
    ($file:expr, $field:expr, $name:expr, $entry:expr) => {
        Basics {
            name: $name.into(),
            sprite: $entry.sprite.clone().unwrap_or_else(|| $name.into()),
            cost: $entry.cost,
            time: some_time(&$field("time"), $entry.time)?,
            health: within(&$field("health"), $entry.health, 1..=MOST)?.into(),
            armour: $entry.armour.into(),
            sight: within(&$field("sight"), $entry.sight, 0..=MAX_RANGE)?,
            attack: $entry.attack.as_ref().map(|attack| $file.attack(&$field("attack"), attack)).transpose()?,
        }
    };
}

impl Document {
    fn unit_rules(&self, name: &str, unit: &document::Unit) -> Result<UnitRules> {
        let field = |part: &str| format!("units.{name}.{part}");
        if let Some(gathers) = unit.gathers {
            within(&field("gathers.load"), gathers.load, 1..=MOST)?;
            some_time(&field("gathers.time"), gathers.time)?;
        }
        Ok(UnitRules {
            basics: basics!(self, field, name, unit),
            // Even on a road and pushed, a step stays under a tile, so nothing is jumped over.
            stride: stride(&field("speed"), unit.speed, 6)?,
            gathers: unit.gathers,
            builds: unit.builds.iter().map(|name| self.building(&field("builds"), name)).collect::<Result<_>>()?,
        })
    }

    fn building_rules(&self, name: &str, building: &document::Building) -> Result<BuildingRules> {
        let field = |part: &str| format!("buildings.{name}.{part}");
        require(&format!("buildings.{name}"), !self.units.contains_key(name), "a unit has the same name")?;
        Ok(BuildingRules {
            basics: basics!(self, field, name, building),
            size: within(&field("size"), building.size, 1..=8)?,
            height: elevation(building.height.unwrap_or(Length::TILE)),
            houses: building.houses.into(),
            trains: building.trains.iter().map(|name| self.unit(&field("trains"), name)).collect::<Result<_>>()?,
            stores: building.stores,
            vital: building.vital,
            barrier: building.barrier,
            blocks_sight: building.blocks_sight,
            paves: building.paves,
        })
    }

    fn attack(&self, owner: &str, attack: &document::Attack) -> Result<Attack> {
        let field = |part: &str| format!("{owner}.{part}");
        let ranges = ARMS_LENGTH..=Length::tiles(MAX_RANGE.into());
        require(&field("range"), ranges.contains(&attack.range), format!("it must be from 0.85 to {MAX_RANGE} tiles"))?;
        require(&field("least_range"), attack.least_range < attack.range, "it must be less than `range`")?;
        let missile = attack.missile.as_ref().map(|missile| -> Result<_> {
            require(&field("missile.splash"), missile.splash <= Length::tiles(8), "it must be at most 8 tiles")?;
            let stride = stride(&field("missile.speed"), missile.speed, 100)?;
            Ok(MissileRules { sprite: missile.sprite.clone(), stride, splash: missile.splash })
        });
        let share = |(name, &percent): (&String, &u16)| {
            let names = self.units.keys().chain(self.buildings.keys());
            let kind = (place(&self.units, name).map(|at| Kind::Unit(UnitKind(at))))
                .or(place(&self.buildings, name).map(|at| Kind::Building(BuildingKind(at))))
                .ok_or_else(|| unknown(&field("percent_against"), name, names))?;
            Ok((kind, within(&field(&format!("percent_against.{name}")), percent, 0..=10_000)?.into()))
        };
        Ok(Attack {
            damage: attack.damage.into(),
            range: attack.range,
            least_range: attack.least_range,
            reload: some_time(&field("reload"), attack.reload)?,
            missile: missile.transpose()?,
            percent_against: attack.percent_against.iter().map(share).collect::<Result<_>>()?,
        })
    }

    fn defence(&self) -> Result<Defence> {
        let document::Defence { stock, first_wave, between_waves, bounty, ref waves } = self.defence;
        within("defence.waves", waves.len(), 1..=MOST_IN_A_LIST)?;
        let waves = waves.iter().enumerate().map(|(index, wave)| self.mix(&format!("defence.waves[{index}]"), wave, 1));
        Ok(Defence { stock, first_wave, between_waves, bounty, waves: waves.collect::<Result<_>>()? })
    }

    /// So many of each kind, spread evenly through one list.
    fn mix(&self, field: &str, counts: &Counts, least: usize) -> Result<Vec<UnitKind>> {
        let total = counts.values().map(|&count| usize::from(count)).sum();
        let cause = format!("it has {total} units, and must have from {least} to {MOST_IN_A_LIST}");
        require(field, (least..=MOST_IN_A_LIST).contains(&total), cause)?;
        let mut spread = Vec::new();
        for (name, &count) in counts {
            let (kind, count) = (self.unit(field, name)?, usize::from(count));
            spread.extend((0..count).map(|nth| ((2 * nth + 1) * MOST_IN_A_LIST / count, kind)));
        }
        spread.sort_unstable();
        Ok(spread.into_iter().map(|(_, kind)| kind).collect())
    }

    fn unit(&self, field: &str, name: &str) -> Result<UnitKind> {
        place(&self.units, name).map(UnitKind).ok_or_else(|| unknown(field, name, self.units.keys()))
    }

    fn building(&self, field: &str, name: &str) -> Result<BuildingKind> {
        place(&self.buildings, name).map(BuildingKind).ok_or_else(|| unknown(field, name, self.buildings.keys()))
    }
}

fn place<T>(entries: &BTreeMap<String, T>, name: &str) -> Option<u8> {
    entries.keys().position(|key| key == name).map(|place| place as u8)
}

fn unknown<'a>(field: &str, name: &str, known: impl Iterator<Item = &'a String>) -> RulesProblem {
    let known = Vec::from_iter(known.map(String::as_str)).join(", ");
    RulesProblem::Field { field: field.into(), cause: format!("`{name}` is not one of {known}") }
}

fn require(field: &str, holds: bool, cause: impl Into<String>) -> Result<()> {
    if holds { Ok(()) } else { Err(RulesProblem::Field { field: field.into(), cause: cause.into() }) }
}

fn within<T: PartialOrd + Display>(field: &str, value: T, range: RangeInclusive<T>) -> Result<T> {
    require(field, range.contains(&value), format!("{value} is not from {} to {}", range.start(), range.end()))?;
    Ok(value)
}

fn some_time(field: &str, time: Ticks) -> Result<Ticks> {
    require(field, time.0 > 0, "it must be at least 0.05 seconds").map(|()| time)
}

fn stride(field: &str, speed: Length, most_tiles: i32) -> Result<Length> {
    let speeds = Length(Length::TILE.0 / 4)..=Length::tiles(most_tiles);
    require(field, speeds.contains(&speed), format!("it must be from 0.25 to {most_tiles} tiles a second"))?;
    Ok(Length((speed.0 + TICKS_PER_SECOND as i32 / 2) / TICKS_PER_SECOND as i32))
}

fn elevation(length: Length) -> Elevation {
    Elevation((length.0 * i32::from(Elevation::tiles(1).0) / Length::TILE.0) as i16)
}
