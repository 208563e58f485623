//! Trees and bushes. Leaves are lit as part of their clump and of the whole crown, so that the big shapes read first.

use crate::model::{Model, paint::*, steps};
use crate::random::{even_in_disc, even_on_sphere};
use glam::{Vec2, Vec3, vec3};
use std::f32::consts::TAU;

/// Leaves are painted paler on this side. The sun is too nearly behind the camera to round a crown by itself.
const HIGHLIGHT: Vec3 = vec3(-0.6, -0.1, 0.8);
const BARK: Paint = Paint::new(0x66523a, Finish::Grained);
const BIRCH_BARK: Paint = Paint::matte(0xe8e2d2);

/// The colours of the shaded and the sunlit leaves.
#[derive(Clone, Copy)]
struct Foliage([u32; 2]);

impl Foliage {
    fn paint(self, sunniness: f32) -> Paint {
        let [shaded, sunlit] = self.0.map(|hex| Paint::new(hex, Finish::Leafy));
        shaded.towards(sunlit, sunniness)
    }
}

struct Crown {
    centre: Vec3,
    radii: Vec3,
    clumps: usize,
    clump_radius: f32,
    leaf_length: f32,
    foliage: Foliage,
}

impl Crown {
    /// Grows the clumps and returns their centres.
    fn grow(&self, m: &mut Model) -> Vec<Vec3> {
        let spin = glam::Quat::from_rotation_z(m.dice.angle());
        m.egg(self.centre, self.radii * 0.55, self.foliage.paint(0.0).shaded(0.8));
        // The underside is left bare, to show the branches.
        let grow_clump = |index| {
            let outward = spin * even_on_sphere(index, self.clumps * 8 / 7) + m.dice.in_cube(0.14);
            let centre = self.centre + outward * self.radii * m.dice.between(0.74, 1.14);
            self.clump(m, centre, outward);
            centre
        };
        (0..self.clumps).map(grow_clump).collect()
    }

    fn clump(&self, m: &mut Model, centre: Vec3, outward: Vec3) {
        let radii = vec3(1.0, 1.0, 0.74) * self.clump_radius * m.dice.between(0.8, 1.2);
        let tone = 0.3 + 0.36 * outward.dot(HIGHLIGHT) + m.dice.spread(0.1);
        m.egg(centre, radii * 0.86, self.foliage.paint(tone - 0.2));
        let leaves = (26.0 * (radii.x / self.leaf_length).powi(2)) as usize;
        for index in 0..leaves {
            let facing = (even_on_sphere(index, leaves * 6 / 5) + m.dice.in_cube(0.15)).normalize();
            let root = centre + facing * radii * m.dice.between(0.86, 1.06);
            let heading = (facing.with_z(facing.z * 0.3 - 0.3) + m.dice.in_cube(0.55)).normalize() * self.leaf_length;
            let paint = self.foliage.paint(tone + 0.42 * facing.dot(HIGHLIGHT) + m.dice.spread(0.1));
            let leaf = m.spindle(
                root - heading * 0.4,
                root + heading * 0.6,
                [0.34, 0.12].map(|r| r * self.leaf_length),
                paint,
            );
            leaf.lit_as = Some((facing + outward * 0.8).normalize());
        }
    }
}

fn roots(m: &mut Model, girth: f32, paint: Paint) {
    for turn in steps(5) {
        let toe = Vec2::from_angle(turn * TAU + m.dice.spread(0.4)) * girth * m.dice.between(1.7, 2.3);
        m.cone(Vec3::Z * girth * 1.6, toe.extend(-0.02), [girth * 0.7, girth * 0.3], paint);
    }
}

pub fn oak(m: &mut Model, variant: usize) {
    let (width, height, foliage) = [
        (0.62, 0.56, [0x24522c, 0x95b43e]),
        (0.70, 0.60, [0x204c2e, 0x82a83c]),
        (0.50, 0.50, [0x2c5a2a, 0xa3b942]),
        (0.56, 0.68, [0x1e4a30, 0x7aa442]),
        (0.68, 0.48, [0x315828, 0xa8b040]),
        (0.54, 0.54, [0x4c5626, 0xc4a63e]),
    ][variant];
    let centre = vec3(m.dice.spread(0.08), 0.0, 0.85 + height);
    let crown = Crown {
        centre,
        radii: vec3(width, width * 0.9, height),
        clumps: 20,
        clump_radius: width * 0.39,
        leaf_length: 0.105,
        foliage: Foliage(foliage),
    };
    let fork = vec3(m.dice.spread(0.07), 0.0, 0.62);
    roots(m, 0.125, BARK);
    m.limb(&[(Vec3::ZERO, 0.14), (fork, 0.105), (centre, 0.07)], BARK);
    for &tip in crown.grow(m).iter().rev().take(6) {
        m.cone(fork, tip, [0.07, 0.03], BARK);
    }
}

pub fn birch(m: &mut Model, variant: usize) {
    let (width, height, foliage) = [
        (0.42, 0.70, [0x3c7034, 0xb2c850]),
        (0.48, 0.62, [0x366c38, 0xa2c24e]),
        (0.36, 0.58, [0x467632, 0xbcca56]),
        (0.44, 0.80, [0x3a6c34, 0xaac24a]),
        (0.46, 0.66, [0x6a762c, 0xdcc44e]),
        (0.40, 0.72, [0x407030, 0xb6c24c]),
    ][variant];
    let centre = vec3(m.dice.spread(0.12), 0.0, 0.8 + height);
    for stem in 0..=variant % 2 {
        let (foot, top) = (Vec3::X * stem as f32 * 0.1, centre + Vec3::X * stem as f32 * 0.35);
        m.cone(foot - Vec3::Z * 0.05, top, [0.07, 0.035], BIRCH_BARK);
        for along in steps(9) {
            let scar = foot.lerp(top, along * 0.8 + m.dice.spread(0.03)) + vec3(m.dice.spread(0.025), 0.025, 0.0);
            m.egg(scar, vec3(0.045, 0.045, 0.018), Paint::matte(0x3d3630));
        }
    }
    let radii = vec3(width, width, height);
    let crown = Crown { centre, radii, clumps: 28, clump_radius: 0.155, leaf_length: 0.085, foliage: Foliage(foliage) };
    for &tip in crown.grow(m).iter().rev().take(5) {
        m.cone(centre * 0.45, tip, [0.025, 0.012], BIRCH_BARK);
    }
}

pub fn pine(m: &mut Model, variant: usize) {
    let (width, height, tiers, foliage) = [
        (0.68, 2.7, 6, [0x1d4a34, 0x6c9846]),
        (0.76, 3.0, 7, [0x1b4534, 0x5e8e46]),
        (0.58, 2.1, 5, [0x24522f, 0x74a046]),
        (0.62, 2.8, 7, [0x1c483c, 0x629252]),
        (0.74, 2.4, 5, [0x224e2e, 0x6a9842]),
        (0.54, 1.8, 4, [0x26583a, 0x74a652]),
    ][variant];
    let foliage = Foliage(foliage);
    roots(m, 0.09, BARK);
    m.drum([0.0, height * 0.8], [0.105, 0.03], BARK);
    m.drum([height - 0.25, height + 0.24], [0.1, 0.0], foliage.paint(0.45));
    for tier in 0..tiers {
        let up = tier as f32 / tiers as f32;
        let (radius, skirt) = (width * (1.0 - 0.92 * up), 0.56 + (height - 0.62) * up);
        let peak = vec3(m.dice.spread(0.02), 0.0, skirt + 0.26 + radius * 0.65);
        m.cone(Vec3::Z * (skirt + 0.07), peak, [radius * 0.66, 0.0], foliage.paint(0.0));
        let boughs = 5 + (radius * 11.0) as usize;
        for turn in steps(boughs) {
            let outward = Vec2::from_angle(turn * TAU + tier as f32 + m.dice.spread(0.15));
            let tip = (outward * radius * m.dice.between(0.85, 1.12)).extend(skirt + m.dice.spread(0.05));
            bough(m, peak, tip, foliage, up);
        }
    }
}

/// Sprays of needles along a drooping branch, paler towards its tip.
fn bough(m: &mut Model, root: Vec3, tip: Vec3, foliage: Foliage, height: f32) {
    let (outward, length) = ((tip - root).with_z(0.0).normalize(), root.distance(tip));
    for along in steps((length * 13.0) as usize) {
        let stem = root.lerp(tip, along * 0.9) - Vec3::Z * 0.2 * length * along * (1.0 - along);
        for side in [-1.0, 0.0, 1.0] {
            let heading = (tip - root).normalize() + outward.cross(Vec3::Z) * side * 0.7 + m.dice.in_cube(0.15);
            let paint =
                foliage.paint(along * along * 0.75 + height * 0.22 - 0.08 - 0.34 * outward.x + m.dice.spread(0.1));
            let spray = m.spindle(stem, stem + heading.normalize() * 0.19, [0.032, 0.018], paint);
            spray.lit_as = Some((outward + Vec3::Z * 0.7).normalize());
        }
    }
}

pub fn bush(m: &mut Model, variant: usize) {
    let (width, foliage, berries) = [
        (0.25, [0x33662a, 0x8db53f], None),
        (0.20, [0x2b5c2e, 0x76a444], Some(0xd23a2e)),
        (0.28, [0x416e28, 0xa3b943], None),
        (0.22, [0x2f622e, 0x7fac48], Some(0xf6e6e0)),
    ][variant];
    let (centre, radii) = (Vec3::Z * 0.17, vec3(width, width * 0.85, 0.17));
    let crown = Crown { centre, radii, clumps: 8, clump_radius: 0.155, leaf_length: 0.09, foliage: Foliage(foliage) };
    for clump in crown.grow(m) {
        for (index, color) in berries.into_iter().cycle().take(4).enumerate() {
            let outward = (even_in_disc(index, 4) + m.dice.in_disc(0.3)).extend(0.6).normalize();
            m.ball(clump + outward * 0.165, 0.025, Paint::matte(color));
        }
    }
}
