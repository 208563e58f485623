//! Walls and fences: a post in the middle of the tile, and an arm towards each neighbour.

use super::TILE;
use super::masonry::{Side, WALKWAY, flagstones, merlon, stone, stone_box};
use super::stages::scaffold;
use crate::model::{Layer, Model, at, paint::*, steps};
use crate::nature::tuft;
use glam::{Vec2, Vec3, vec2, vec3};

const WALL_WIDTH: Vec2 = vec2(0.6, 0.72);
const RAIL: [f32; 2] = [0.04, 0.06];
const WALL_HEIGHT: f32 = 0.875;
/// Arms reach a pixel into the next tile, so that no ground shows in the join.
const OVERLAP: f32 = 0.02;

/// Which neighbours a piece joins: 1 north, 2 east, 4 south, 8 west.
#[derive(Clone, Copy)]
pub struct Joins(pub u8);

impl Joins {
    fn directions(self) -> impl Iterator<Item = Vec2> {
        let all = [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X];
        all.into_iter().enumerate().filter(move |(bit, _)| self.0 >> bit & 1 == 1).map(|(_, direction)| direction)
    }

    fn is_straight(self) -> bool {
        matches!(self.0, 5 | 10)
    }
}

pub fn wall(m: &mut Model, joins: Joins) {
    for direction in joins.directions() {
        let edge = direction * TILE / 2.0;
        if !joins.is_straight() {
            rampart(m, edge * 0.5, edge, 1);
        } else if direction.element_sum() > 0.0 {
            rampart(m, -edge, edge, 3);
        }
        if direction.x != 0.0 {
            m.place(at(edge.x, WALL_WIDTH.y / 2.0, 0.0, 0.0), buttress);
        }
        // The south end stays lit: it shows wherever the next piece stands lower on a slope.
        if direction != Vec2::Y {
            m.on(Layer::Neighbour, |m| rampart(m, edge * 1.06, edge * 2.0, 1));
        }
    }
    if !joins.is_straight() {
        bastion(m);
    }
}

/// A stretch of wall with a walk between two rows of `merlons`.
fn rampart(m: &mut Model, from: Vec2, to: Vec2, merlons: usize) {
    let (middle, along) = (from.midpoint(to), (to - from).normalize().abs());
    let size = (to - from).abs() + along * OVERLAP * 2.0 + WALL_WIDTH * (1.0 - along);
    let sides = if along.x > 0.5 { [Side::South, Side::North] } else { [Side::East, Side::West] };
    m.place(at(middle.x, middle.y, 0.0, 0.0), |m| {
        stone_box(m, size, [0.0, WALL_HEIGHT - 0.01], STONE);
        flagstones(m, size - (1.0 - along) * 0.06, WALL_HEIGHT, WALKWAY);
        for (side, step) in steps(merlons).flat_map(|step| sides.map(|side| (side, step))) {
            m.place(side.of(size + 0.03), |m| merlon(m, (step - 0.5) * from.distance(to), WALL_HEIGHT));
        }
    });
}

/// Hides the straight joint between two tiles. Both draw it, so it does not matter which comes last.
fn buttress(m: &mut Model) {
    for up in steps(5) {
        stone(
            m,
            vec3(0.0, 0.16 - 0.12 * up, up * WALL_HEIGHT * 0.94),
            vec2(0.17, WALL_HEIGHT * 0.19),
            STONE.shaded(1.04),
        );
    }
}

/// The taller pier at an end, a corner or a junction.
fn bastion(m: &mut Model) {
    let (size, height) = (vec2(0.78, 0.96), WALL_HEIGHT + 0.3);
    stone_box(m, size + 0.08, [0.0, 0.19], STONE);
    stone_box(m, size, [0.19, height - 0.01], STONE);
    flagstones(m, size - 0.06, height, WALKWAY);
    for side in [Side::South, Side::North] {
        for x in [-0.32, 0.0, 0.32] {
            m.place(side.of(size + 0.07), |m| merlon(m, x, height));
        }
    }
    for side in [Side::East, Side::West] {
        m.place(side.of(size + 0.07), |m| merlon(m, 0.0, height));
    }
    m.block(Vec3::Z * (height - 0.15), (size + 0.04).extend(0.11), TEAM.shaded(0.9));
    m.place(Side::South.of(size - 0.1), |m| scaffold(m, size.x, height));
}

pub fn fence(m: &mut Model, joins: Joins) {
    let post = |m: &mut Model, foot: Vec2, height: f32, radius: f32| {
        let (top, paint) = (foot.extend(height) + m.dice.in_cube(0.012), m.vary(WOOD, 0.08));
        m.rod(foot.extend(-0.02), top, radius, paint);
        m.cone(top, top + Vec3::Z * 0.035, [radius, radius * 0.4], FRESH_WOOD);
    };
    post(m, Vec2::ZERO, 0.48, 0.058);
    tuft(m, vec2(0.03, 0.05), 0.15);
    for direction in joins.directions() {
        let edge = direction * (TILE / 2.0 + OVERLAP);
        post(m, edge * 0.66, 0.42, 0.042);
        // Rails lie on either side of the posts, or a fence running north would be a single line.
        for start in [vec3(-0.05, 0.0, 0.15), vec3(0.04, 0.0, 0.32)] {
            let (end, paint) = (start + edge.extend(0.0), FRESH_WOOD.towards(CRAG, 0.25).shaded(0.86));
            m.beam(start, end, RAIL, paint);
            m.on(Layer::Neighbour, |m| _ = m.beam(end, start.lerp(end, 1.5), RAIL, paint));
        }
    }
}
