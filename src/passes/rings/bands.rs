//! Lays an arc on the ground and gives it a width in pixels.

use std::f32::consts::{PI, TAU};

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::arcs::Arc;
use crate::gpu::Vertices;
use crate::map::{LEAST_FORESHORTENING, Rect};
use crate::scene::{Ring, View};

pub const SEGMENT_VERTICES: Vertices = Vertices::Quads(&wgpu::vertex_attr_array![
    0 => Float32x4, 1 => Float32x3, 2 => Float32x4, 3 => Float32x3, 4 => Unorm8x4, 5 => Unorm16x2,
]);

/// How far a straight segment may stray from its circle.
const STRAY_PX: f32 = 0.08;

/// A cut across the line, from outside in.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Rib {
    outer: Vec2,
    inner: Vec2,
    /// Far enough into the disc to erase any other band that strays into it.
    deep: Vec2,
    /// How far `inner` is from the middle of the line: less than `outer` is, in a ring smaller than its line.
    inner_depth_px: f32,
}

/// `Segment` in `rings.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Segment {
    ribs: [Rib; 2],
    color: [u8; 4],
    /// The part of it that is line, from the first rib to the second.
    line: [u16; 2],
}

impl Segment {
    /// Those that its line can touch.
    pub fn pixels(&self) -> Rect {
        pixels_round(self.ribs.iter().flat_map(|rib| [rib.outer, rib.inner]))
    }

    /// Those that it can erase or soften.
    pub fn pixels_to_deep(&self) -> Rect {
        pixels_round(self.ribs.iter().flat_map(|rib| [rib.outer, rib.inner, rib.deep]))
    }
}

fn pixels_round(points: impl Iterator<Item = Vec2>) -> Rect {
    let (min, max) = points.fold((Vec2::splat(1e6), Vec2::ZERO), |(min, max), point| (min.min(point), max.max(point)));
    Rect::new(min.max(Vec2::ZERO).as_ivec2(), max.min(Vec2::splat(1e6)).as_ivec2() + 1)
}

pub struct Bands<'a> {
    view: View<'a>,
    /// From the middle of the line to the edge of what is drawn.
    half_px: f32,
    inset: f32,
    whole_discs: bool,
}

impl<'a> Bands<'a> {
    pub fn new(view: View<'a>, width_px: f32, whole_discs: bool) -> Self {
        let half_px = width_px / 2.0 + if whole_discs { 0.0 } else { 0.5 };
        let squeeze = if view.is_level() { 1.0 } else { LEAST_FORESHORTENING };
        Self { view, half_px, inset: (half_px + STRAY_PX) / (view.px_per_tile().0 * squeeze), whole_discs }
    }

    /// The most ground that half a line can cover, in tiles. Discs shrunk by this much bury nothing that shows.
    pub fn inset(&self) -> f32 {
        self.inset
    }

    /// The tiles in which a shrunken disc's edge can make a line that shows.
    pub fn sight(&self) -> Rect {
        self.view.tiles_in_sight(0.0).pad((self.inset * 5.0).min(1e6).ceil() as i32)
    }

    /// Whether a ring is squashed so flat on the screen that erasing its inside would cut its own line.
    pub fn is_sliver(&self, ring: &Ring) -> bool {
        let basis = self.view.map().basis();
        let [across, down] = [Vec2::new(basis.east().x, basis.south().x), Vec2::new(basis.east().y, basis.south().y)]
            .map(|way| {
                let reach = way.normalize() * ring.radius;
                self.view
                    .screen_from_ground(ring.center + reach)
                    .distance(self.view.screen_from_ground(ring.center - reach))
            });
        down < self.half_px * 3.0 && across > down * 1.2
    }

    pub fn each_segment(&self, ring: &Ring, arc: Arc, mut visit: impl FnMut(Segment)) {
        let count = self.segment_count(ring.radius);
        let step = TAU / count as f32;
        let (first, last) = ((arc.from / step).floor() as i32, ((arc.to / step).ceil() as i32).min(count));
        // A hair more, so that arcs that meet end to end leave no gap.
        let ends = [arc.from / step - 1e-3, arc.to / step + 1e-3];

        // Corners are at fixed angles, so a line does not shimmer as its ends move.
        let direction = |corner: i32| Vec2::from_angle(corner.rem_euclid(count) as f32 * step);
        let on_screen = |direction: Vec2, radius: f32| self.view.screen_from_ground(ring.center + direction * radius);
        let center = self.view.screen_from_ground(ring.center);
        let deep_radius = if self.whole_discs { 0.0 } else { (ring.radius - 3.0 * self.inset).max(0.0) };
        let mut points = [first - 1, first - 1, first].map(|corner| on_screen(direction(corner), ring.radius));
        let mut previous = None;
        for corner in first..=last {
            points = [points[1], points[2], on_screen(direction(corner + 1), ring.radius)];
            let rib = self.rib(points, center, on_screen(direction(corner), deep_radius));
            if let Some(previous) = previous.replace(rib) {
                // A line that ran on to the next corner could reach deeper into a disc than that disc erases.
                let line = ends.map(|end| ((end - (corner - 1) as f32) * 65535.0) as u16);
                visit(Segment { ribs: [previous, rib], color: ring.color.to_array(), line });
            }
        }
    }

    fn segment_count(&self, radius: f32) -> i32 {
        let px_per_tile = self.view.px_per_tile().1;
        let for_roundness = PI * ((radius * px_per_tile + self.half_px) / (2.0 * STRAY_PX)).sqrt();
        let for_slopes = if self.view.is_level() { 0.0 } else { TAU * radius * (px_per_tile / 6.0).min(3.0) };
        for_roundness.max(for_slopes).max(8.0).ceil() as i32
    }

    fn rib(&self, [before, here, after]: [Vec2; 3], center: Vec2, deep: Vec2) -> Rib {
        let normals = [here - before, after - here].map(|along| -along.perp().normalize_or_zero());
        let outward = (normals[0] + normals[1]).normalize_or_zero();
        let mitre = outward / outward.dot(normals[0]).max(0.5);
        let from_center = here.distance(center);
        let (inner, inner_depth_px) = if from_center > self.half_px {
            (here - mitre * self.half_px, self.half_px)
        } else {
            (center, from_center)
        };
        Rib { outer: here + mitre * self.half_px, inner, deep, inner_depth_px }
    }
}
