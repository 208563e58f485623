//! Turns what one player knows of a game into a [`Scene`], a [`Minimap`] and picks. Nothing here changes the game.

mod buildings;
mod coverage;
mod effects;
mod glimpse;
mod looks;
mod marking;
mod minimap;
mod picking;
mod rings;
mod roster;
mod units;

use glam::IVec2;

pub use buildings::plan_mark;
pub use coverage::{Cover, Coverage};
pub use looks::MissingArt;
pub use minimap::Minimap;
pub use picking::Piece;
pub use rings::{ENEMY_RING, OWN_RING, Rings, Site};
pub use roster::Roster;

use crate::art::{Art, Team};
use crate::map::{Map, Material, Rect};
use crate::scene::{Fog, Scene, Visibility};
use crate::sim::{Dice, Event, Knowledge, PlayerId, Rules, TICKS_PER_SECOND, Tick};
use effects::Remains;
use glimpse::Glimpse;
use looks::Looks;

/// Tiles beyond the picture whose fog and scenery can still reach into it.
const BORDER_TILES: i32 = 6;

/// One player's picture of a game: the map as that player last saw it, and the dead who still lie on it.
///
/// Only [`look`](Self::look) needs the game, so frames can go on while another thread takes a tick.
pub struct PlayerView {
    map: Map,
    rules: Rules,
    looks: Looks,
    glimpse: Glimpse,
    pieces: Vec<Piece>,
    remains: Vec<Remains>,
    /// For looks only. The world has its own.
    dice: Dice,
}

/// What to look at.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Framing {
    /// The tiles in the picture, as from [`View::tiles_in_sight`](crate::View::tiles_in_sight).
    pub tiles: Rect,
    /// Which ranges to show.
    pub rings: Rings,
}

/// One frame being filled.
struct Easel<'a> {
    map: &'a Map,
    rules: &'a Rules,
    looks: &'a Looks,
    glimpse: &'a Glimpse,
    between_ticks: f32,
    /// In ticks.
    now: f64,
    pieces: &'a mut Vec<Piece>,
    scene: &'a mut Scene,
}

impl PlayerView {
    /// For one game.
    ///
    /// # Errors
    /// If the rules name a sprite that `art` lacks.
    pub fn new(known: &Knowledge, art: &Art) -> Result<Self, MissingArt> {
        let (looks, map, rules) = (Looks::new(known.rules(), art)?, known.map().clone(), known.rules().clone());
        let (glimpse, pieces, remains) = Default::default();
        Ok(Self { map, rules, looks, glimpse, pieces, remains, dice: Dice::new(0, 0) })
    }

    /// The map to draw the scene with. It is up to date where it was last [`look`](Self::look)ed at.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The game's figures.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Takes note of who was seen to die, from the [`events`](Knowledge::events) of a tick.
    pub fn notice<'a>(&mut self, tick: Tick, events: impl IntoIterator<Item = &'a Event>) {
        self.remains.retain(|remains| remains.lasts_at(tick));
        self.remains.extend(events.into_iter().map(|&event| Remains::new(event, tick, &mut self.dice)));
    }

    /// Clears the dead away, as after a jump in time or to another player.
    pub fn forget(&mut self) {
        self.remains.clear();
    }

    /// Copies what is known of the tiles in the picture, and sets the scene's fog. Units elsewhere cost nothing.
    ///
    /// # Panics
    /// It may, if `known` is of a game with another map or other rules than this view was made for.
    pub fn look(&mut self, known: &Knowledge, framing: Framing, scene: &mut Scene) {
        let area = framing.tiles.pad(BORDER_TILES);
        self.glimpse.take(known, Framing { tiles: area, ..framing });
        let yards = self.glimpse.yards();
        self.map.edit_tiles(area, |at, tile| {
            tile.material = if yards.contains(&at) { Material::DIRT } else { known.map().tiles()[at].material };
            let scenery = known.scenery(at);
            (tile.object, tile.overlay) = (scenery.object, scenery.overlay);
        });
        if known.player().is_some() {
            scene.fog.take_if(|fog| fog.tiles().size() != self.map.size());
            let fog = scene.fog.get_or_insert_with(|| Fog::new(&self.map, Visibility::Unseen));
            fog.edit(area, |at, _| known.visibility(at));
        } else {
            scene.fog = None;
        }
    }

    /// Sets the scene's time, and adds the sprites, rings and marks of the last look.
    ///
    /// `between_ticks` runs from the tick before that look (0) to its own (1). Up to 2, units go on as they were going;
    /// beyond that only water and the dying move, as when a game is over.
    pub fn show(&mut self, between_ticks: f32, scene: &mut Scene) {
        let Self { map, rules, looks, glimpse, pieces, remains, .. } = self;
        let now = (f64::from(glimpse.tick.0) - f64::from(1.0 - between_ticks)).max(0.0);
        scene.time = now / f64::from(TICKS_PER_SECOND);
        pieces.clear();
        let mut easel = Easel { map, rules, looks, glimpse, between_ticks, now, pieces, scene };
        easel.add_buildings();
        easel.add_units();
        easel.add_missiles();
        easel.add_site();
        remains.iter().for_each(|remains| easel.add_remains(remains));
    }
}

impl Easel<'_> {
    fn add_piece(&mut self, piece: Piece) {
        self.add_rings(&piece);
        if self.glimpse.framing.tiles.contains(piece.at.as_ivec2()) {
            self.pieces.push(piece);
        }
    }

    fn visibility(&self, tile: IVec2) -> Visibility {
        self.scene.fog.as_ref().map_or(Visibility::InSight, |fog| fog.tiles().clamped(tile))
    }
}

/// The colours that a seat wears.
pub fn team(player: PlayerId) -> Team {
    Team::ALL[player.index() % Team::ALL.len()]
}
