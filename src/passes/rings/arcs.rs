//! The arcs of a set of discs that no other disc buries.
//!
//! The plane is halved again and again. A part that one disc covers is dropped, and each other part keeps only the
//! discs whose edges come near it, so the search closes in on the outline and never tests all pairs. Where few discs
//! are left, they are clipped against each other exactly. One search finds two outlines: that of the discs as they
//! are, and that of the discs shrunk by a depth.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use crate::map::Rect;

/// With no more discs than this, clipping them is cheaper than halving again.
const FEW: usize = 8;
/// The least radius, as a share of the depth.
const SPECK: f32 = 0.005;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disc {
    pub center: Vec2,
    pub radius: f32,
}

/// Angles from the x axis towards the y axis, within `0..=TAU`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arc {
    pub from: f32,
    pub to: f32,
}

impl Arc {
    pub const WHOLE: Self = Self { from: 0.0, to: TAU };
}

impl Disc {
    /// A disc with no inside buries nothing, and whatever buries it will erase it, so it keeps a speck.
    fn shrunk(self, by: f32, speck: f32) -> Self {
        Self { radius: (self.radius - by).max(speck), ..self }
    }
}

/// Unburied arcs, each with its disc's number.
pub type Outline = Vec<(u32, Arc)>;

#[derive(Default)]
pub struct ArcFinder {
    /// The discs of each part being searched, the innermost last, with their numbers.
    stack: Vec<(Disc, u32)>,
    /// A disc round each of those parts.
    parts: Vec<Disc>,
    pieces: Vec<Arc>,
    outlines: [Outline; 2],
    depth: f32,
}

impl ArcFinder {
    /// The outline of `discs` near `area`, and their outline when each is `depth` smaller.
    pub fn unburied(&mut self, discs: impl Iterator<Item = Disc>, area: Rect, depth: f32) -> &[Outline; 2] {
        self.depth = depth;
        self.stack.clear();
        self.outlines.iter_mut().for_each(Vec::clear);
        let (mut min, mut max) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        for (disc, number) in discs.zip(0..) {
            let disc = disc.shrunk(0.0, depth * SPECK);
            (min, max) = (min.min(disc.center - disc.radius), max.max(disc.center + disc.radius));
            self.stack.push((disc, number));
        }
        self.search(0, min.max(area.min.as_vec2()), max.min(area.max.as_vec2()));
        for outline in &mut self.outlines {
            outline.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.from.total_cmp(&b.1.from)));
            outline.dedup_by(|next, kept| {
                let joins = next.0 == kept.0 && next.1.from <= kept.1.to;
                kept.1.to = if joins { kept.1.to.max(next.1.to) } else { kept.1.to };
                joins
            });
        }
        &self.outlines
    }

    /// Searches one part, given that the discs from `first` on are all that come near it.
    fn search(&mut self, first: usize, min: Vec2, max: Vec2) {
        let part = Disc { center: (min + max) / 2.0, radius: min.distance(max) / 2.0 * 1.001 };
        let own = self.stack.len();
        for index in first..own {
            let (disc, number) = self.stack[index];
            let distance_squared = disc.center.distance_squared(part.center);
            let covers_within = disc.radius - self.depth - part.radius;
            if covers_within > 0.0 && distance_squared < covers_within.powi(2) {
                self.stack.truncate(own);
                return;
            }
            if distance_squared < (disc.radius + part.radius).powi(2) {
                self.stack.push((disc, number));
            }
        }
        self.parts.push(part);
        if self.stack.len() - own <= FEW || part.radius <= self.depth {
            for outline in 0..2 {
                (own..self.stack.len()).for_each(|index| self.clip(outline, index, own, part));
                self.stack[own..].iter_mut().for_each(|(disc, _)| *disc = disc.shrunk(self.depth, self.depth * SPECK));
            }
        } else {
            let cut = if max.x - min.x > max.y - min.y { vec2(0.5, 0.0) } else { vec2(0.0, 0.5) } * (max - min);
            self.search(own, min, max - cut);
            self.search(own, min + cut, max);
        }
        self.parts.pop();
        self.stack.truncate(own);
    }

    /// Finds what is left of one disc's edge inside `part` and outside the other discs from `first` on.
    fn clip(&mut self, outline: usize, index: usize, first: usize, part: Disc) {
        let (disc, number) = self.stack[index];
        let others = (first..index).rev().chain(index + 1..self.stack.len());
        // Going backwards from this disc, one of a pile of twins is found at once.
        let buriers =
            others.filter(|&other| other < index || self.stack[other].0 != disc).map(|other| self.stack[other].0);
        self.pieces.clear();
        self.pieces.extend(edge_inside(disc, part));
        for burier in buriers {
            edge_inside(disc, burier).for_each(|buried| subtract(&mut self.pieces, buried));
            if self.pieces.is_empty() {
                return;
            }
        }
        // This part's disc bulges out of those round it, and beyond them not every burier is known.
        for &around in self.parts.iter().rev().skip(1) {
            let mut from = 0.0;
            for inside in edge_inside(disc, around).chain([Arc { from: TAU, to: TAU }]) {
                subtract(&mut self.pieces, Arc { from, to: inside.from });
                from = inside.to;
            }
        }
        self.outlines[outline].extend(self.pieces.iter().map(|&arc| (number, arc)));
    }
}

/// The part of `disc`'s edge that is inside `other`, in order: two arcs where it passes angle zero.
fn edge_inside(disc: Disc, other: Disc) -> impl Iterator<Item = Arc> {
    let towards = other.center - disc.center;
    let (distance, radius, other_radius) =
        (towards.as_dvec2().length(), f64::from(disc.radius), f64::from(other.radius));
    let (from, to) = if distance + radius <= other_radius {
        (0.0, TAU)
    } else if distance >= radius + other_radius || distance + other_radius <= radius {
        (0.0, 0.0)
    } else {
        let cosine = (radius * radius + distance * distance - other_radius * other_radius) / (2.0 * radius * distance);
        let half = cosine.clamp(-1.0, 1.0).acos() as f32;
        let from = towards.to_angle() - half;
        let from = if from < 0.0 { from + TAU } else { from };
        (from, from + 2.0 * half)
    };
    [Arc { from: 0.0, to: to - TAU }, Arc { from, to: to.min(TAU) }].into_iter().filter(|arc| arc.from < arc.to)
}

fn subtract(pieces: &mut Vec<Arc>, buried: Arc) {
    for index in 0..pieces.len() {
        let piece = pieces[index];
        pieces[index].to = piece.to.min(buried.from);
        if piece.to > buried.to {
            pieces.push(Arc { from: piece.from.max(buried.to), to: piece.to });
        }
    }
    pieces.retain(|piece| piece.from < piece.to);
}
