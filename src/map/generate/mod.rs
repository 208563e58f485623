//! Random maps that are fair and connected by construction.
//!
//! Starts, roads and rivers are laid out first. The land then gives way to them: lakes and ridges keep off the roads,
//! and a river is a ford wherever a road meets it. So nothing is searched for, and no attempt can fail.

mod curve;
mod deposits;
mod homes;
mod layouts;
mod plan;
mod relief;
mod reserved;
mod waters;

use glam::{UVec2, uvec2};

use self::relief::Relief;
use super::dressing::{Climate, dress};
use super::noise::Seed;
use super::{Access, Landmarks, Map, MapError, Object, Overlay};

const SNOW_HEIGHT: f32 = 9.5;

/// The kind of game that a map is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// Starts on a ring, each joined to its neighbours by a road over a ford.
    #[default]
    Skirmish,
    /// One long road from the western edge to the first start. The other starts lie along it.
    Defence,
}

/// What to [`generate`]. Equal options give equal maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GenerateOptions {
    /// Chooses among the possible maps.
    pub seed: u64,
    /// Width and height in tiles. Each must be at least 32, and 16 more for each player.
    pub size: UVec2,
    /// The number of starts, from 2 to 8.
    pub players: u32,
    /// The kind of game.
    pub layout: Layout,
}

impl Default for GenerateOptions {
    fn default() -> Self {
        Self { seed: 0, size: uvec2(160, 160), players: 2, layout: Layout::Skirmish }
    }
}

/// Options that no map can meet.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum GenerateError {
    #[error("cannot generate a map for {0} players: the number must be from 2 to 8")]
    Players(u32),
    #[error("cannot generate a {}x{} map for {players} players: each side must be at least {least}", size.x, size.y)]
    TooSmall { size: UVec2, players: u32, least: u32 },
    #[error("cannot generate the map: {0}")]
    Map(MapError),
}

/// A map with hills, rivers, lakes, forests, ridges, roads, deposits and starts.
///
/// Every start has level, clear ground for 10 tiles round it and the same deposits beside that. Every start and
/// deposit can be walked to from every other.
///
/// # Errors
/// If the number of players is out of range, or the size is too small for them or too large for any map.
pub fn generate(options: &GenerateOptions) -> Result<Map, GenerateError> {
    options.validate()?;
    let seed = Seed::new(options.seed);
    let mut plan = match options.layout {
        Layout::Skirmish => layouts::ring(options.size, options.players, seed.named("ring")),
        Layout::Defence => layouts::gauntlet(options.size, options.players, seed.named("gauntlet")),
    };
    homes::furnish(&mut plan, seed.named("homes"));
    let Relief { heights, zones } = Relief::new(&plan, seed);
    let mut tiles = dress(&heights, &zones, &Climate { seed, has_water: true, snow_height: SNOW_HEIGHT });
    for &at in &plan.roads {
        let tile = &mut tiles[at];
        (tile.overlay, tile.object, tile.access) = (Overlay::Road, Object::None, Access::NoBuild);
    }
    deposits::place(&mut tiles, &plan, seed.named("deposits"));

    let mut map = Map::from_grids(tiles, heights).map_err(GenerateError::Map)?;
    let route = if options.layout == Layout::Defence { plan.roads } else { Vec::new() };
    map.landmarks = Landmarks { starts: plan.starts, route, ..Landmarks::default() };
    Ok(map)
}

impl GenerateOptions {
    fn validate(&self) -> Result<(), GenerateError> {
        let &Self { size, players, .. } = self;
        if !(2..=8).contains(&players) {
            return Err(GenerateError::Players(players));
        }
        let least = 32 + 16 * players;
        if size.min_element() < least {
            return Err(GenerateError::TooSmall { size, players, least });
        }
        Map::check_size(size.x.into(), size.y.into()).map(drop).map_err(GenerateError::Map)
    }
}
