//! What the stored heights say about each corner: slope, hill shadow and water depth.

use glam::{IVec2, Vec2, ivec2, vec2};
use half::f16;
use half::slice::HalfFloatSliceExt;

use crate::map::{Map, Rect};

/// Hill shadows are at most this many texels long, which bounds how far an edit reaches.
pub const SHADOW_REACH: i32 = 10;
/// Towards the sun across the ground, in steps of one column. It matches the sun that lights the sprites.
const TOWARDS_SUN: Vec2 = vec2(-1.0, 0.45);
/// How fast a ray to the sun climbs. It is lower than the sprites' sun, or hills would cast nothing.
const SUN_RISE_PER_TILE: f32 = 0.42;
/// How fast sunlight fades as the horizon passes that.
const PENUMBRA: f32 = 2.4;
/// The depth recorded where no tile has water.
const DRY: f32 = -1.0;

/// Scratch space for one rectangle of corners.
#[derive(Default)]
pub struct Relief {
    /// Heights over `surveyed`, in units of one texel's width.
    heights: Vec<f32>,
    surveyed: Rect,
    values: Vec<f32>,
    texels: Vec<f16>,
}

impl Relief {
    /// Works out `texels`, each of which is `step` tiles wide.
    pub fn survey(&mut self, map: &Map, texels: Rect, step: i32, lit: bool) {
        let scale = if lit { 1.0 / step as f32 } else { 0.0 };
        let shadow_rows = (SHADOW_REACH as f32 * TOWARDS_SUN.y) as i32 + 2;
        self.surveyed = Rect::new(texels.min - ivec2(SHADOW_REACH, 2), texels.max + ivec2(3, shadow_rows));
        self.heights.clear();
        self.heights.extend(self.surveyed.cells().map(|at| height_near(map, at * step, step) * scale));

        let width = self.surveyed.size().x as usize;
        let rays: [_; SHADOW_REACH as usize] = std::array::from_fn(|index| {
            let offset = TOWARDS_SUN * (index + 1) as f32;
            (offset.y as isize * width as isize + offset.x as isize, offset.y.fract(), offset.length().recip())
        });
        let has_water = lit && map.contents().water;
        self.values.clear();
        for at in texels.cells() {
            let here = self.index(at);
            let height = self.heights[here];
            let slope = vec2(
                self.heights[here + 1] - self.heights[here - 1],
                self.heights[here + width] - self.heights[here - width],
            ) / 2.0;
            let horizon = rays.iter().fold(0.0_f32, |horizon, &(skip, between_rows, per_distance)| {
                let above = here.wrapping_add_signed(skip);
                let blocker = self.heights[above] + (self.heights[above + width] - self.heights[above]) * between_rows;
                horizon.max((blocker - height) * per_distance)
            });
            let sunlight = (0.5 + (SUN_RISE_PER_TILE - horizon) * PENUMBRA).clamp(0.0, 1.0);
            let depth = if has_water { water_depth(map, at, step) } else { DRY };
            self.values.extend([slope.x, slope.y, sunlight, depth]);
        }
        self.texels.resize(self.values.len(), f16::ZERO);
        self.texels.convert_from_f32_slice(&self.values);
    }

    pub fn texels(&self) -> &[[f16; 4]] {
        self.texels.as_chunks().0
    }

    /// How far the middle of a surveyed texel lies below the ground round it.
    pub fn hollow(&self, texel: IVec2) -> f32 {
        let sum =
            |corners: [IVec2; 4]| corners.map(|corner| self.heights[self.index(texel + corner)]).iter().sum::<f32>();
        (sum([ivec2(-2, -2), ivec2(3, -2), ivec2(-2, 3), ivec2(3, 3)])
            - sum([IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]))
            / 4.0
    }

    fn index(&self, at: IVec2) -> usize {
        let at = at - self.surveyed.min;
        (at.y * (self.surveyed.max.x - self.surveyed.min.x) + at.x) as usize
    }
}

/// Holds every corner from which ground on `tiles`, at most `highest` high, can hide any of the sun.
pub fn shadowed_by(map: &Map, tiles: Rect, highest: f32) -> Rect {
    let (reach, harmless_horizon) = (-TOWARDS_SUN * SHADOW_REACH as f32, SUN_RISE_PER_TILE - 0.5 / PENUMBRA);
    let near = tiles.union(tiles.shift(reach.floor().as_ivec2())).pad(1).intersect(map.heights().bounds());
    let is_shadowed =
        |&corner: &IVec2| highest - map.heights()[corner] > harmless_horizon * (corner.x - tiles.max.x).max(1) as f32;
    near.cells().filter(is_shadowed).map(Rect::cell).fold(Rect::EMPTY, Rect::union)
}

/// How far the ground at the corner of a texel, which is `step` tiles wide, lies under water; negative above it.
pub fn water_depth(map: &Map, texel: IVec2, step: i32) -> f32 {
    let depth = |corner| {
        map.water_at_corner(corner).level().map_or(DRY, |level| (level - map.heights().clamped(corner)).clamp(DRY, 8.0))
    };
    if step < 4 {
        return depth(texel * step);
    }
    // The deepest sample counts, and dry land only just, or a river narrower than a texel would break into dashes.
    samples_near(texel * step, step).map(depth).into_iter().fold(-0.25, f32::max)
}

fn samples_near(corner: IVec2, step: i32) -> [IVec2; 4] {
    [ivec2(-1, -1), ivec2(1, -1), ivec2(-1, 1), IVec2::ONE].map(|side| corner + side * (step / 4))
}

/// Far out, a few samples stand for a block, so that fine relief does not turn into noise.
fn height_near(map: &Map, corner: IVec2, step: i32) -> f32 {
    if step < 4 {
        return map.heights().clamped(corner);
    }
    samples_near(corner, step).map(|at| map.heights().clamped(at)).iter().sum::<f32>() / 4.0
}
