//! Sheets as Aseprite and TexturePacker write them, and a game's own ground textures.

use glam::{UVec2, Vec2, ivec2, vec2};
use image::{Rgba, RgbaImage, imageops};
use ringfort::art::{ArtFileError, GroundTexture, SheetOptions};
use ringfort::map::Rect;
use ringfort::{Art, Camera, Color, Map, Scene, Sprite, SpriteId};

use crate::support::*;

/// 6x4 pixels, no two alike.
fn picture() -> RgbaImage {
    RgbaImage::from_fn(6, 4, |x, y| Rgba([x as u8 * 40, y as u8 * 60, 200, 255]))
}

/// `sheet.png` holds the picture, and beside it the same turned clockwise.
fn load(json: &str, options: &SheetOptions) -> Result<Art, ArtFileError> {
    let (folder, mut sheet, mut art) = (tempfile::tempdir().unwrap(), RgbaImage::new(12, 6), Art::empty());
    imageops::replace(&mut sheet, &picture(), 0, 0);
    imageops::replace(&mut sheet, &imageops::rotate90(&picture()), 7, 0);
    sheet.save(folder.path().join("sheet.png")).unwrap();
    std::fs::write(
        folder.path().join("atlas.json"),
        json.replace("FRAME", r#""frame": {"x": 0, "y": 0, "w": 6, "h": 4}"#),
    )
    .unwrap();
    art.load_with(folder.path().join("atlas.json"), options).map(|()| art)
}

fn drawn(art: &Art, name: &str, zoom: f32) -> RgbaImage {
    let sprites = vec![Sprite::new(art.find(name).unwrap(), Vec2::ONE)];
    Easel::new(SIZE).only(&["objects"]).draw(
        &plain_map(2),
        art,
        &Scene { sprites, ..Scene::new(Camera::new(Vec2::ONE, zoom)) },
    )
}

#[test]
fn every_form_of_a_frame_lands_on_the_same_pixels() {
    let mut expected = solid(SIZE, Color::BLACK);
    imageops::replace(&mut expected, &picture(), 157, 116);
    let trimmed = r#""spriteSourceSize": {"x": 1, "y": 3, "w": 6, "h": 4}, "sourceSize": {"w": 16, "h": 14}"#;
    let forms = [
        (r#"{"frames": [{"filename": "a", FRAME}], "meta": {"image": "sheet.png"}}"#.to_owned(), 32.0),
        (r#"{"frames": {"a": {FRAME}}, "meta": {"image": "C:\\Users\\me\\art\\sheet.png", "scale": "0.5"}}"#.into(), 16.0),
        (r#"{"frames": {"a": {"frame": {"x": 7, "y": 0, "w": 6, "h": 4}, "rotated": true}}, "meta": {"image": "sheet.png", "scale": 2}}"#.into(), 64.0),
        (format!(r#"{{"frames": {{"a": {{FRAME, {trimmed}, "anchor": {{"x": 0.25, "y": 0.5}}}}}}, "meta": {{"image": "sheet.png"}}}}"#), 32.0),
        ("\u{feff}{\"textures\": [{\"image\": \"sheet.png\", \"frames\": [{\"filename\": \"a\", FRAME}]}]}\r\n".into(), 32.0),
    ];
    for (json, zoom) in forms {
        assert_same(&drawn(&load(&json, &SheetOptions::default()).unwrap(), "a", zoom), &expected, &json);
    }
}

#[test]
fn options_overrule_the_sheet_and_pixel_art_stays_crisp() {
    let json = r#"{"frames": {"a": {FRAME}}, "meta": {"image": "sheet.png", "app": "https://www.aseprite.org/"}}"#;
    let options = SheetOptions {
        prefix: "hero/".into(),
        px_per_tile: Some(8.0),
        pivot: Some(vec2(0.0, 0.0)),
        ..Default::default()
    };
    let art = load(json, &options).unwrap();
    assert_eq!(art.get(art.find("hero/a").unwrap()).unwrap().bounds(), Rect::new(ivec2(0, 0), ivec2(6, 4)));
    let mut expected = solid(SIZE, Color::BLACK);
    imageops::replace(&mut expected, &imageops::resize(&picture(), 24, 16, imageops::Nearest), 160, 120);
    assert_same(&drawn(&art, "hero/a", 32.0), &expected, "pixel art");
    assert!(
        drawn(&load(json, &SheetOptions { pixel_art: Some(false), ..options }).unwrap(), "hero/a", 32.0) != expected
    );
}

#[test]
fn tags_durations_and_numbered_frames_make_animations() {
    let frames =
        r#""frames": {"run_10.png": {FRAME, "duration": 100}, "run_9.png": {FRAME, "duration": 300}, "b": {FRAME}}"#;
    let tags = r#"[{"name": "go", "from": 0, "to": 2, "direction": "pingpong"}, {"name": "go", "from": 0, "to": 1, "direction": "reverse"}]"#;
    let with_tags = |tags: &str| {
        load(&format!(r#"{{{frames}, "meta": {{"image": "sheet.png", "frameTags": {tags}}}}}"#), &Default::default())
    };
    let (tagged, untagged) = (with_tags(tags).unwrap(), with_tags("[]").unwrap());
    let [ten, nine, last] = ["run_10.png", "run_9.png", "b"].map(|name| tagged.find(name).unwrap());
    let order = |art: &Art, name| art.animation(name).unwrap().frames().collect::<Vec<SpriteId>>();
    assert_eq!(
        [order(&tagged, "go"), order(&tagged, "go 2"), order(&untagged, "run")],
        [vec![ten, nine, last, nine], vec![nine, ten], vec![nine, ten]]
    );
    let go = tagged.animation("go").unwrap();
    assert_eq!([0.05, 0.35, 0.45, 0.85, -0.1].map(|seconds| go.looped_at(seconds)), [ten, nine, last, ten, nine]);
    assert_eq!((go.seconds(), go.once_at(0.85)), (0.8, nine));
    assert!(with_tags(r#"[{"name": "far", "from": 0, "to": 3}]"#).unwrap_err().to_string().contains("tag `far`"));
}

#[test]
fn a_missing_image_is_named_with_the_sheet_that_wants_it() {
    let message = load(r#"{"frames": {"a": {FRAME}}, "meta": {"image": "gone.png"}}"#, &Default::default())
        .unwrap_err()
        .to_string();
    assert!(message.contains("atlas.json") && message.contains("gone.png"), "{message}");
}

#[test]
fn a_replaced_material_shows_in_the_next_frame() {
    let (map, mut art, mut easel) = (Map::new(UVec2::splat(32)).unwrap(), Art::empty(), Easel::new(SIZE));
    let scene = Scene::new(Camera::home(&map));
    assert!(pixels(&easel.draw(&map, &art, &scene)).all(|(_, color)| color.g > color.b));
    art.set_ground(GroundTexture::Grass, &solid(UVec2::splat(20), Color::rgb(0x2030c0)), 1.0).unwrap();
    assert!(pixels(&easel.draw(&map, &art, &scene)).all(|(_, color)| color.b > color.g * 2));
}
