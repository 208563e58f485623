//! The sprites of each kind in the rules, found once by the names in `docs/art.md`.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use glam::Vec2;

use crate::art::{Art, SpriteId};
use crate::map::Rect;
use crate::sim::{BuildingKind, BuildingRules, Kind, Rules, UnitKind};

const DIRECTIONS: [&str; 8] = ["e", "se", "s", "sw", "w", "nw", "n", "ne"];

/// The rules name a sprite that there is no picture of.
#[derive(Debug, thiserror::Error)]
#[error("the rules draw `{kind}` as `{sprite}`, and there is no such sprite: set its `sprite` to one that there is")]
pub struct MissingArt {
    kind: String,
    sprite: String,
}

/// One picture or more.
#[derive(Clone)]
pub(super) struct Frames(Vec<SpriteId>);

impl Frames {
    fn of(art: &Art, name: &str, fallback: SpriteId) -> Self {
        let frames = art.sequence(name);
        Self(if frames.is_empty() { vec![art.find(name).unwrap_or(fallback)] } else { frames })
    }

    /// The frame `share` of the way through, staying on the last.
    pub fn at(&self, share: f64) -> SpriteId {
        self.0[((share * self.0.len() as f64) as usize).min(self.0.len() - 1)]
    }

    /// The same, going round and round.
    pub fn looped(&self, rounds: f64) -> SpriteId {
        self.at(rounds.rem_euclid(1.0))
    }
}

/// Frames for each of eight directions.
pub(super) struct Turning([Frames; 8]);

impl Turning {
    fn of(art: &Art, name: &str, fallback: SpriteId) -> Self {
        Self(DIRECTIONS.map(|direction| Frames::of(art, &format!("{name}/{direction}"), fallback)))
    }

    /// For a heading on the screen.
    pub fn towards(&self, heading: Vec2) -> &Frames {
        &self.0[((heading.to_angle() / TAU * 8.0).round() as i32).rem_euclid(8) as usize]
    }
}

pub(super) struct UnitLooks {
    pub stand: Turning,
    pub walk: Turning,
    pub attack: Turning,
    pub die: Turning,
}

pub(super) struct BuildingLooks {
    /// One picture, or for a barrier one for each set of neighbours.
    pub whole: Vec<SpriteId>,
    pub plan: Option<SpriteId>,
    pub rising: Frames,
    pub rubble: Option<SpriteId>,
}

impl BuildingLooks {
    pub fn finished(&self, kind: &BuildingRules, plot: Rect, neighbours: usize) -> SpriteId {
        let look = if kind.barrier { neighbours } else { (plot.min.x * 7 + plot.min.y * 5) as usize / 2 };
        self.whole[look % self.whole.len()]
    }
}

pub(super) struct Looks {
    pub units: BTreeMap<UnitKind, UnitLooks>,
    /// None for a road, which is drawn as ground.
    pub buildings: BTreeMap<BuildingKind, BuildingLooks>,
    pub missiles: BTreeMap<Kind, Turning>,
    pub fire: Option<Frames>,
}

impl Looks {
    pub fn new(rules: &Rules, art: &Art) -> Result<Self, MissingArt> {
        let find = |kind: Kind, sprite: &str| {
            let found = art.find(sprite).or_else(|| art.find(&format!("{sprite}/e")));
            found.ok_or_else(|| MissingArt { kind: rules[kind].name.clone(), sprite: sprite.into() })
        };
        let fire = art.find("fire").map(|first| Frames::of(art, "fire", first));
        let mut looks = Self { units: BTreeMap::new(), buildings: BTreeMap::new(), missiles: BTreeMap::new(), fire };
        for (kind, unit) in rules.units() {
            let (name, plain) = (&unit.basics.sprite, find(Kind::Unit(kind), &unit.basics.sprite)?);
            let [stand, walk, attack, die] =
                ["stand", "walk", "attack", "die"].map(|action| Turning::of(art, &format!("{name}/{action}"), plain));
            looks.units.insert(kind, UnitLooks { stand, walk, attack, die });
        }
        for (kind, building) in rules.buildings().filter(|(_, building)| !building.paves) {
            let (name, plain) = (&building.basics.sprite, find(Kind::Building(kind), &building.basics.sprite)?);
            let part = |part: &str| art.find(&format!("{name}/{part}"));
            let whole = if building.barrier {
                (0..16).map(|neighbours| part(&neighbours.to_string()).unwrap_or(plain)).collect()
            } else {
                [plain].into_iter().chain((1..).map_while(|look: u32| part(&look.to_string()))).collect()
            };
            let rising = Frames::of(art, &format!("{name}/stage"), plain);
            looks.buildings.insert(kind, BuildingLooks { whole, plan: part("plan"), rising, rubble: part("rubble") });
        }
        let kinds = rules.units().map(|(kind, _)| Kind::Unit(kind));
        for kind in kinds.chain(rules.buildings().map(|(kind, _)| Kind::Building(kind))) {
            if let Some(missile) = rules[kind].attack.as_ref().and_then(|attack| attack.missile.as_ref()) {
                looks.missiles.insert(kind, Turning::of(art, &missile.sprite, find(kind, &missile.sprite)?));
            }
        }
        Ok(looks)
    }
}
