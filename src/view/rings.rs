//! Whose ranges are shown, and in what colour. Rings of one colour merge.

use glam::IVec2;

use super::{Easel, Piece, team};
use crate::art::Color;
use crate::scene::Ring;
use crate::sim::{BuildingKind, Kind, Point, Rules, Stage, Target};

/// Of the weapons of the viewer's side.
pub const OWN_RING: Color = Color::rgba(0xc8f0ffe0);
/// Of the weapons of known enemies.
pub const ENEMY_RING: Color = Color::rgba(0xff4030d0);
const OWN_SIGHT: Color = Color::rgba(0xffe27ab0);
const ENEMY_SIGHT: Color = Color::rgba(0xd078ffb0);
const HOVERED_FRIEND: Color = Color::rgba(0xffffffb0);
const HOVERED_ENEMY: Color = Color::rgba(0xff9078e0);

/// Which ranges to show. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rings {
    /// The weapons of every soldier and finished tower that is known.
    pub weapons: bool,
    /// How far everything that is known sees, over open ground.
    pub sight: bool,
    /// One weapon, in a ring that merges with no other.
    pub hovered: Option<Target>,
    /// A tower being placed. Its ring merges with those of the side's towers, unfinished ones too.
    pub placing: Option<Site>,
}

/// Where a building might stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Site {
    /// What it would be.
    pub kind: BuildingKind,
    /// Its top-left tile.
    pub corner: IVec2,
}

impl Rings {
    /// Whether the weapon of such a thing is among the merged ones.
    pub(super) fn merges(self, rules: &Rules, kind: Kind, stage: Stage, is_enemy: bool) -> bool {
        match kind {
            Kind::Unit(kind) => self.weapons && rules[kind].gathers.is_none(),
            Kind::Building(_) => self.weapons && stage == Stage::Finished || self.placing.is_some() && !is_enemy,
        }
    }
}

impl Easel<'_> {
    pub(super) fn add_rings(&mut self, piece: &Piece) {
        let (rings, basics) = (self.glimpse.framing.rings, &self.rules[piece.kind]);
        let is_enemy = self.glimpse.enemies.contains(&piece.owner);
        let by_side = |own: Color, enemy: Color| match self.glimpse.viewer {
            None => team(piece.owner).color().with_alpha(own.a),
            Some(_) if is_enemy => enemy,
            Some(_) => own,
        };
        let mut add = |radius, color| self.scene.rings.push(Ring { center: piece.at, radius, color });
        if let Some(range) = basics.attack.as_ref().map(|attack| attack.range.in_tiles()) {
            if rings.merges(self.rules, piece.kind, piece.stage, is_enemy) {
                add(range, by_side(OWN_RING, ENEMY_RING));
            }
            if rings.hovered == Some(piece.target) {
                add(range, if is_enemy { HOVERED_ENEMY } else { HOVERED_FRIEND });
            }
        }
        if rings.sight && piece.stage == Stage::Finished {
            add(f32::from(basics.sight) + 0.5, by_side(OWN_SIGHT, ENEMY_SIGHT));
        }
    }

    pub(super) fn add_site(&mut self) {
        self.scene.ground_cursors.extend_from_slice(&self.glimpse.ground_marks);
        let Some(Site { kind, corner }) = self.glimpse.framing.rings.placing else { return };
        let center = Point::center_of(self.rules[kind].plot(corner)).in_tiles();
        let range = self.rules[kind].basics.attack.as_ref().map(|attack| attack.range.in_tiles());
        self.scene.rings.extend(range.map(|radius| Ring { center, radius, color: OWN_RING }));
    }
}
