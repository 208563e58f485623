//! Scene files, as far as they need no GPU.

use glam::{ivec2, uvec2, vec2};
use ringfort::scene::{SceneFile, Visibility};

use crate::support::map_with_everything;

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/1.scene.json");

#[test]
fn the_stored_scene_opens_whole() {
    let SceneFile { map, art, scene, size, passes_off, .. } = SceneFile::open(STORED, &Default::default()).unwrap();
    assert!(map == map_with_everything() && scene.plain && scene.literal_rings && scene.camera.zooming);
    assert_eq!((size, passes_off, scene.time, scene.ring_width), (Some(uvec2(96, 64)), vec!["water".into()], 0.2, 5.0));
    assert_eq!((scene.camera.center, scene.camera.zoom), (vec2(1.5, 1.0), 24.0));
    let ([sprite], [low]) = (&scene.sprites[..], &scene.low_sprites[..]) else { panic!("there is one of each") };
    assert_eq!([sprite.image, low.image].map(Some), ["my squire 2", "my squire 0"].map(|name| art.find(name)));
    assert_eq!((sprite.scale, sprite.altitude, art.get(sprite.image).unwrap().px_per_tile), (2.0, 0.5, 16.0));
    let fog = [ivec2(2, 0), ivec2(0, 0), ivec2(2, 1)].map(|tile| scene.fog.as_ref().unwrap().tiles()[tile]);
    assert_eq!(fog, [Visibility::Unseen, Visibility::Explored, Visibility::InSight]);
    let shapes = [&scene.ground_cursors, &scene.overlay_cursors, &scene.ui].map(Vec::len);
    assert_eq!((shapes, scene.rings[0].radius, &*scene.labels[0].text), ([1, 2, 1], 6.0, "Ford"));
}

#[test]
fn text_is_read_as_windows_writes_it_or_the_fault_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let label = |bytes: &[u8]| {
        std::fs::write(folder.path().join("a.json"), bytes).unwrap();
        let file = SceneFile::open(folder.path().join("a.json"), &Default::default());
        file.map_or_else(|error| error.to_string(), |file| file.scene.labels[0].text.clone())
    };
    let text = "{\"map\": \"ford\", \"bundled_art\": false,\r\n\"labels\": [{\"text\": \"Gué\", \"at\": [0, 0]}]}\r\n";
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| Vec::from_iter(text.encode_utf16().flat_map(order));
    let marked = format!("\u{feff}{text}");
    for bytes in [utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes), marked.into()] {
        assert_eq!(label(&bytes), "Gué");
    }
    for (bytes, cause) in [
        (text.chars().map(|letter| letter as u8).collect(), "line 2 is not UTF-8"),
        (utf16(&text.replace('é', "e"), u16::to_le_bytes), "save the file as UTF-8"),
        (text.replace("\r\n\"", " // note\r\n\"").into(), "JSON has no comments"),
        (text.replace("\"ford\"", "“ford”").into(), "straight double quotes"),
    ] {
        assert!(label(&bytes).contains(cause), "{}", label(&bytes));
    }
}
