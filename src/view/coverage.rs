//! What the ground inside a side's rings is worth, by the game's own rule: a weapon hits what it
//! [reaches](Attack::reaches) and its side sees.

use glam::IVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Framing;
use super::glimpse::furthest;
use crate::map::{Access, Rect, Tile};
use crate::scene::Visibility;
use crate::sim::{Attack, BuildingRules, Kind, Knowledge, Point, Stage, Target};

/// Weapons are filed under squares of this many tiles a side.
const BLOCK: i32 = 4;
/// In a picture of more tiles than this, marks would be too fine to see.
const MOST_MARKED_TILES: u32 = 50_000;

/// What a point of the ground is to the weapons whose rings are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cover {
    /// Beyond every ring or unexplored; or else it cannot be hit, but nobody can stand there.
    None,
    /// Inside a ring, but out of sight or too near to be hit.
    Dead,
    /// It can be hit.
    Held,
    /// It can be hit only once the tower being placed stands.
    Gained,
}

#[derive(Clone, Copy)]
struct Weapon<'a> {
    at: Point,
    attack: &'a Attack,
}

/// The side's weapons whose rings are shown.
pub struct Coverage<'a> {
    known: Knowledge<'a>,
    area: Rect,
    weapons: FxHashMap<IVec2, Vec<Weapon<'a>>>,
    /// What unfinished towers will see.
    foreseen: FxHashSet<IVec2>,
    site: Option<(Weapon<'a>, FxHashSet<IVec2>)>,
}

impl<'a> Coverage<'a> {
    /// For the tiles and rings of `framing`. A spectator has no weapons.
    pub fn new(known: &Knowledge<'a>, Framing { tiles, rings }: Framing) -> Self {
        let (rules, area) = (known.rules(), tiles.intersect(known.map().bounds()));
        let (weapons, foreseen) = Default::default();
        let mut coverage = Self { known: *known, area, weapons, foreseen, site: None };
        if known.player().is_none() || area.size().element_product() > MOST_MARKED_TILES {
            return coverage;
        }
        let is_alone = !rings.weapons && rings.placing.is_none();
        let counts =
            |target, kind, stage| rings.merges(rules, kind, stage, false) || is_alone && rings.hovered == Some(target);
        let reach = furthest(rules.units().map(|(_, kind)| &kind.basics));
        let near = if rings.weapons || rings.hovered.is_some() { area.pad(reach) } else { Rect::EMPTY };
        for (id, body) in known.units_in(near).filter(|(_, body)| !known.is_enemy(body.owner)) {
            let attack = rules[body.kind].basics.attack.as_ref();
            if let Some(attack) = attack.filter(|_| counts(Target::Unit(id), Kind::Unit(body.kind), Stage::Finished)) {
                coverage.add(Weapon { at: body.at, attack });
            }
        }
        for (id, facade) in known.buildings().filter(|(_, facade)| !known.is_enemy(facade.owner)) {
            let kind = &rules[facade.kind];
            let is_shown = counts(Target::Building(id), Kind::Building(facade.kind), facade.stage);
            let weapon =
                Weapon::of(kind, facade.plot).filter(|weapon| is_shown && !weapon.tiles().intersect(area).is_empty());
            let Some(weapon) = weapon else { continue };
            coverage.add(weapon);
            if facade.stage != Stage::Finished {
                coverage.foreseen.extend(known.foresee(kind.eye(facade.plot)));
            }
        }
        coverage.site = rings.placing.and_then(|site| {
            let (kind, plot) = (&rules[site.kind], rules[site.kind].plot(site.corner));
            let weapon = Weapon::of(kind, plot).filter(|weapon| known.map().bounds().contains(weapon.at.tile()))?;
            Some((weapon, known.foresee(kind.eye(plot)).collect()))
        });
        coverage
    }

    /// For a point on the tiles that it was made for.
    pub fn at(&self, point: Point) -> Cover {
        let (tile, visibility) = (point.tile(), self.known.visibility(point.tile()));
        let others = self.weapons.get(&tile.div_euclid(IVec2::splat(BLOCK))).map_or(&[][..], Vec::as_slice);
        let all = || others.iter().chain(self.site.iter().map(|(weapon, _)| weapon));
        let is_in_ring = |weapon: &Weapon| weapon.at.is_within(weapon.attack.range, point);
        // Marks on unexplored ground would give its shape away.
        if visibility == Visibility::Unseen || !all().any(is_in_ring) {
            return Cover::None;
        }
        let reaches = |weapon: &Weapon| weapon.attack.reaches(weapon.at, point);
        let is_seen = visibility == Visibility::InSight || self.foreseen.contains(&tile);
        if is_seen && others.iter().any(reaches) {
            Cover::Held
        } else if self.site.as_ref().is_some_and(|(_, seen)| is_seen || seen.contains(&tile)) && all().any(reaches) {
            Cover::Gained
        } else if self.can_be_stood_on(tile) {
            Cover::Dead
        } else {
            Cover::None
        }
    }

    /// Holds every tile where something may be gained.
    pub(super) fn site_tiles(&self) -> Rect {
        self.site.as_ref().map_or(Rect::EMPTY, |(weapon, _)| weapon.tiles().intersect(self.area))
    }

    /// Every tile that has dead ground is among these.
    pub(super) fn doubtful_tiles(&self) -> impl Iterator<Item = IVec2> {
        let blocks = self.weapons.keys().map(|&block| Rect::new(block * BLOCK, (block + 1) * BLOCK));
        blocks.fold(self.site_tiles(), Rect::union).intersect(self.area).cells().filter(|&tile| self.may_be_dead(tile))
    }

    fn add(&mut self, weapon: Weapon<'a>) {
        let tiles = weapon.tiles().intersect(self.area);
        for block in tiles.coarsen(BLOCK).cells().filter(|_| !tiles.is_empty()) {
            self.weapons.entry(block).or_default().push(weapon);
        }
    }

    fn can_be_stood_on(&self, tile: IVec2) -> bool {
        let is_cleared = |was: Tile| was.object.is_tree() && !self.known.scenery(tile).object.is_tree();
        self.known.map().tiles().get(tile).is_some_and(|was| was.access != Access::Blocked || is_cleared(was))
    }

    fn may_be_dead(&self, tile: IVec2) -> bool {
        let near = self.weapons.get(&tile.div_euclid(IVec2::splat(BLOCK))).into_iter().flatten();
        let mut near = near.chain(self.site.iter().map(|(weapon, _)| weapon));
        match self.known.visibility(tile) {
            Visibility::Unseen => false,
            Visibility::Explored => near.any(|weapon| weapon.tiles().contains(tile)),
            Visibility::InSight => near.any(|weapon| {
                weapon.attack.least_range.0 > 0 && weapon.at.tiles_within(weapon.attack.least_range).contains(tile)
            }),
        }
    }
}

impl<'a> Weapon<'a> {
    fn of(building: &'a BuildingRules, plot: Rect) -> Option<Self> {
        Some(Self { at: Point::center_of(plot), attack: building.basics.attack.as_ref()? })
    }

    fn tiles(&self) -> Rect {
        self.at.tiles_within(self.attack.range)
    }
}
