//! Shadows darken once, whatever casts them.

use glam::{IVec2, UVec2, Vec2, ivec2};
use ringfort::map::{Object, Rect};
use ringfort::{Art, Camera, Color, Scene, Sprite, SpriteImage};

use crate::support::*;

#[test]
fn overlapping_shadows_of_sprites_and_scenery_are_no_darker_than_one() {
    let mut art = Art::empty();
    let shadow = SpriteImage::new(solid(UVec2::splat(100), Color::BLACK)).with_pivot(IVec2::splat(50));
    let mut caster = SpriteImage::new(solid(UVec2::ONE, Color::WHITE));
    caster.shadow = Some(art.add("shadow", shadow).unwrap());
    let caster = art.add("oak/0", caster).unwrap();

    let ground_under = |sprites: usize, trees: i32| {
        let mut map = plain_map(32);
        map.edit_tiles(Rect::new(ivec2(15, 16), ivec2(15 + trees, 17)), |_, tile| tile.object = Object::Oak);
        let mut scene = Scene::new(Camera::new(Vec2::splat(16.0), 32.0));
        scene.sprites = vec![Sprite::new(caster, Vec2::splat(16.5)); sprites];
        let picture = Easel::new(SIZE).only(&["terrain", "shadow_fog"]).draw(&map, &art, &scene);
        assert!(pixels(&picture).all(|(_, color)| color.a == 255));
        color_at(&picture, ivec2(160, 135))
    };
    let (of_sprite, of_tree) = (ground_under(1, 0), ground_under(0, 1));
    assert!(gap(of_sprite, GROUND) > 30 && gap(of_sprite, of_tree) < 12, "{of_sprite:?} {of_tree:?}");
    assert_eq!(ground_under(3, 0), of_sprite);
    assert_eq!(ground_under(0, 2), of_tree);
    assert_eq!(ground_under(2, 2), of_tree);
}
