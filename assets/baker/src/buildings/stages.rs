//! A building before and after its prime, all derived from the finished model.

use super::fittings::{flag, yard};
use super::masonry::around;
use super::props::woodpile;
use crate::model::{Layer, Model, Part, at, fitting, paint::*};
use crate::random::noise;
use glam::{Affine3A, Quat, Vec2, Vec3, vec3};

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

/// Walls stand to `progress` of the full height, and the timbers well above them.
pub fn rising(mut model: Model, footprint: Vec2, progress: f32) -> Model {
    let height = height_of(&model) * progress;
    model.parts.retain(|part| match part.layer {
        Layer::Site | Layer::Scaffold => true,
        Layer::Shell => is_under(part, height),
        Layer::Frame => is_under(part, height * 1.3 + 0.75),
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
    let pieces = std::mem::take(&mut model.parts);
    let share = 75.0 * footprint.element_product() / pieces.len() as f32;
    for mut part in pieces {
        let centre = Vec3::from(part.model_from_part.translation);
        let is_structure = matches!(part.layer, Layer::Shell | Layer::Frame);
        if is_structure && !is_under(&part, stump) {
            let (low, high) = part.bounds();
            let is_timber = part.layer == Layer::Frame;
            if (high - low).length() > if is_timber { 1.5 } else { 0.6 }
                || !model.dice.chance(if is_timber { 0.3 } else { share })
            {
                continue;
            }
            let spot = (centre.truncate() * 0.8 + model.dice.in_disc(0.35)).clamp(footprint * -0.42, footprint * 0.42);
            let heap = (1.0 - (spot / footprint * 2.2).length()).max(0.0) * stump * model.dice.unit();
            let tumble =
                Quat::from_rotation_z(model.dice.angle()) * Quat::from_rotation_x(1.57 + model.dice.spread(0.4));
            part.model_from_part = Affine3A::from_rotation_translation(tumble, spot.extend(0.04 + heap))
                * Affine3A::from_scale(part.model_from_part.to_scale_rotation_translation().0);
        } else if !is_structure && part.layer != Layer::Site {
            continue;
        }
        let middle = 1.0 - (centre.truncate() / footprint * 2.0).length();
        let paint = if part.paint.finish == Finish::Team { CRAG } else { part.paint };
        part.paint = paint.towards(SOOT, 0.14 + 0.3 * middle + 0.25 * noise(centre * 2.3));
        part.lit_as = None;
        model.parts.push(part);
    }
    model
}

/// Pegs and string around the footprint.
pub fn plan(m: &mut Model, footprint: Vec2) {
    let size = footprint - Vec2::new(0.2, 0.28);
    around(m, size, |m, length| {
        let spans = fitting(length, 1.1);
        let peg = |index: usize, z| vec3((index as f32 / spans as f32 - 0.5) * length, 0.0, z);
        for index in 0..spans {
            let lean = m.dice.in_cube(0.02);
            m.cone(peg(index, -0.02), peg(index, 0.26) + lean, [0.028, 0.04], FRESH_WOOD);
            let sag = peg(index, 0.13).midpoint(peg(index + 1, 0.13));
            m.limb(&[(peg(index, 0.18), 0.014), (sag, 0.014), (peg(index + 1, 0.18), 0.014)], LINEN.shaded(1.08));
        }
    });
    flag(m, (size * Vec2::new(-0.5, 0.5)).extend(0.0), 0.55, 0.28);
}

/// The finished model on trodden ground.
pub fn on_site(seed: u32, footprint: Vec2, build: impl FnOnce(&mut Model)) -> Model {
    Model::build(seed, |m| {
        yard(m, Vec2::ZERO, footprint * 0.49);
        build(m);
    })
}
