//! What custom properties and names say that Tiled has no field for. `docs/tiled.md` lists them.

use tiled::{Properties, PropertyValue};

use crate::map::{Caveat, Level, MAX_HEIGHT};

/// What is said about some tiles. `None` leaves a thing as lower layers had it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Marks {
    pub height: Option<f32>,
    pub water: Option<Wetness>,
    pub blocked: Option<bool>,
    pub no_build: Option<bool>,
    pub blocks_sight: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Wetness {
    Dry,
    /// At the tile's own height.
    Wet,
    AtLevel(f32),
}

impl Marks {
    pub fn of(properties: &Properties, caveats: &mut Vec<Caveat>) -> Self {
        let wetness = |value: &PropertyValue| match flag_word(value) {
            Some(true) => Some(Wetness::Wet),
            Some(false) => Some(Wetness::Dry),
            None => height(value).map(Wetness::AtLevel),
        };
        Self {
            height: read(properties, "height", height, caveats),
            water: read(properties, "water", wetness, caveats),
            blocked: read(properties, "blocked", flag, caveats).or_else(|| find(properties, "collides").and_then(flag)),
            no_build: read(properties, "no-build", flag, caveats),
            blocks_sight: read(properties, "blocks-sight", flag, caveats),
        }
    }

    /// What the name of a layer, or the class of an object, says. `Some` means that it holds data and not art.
    pub fn named(name: &str) -> Option<Self> {
        match plain(name).trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end_matches("layer") {
            "blocked" | "collision" | "collisions" => Some(Self { blocked: Some(true), ..Self::default() }),
            "nobuild" => Some(Self { no_build: Some(true), ..Self::default() }),
            "blockssight" => Some(Self { blocks_sight: Some(true), ..Self::default() }),
            "height" | "heights" => Some(Self::default()),
            _ => None,
        }
    }

    /// These, with the gaps filled from `others`.
    pub fn or(self, others: Self) -> Self {
        Self {
            height: self.height.or(others.height),
            water: self.water.or(others.water),
            blocked: self.blocked.or(others.blocked),
            no_build: self.no_build.or(others.no_build),
            blocks_sight: self.blocks_sight.or(others.blocks_sight),
        }
    }
}

/// When a layer is drawn, if it says.
pub(super) fn level_of(layer: &tiled::Layer, is_above_another: bool, caveats: &mut Vec<Caveat>) -> Option<Level> {
    let by_word = |word: &str| match word {
        "ground" => Some(Level::Ground),
        "sorted" => Some(Level::Sorted),
        "over" => Some(Level::Over),
        "hidden" => Some(Level::Hidden),
        _ => None,
    };
    let by_property = |value: &PropertyValue| match value {
        PropertyValue::StringValue(word) => by_word(&plain(word)),
        _ => None,
    };
    let name = layer.name.to_lowercase();
    let by_name = match name.split(|letter: char| !letter.is_alphabetic()).next() {
        _ if Marks::named(&name).is_some() => Some(Level::Hidden),
        Some("sorted" | "fringe") => Some(Level::Sorted),
        Some("over" | "above" | "roof" | "roofs") if is_above_another => Some(Level::Over),
        _ => matches!(name.trim(), "object" | "objects").then_some(Level::Sorted),
    };
    read(&layer.properties, "draw", by_property, caveats).or(by_name)
}

/// Names match whatever their case, spaces, hyphens and underscores.
pub(super) fn plain(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '_'], "")
}

pub(super) fn find<'a>(properties: &'a Properties, name: &str) -> Option<&'a PropertyValue> {
    let matching = properties.iter().filter(|(key, _)| plain(key) == plain(name));
    matching.min_by_key(|(key, _)| *key).map(|(_, value)| value)
}

fn read<T>(
    properties: &Properties,
    name: &'static str,
    parse: impl Fn(&PropertyValue) -> Option<T>,
    caveats: &mut Vec<Caveat>,
) -> Option<T> {
    let value = find(properties, name)?;
    let parsed = parse(value);
    let wanted = match name {
        "draw" => "ground, sorted, over or hidden",
        "height" => "a number from -499 to 499",
        "water" => "true, false or a level from -499 to 499",
        _ => "true or false",
    };
    caveats.extend(parsed.is_none().then(|| Caveat::Property { name, value: text(value), wanted }));
    parsed
}

fn number(value: &PropertyValue) -> Option<f32> {
    match value {
        &PropertyValue::FloatValue(number) => Some(number),
        &PropertyValue::IntValue(number) => Some(number as f32),
        PropertyValue::StringValue(text) => text.trim().parse().ok(),
        _ => None,
    }
}

fn height(value: &PropertyValue) -> Option<f32> {
    number(value).filter(|height| height.abs() <= MAX_HEIGHT - 1.0)
}

pub(super) fn flag(value: &PropertyValue) -> Option<bool> {
    flag_word(value).or_else(|| number(value).map(|number| number != 0.0))
}

fn flag_word(value: &PropertyValue) -> Option<bool> {
    match value {
        &PropertyValue::BoolValue(flag) => Some(flag),
        PropertyValue::StringValue(text) => plain(text).parse().ok(),
        _ => None,
    }
}

pub(super) fn text(value: &PropertyValue) -> String {
    match value {
        PropertyValue::BoolValue(flag) => flag.to_string(),
        PropertyValue::IntValue(number) => number.to_string(),
        PropertyValue::FloatValue(number) => number.to_string(),
        PropertyValue::StringValue(text) => text.clone(),
        _ => String::new(),
    }
}
