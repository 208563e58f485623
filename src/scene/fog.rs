//! What one player can see.

use std::array::from_fn;

use glam::{IVec2, Vec2, Vec4, ivec2, vec4};

use crate::map::{Grid, Journal, MAX_SIDE, Map, Rect};
use crate::sight::Visibility;

/// The visibility of each tile. A renderer notices edits by itself and uploads only those.
#[derive(Clone, Debug)]
pub struct Fog {
    tiles: Grid<Visibility>,
    /// Holds every tile that is in sight.
    lit: Rect,
    journal: Journal,
}

const EXPLORED_LIGHT: Vec4 = vec4(0.5, 0.53, 0.62, 1.0);

impl Fog {
    /// Every tile of `map` in one state.
    pub fn new(map: &Map, everywhere: Visibility) -> Self {
        let mut tiles = Grid::zeroed(map.size());
        if everywhere != Visibility::Unseen {
            tiles.cells_mut().fill(everywhere);
        }
        Self {
            lit: if everywhere == Visibility::InSight { tiles.bounds() } else { Rect::EMPTY },
            tiles,
            journal: Journal::new(),
        }
    }

    /// The state of each tile.
    pub fn tiles(&self) -> &Grid<Visibility> {
        &self.tiles
    }

    /// Where recent edits fell.
    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// Sets each tile of `area` that is on the map to `state(tile, old_state)`.
    pub fn edit(&mut self, area: Rect, mut state: impl FnMut(IVec2, Visibility) -> Visibility) {
        let mut changed = Rect::EMPTY;
        for at in area.intersect(self.tiles.bounds()).cells() {
            let new = state(at, self.tiles[at]);
            if std::mem::replace(&mut self.tiles[at], new) != new {
                changed = changed.union(Rect::cell(at));
            }
        }
        self.lit = self.lit.union(changed);
        // The edges go on for ever, over whatever art hangs past them.
        let (bounds, far) = (self.tiles.bounds(), self.tiles.bounds().pad(MAX_SIDE as i32));
        let min = IVec2::select(changed.min.cmpeq(bounds.min), far.min, changed.min);
        let max = IVec2::select(changed.max.cmpeq(bounds.max), far.max, changed.max);
        self.journal.record(if changed.is_empty() { changed } else { Rect::new(min, max) });
    }

    /// Lowers all that is in sight to explored. Call it before revealing what a player's units now see.
    pub fn dim(&mut self) {
        self.edit(self.lit, |_, old| old.min(Visibility::Explored));
        self.lit = Rect::EMPTY;
    }

    /// Raises to at least `state` every tile whose middle is within `radius` tiles of `center`.
    pub fn reveal(&mut self, center: Vec2, radius: f32, state: Visibility) {
        let area = Rect::new((center - radius).floor().as_ivec2(), (center + radius).ceil().as_ivec2());
        self.edit(area, |at, old| if (at.as_vec2() + 0.5).distance(center) <= radius { old.max(state) } else { old });
    }

    /// What colours are multiplied by at the middle of a tile; alpha is how far the tile is known at all.
    pub(crate) fn light(&self, tile: IVec2) -> Vec4 {
        let near = self.square(tile - 1);
        even_light(near).unwrap_or_else(|| light_amid(near))
    }

    /// [`light`](Self::light) between the middles of tiles, as the GPU's filter gives it.
    pub(crate) fn light_at(&self, point: Vec2) -> Vec4 {
        let tile = (point - 0.5).floor().as_ivec2();
        let near: [[Visibility; 4]; 4] = self.square(tile - 1);
        if let Some(light) = even_light(near) {
            return light;
        }
        let within = point - 0.5 - tile.as_vec2();
        let light = |x: usize, y: usize| light_amid(from_fn(|down| from_fn(|across| near[y + down][x + across])));
        light(0, 0).lerp(light(1, 0), within.x).lerp(light(0, 1).lerp(light(1, 1), within.x), within.y)
    }

    pub(crate) fn any_unseen(&self) -> bool {
        self.tiles.cells().contains(&Visibility::Unseen)
    }

    /// Whether some tiles are known to be undimmed. Of very many, it does not look.
    pub(crate) fn is_clear_over(&self, tiles: Rect) -> bool {
        tiles.size().max_element() <= 16 && tiles.pad(2).cells().all(|at| self.tiles.clamped(at) == Visibility::InSight)
    }

    /// Whether the [`light`](Self::light) is full in the middle of each of some `blocks` of `side` tiles.
    pub(crate) fn is_clear_at_each(&self, blocks: Rect, side: i32) -> bool {
        blocks.cells().all(|block| self.square(block * side + side / 2 - 1) == [[Visibility::InSight; 3]; 3])
    }

    /// Whether a sprite that stands at `point` is drawn at all.
    pub(crate) fn shows(&self, point: Vec2) -> bool {
        presence(self.light_at(point)) > 0.0
    }

    fn square<const SIDE: usize>(&self, corner: IVec2) -> [[Visibility; SIDE]; SIDE] {
        if self.tiles.bounds().contains(corner) && self.tiles.bounds().contains(corner + (SIDE as i32 - 1)) {
            let width = self.tiles.size().x as usize;
            let rows = &self.tiles.cells()[corner.y as usize * width + corner.x as usize..];
            return from_fn(|down| *rows[down * width..].first_chunk().expect("the square is on the map"));
        }
        from_fn(|down| from_fn(|across| self.tiles.clamped(corner + ivec2(across as i32, down as i32))))
    }
}

/// How solid a sprite is under `light`. It fades into unseen ground, where turning black would leave an outline.
pub(crate) fn presence(light: Vec4) -> f32 {
    ((light.w - 0.1) * 4.0).clamp(0.0, 1.0)
}

fn even_light<const SIDE: usize>(tiles: [[Visibility; SIDE]; SIDE]) -> Option<Vec4> {
    let first = tiles[0][0];
    let is_even = tiles.as_flattened().iter().fold(true, |even, &tile| even & (tile == first));
    is_even.then(|| [Vec4::ZERO, EXPLORED_LIGHT, Vec4::ONE][first as usize])
}

/// Neighbours are averaged in, which rounds the steps of the grid. The ramps start above what a straight edge gives
/// the tile beyond it, so unseen ground stays black.
fn light_amid(tiles: [[Visibility; 3]; 3]) -> Vec4 {
    let ramp = |least: Visibility, from: f32| {
        let weighted = tiles.as_flattened().iter().zip([1, 2, 1, 2, 4, 2, 1, 2, 1]);
        let sum: u8 = weighted.map(|(&tile, weight)| u8::from(tile >= least) * weight).sum();
        ((f32::from(sum) - from) / (16.0 - from)).max(if tiles[1][1] >= least { 0.4 } else { 0.0 })
    };
    EXPLORED_LIGHT.lerp(Vec4::ONE, ramp(Visibility::InSight, 0.0)) * ramp(Visibility::Explored, 4.0)
}
