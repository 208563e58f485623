//! The tools, and what each is set to.

use egui::Key;
use ringfort::editor::{Brush, Laid};
use ringfort::map::{Access, Material, Object, Overlay};
use ringfort::sim::{Kind, Rules};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Raise,
    Lower,
    Smooth,
    Flatten,
    Ground,
    Water,
    Scenery,
    Mask,
    Road,
    Deposit,
    Piece,
    Start,
    Route,
    Select,
}

/// A tool as the palette shows it.
#[derive(Clone, Copy)]
pub struct Card {
    pub tool: Tool,
    pub key: Key,
    pub name: &'static str,
    pub advice: &'static str,
}

impl Tool {
    pub fn card(self) -> Card {
        TOOLS[self as usize]
    }

    const fn with(self, key: Key, name: &'static str, advice: &'static str) -> Card {
        Card { tool: self, key, name, advice }
    }
}

/// In the order of [`Tool`].
pub const TOOLS: [Card; 14] = [
    Tool::Raise.with(Key::Q, "Raise", "Hold to raise the ground. The right button lowers it"),
    Tool::Lower.with(Key::W, "Lower", "Hold to lower the ground. The right button raises it"),
    Tool::Smooth.with(Key::E, "Smooth", "Hold to even out bumps and cliffs"),
    Tool::Flatten.with(Key::R, "Flatten", "Drag to spread the height at which you press"),
    Tool::Ground.with(Key::A, "Ground", "Drag to paint. The right button picks up what is there"),
    Tool::Water.with(Key::S, "Water", "Drag from water to extend it, or dig a new lake. The right button drains"),
    Tool::Scenery.with(Key::D, "Scenery", "Drag to scatter. The right button erases"),
    Tool::Mask.with(Key::F, "Mask", "Drag to forbid. The right button allows again"),
    Tool::Road.with(Key::Z, "Road", "Drag a way; with Shift, a straight one. The right button takes it up"),
    Tool::Deposit.with(Key::X, "Deposit", "Click or drag to lay ore. The right button removes it"),
    Tool::Piece.with(Key::C, "Forces", "Click to place; walls can be dragged. The right button removes"),
    Tool::Start.with(Key::V, "Start", "Click to put a player's keep there. The right button removes it"),
    Tool::Route.with(Key::T, "Route", "Click where raiders enter, then on to start 1. The right button cuts it short"),
    Tool::Select.with(Key::M, "Select", "Drag a rectangle to copy, cut, clear or crop to"),
];

pub const MATERIALS: [(Material, &str); 8] = [
    (Material::GRASS, "Grass"),
    (Material::DRY_GRASS, "Dry grass"),
    (Material::DIRT, "Dirt"),
    (Material::SAND, "Sand"),
    (Material::ROCK, "Rock"),
    (Material::SNOW, "Snow"),
    (Material::SWAMP, "Swamp"),
    (Material::FOREST_FLOOR, "Forest"),
];

/// Each with its sprite.
pub const SCENERY: [(Object, &str); 7] = [
    (Object::Oak, "oak"),
    (Object::Pine, "pine"),
    (Object::Birch, "birch"),
    (Object::Rock, "rock"),
    (Object::Bush, "bush"),
    (Object::Reeds, "reeds"),
    (Object::Flowers, "flowers"),
];

pub const WAYS: [(Laid, &str); 3] = [
    (Laid::Overlay(Overlay::Road), "Road"),
    (Laid::Overlay(Overlay::DigSite), "Dig site"),
    (Laid::Object(Object::Fence, None), "Fence"),
];

pub struct Kit {
    pub tool: Tool,
    pub material: Material,
    pub object: Object,
    pub mask: Access,
    pub way: Laid,
    pub ore: Object,
    pub amount: u32,
    pub piece: Kind,
    pub seat: u8,
    /// For each tool up to [`Tool::Mask`].
    brushes: [Brush; 8],
}

impl Kit {
    pub fn new(rules: &Rules) -> Self {
        let (moving, brush) = (Brush::default(), |radius, strength, falloff| Brush { radius, strength, falloff });
        let tower = rules
            .buildings()
            .find(|(_, kind)| kind.basics.attack.is_some())
            .map_or(rules.start.building, |(kind, _)| kind);
        Self {
            tool: Tool::Raise,
            material: Material::DIRT,
            object: Object::Oak,
            mask: Access::NoBuild,
            way: WAYS[0].0,
            ore: Object::GoldOre,
            amount: rules.deposits.gold,
            piece: Kind::Building(tower),
            seat: 0,
            brushes: [
                moving,
                moving,
                moving,
                brush(4.0, 0.8, 0.5),
                brush(2.5, 1.0, 0.2),
                brush(3.0, 0.6, 0.8),
                brush(3.5, 0.55, 0.5),
                brush(2.0, 1.0, 0.0),
            ],
        }
    }

    /// Of the tool in hand, if it has one.
    pub fn brush(&self) -> Option<Brush> {
        self.brushes.get(self.tool as usize).copied()
    }

    pub fn brush_mut(&mut self) -> Option<&mut Brush> {
        self.brushes.get_mut(self.tool as usize)
    }
}
