//! Range rings are the outline of a union of discs: stamp, erase, paint what is left.
//!
//! With `w` the line's width, the stencil is set to 1 over discs of radius `r + w/2` and to 0 over discs of radius
//! `r - w/2`, and the colour is painted where it is still 1. Painting zeroes it, so no pixel is blended twice.
//!
//! Whole discs would cost their area, so only thin bands along the arcs that no other disc buries are drawn. A
//! stencil's edge is hard, so the bands reach half a pixel further and gather their coverage in the frame's alpha:
//! the outer edges carve it and the inner edges heal it, which makes the joins as smooth as the arcs.
//!
//! A band strays at most three half-widths into other discs. The disc that such a point lies deepest in is still
//! unburied at that angle when all are shrunk by that much, so the arcs of the shrunken discs do all the erasing.
//! Even those are drawn only where another ring's line comes near.

mod arcs;
mod bands;
mod meetings;

use std::ops::Range;

use glam::Vec4;

use super::{FRAME, Frame, PRELUDE, Pass, PassError};
use crate::gpu::{Blend, Pipeline, Shader, Stencil, wgsl};
use crate::graph::{Declaration, Draw, Prepare, StencilStep, VertexBuffer, Work};
use crate::scene::Ring;
use arcs::{Arc, ArcFinder, Disc};
use bands::{Bands, SEGMENT_VERTICES, Segment};
use meetings::Meetings;

pub(super) const SHADER: Shader = Shader { label: "rings", parts: &[PRELUDE, wgsl!("rings.wgsl")] };

const STAMP: Pipeline = Pipeline {
    stencil: Stencil::Write,
    ..Pipeline::new("rings.stamp", &SHADER, ["line", "both_edges"], SEGMENT_VERTICES, Blend::Carve)
};
const STAMP_SLIVERS: Pipeline = Pipeline { label: "rings.stamp_slivers", fragment: "outer_edge", ..STAMP };
const SOFTEN: Pipeline = Pipeline {
    label: "rings.soften",
    vertex: "band",
    fragment: "inner_edge",
    blend: Blend::Heal,
    stencil: Stencil::Ignore,
    ..STAMP
};
const ERASE: Pipeline =
    Pipeline { label: "rings.erase", vertex: "inside", fragment: "opaque", blend: Blend::Heal, ..STAMP };
const PAINT: Pipeline =
    Pipeline { label: "rings.paint", fragment: "opaque", blend: Blend::Resolve, stencil: Stencil::Consume, ..STAMP };

const STAMP_DISCS: Pipeline =
    Pipeline { label: "rings.stamp_discs", vertex: "whole", fragment: "translucent", blend: Blend::Nothing, ..STAMP };
const ERASE_DISCS: Pipeline = Pipeline { label: "rings.erase_discs", vertex: "inside", ..STAMP_DISCS };
const PAINT_DISCS: Pipeline =
    Pipeline { label: "rings.paint_discs", blend: Blend::Over, stencil: Stencil::Consume, ..STAMP_DISCS };

/// The segments of one colour.
struct Segments {
    /// Of rings squashed so flat that they have no inside. `lines` follow at once.
    slivers: Range<u32>,
    lines: Range<u32>,
    insides: Range<u32>,
}

#[derive(Default)]
pub(super) struct RingsPass {
    literal: bool,
    in_sight: Vec<Ring>,
    finder: ArcFinder,
    meetings: Meetings,
    segments: Vec<Segment>,
    colors: Vec<Segments>,
    buffer: VertexBuffer<Segment>,
}

impl Pass for RingsPass {
    fn declare(&self) -> Declaration {
        Declaration::new("rings").draws(FRAME).with_stencil()
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        if frame.scene.rings.is_empty() || frame.scene.ring_width == 0.0 {
            return Ok(Work::Idle);
        }
        self.literal = frame.scene.literal_rings;
        let bands = Bands::new(frame.view, frame.scene.ring_width, self.literal);
        let sight = bands.sight();
        let (min, max) = (sight.min.as_vec2(), sight.max.as_vec2());
        self.in_sight.clear();
        self.in_sight.extend(frame.scene.rings.iter().filter(|ring| {
            ring.radius > 0.0 && ring.center.clamp(min, max).distance_squared(ring.center) <= ring.radius * ring.radius
        }));
        self.in_sight.sort_unstable_by_key(|ring| u32::from_be_bytes(ring.color.to_array()));

        self.segments.clear();
        self.colors.clear();
        self.meetings.begin_frame(frame.view.size());
        for rings in self.in_sight.chunk_by(|a, b| a.color == b.color) {
            let (start, segments) = (self.segments.len() as u32, &mut self.segments);
            if self.literal {
                rings.iter().for_each(|ring| bands.each_segment(ring, Arc::WHOLE, |segment| segments.push(segment)));
                let whole = start..segments.len() as u32;
                self.colors.push(Segments { slivers: start..start, lines: whole.clone(), insides: whole });
                continue;
            }
            let discs = rings.iter().map(|ring| Disc { center: ring.center, radius: ring.radius - bands.inset() });
            let [lines, insides] = self.finder.unburied(discs, sight, 2.0 * bands.inset());
            let of_kind = |are_slivers| {
                let bands = &bands;
                move |&&(ring, _): &&(u32, Arc)| bands.is_sliver(&rings[ring as usize]) == are_slivers
            };
            self.meetings.begin_color(rings.len());
            let [slivers_end, lines_end] = [true, false].map(|are_slivers| {
                for &(ring, arc) in lines.iter().filter(of_kind(are_slivers)) {
                    bands.each_segment(&rings[ring as usize], arc, |segment| {
                        self.meetings.add_line(ring, segment.pixels());
                        segments.push(segment);
                    });
                }
                segments.len() as u32
            });
            for &(ring, arc) in insides.iter().filter(of_kind(false)) {
                bands.each_segment(&rings[ring as usize], arc, |segment| {
                    if self.meetings.has_other(ring, segment.pixels_to_deep()) {
                        segments.push(segment);
                    }
                });
            }
            let insides = lines_end..segments.len() as u32;
            self.colors.push(Segments { slivers: start..slivers_end, lines: slivers_end..lines_end, insides });
        }
        gpu.upload_vertices(&mut self.buffer, &self.segments)?;
        gpu.set_params(&Vec4::splat(frame.scene.ring_width / 2.0))?;
        Ok(Work::draw_if(!self.segments.is_empty()))
    }

    fn draw(&self, draw: &mut Draw) {
        for Segments { slivers, lines, insides } in &self.colors {
            let [stamp, erase, paint] =
                if self.literal { [&STAMP_DISCS, &ERASE_DISCS, &PAINT_DISCS] } else { [&STAMP, &ERASE, &PAINT] };
            draw.stencil_step(StencilStep::Stamp, 1, |draw| {
                draw.elements(&STAMP_SLIVERS, &self.buffer, slivers.clone());
                draw.elements(stamp, &self.buffer, lines.clone());
            });
            draw.stencil_step(StencilStep::Erase, 0, |draw| {
                if !self.literal {
                    draw.elements(&SOFTEN, &self.buffer, insides.clone());
                }
                draw.elements(erase, &self.buffer, insides.clone());
            });
            draw.stencil_step(StencilStep::Paint, 1, |draw| {
                draw.elements(paint, &self.buffer, slivers.start..lines.end)
            });
        }
    }
}
