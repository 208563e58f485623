//! Sprite sheets and scene files.

use ringfort::Art;
use ringfort::glam::{IVec2, UVec2};
use ringfort::scene::SceneFile;

use super::{Folder, Target};

pub const SQUIRE: &[u8] = include_bytes!("../../../examples/assets/squire.json");

pub const TARGETS: &[Target] = &[
    Target { name: "sheet", seeds: |_| vec![SQUIRE.into(), include_bytes!("../seeds/sheet.json").into()], run: sheet },
    Target { name: "scene", seeds: |_| scenes(), run: scene },
];

fn sheet(folder: &Folder, bytes: &[u8]) -> Option<()> {
    let mut art = Art::empty();
    art.load(folder.write("sheet.json", bytes)).ok()?;
    for name in art.names() {
        let sprite = art.get(art.find(name).unwrap()).unwrap();
        assert!(sprite.shadow.into_iter().chain(sprite.icon).all(|id| art.get(id).is_some()));
        std::hint::black_box((sprite.bounds(), sprite.covers(IVec2::ZERO), sprite.premultiplied(None)));
    }
    for animation in art.animation_names().map(|name| art.animation(name).unwrap()) {
        assert!([animation.looped_at(-1e9), animation.once_at(0.3)].iter().all(|&id| art.get(id).is_some()));
    }
    Some(())
}

/// Ground textures are left out of one, since scaling them takes most of the time.
fn scenes() -> Vec<Vec<u8>> {
    let whole = include_str!("../../stored/1.scene.json").replace("../../examples/assets/", "");
    vec![whole.replace(r#""grass": "tree.png""#, "").into(), whole.into()]
}

fn scene(folder: &Folder, bytes: &[u8]) -> Option<()> {
    let mut file = SceneFile::open(folder.write("scene.json", bytes), &Default::default()).ok()?;
    file.set_time(1.5);
    file.scene.validate(&file.map, &file.art).unwrap();
    let view = file.scene.view(&file.map, UVec2::splat(64));
    std::hint::black_box(view.tiles_in_sight(0.0));
    for sprite in &file.scene.sprites {
        std::hint::black_box(view.pick(view.screen_from_ground(sprite.at)));
    }
    Some(())
}
