//! Missiles in the air, and the dead and the rubble that fade from the ground.

use glam::vec2;

use super::{Easel, team};
use crate::art::Color;
use crate::scene::{Sprite, Visibility};
use crate::sim::{Dice, Event, Kind, Point, Tick, Ticks};

const FALL_TICKS: f64 = 12.0;
const FADE_TICKS: f64 = 40.0;
/// The top of a missile's arc, as a share of its range.
const ARC: f32 = 0.16;
const CHEST_HEIGHT: f32 = 0.6;

pub(super) struct Remains {
    event: Event,
    since: Tick,
    until: Tick,
}

impl Remains {
    pub fn new(event: Event, since: Tick, dice: &mut Dice) -> Self {
        let seconds = if matches!(event, Event::Died(_)) { 6 } else { 40 };
        Self { event, since, until: since + Ticks::seconds(seconds) + Ticks(dice.roll(0..=60) as u32) }
    }

    pub fn lasts_at(&self, tick: Tick) -> bool {
        (self.since..self.until).contains(&tick)
    }
}

impl Easel<'_> {
    pub(super) fn add_remains(&mut self, remains: &Remains) {
        let age = self.now - f64::from(remains.since.0);
        let (image, at, owner) = match remains.event {
            Event::Died(body) => {
                let frames = self.looks.units[&body.kind].die.towards(self.heading(body.facing));
                (Some(frames.at(age / FALL_TICKS)), body.at, body.owner)
            }
            Event::Fell(facade) => {
                let rubble = self.looks.buildings.get(&facade.kind).and_then(|looks| looks.rubble);
                (rubble, Point::center_of(facade.plot), facade.owner)
            }
        };
        let is_shown =
            self.glimpse.framing.tiles.contains(at.tile()) && self.visibility(at.tile()) != Visibility::Unseen;
        let Some(image) = image.filter(|_| is_shown && remains.lasts_at(self.glimpse.tick)) else { return };
        let solid = ((f64::from(remains.until.0) - self.now) / FADE_TICKS).clamp(0.0, 1.0);
        let sprite =
            Sprite { tint: Color::WHITE.with_alpha((solid * 255.0) as u8), ..Sprite::new(image, at.in_tiles()) };
        let layer = if age < FALL_TICKS { &mut self.scene.sprites } else { &mut self.scene.low_sprites };
        layer.push(sprite.of_team(team(owner)));
    }

    pub(super) fn add_missiles(&mut self) {
        for missile in &self.glimpse.missiles {
            let (from, to) = (missile.from.in_tiles(), missile.to.in_tiles());
            let flight = f64::from(missile.lands_at.0) - f64::from(missile.thrown_at.0);
            let flown = ((self.now - f64::from(missile.thrown_at.0)) / flight) as f32;
            let at = from.lerp(to, flown);
            let is_shown = (0.0..=1.0).contains(&flown) && self.glimpse.framing.tiles.contains(at.as_ivec2());
            let Some(looks) = self.looks.missiles.get(&missile.thrower).filter(|_| is_shown) else { continue };
            let launch = match missile.thrower {
                Kind::Unit(_) => CHEST_HEIGHT,
                Kind::Building(kind) => f32::from(self.rules[kind].height.0) / 64.0 * 0.7,
            };
            let arc = 4.0 * ARC * from.distance(to);
            let altitude = launch + (CHEST_HEIGHT - launch) * flown + arc * flown * (1.0 - flown);
            let climb = CHEST_HEIGHT - launch + arc * (1.0 - 2.0 * flown);
            let heading = self.heading(missile.to.0 - missile.from.0).normalize_or_zero() * from.distance(to);
            let image = looks.towards(heading - vec2(0.0, climb)).at(0.0);
            self.scene.sprites.push(Sprite { altitude, ..Sprite::new(image, at) });
        }
    }
}
