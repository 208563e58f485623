//! A window that scrolls over an endless grid, stored with wrap-around so that nothing in it ever moves.

use glam::UVec2;

use super::Detail;
use crate::graph::{Allocation, GraphError, Prepare, TextureId};
use crate::map::{Edit, Journal, Rect, Revision};

/// Past this many, edits are refilled as one rectangle.
const SEPARATE_EDITS: usize = 12;

/// Tracks which cells a store holds. `K` is everything else that their values depend on.
pub struct Window<K> {
    holds: Option<(K, Revision, Rect)>,
    stale: Vec<Rect>,
}

impl<K> Default for Window<K> {
    fn default() -> Self {
        Self { holds: None, stale: Vec::new() }
    }
}

impl<K: PartialEq> Window<K> {
    /// What it holds, and under which key, for a store that has changed them by itself.
    pub fn held_mut(&mut self) -> Option<(&mut K, &mut Rect)> {
        self.holds.as_mut().map(|(key, _, held)| (key, held))
    }

    /// Moves to `wanted`, and returns what must be filled: the strips that came in, and the cells that edits reach.
    pub fn advance(&mut self, key: K, journal: &Journal, wanted: Rect, reach: impl Fn(Edit) -> Rect) -> &[Rect] {
        self.stale.clear();
        let mut kept = Rect::EMPTY;
        if let Some((_, seen, held)) = self.holds.take().filter(|(held_key, ..)| *held_key == key)
            && let Some(edits) = journal.since(seen)
        {
            kept = held.intersect(wanted);
            self.stale.extend(edits.map(|edit| reach(edit).intersect(kept)).filter(|cells| !cells.is_empty()));
            let all = self.stale.iter().copied().fold(Rect::EMPTY, Rect::union);
            let area = |rect: &Rect| rect.size().as_u64vec2().element_product();
            if self.stale.len() > SEPARATE_EDITS || self.stale.iter().map(area).sum::<u64>() > area(&all) {
                self.stale.clear();
                self.stale.push(all);
            }
        }
        self.stale.extend(wanted.without(kept));
        self.holds = Some((key, journal.revision(), wanted));
        &self.stale
    }
}

/// Cuts `rect`, no larger than a store of `size`, where it wraps. Yields each piece and where in the store it lies.
pub fn wrap(rect: Rect, size: UVec2) -> impl Iterator<Item = (Rect, UVec2)> {
    let size = size.as_ivec2();
    let first = rect.min.div_euclid(size);
    Rect::new(first, first + 2).cells().filter_map(move |page| {
        let piece = rect.intersect(Rect::new(page * size, (page + 1) * size));
        (!piece.is_empty()).then(|| (piece, (piece.min - page * size).as_uvec2()))
    })
}

/// A window of textures with a texel for each tile, or far out for each block of tiles.
pub struct TexelWindow<K> {
    window: Window<(K, i32, Allocation)>,
}

impl<K> Default for TexelWindow<K> {
    fn default() -> Self {
        Self { window: Window::default() }
    }
}

/// What a [`TexelWindow`] should hold this frame.
pub struct TexelRequest<'a, K> {
    pub textures: &'a [TextureId],
    pub key: K,
    pub journal: &'a Journal,
    pub detail: Detail,
    pub tiles: Rect,
    /// How many texels away an edit can change one.
    pub reach: i32,
}

impl<K: PartialEq> TexelWindow<K> {
    /// Sizes the textures, and calls `fill` with each stale piece, in texels, and where it lies in them.
    pub fn advance(
        &mut self,
        gpu: &mut Prepare,
        request: TexelRequest<K>,
        mut fill: impl FnMut(&mut Prepare, Rect, UVec2) -> Result<(), GraphError>,
    ) -> Result<(), GraphError> {
        // Filtering, and the wobble that hides the grid, read this far past the ground that is drawn.
        const OVERREAD: i32 = 3;
        let step = request.detail.texel_tiles;
        let wanted = request.tiles.coarsen(step).pad(OVERREAD);
        // A power of two keeps texture coordinates exact, so the picture does not depend on the window's size.
        let size = wanted.size().map(u32::next_power_of_two).max(gpu.size_of(request.textures[0]));
        let mut allocation = Allocation::default();
        for &texture in request.textures {
            allocation = gpu.allocate(texture, size)?;
        }
        let reach = |edit: Edit| edit.tiles.coarsen(step).pad(request.reach);
        let stale = self.window.advance((request.key, step, allocation), request.journal, wanted, reach);
        stale.iter().flat_map(|&rect| wrap(rect, size)).try_for_each(|(piece, at)| fill(gpu, piece, at))
    }
}
