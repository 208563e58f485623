//! Something to look at: a town at each start position, and troops on patrol.

mod gait;
mod patrol;
mod town;
mod ways;

pub use gait::Gait;

use glam::{UVec2, Vec2, vec2};
use ringfort::map::Rect;
use ringfort::{Art, Camera, Color, Figure, Fog, Map, Ring, Scene, Shape, Space, Sprite, Team, View, Visibility};

use patrol::Patrol;
use town::Town;

const PLAYER: Team = Team::ALL[0];
const SIGHT_TILES: f32 = 7.5;
const TOWER_SIGHT_TILES: f32 = 12.5;
const EXPLORED_AT_START_TILES: f32 = 21.5;

/// A building, a prop or a soldier, at one moment.
#[derive(Clone, Copy)]
struct Piece {
    sprite: Sprite,
    /// How far it shoots, in tiles.
    range: Option<f32>,
    is_unit: bool,
}

pub struct Demo {
    pub map: Map,
    pub art: Art,
    home: Vec2,
    towns: Vec<Town>,
    patrols: Vec<Patrol>,
    pieces: Vec<Piece>,
    selected: Vec<usize>,
    /// The player's fog, while the scene has none.
    lifted_fog: Option<Fog>,
}

impl Demo {
    pub fn new(mut map: Map) -> Self {
        let art = Art::bundled();
        let sites = town::sites(&map);
        let towns: Vec<Town> =
            sites.iter().zip(Team::ALL).map(|(&site, team)| Town::build(&mut map, &art, site, team)).collect();
        let patrols =
            sites.iter().zip(Team::ALL).flat_map(|(&site, team)| patrol::around(&map, &art, site, team)).collect();
        Self {
            home: sites[0].as_vec2(),
            map,
            art,
            towns,
            patrols,
            pieces: Vec::new(),
            selected: Vec::new(),
            lifted_fog: None,
        }
    }

    pub fn opening_scene(&self) -> Scene {
        let mut fog = Fog::new(&self.map, Visibility::Unseen);
        for side in [-6.0, 6.0] {
            fog.reveal(self.home + vec2(side, 0.0), EXPLORED_AT_START_TILES, Visibility::Explored);
        }
        Scene { fog: Some(fog), ..Scene::new(Camera::new(self.home, Camera::DEFAULT_ZOOM)) }
    }

    /// Selects the player's units that stand between two corners in the picture.
    pub fn select(&mut self, camera: Camera, size: UVec2, corners: [Vec2; 2]) {
        let view = View::new(&self.map, camera, size);
        let body = vec2(0.4, 0.5) * view.zoom();
        let (min, max) = (corners[0].min(corners[1]) - body, corners[0].max(corners[1]) + body);
        let is_inside = |piece: &Piece| {
            let chest = view.screen_from_ground(piece.sprite.at) - vec2(0.0, body.y);
            piece.is_unit && piece.sprite.team == Some(PLAYER) && chest.clamp(min, max) == chest
        };
        self.selected = (0..self.pieces.len()).filter(|&index| is_inside(&self.pieces[index])).collect();
    }

    /// Refills `scene` with the world at `scene.time`, as the player sees it.
    pub fn show(&mut self, scene: &mut Scene, with_rings: bool, with_fog: bool) {
        scene.clear();
        self.pieces.clear();
        self.pieces.extend(self.towns.iter().flat_map(|town| &town.pieces));
        self.pieces.extend(self.patrols.iter().flat_map(|patrol| patrol.at(scene.time)));
        scene.low_sprites.extend(self.towns.iter().flat_map(|town| &town.low_sprites));
        scene.sprites.extend(self.towns.iter().flat_map(|town| town.smoke(scene.time)));
        if scene.fog.is_some() != with_fog {
            std::mem::swap(&mut scene.fog, &mut self.lifted_fog);
        }
        scene.fog.iter_mut().for_each(|fog| self.update_fog(fog));

        for piece in &self.pieces {
            let state =
                scene.fog.as_ref().map_or(Visibility::InSight, |fog| fog.tiles().clamped(piece.sprite.at.as_ivec2()));
            if state < if piece.is_unit { Visibility::InSight } else { Visibility::Explored } {
                continue;
            }
            scene.sprites.push(piece.sprite);
            if let Some((radius, team)) = piece.range.zip(piece.sprite.team).filter(|_| with_rings) {
                scene.rings.push(Ring { center: piece.sprite.at, radius, color: ring_color(team) });
            }
        }
        for &index in &self.selected {
            mark_selected(scene, self.pieces[index].sprite.at, 1.0 - (index % 4) as f32 * 0.15);
        }
    }

    fn update_fog(&self, fog: &mut Fog) {
        let sight =
            |piece: &Piece| if piece.range.is_some() && !piece.is_unit { TOWER_SIGHT_TILES } else { SIGHT_TILES };
        let own = self.pieces.iter().filter(|piece| piece.sprite.team == Some(PLAYER));
        let lookouts: Vec<(Vec2, f32)> = own.map(|piece| (piece.sprite.at, sight(piece))).collect();
        let area = Rect::cell(self.home.as_ivec2()).pad(ways::REACH + TOWER_SIGHT_TILES as i32);
        fog.edit(area, |tile, old| {
            let seen = lookouts.iter().any(|&(at, sight)| at.distance_squared(tile.as_vec2() + 0.5) <= sight * sight);
            if seen { Visibility::InSight } else { old.min(Visibility::Explored) }
        });
    }
}

pub fn ring_color(team: Team) -> Color {
    if team == PLAYER { Color::rgba(0xc8f0ffe0) } else { Color::rgba(0xff4030d0) }
}

/// A circle under a unit and a health bar over it.
pub fn mark_selected(scene: &mut Scene, at: Vec2, health: f32) {
    let circle = Shape::new(Figure::Circle { center: at, radius: 0.42 });
    scene.ground_cursors.push(circle.filled(Color::rgba(0xb8ff9038)).stroked(Color::rgba(0xc8ffa0e0), 1.5));
    let (half, top) = ((scene.camera.zoom * 0.3).round().max(4.0), (scene.camera.zoom * -1.3).round() - 4.0);
    let bar =
        |min: Vec2, max: Vec2, color| Shape::new(Figure::Rect { min, max }).in_space(Space::Pinned(at)).filled(color);
    scene.ui.push(bar(vec2(-half - 1.0, top - 1.0), vec2(half + 1.0, top + 4.0), Color::rgba(0x14100cd0)));
    scene.ui.push(bar(vec2(-half, top), vec2(-half + (2.0 * half * health).round(), top + 3.0), Color::rgb(0x7ddc4f)));
}
