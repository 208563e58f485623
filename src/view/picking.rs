//! What is under a pixel, going by the frame that was last shown: a moving unit cannot slip from under a click.

use glam::{IVec2, Vec2, vec2};

use super::PlayerView;
use crate::art::{Art, SpriteId};
use crate::map::Rect;
use crate::scene::{Fog, View, Visibility};
use crate::sim::{Kind, PlayerId, Resource, Stage, Target};

/// However far out the camera is, a unit can be picked from this near.
const LEAST_REACH_PX: f32 = 7.0;

/// A unit or a building, as it was drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    /// Which one.
    pub target: Target,
    /// What it is.
    pub kind: Kind,
    /// Whose it is.
    pub owner: PlayerId,
    /// Its feet, or the middle of its plot, in tiles.
    pub at: Vec2,
    /// A building's tiles.
    pub plot: Option<Rect>,
    /// A unit is always finished.
    pub stage: Stage,
    /// From 0 to 1.
    pub health: f32,
    /// `None` for a plan.
    pub image: Option<SpriteId>,
}

impl Piece {
    /// The middle of a unit's body in the picture, and how far the body reaches from there each way.
    fn body_px(&self, view: &View) -> (Vec2, Vec2) {
        let reach = (vec2(0.45, 0.68) * view.zoom()).max(Vec2::splat(LEAST_REACH_PX));
        (view.screen_from_ground(self.at) - Vec2::Y * 0.48 * view.zoom(), reach)
    }

    fn covers(&self, view: &View, art: &Art, pixel: Vec2) -> bool {
        self.image.and_then(|image| art.get(image)).is_some_and(|image| {
            let from_pivot = (pixel - view.screen_from_ground(self.at)) * image.px_per_tile / view.zoom();
            image.covers(from_pivot.floor().as_ivec2())
        })
    }
}

impl PlayerView {
    /// All that was last [`show`](Self::show)n.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The nearest unit, since those show through buildings, or else the building in front.
    pub fn pick(&self, view: &View, art: &Art, pixel: Vec2) -> Option<&Piece> {
        let miss = |unit: &Piece| {
            let (middle, reach) = unit.body_px(view);
            ((pixel - middle) / reach).length()
        };
        let (units, buildings) = (self.of_sort(false), || self.of_sort(true));
        let depth = |building: &Piece| view.nearest_pixel(building.at).y;
        let unit = units
            .filter(|unit| miss(unit) <= 1.0 || unit.covers(view, art, pixel))
            .min_by(|a, b| miss(a).total_cmp(&miss(b)));
        let tile = view.pick(pixel);
        let on_plot = || buildings().find(|one| one.plot.zip(tile).is_some_and(|(plot, tile)| plot.contains(tile)));
        // A wall's plan is drawn over everything.
        unit.or_else(|| on_plot().filter(|one| one.image.is_none()))
            .or_else(|| buildings().filter(|one| one.covers(view, art, pixel)).max_by_key(|one| depth(one)))
            .or_else(on_plot)
    }

    /// The pieces that a box between two pixels touches. A building counts by its middle.
    pub fn pick_box(&self, view: &View, corners: [Vec2; 2]) -> impl Iterator<Item = &Piece> {
        let (min, max) = (corners[0].min(corners[1]), corners[0].max(corners[1]));
        self.pieces.iter().filter(move |piece| {
            let (middle, reach) = if piece.plot.is_some() {
                (view.screen_from_ground(piece.at), Vec2::ZERO)
            } else {
                piece.body_px(view)
            };
            middle.clamp(min - reach * 0.6, max + reach * 0.6) == middle
        })
    }

    /// The tree or the ore under a pixel. A tree's crown counts.
    pub fn pick_deposit(&self, view: &View, fog: Option<&Fog>, pixel: Vec2) -> Option<(Resource, IVec2)> {
        [0.0, 0.4, 0.8, 1.2, 1.6].into_iter().find_map(|height| {
            let tile = view.pick(pixel + Vec2::Y * height * view.zoom())?;
            let resource = Resource::in_object(self.map.tiles()[tile].object)?;
            let is_known = fog.is_none_or(|fog| fog.tiles().clamped(tile) != Visibility::Unseen);
            (is_known && (resource == Resource::Wood || height < 0.5)).then_some((resource, tile))
        })
    }

    fn of_sort(&self, buildings: bool) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(move |piece| piece.plot.is_some() == buildings)
    }
}
