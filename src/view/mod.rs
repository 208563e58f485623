//! Turns what one player knows of a game into a [`Scene`]. Nothing here changes the game.

mod buildings;
mod effects;
mod looks;
mod units;

use glam::Vec2;

pub use looks::MissingArt;

use crate::art::{Art, Color, Team};
use crate::map::{Map, Rect};
use crate::scene::{Fog, Ring, Scene, Visibility};
use crate::sim::{Attack, Dice, Knowledge, PlayerId, TICKS_PER_SECOND};
use effects::Remains;
use looks::Looks;

const OWN_RING: Color = Color::rgba(0xc8f0ffe0);
const ENEMY_RING: Color = Color::rgba(0xff4030d0);
/// Tiles beyond the picture whose fog and scenery can still reach into it.
const BORDER_TILES: i32 = 6;

/// One player's picture of a game: the map as that player last saw it, and the dead who still lie on it.
pub struct PlayerView {
    map: Map,
    looks: Looks,
    remains: Vec<Remains>,
    /// For looks only. The world has its own.
    dice: Dice,
}

/// What to put in a scene.
#[derive(Clone, Copy, Debug)]
pub struct Framing {
    /// The tiles in the picture, as from [`View::tiles_in_sight`](crate::View::tiles_in_sight).
    pub tiles: Rect,
    /// How far the moment shown is from the tick before (0) to the world's own (1). Beyond that nothing moves on, but
    /// water and the dying still do, as when a game is over.
    pub between_ticks: f32,
    /// Whether to show the ranges of weapons.
    pub with_rings: bool,
}

/// One frame being filled.
struct Stage<'a> {
    known: &'a Knowledge<'a>,
    looks: &'a Looks,
    framing: Framing,
    /// In ticks.
    now: f64,
    scene: &'a mut Scene,
}

impl PlayerView {
    /// For one game.
    ///
    /// # Errors
    /// If the rules name a sprite that `art` lacks.
    pub fn new(known: &Knowledge, art: &Art) -> Result<Self, MissingArt> {
        let looks = Looks::new(known.rules(), art)?;
        Ok(Self { map: known.map().clone(), looks, remains: Vec::new(), dice: Dice::new(0, 0) })
    }

    /// The map to draw the scene with. It is up to date where it was last [`show`](Self::show)n.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Takes note of who was seen to die. Call it after each tick.
    pub fn notice(&mut self, known: &Knowledge) {
        self.remains.retain(|remains| remains.lasts_at(known.tick()));
        self.remains.extend(known.events().map(|&event| Remains::new(event, known.tick(), &mut self.dice)));
    }

    /// Sets the scene's fog and time, and adds its sprites and rings. Units out of the picture cost nothing.
    pub fn show(&mut self, known: &Knowledge, framing: Framing, scene: &mut Scene) {
        let area = framing.tiles.pad(BORDER_TILES);
        self.map.edit_tiles(area, |at, tile| {
            let scenery = known.scenery(at);
            (tile.object, tile.overlay) = (scenery.object, scenery.overlay);
        });
        if known.player().is_some() {
            let fog = scene.fog.get_or_insert_with(|| Fog::new(&self.map, Visibility::Unseen));
            fog.edit(area, |at, _| known.visibility(at));
        } else {
            scene.fog = None;
        }

        let now = (f64::from(known.tick().0) - f64::from(1.0 - framing.between_ticks)).max(0.0);
        scene.time = now / f64::from(TICKS_PER_SECOND);
        let mut stage = Stage { known, looks: &self.looks, framing: Framing { tiles: area, ..framing }, now, scene };
        stage.add_buildings();
        stage.add_units();
        stage.add_missiles();
        self.remains.iter().for_each(|remains| stage.add_remains(remains));
    }
}

impl Stage<'_> {
    fn add_ring(&mut self, owner: PlayerId, center: Vec2, attack: &Attack) {
        let color = match self.known.player() {
            None => team(owner).color().with_alpha(OWN_RING.a),
            Some(_) if self.known.is_enemy(owner) => ENEMY_RING,
            Some(_) => OWN_RING,
        };
        self.scene.rings.push(Ring { center, radius: attack.range.in_tiles(), color });
    }
}

/// The colours that a seat wears.
pub fn team(player: PlayerId) -> Team {
    Team::ALL[player.index() % Team::ALL.len()]
}
