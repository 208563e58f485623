//! Lays out a town, on whatever free ground there is near a site.

use glam::{IVec2, Vec2, ivec2, vec2};
use ringfort::art::Role;
use ringfort::map::{Access, Material, Object, Overlay, Rect, Tile};
use ringfort::{Art, Color, Map, Sprite, SpriteId, Team};

use super::Piece;
use super::ways::Ways;

const TOWER_RANGE: f32 = 7.0;
const FIELD_SIZE: IVec2 = ivec2(6, 5);

/// A sprite, the side of its footprint, and where it would like to stand.
#[rustfmt::skip]
const PLOTS: &[(&str, i32, [i32; 2])] = &[
    ("keep", 4, [-2, -7]), ("barracks", 3, [4, -5]), ("mine", 2, [5, -10]),
    ("house", 2, [-6, -4]), ("house/1", 2, [-9, -3]), ("house/2", 2, [-7, 1]), ("house/1", 2, [-4, 1]),
    ("house", 2, [3, 0]), ("house/2", 2, [8, -3]), ("house/2", 2, [-5, -12]), ("house", 2, [-10, 0]), ("house/stage/1", 2, [5, 4]),
    ("house/1", 2, [-6, -8]), ("house/1", 2, [6, 0]), ("house/plan", 2, [4, 8]),
    ("tower", 1, [-9, -6]), ("tower", 1, [9, -7]), ("tower", 1, [-13, 3]), ("tower", 1, [9, 3]), ("tower", 1, [0, 10]),
    ("well", 1, [1, -2]), ("cart", 1, [-3, -1]), ("barrels", 1, [3, -3]), ("barrels", 1, [-5, 2]), ("haystack", 1, [-6, 5]),
    ("haystack", 1, [-7, 8]), ("catapult", 1, [7, -2]), ("worker", 1, [4, 6]), ("spearman", 1, [-5, -1]),
];

pub struct Town {
    pub pieces: Vec<Piece>,
    pub low_sprites: Vec<Sprite>,
    chimneys: Vec<Vec2>,
    smoke: Vec<SpriteId>,
}

/// The map's start positions, or else the roomiest place near its middle.
pub fn sites(map: &Map) -> Vec<IVec2> {
    let starts: Vec<IVec2> =
        map.landmarks.starts.iter().copied().filter(|&start| map.bounds().contains(start)).collect();
    if !starts.is_empty() {
        return starts;
    }
    let middle = map.size().as_ivec2() / 2;
    let spacing = (map.size().max_element() as i32 / 48).max(2);
    let room = |site: IVec2| Rect::cell(site).pad(12).cells().filter(|&at| is_free(map, at)).count() as i32;
    let places = map.bounds().coarsen(spacing).cells().map(|place| place * spacing);
    Vec::from_iter(
        places.max_by_key(|&site| {
            (is_free(map, site), room(site) - site.chebyshev_distance(middle) as i32 * 2 / spacing)
        }),
    )
}

impl Town {
    pub fn build(map: &mut Map, art: &Art, site: IVec2, team: Team) -> Self {
        let mut town =
            Self { pieces: Vec::new(), low_sprites: Vec::new(), chimneys: Vec::new(), smoke: art.sequence("smoke") };
        // A map with art of its own has a town of its own too, and gets only towers.
        let is_bare = map.tile_layers().layers.is_empty();
        let field = is_bare.then(|| claim(map, site + ivec2(-5, 4), FIELD_SIZE)).flatten();
        if let Some((wheat, field)) = art.find("wheat").zip(field) {
            let (crops, gate) = (field.pad(-1), ivec2(field.max.x - 1, field.min.y + 2));
            map.edit_tiles(field, |at, tile| {
                if crops.contains(at) {
                    tile.overlay = Overlay::DigSite
                } else if at != gate {
                    tile.object = Object::Fence
                }
            });
            town.low_sprites.extend(crops.cells().map(|at| Sprite::new(wheat, at.as_vec2() + 0.5)));
        }
        let has_ore = Rect::cell(site).pad(16).cells().any(|at| map.tiles().clamped(at).object == Object::GoldOre);
        let mut doors = Vec::new();
        for &(name, side, offset) in
            PLOTS.iter().filter(|(name, ..)| *name == "tower" || is_bare && (*name != "mine" || has_ore))
        {
            let Some((image, plot)) = art.find(name).zip(claim(map, site + IVec2::from(offset), IVec2::splat(side)))
            else {
                continue;
            };
            if side > 1 {
                map.edit_tiles(plot, |_, tile| tile.material = Material::DIRT);
                doors.push((ivec2(plot.min.x + side / 2, plot.max.y), side > 2));
            }
            let sprite = Sprite::new(image, (plot.min + plot.max).as_vec2() / 2.0).of_team(team);
            if name.ends_with("plan") {
                town.low_sprites.push(sprite);
            } else {
                town.pieces.push(Piece {
                    sprite,
                    range: (name == "tower").then_some(TOWER_RANGE),
                    is_unit: art.get(image).is_some_and(|image| image.role == Role::Unit),
                });
            }
            if name == "house" {
                town.chimneys.push(sprite.at);
            }
        }
        doors.into_iter().for_each(|(door, is_grand)| lay_lane(map, site, door, is_grand));
        town
    }

    pub fn smoke(&self, time: f64) -> impl Iterator<Item = Sprite> {
        self.chimneys.iter().zip((0..).step_by(3)).map(move |(&house, lead)| {
            let image = self.smoke[((time * 7.0) as usize + lead) % self.smoke.len()];
            Sprite { altitude: 1.7, tint: Color::WHITE.with_alpha(150), ..Sprite::new(image, house + vec2(0.4, 0.01)) }
        })
    }
}

/// Paves the way to a grand door, and treads the grass bare on the way to any other.
fn lay_lane(map: &mut Map, site: IVec2, door: IVec2, is_grand: bool) {
    for step in Ways::from(map, site).towards(door).windows(2) {
        for at in [step[1], ivec2(step[1].x, step[0].y)] {
            map.edit_tiles(Rect::cell(at), |_, tile| {
                if is_grand { tile.overlay = Overlay::Road } else { tile.material = Material::DIRT }
            });
        }
    }
}

fn is_free(map: &Map, at: IVec2) -> bool {
    let is_bare =
        |tile: Tile| tile.access == Access::Open && tile.overlay == Overlay::None && tile.water.level().is_none();
    map.tiles().get(at).is_some_and(is_bare)
}

/// Takes the free plot of `size` that is nearest `wanted`.
fn claim(map: &mut Map, wanted: IVec2, size: IVec2) -> Option<Rect> {
    let plots = Rect::cell(wanted).pad(4).cells().map(|min| Rect::new(min, min + size));
    let plot = plots
        .filter(|plot| plot.cells().all(|at| is_free(map, at)))
        .min_by_key(|plot| plot.min.distance_squared(wanted))?;
    map.edit_tiles(plot.pad(1), |at, tile| {
        if plot.contains(at) {
            (tile.access, tile.object) = (Access::Blocked, Object::None);
        } else if tile.access == Access::Open && size.x > 1 {
            tile.access = Access::NoBuild;
        }
    });
    Some(plot)
}
