//! The three states of the fog, on ground and on sprites.

use glam::{UVec2, Vec2, ivec2, vec2};
use ringfort::map::{Material, Object, Rect};
use ringfort::{Art, Camera, Color, Fog, Map, Scene, Sprite, Team, Visibility};

use crate::support::*;

/// In sight west of x = 12, then explored, and unseen from x = 20.
fn bands(map: &Map) -> Scene {
    let mut fog = Fog::new(map, Visibility::Unseen);
    fog.edit(
        Rect::new(ivec2(0, 0), ivec2(20, 32)),
        |at, _| if at.x < 12 { Visibility::InSight } else { Visibility::Explored },
    );
    Scene { fog: Some(fog), ..Scene::new(Camera::new(Vec2::splat(16.0), 16.0)) }
}

#[test]
fn ground_is_clear_dim_or_black_with_soft_edges_between() {
    let map = plain_map(32);
    let picture = draw(&map, &Art::empty(), &bands(&map));
    let row: Vec<Color> = (0..320).map(|x| color_at(&picture, ivec2(x, 120))).collect();
    assert_eq!([row[0], row[319]], [GROUND, Color::BLACK]);
    assert!((50..100).contains(&row[160].b) && row[150] == row[170]);
    assert!(row.windows(2).all(|pair| pair[0].b >= pair[1].b && pair[0].b - pair[1].b <= 5), "{row:?}");
}

#[test]
fn a_sprite_is_shaded_by_the_fog_at_its_feet() {
    let (map, mut art) = (plain_map(32), Art::empty());
    let wide = block(&mut art, UVec2::new(300, 20), Color::WHITE);
    let mut scene = bands(&map);
    scene.sprites = [(9.0, 12.0), (16.0, 16.0), (22.0, 20.0)].map(|(x, y)| Sprite::new(wide, vec2(x, y))).into();
    let picture = draw(&map, &art, &scene);
    let [clear, dim, hidden] = [(110, 50), (228, 115), (200, 180)].map(|at| color_at(&picture, at.into()));
    assert_eq!(clear, Color::WHITE);
    assert!((100..160).contains(&dim.r));
    assert!(hidden.r <= GROUND.r);
}

#[test]
fn nothing_on_unseen_ground_changes_the_frame() {
    let mut map = Map::new(UVec2::splat(32)).unwrap();
    let mut scene = bands(&map);
    let before = draw(&map, &ART, &scene);
    map.edit_tiles(Rect::new(ivec2(23, 0), ivec2(32, 32)), |_, tile| {
        (tile.object, tile.material) = (Object::Oak, Material::SNOW)
    });
    for name in ["keep", "rider"] {
        scene.sprites.push(Sprite::new(ART.find(name).unwrap(), vec2(20.5, 16.0)).of_team(Team::ALL[1]));
    }
    assert_same(&before, &draw(&map, &ART, &scene), "twin worlds");
}

#[test]
fn the_viewer_can_change_between_frames() {
    let map = plain_map(32);
    let (first, mut easel) = (bands(&map), Easel::new(SIZE));
    let mut second = Scene { fog: Some(Fog::new(&map, Visibility::Unseen)), ..first.clone() };
    second.fog.as_mut().unwrap().reveal(vec2(21.0, 14.0), 4.0, Visibility::InSight);
    for scene in [&first, &second, &first, &Scene::new(first.camera), &second] {
        assert_same(&easel.draw(&map, &Art::empty(), scene), &draw(&map, &Art::empty(), scene), "switched");
    }
}
