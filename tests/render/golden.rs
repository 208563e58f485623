//! A few small pictures of the real art. `RINGFORT_BLESS=1` writes them anew: look at them before committing.

use std::path::Path;

use ringfort::scene::SceneFile;

use crate::support::*;

#[test]
fn the_scenes_in_the_golden_folder_look_as_they_did() {
    for name in ["town", "shore", "far"] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden").join(name);
        let SceneFile { map, art, scene, .. } =
            SceneFile::open(path.with_extension("json"), &Default::default()).unwrap();
        let picture = draw(&map, &art, &scene);
        if std::env::var_os("RINGFORT_BLESS").is_some() {
            picture.save(path.with_extension("png")).unwrap();
        }
        // Adapters filter and round a little differently.
        let outliers = differing(&picture, &image::open(path.with_extension("png")).unwrap().into_rgba8(), 12).len();
        assert!(outliers < 400, "{name}: {outliers} pixels have changed");
    }
}
