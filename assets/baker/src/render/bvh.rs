//! Finds the parts that a ray meets, through a tree of bounding boxes.

use crate::model::{Layer, Part, shape::Ray};
use glam::{Affine3A, Vec3A};

#[derive(Clone, Copy)]
struct Bounds {
    low: Vec3A,
    high: Vec3A,
}

impl Bounds {
    const EMPTY: Self = Self { low: Vec3A::MAX, high: Vec3A::MIN };

    fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    fn area(self) -> f32 {
        let size = self.high - self.low;
        size.x * size.y + size.y * size.z + size.z * size.x
    }
}

/// Nodes lie in depth-first order, so a search needs no stack: a miss jumps to `after`.
struct Node {
    bounds: Bounds,
    after: u32,
    part: Option<u32>,
}

pub struct Hit<'a> {
    pub part: &'a Part,
    pub part_from_model: &'a Affine3A,
    pub distance: f32,
}

pub struct Bvh<'a> {
    parts: &'a [Part],
    part_from_model: Vec<Affine3A>,
    nodes: Vec<Node>,
}

impl<'a> Bvh<'a> {
    pub fn new(parts: &'a [Part]) -> Self {
        let mut leaves: Vec<_> =
            parts.iter().map(Part::bounds).map(|(low, high)| Bounds { low, high }).zip(0..).collect();
        let part_from_model = parts.iter().map(|part| part.model_from_part.inverse()).collect();
        let mut bvh = Self { parts, part_from_model, nodes: Vec::new() };
        bvh.grow(&mut leaves);
        bvh
    }

    fn grow(&mut self, leaves: &mut [(Bounds, u32)]) {
        let index = self.nodes.len();
        let part = if let [(_, part)] = leaves { Some(*part) } else { None };
        self.nodes.push(Node { bounds: enclose(leaves), after: 0, part });
        if leaves.len() > 1 {
            let splits = (0..3).map(|axis| (axis, cheapest_split(leaves, axis)));
            let (axis, (_, split)) = splits.min_by(|a, b| a.1.0.total_cmp(&b.1.0)).expect("three axes");
            sort_along(leaves, axis);
            let (first, second) = leaves.split_at_mut(split);
            self.grow(first);
            self.grow(second);
        }
        self.nodes[index].after = self.nodes.len() as u32;
    }

    /// The nearest part within `reach` that the camera can see.
    pub fn first_seen(&self, ray: Ray, reach: f32) -> Option<Hit<'_>> {
        let mut nearest = None;
        self.search(ray, reach, |hit| (hit.part.layer != Layer::Neighbour).then(|| nearest.insert(hit).distance));
        nearest
    }

    pub fn is_blocked(&self, ray: Ray, reach: f32) -> bool {
        self.search(ray, reach, |_| Some(0.0)) == 0.0
    }

    /// Calls `found` for hits within `reach`, which it may shorten. Returns the final reach.
    fn search<'s>(&'s self, ray: Ray, mut reach: f32, mut found: impl FnMut(Hit<'s>) -> Option<f32>) -> f32 {
        let per_step = ray.direction.recip();
        let mut index = 0;
        while let Some(node) = self.nodes.get(index).filter(|_| reach > 0.0) {
            let (a, b) = ((node.bounds.low - ray.origin) * per_step, (node.bounds.high - ray.origin) * per_step);
            if a.min(b).max(Vec3A::ZERO).max_element() > a.max(b).min(Vec3A::splat(reach)).min_element() {
                index = node.after as usize;
                continue;
            }
            index += 1;
            let Some(leaf) = node.part else { continue };
            let (part, part_from_model) = (&self.parts[leaf as usize], &self.part_from_model[leaf as usize]);
            let origin = part_from_model.transform_point3a(ray.origin);
            let entry = part.shape.entry(Ray { origin, direction: part_from_model.matrix3 * ray.direction });
            if let Some(distance) = entry.filter(|&distance| distance < reach) {
                reach = found(Hit { part, part_from_model, distance }).unwrap_or(reach);
            }
        }
        reach
    }
}

fn enclose(leaves: &[(Bounds, u32)]) -> Bounds {
    leaves.iter().fold(Bounds::EMPTY, |all, leaf| all.union(leaf.0))
}

/// Highest, southernmost and easternmost first: the camera's rays then find near parts early and skip the rest.
fn sort_along(leaves: &mut [(Bounds, u32)], axis: usize) {
    let middle = |leaf: &(Bounds, u32)| (leaf.0.low + leaf.0.high)[axis];
    leaves.sort_by(|a, b| middle(b).total_cmp(&middle(a)));
}

/// The cost and position of the best of a few cuts along `axis`, by the surface area heuristic.
fn cheapest_split(leaves: &mut [(Bounds, u32)], axis: usize) -> (f32, usize) {
    sort_along(leaves, axis);
    let cost = |side: &[(Bounds, u32)]| enclose(side).area() * side.len() as f32;
    let cuts = (1..leaves.len()).step_by(leaves.len().div_ceil(12));
    let costs = cuts.map(|cut| (cost(&leaves[..cut]) + cost(&leaves[cut..]), cut));
    costs.min_by(|a, b| a.0.total_cmp(&b.0)).expect("two or more leaves")
}
