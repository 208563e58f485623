//! The clutter that makes a town look lived in, each piece at the origin.

use super::TILE;
use super::fittings::wheel;
use super::masonry::stone_ring;
use super::roof::{Covering, TERRACOTTA};
use crate::model::{Model, at, paint::*, steps};
use crate::random::even_in_disc;
use glam::{Vec2, Vec3, vec3};
use std::f32::consts::{PI, TAU};

pub fn barrel(m: &mut Model) {
    for (end, hoop) in [(0.0, 0.07), (0.34, 0.27)] {
        m.drum([end, 0.17], [0.11, 0.14], WOOD);
        m.drum([hoop - 0.015, hoop + 0.015], [0.131; 2], IRON);
    }
    m.drum([0.3, 0.345], [0.088; 2], FRESH_WOOD.shaded(0.85));
}

pub fn chest(m: &mut Model) {
    m.block(Vec3::Z * 0.125, Vec3::splat(0.25), FRESH_WOOD.shaded(0.9));
    for offset in [-0.105, 0.105] {
        m.block(vec3(offset, 0.0, 0.13), vec3(0.05, 0.27, 0.27), WOOD);
    }
    m.beam(vec3(-0.1, 0.125, 0.02), vec3(0.1, 0.125, 0.23), [0.02, 0.045], WOOD);
}

pub fn sack(m: &mut Model) {
    m.egg(Vec3::Z * 0.1, vec3(0.115, 0.105, 0.14), LINEN.shaded(0.88));
    m.drum([0.21, 0.29], [0.025, 0.055], LINEN.shaded(0.88));
}

pub fn barrels(m: &mut Model) {
    m.place(at(-0.17, -0.16, 0.0, 0.0), barrel);
    m.place(at(0.13, -0.2, 0.0, 0.0), barrel);
    m.place(at(0.17, 0.14, 0.0, 0.4), chest);
    m.place(at(-0.14, 0.16, 0.0, 0.0), sack);
}

/// Logs stacked with their cut ends to the south.
pub fn woodpile(m: &mut Model) {
    for row in 0..3 {
        for column in 0..4 - row {
            let centre = vec3((column as f32 + row as f32 / 2.0 - 1.5) * 0.115, 0.0, 0.055 + row as f32 * 0.1);
            let (half, bark) = (Vec3::Y * m.dice.between(0.15, 0.19), m.vary(TIMBER.shaded(1.2), 0.12));
            m.rod(centre - half, centre + half, 0.058, bark);
            m.rod(centre, centre + half * 1.03, 0.044, FRESH_WOOD.shaded(1.15));
        }
    }
}

/// A bed of cabbages.
pub fn vegetables(m: &mut Model) {
    for y in [-0.11, 0.11] {
        m.limb(&[(vec3(-0.24, y, -0.05), 0.11), (vec3(0.24, y, -0.05), 0.11)], EARTH.shaded(0.7));
        for x in steps(4) {
            let (heart, paint) = (vec3((x - 0.5) * 0.62, y, 0.09), m.vary(Paint::matte(0x9cc45a), 0.1));
            m.ball(heart, 0.048, paint);
            for turn in steps(5) {
                m.spindle(
                    heart,
                    heart + (Vec2::from_angle(turn * TAU + x * 9.0) * 0.095).extend(0.0),
                    [0.04, 0.015],
                    LEAF,
                );
            }
        }
    }
}

pub fn well(m: &mut Model) {
    stone_ring(m, [0.36, 0.34], [0.0, 0.35], STONE);
    m.drum([0.0, 0.2], [0.25; 2], Paint::new(0x2b5670, Finish::Metal));
    m.place(at(0.0, 0.0, 0.0, 0.4), |m| {
        for x in [-0.3, 0.3] {
            m.beam(vec3(x, 0.0, 0.3), vec3(x, 0.0, 1.2), [0.06; 2], TIMBER);
        }
        m.rod(vec3(-0.38, 0.0, 0.7), vec3(0.38, 0.0, 0.7), 0.035, WOOD);
        m.rod(vec3(-0.08, 0.0, 0.7), vec3(0.08, 0.0, 0.7), 0.055, LINEN);
        m.rod(Vec3::Z * 0.2, Vec3::Z * 0.7, 0.012, LINEN);
        for yaw in [0.0, PI] {
            m.place(at(0.0, 0.0, 0.0, yaw), |m| TERRACOTTA.slope(m, vec3(0.0, 0.29, 1.02), Vec3::Z * 1.28, [0.8; 2]));
        }
        TERRACOTTA.ridge(m, vec3(-0.4, 0.0, 1.3), vec3(0.4, 0.0, 1.3));
    });
    m.place(at(0.33, 0.4, 0.0, 0.0), |m| m.scaled(0.55, barrel));
}

pub fn cart(m: &mut Model) {
    m.place(at(0.1, -0.05, 0.0, 1.05), |m| {
        m.block(Vec3::Z * 0.27, vec3(0.46, 0.7, 0.04), WOOD);
        for side in [-1.0, 1.0] {
            wheel(m, vec3(side * 0.3, -0.04, 0.24), 0.24, 0.2);
            m.rod(vec3(side * 0.18, 0.2, 0.26), vec3(side * 0.15, 0.8, 0.04), 0.024, FRESH_WOOD);
            for z in [0.33, 0.43] {
                m.beam(vec3(side * 0.23, -0.36, z), vec3(side * 0.23, 0.36, z), [0.03, 0.08], WOOD);
                m.beam(vec3(-0.23, side * 0.34, z), vec3(0.23, side * 0.34, z), [0.03, 0.08], WOOD);
            }
            m.place(at(side * 0.09, 0.17, 0.3, 0.0), sack);
        }
        m.place(at(0.0, -0.15, 0.28, 0.0), barrel);
    });
}

pub fn haystack(m: &mut Model) {
    const PROFILE: [(f32, f32); 5] = [(0.36, 0.0), (0.37, 0.25), (0.3, 0.5), (0.17, 0.72), (0.0, 0.86)];
    for band in PROFILE.windows(2) {
        let ((radius, z), (next_radius, next_z)) = (band[0], band[1]);
        m.drum([z, next_z], [radius, next_radius], STRAW.shaded(0.8));
        for turn in steps(80) {
            m.place(at(0.0, 0.0, 0.0, turn * TAU), |m| {
                let (foot, head) = (vec3(0.0, radius, z - 0.04), vec3(0.0, next_radius, next_z));
                Covering::Thatch.lay(m, foot - Vec3::Y * 0.04, (head - foot).normalize(), 0.0);
            });
        }
    }
    m.drum([0.8, 1.15], [0.028, 0.02], TIMBER);
}

/// One tile of ripe wheat; patches side by side make a field.
pub fn wheat(m: &mut Model) {
    for place in steps(13).flat_map(|y| steps(11).map(move |x| (Vec2::new(x, y) - 0.5) * TILE)) {
        let place = place + m.dice.in_disc(0.04);
        let (height, tint) = (m.dice.between(0.22, 0.3), m.vary(Paint::new(0xc9ab58, Finish::Leafy), 0.07));
        m.egg(place.extend(0.0), vec3(0.075, 0.09, 0.1), tint.shaded(0.85));
        for stalk in 0..4 {
            let root = place + even_in_disc(stalk, 4) * 0.05;
            let ear = (root + m.dice.in_disc(0.04) + Vec2::X * 0.03).extend(height + m.dice.spread(0.03));
            m.rod(root.extend(0.0), ear, 0.009, tint).lit_as = Some(Vec3::Z);
            m.spindle(ear - Vec3::Z * 0.03, ear + vec3(0.045, 0.0, 0.1), [0.018; 2], tint.shaded(1.06)).lit_as =
                Some(Vec3::Z);
        }
    }
}
