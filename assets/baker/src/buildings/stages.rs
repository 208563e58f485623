//! A building before and after its prime, all derived from the finished model.

use super::fittings::{flag, yard};
use super::masonry::around;
use super::props::woodpile;
use crate::model::{Layer, Model, Part, at, fitting, paint::*};
use crate::random::{Dice, noise};
use glam::{Affine3A, Quat, Vec2, Vec3, vec3};
use std::f32::consts::FRAC_PI_2;

/// Progress is measured against no more than this, or a keep's low turrets would be finished at half time.
const TALLEST_STOREY: f32 = 2.7;
const DEBRIS_PER_TILE: f32 = 48.0;
const SOOT: Paint = Paint::matte(0x2e2925);

/// Poles, a deck and a ladder in front of a wall.
pub fn scaffold(m: &mut Model, length: f32, height: f32) {
    m.on(Layer::Scaffold, |m| {
        let (bays, deck) = (fitting(length, 0.7), height * 0.55);
        let post = |bay: usize, z| vec3((bay as f32 / bays as f32 - 0.5) * length, 0.26, z);
        for bay in 0..=bays {
            m.rod(post(bay, 0.0), post(bay, height * 0.9), 0.024, FRESH_WOOD);
            m.rod(post(bay, deck - 0.04), post(bay, deck - 0.04).with_y(0.0), 0.02, FRESH_WOOD);
        }
        for bay in 0..bays {
            m.rod(post(bay, 0.1), post(bay + 1, deck), 0.016, FRESH_WOOD.shaded(0.85));
        }
        for y in [0.09, 0.19] {
            m.beam(post(0, deck).with_y(y), post(bays, deck).with_y(y), [0.09, 0.025], FRESH_WOOD);
        }
    });
}

/// Whether `part` lies under a ragged line at about `height`.
fn is_under(part: &Part, height: f32) -> bool {
    let top = part.bounds().1;
    top.z < height + 0.2 * noise(Vec3::from(top).with_z(0.0) * 1.7)
}

fn height_of(model: &Model) -> f32 {
    model.parts.iter().filter(|part| part.layer == Layer::Shell).map(|part| part.bounds().1.z).fold(0.0, f32::max)
}

pub fn finished(mut model: Model) -> Model {
    model.parts.retain(|part| part.layer != Layer::Scaffold);
    model
}

/// Walls stand to `progress` of the full height, with every timber that rests on them.
pub fn rising(mut model: Model, footprint: Vec2, progress: f32) -> Model {
    let height = height_of(&model).min(TALLEST_STOREY) * progress;
    model.parts.retain(|part| match part.layer {
        Layer::Site => true,
        Layer::Scaffold => part.bounds().0.z < height + 0.6,
        Layer::Shell => is_under(part, height),
        Layer::Frame => part.bounds().0.z < height + 0.14,
        Layer::Trim | Layer::Neighbour => false,
    });
    for part in model.parts.iter_mut().filter(|part| part.layer == Layer::Frame) {
        part.paint = part.paint.towards(FRESH_WOOD, 0.6);
    }
    let (corner, scale) = (footprint * 0.5 - 0.25, footprint.x.min(1.5) / 1.5);
    model.place(at(-corner.x, corner.y, 0.0, 0.4), |m| m.scaled(scale, woodpile));
    model
}

/// The lowest courses stay; a share of the rest lies scorched in a heap.
pub fn ruined(mut model: Model, footprint: Vec2) -> Model {
    let stump = 0.2 + 0.07 * footprint.x;
    let is_structure = |part: &Part| matches!(part.layer, Layer::Shell | Layer::Frame);
    let (mut parts, mut fallen): (Vec<_>, Vec<_>) = std::mem::take(&mut model.parts)
        .into_iter()
        .filter(|part| is_structure(part) || part.layer == Layer::Site)
        .partition(|part| {
            part.layer == Layer::Site || is_under(part, stump + 0.25 * noise(part.bounds().1.with_z(9.0).into()))
        });

    let share = DEBRIS_PER_TILE * footprint.element_product() / fallen.len() as f32;
    fallen.retain(|part| {
        let size = part.shape.half_size().max_element() * 2.0;
        if part.layer == Layer::Frame {
            size < footprint.x * 0.55 && model.dice.chance(share + 0.15)
        } else {
            size < 0.4 && model.dice.chance(share)
        }
    });
    for part in &mut fallen {
        topple(part, &mut model.dice, footprint, stump);
    }
    parts.append(&mut fallen);
    for part in &mut parts {
        let centre = Vec3::from(part.model_from_part.translation);
        let middle = 1.0 - (centre.truncate() / footprint * 2.0).length();
        let paint = if part.paint.finish == Finish::Team { CRAG } else { part.paint };
        part.paint = paint.towards(SOOT, 0.12 + 0.3 * middle + 0.3 * noise(centre * 2.3));
    }
    model.parts = parts;
    model
}

/// Drops a part, nearly flat, on a heap that is `heap_height` high in the middle of the footprint.
fn topple(part: &mut Part, dice: &mut Dice, footprint: Vec2, heap_height: f32) {
    let spot = part.model_from_part.translation.truncate() * 0.8 + dice.in_disc(footprint.x * 0.26) + Vec2::Y * 0.12;
    let spot = spot.clamp(footprint * -0.4, footprint * 0.4);
    let height = (1.0 - (spot / footprint * 2.2).length()).max(0.0) * heap_height * dice.unit();
    let tumble = Quat::from_rotation_z(dice.angle()) * Quat::from_rotation_x(FRAC_PI_2 + dice.spread(0.4));
    part.model_from_part = Affine3A::from_rotation_translation(tumble, spot.extend(0.04 + height));
}

/// Pegs and string around the footprint.
pub fn plan(m: &mut Model, footprint: Vec2) {
    let size = footprint - Vec2::new(0.2, 0.28);
    around(m, size, |m, length| {
        let spans = fitting(length, 1.1);
        let peg = |index: usize, z| vec3((index as f32 / spans as f32 - 0.5) * length, 0.0, z);
        for index in 0..spans {
            let lean = m.dice.in_cube(0.02);
            m.cone(peg(index, -0.02), peg(index, 0.32) + lean, [0.03, 0.048], WOOD);
            m.rod(peg(index, 0.17) + lean, peg(index, 0.25) + lean, 0.05, TEAM);
            let sag = peg(index, 0.13).midpoint(peg(index + 1, 0.13));
            m.limb(&[peg(index, 0.2), sag, peg(index + 1, 0.2)].map(|point| (point, 0.015)), LINEN);
        }
    });
    flag(m, (size * Vec2::new(-0.5, 0.5)).extend(0.0), 0.7, 0.3);
}

/// The finished model on trodden ground.
pub fn on_site(seed: u32, footprint: Vec2, build: impl FnOnce(&mut Model)) -> Model {
    Model::build(seed, |m| {
        yard(m, footprint);
        build(m);
    })
}
