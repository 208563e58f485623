//! Units in sight, between where they were and where they are.

use glam::{IVec2, Vec2};

use super::{Stage, team};
use crate::scene::Sprite;
use crate::sim::{Activity, Body, Point, UnitId};

/// How far one round of the walking frames goes, so that feet keep pace with the ground.
const STRIDE_TILES: f64 = 1.1;
const SWING_TICKS: f64 = 14.0;
/// How far through a swing the blow lands.
const BLOW_SHARE: f64 = 0.5;

impl Stage<'_> {
    pub(super) fn add_units(&mut self) {
        let (rules, tiles) = (self.known.rules(), self.framing.tiles);
        let ranges = rules.units().filter_map(|(_, unit)| Some(unit.basics.attack.as_ref()?.range.in_tiles()));
        let reach = if self.framing.with_rings { ranges.fold(0.0, f32::max).ceil() as i32 } else { 0 };
        for (id, body) in self.known.units_in(tiles.pad(reach)) {
            let at =
                Point(body.at.0 - body.step).in_tiles().lerp(body.at.in_tiles(), self.framing.between_ticks.min(1.0));
            let sprite = Sprite::new(self.frame_of(id, body), at);
            self.scene.sprites.push(sprite.of_team(team(body.owner)));
            let attack = rules[body.kind].basics.attack.as_ref();
            if let Some(attack) = attack.filter(|attack| self.framing.with_rings && attack.missile.is_some()) {
                self.add_ring(body.owner, at, attack);
            }
        }
    }

    /// The direction on the screen of one on the map.
    pub(super) fn heading(&self, facing: IVec2) -> Vec2 {
        let basis = self.known.map().basis();
        basis.east() * facing.x as f32 + basis.south() * facing.y as f32
    }

    fn frame_of(&self, id: UnitId, body: &Body) -> crate::SpriteId {
        let (looks, kind) = (&self.looks.units[&body.kind], &self.known.rules()[body.kind]);
        // Without a lead of its own, a crowd would move in step.
        let (heading, lead) = (self.heading(body.facing), f64::from(id.slot()) * 0.382);
        let stand = looks.stand.towards(heading).at(0.0);
        match body.activity {
            Activity::Standing => stand,
            Activity::Walking if body.step == IVec2::ZERO => stand,
            Activity::Walking => {
                looks.walk.towards(heading).looped(self.now * f64::from(kind.stride.in_tiles()) / STRIDE_TILES + lead)
            }
            Activity::Working => looks.attack.towards(heading).looped(self.now / SWING_TICKS + lead),
            Activity::Fighting => {
                let reload = kind.basics.attack.as_ref().map_or(1.0, |attack| f64::from(attack.reload.0));
                let swing = (self.now - f64::from(body.ready_at.0) + SWING_TICKS * BLOW_SHARE).rem_euclid(reload);
                if swing < SWING_TICKS { looks.attack.towards(heading).at(swing / SWING_TICKS) } else { stand }
            }
        }
    }
}
