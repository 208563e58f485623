//! What each kind of unit and building is like.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::map::Rect;
use crate::sight::{Elevation, Eye};
use crate::sim::measure::{Length, Point, Ticks};
use crate::sim::stock::Stock;

/// A kind of unit. Index [`Rules`](super::Rules) with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct UnitKind(pub(super) u8);

/// A kind of building. Index [`Rules`](super::Rules) with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BuildingKind(pub(super) u8);

/// A kind of either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Kind {
    Unit(UnitKind),
    Building(BuildingKind),
}

/// What units and buildings both have.
#[derive(Clone, Debug)]
pub struct Basics {
    /// Its name in the rules file.
    pub name: String,
    /// The name of its art.
    pub sprite: String,
    /// Paid when it is ordered.
    pub cost: Stock,
    /// To train it, or for one worker to build it.
    pub time: Ticks,
    /// When whole.
    pub health: i32,
    /// Taken off each hit, which still does at least 1.
    pub armour: i32,
    /// How far it sees, in tiles.
    pub sight: u8,
    /// Its weapon.
    pub attack: Option<Attack>,
}

/// A kind of unit's figures.
#[derive(Clone, Debug)]
pub struct UnitRules {
    /// What a building has too.
    pub basics: Basics,
    /// How far it goes in a tick, off the road.
    pub stride: Length,
    /// How it gathers, if it does.
    pub gathers: Option<Gathering>,
    /// What it can build and repair.
    pub builds: Vec<BuildingKind>,
}

/// A kind of building's figures.
#[derive(Clone, Debug)]
pub struct BuildingRules {
    /// What a unit has too.
    pub basics: Basics,
    /// The side of its square plot, in tiles.
    pub size: u8,
    /// How high it looks from and, if it blocks sight, how high it stands.
    pub height: Elevation,
    /// How many units it makes room for.
    pub houses: u32,
    /// What it can train.
    pub trains: Vec<UnitKind>,
    /// Whether workers bring their loads to it.
    pub stores: bool,
    /// A player who has none of these left has lost.
    pub vital: bool,
    /// A wall or a fence: it joins its neighbours, and troops on the march leave it alone.
    pub barrier: bool,
    /// Whether it hides what is behind it.
    pub blocks_sight: bool,
    /// It is never in the way, and when finished it becomes road.
    pub paves: bool,
}

impl BuildingRules {
    /// The tiles that it covers, if its top-left one is `corner`.
    pub fn plot(&self, corner: IVec2) -> Rect {
        Rect::new(corner, corner.saturating_add(IVec2::splat(self.size.into())))
    }

    /// Where it looks from, once it stands finished on `plot`.
    pub fn eye(&self, plot: Rect) -> Eye {
        Eye { tile: Point::center_of(plot).tile(), range: self.basics.sight, height: self.height }
    }
}

/// How a worker gathers.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gathering {
    /// How much it carries.
    pub load: u16,
    /// How long a load takes.
    pub time: Ticks,
}

/// A weapon. Ranges run from the middle of its owner to the middle of a unit, or to the nearest point of a building.
#[derive(Clone, Debug)]
pub struct Attack {
    /// Of one hit, before luck and armour.
    pub damage: i32,
    /// The radius of its ring.
    pub range: Length,
    /// What is nearer cannot be hit.
    pub least_range: Length,
    /// From one blow to the next.
    pub reload: Ticks,
    /// What it throws. Without one, a blow lands at once.
    pub missile: Option<MissileRules>,
    /// The kinds that take another share of the damage than 100%.
    pub percent_against: Vec<(Kind, i32)>,
}

/// What a weapon throws.
#[derive(Clone, Debug)]
pub struct MissileRules {
    /// The name of its art.
    pub sprite: String,
    /// How far it goes in a tick.
    pub stride: Length,
    /// If zero it follows its target. Otherwise it lands where it was aimed, and hurts every enemy this near.
    pub splash: Length,
}
