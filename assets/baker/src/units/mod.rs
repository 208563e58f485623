//! The units sheet: every unit in every action and direction.

mod catapult;
mod figure;
mod infantry;
mod pose;
mod rider;

use crate::icons::{self, Outline};
use crate::model::{Model, at};
use crate::render::Style;
use crate::sprite::{DIRECTIONS, Role, Sprite, Stance, Traits, yaw_towards};
use glam::{Affine3A, Vec3};
use pose::{Action, Pose};

/// Flatter than the buildings' camera: from higher up a soldier is little but a hat.
const STYLE: Style = Style { pitch_degrees: 36.0, outline: 0.72, shadow_length: 0.58 };
/// Makes a foot soldier one tile tall on screen.
const SCALE: f32 = 0.93;
const ICON_WIDTH: i32 = 22;

#[derive(Clone, Copy)]
struct Kind {
    name: &'static str,
    icon: Outline,
    leans: bool,
    build: fn(&mut Model, Pose),
}

const KINDS: [Kind; 5] = [
    Kind { name: "worker", icon: icons::OCTAGON, leans: false, build: infantry::worker },
    Kind { name: "spearman", icon: icons::SHIELD, leans: false, build: infantry::spearman },
    Kind { name: "archer", icon: icons::ARROWHEAD, leans: false, build: infantry::archer },
    Kind { name: "rider", icon: icons::DIAMOND, leans: false, build: rider::rider },
    Kind { name: "catapult", icon: icons::SQUARE, leans: true, build: catapult::catapult },
];

pub fn sprites() -> Vec<Sprite> {
    let mut sprites = Vec::new();
    for kind in KINDS {
        sprites.push(icons::sprite(kind.name, kind.icon, ICON_WIDTH));
        let poses =
            Action::ALL.into_iter().flat_map(|action| (0..action.frames()).map(move |frame| Pose { action, frame }));
        sprites.extend(poses.flat_map(|pose| kind.facings(pose)));
    }
    sprites
}

impl Kind {
    fn facings(self, pose: Pose) -> [Sprite; 8] {
        let lives = pose.action != Action::Die;
        let traits = Traits {
            role: lives.then_some(Role::Unit),
            icon: lives.then(|| icons::name(self.name)),
            stance: self.leans.then_some(Stance::Leans),
        };
        DIRECTIONS.map(|(facing, direction)| {
            let heading = at(0.0, 0.0, 0.0, yaw_towards(direction, STYLE)) * Affine3A::from_scale(Vec3::splat(SCALE));
            let name = format!("{}/{}/{facing}/{}", self.name, pose.action.name(), pose.frame);
            Sprite::modelled(name, STYLE, move || Model::build(1, |m| m.place(heading, |m| (self.build)(m, pose))))
                .with(&traits)
                .default_if(pose.action == Action::Stand && facing == "se")
        })
    }
}
