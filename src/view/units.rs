//! Units in sight, between where they were and where they are.

use glam::{IVec2, Vec2};

use super::{Easel, Piece, team};
use crate::scene::Sprite;
use crate::sim::{Activity, Body, Kind, Point, Stage, Target, UnitId};

/// How far one round of the walking frames goes, so that feet keep pace with the ground.
const STRIDE_TILES: f64 = 1.1;
/// While the next tick is late, units go on as they were for one more.
const MOST_AHEAD: f32 = 2.0;
const SWING_TICKS: f64 = 14.0;
/// How far through a swing the blow lands.
const BLOW_SHARE: f64 = 0.5;

impl Easel<'_> {
    pub(super) fn add_units(&mut self) {
        for &(id, ref body) in &self.glimpse.units {
            let at =
                Point(body.at.0 - body.step).in_tiles().lerp(body.at.in_tiles(), self.between_ticks.min(MOST_AHEAD));
            let (kind, image) = (Kind::Unit(body.kind), self.frame_of(id, body));
            let health = body.health as f32 / self.rules[kind].health as f32;
            self.add_piece(Piece {
                target: Target::Unit(id),
                kind,
                owner: body.owner,
                at,
                plot: None,
                stage: Stage::Finished,
                health,
                image: Some(image),
            });
            if self.glimpse.framing.tiles.contains(body.at.tile()) {
                self.scene.sprites.push(Sprite::new(image, at).of_team(team(body.owner)));
            }
        }
    }

    /// The direction on the screen of one on the map.
    pub(super) fn heading(&self, facing: IVec2) -> Vec2 {
        let basis = self.map.basis();
        basis.east() * facing.x as f32 + basis.south() * facing.y as f32
    }

    fn frame_of(&self, id: UnitId, body: &Body) -> crate::SpriteId {
        let (looks, kind) = (&self.looks.units[&body.kind], &self.rules[body.kind]);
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
