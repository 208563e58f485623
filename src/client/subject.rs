//! What the command line asks to be drawn, ready to draw.

use anyhow::{Context, Result, ensure};
use glam::UVec2;
use ringfort::scene::SceneFile;
use ringfort::{Art, Camera, Gpu, Map, Renderer, Scene, passes};

use crate::args::{self, DEFAULT_SIZE, ViewOptions};
use crate::populated::Populated;

pub struct Subject {
    pub renderer: Renderer,
    pub size: UVec2,
    /// The file's name, for messages.
    pub name: String,
    world: World,
}

enum World {
    Still(Box<SceneFile>),
    Populated(Box<Populated>),
}

impl Subject {
    pub fn open(args: &ViewOptions) -> Result<Self> {
        let name = args.input.display().to_string();
        let mut world = World::open(args)?;
        let (own_size, off) = match &world {
            World::Still(file) => (file.size, file.passes_off.clone()),
            World::Populated(..) => (None, Vec::new()),
        };
        let (map, _, scene) = world.parts();
        let size = aim(args, map, scene, args.size.or(own_size));

        let mut renderer = Renderer::new(&Gpu::headless()?);
        crate::shaders::apply(args.shaders.as_deref(), &mut renderer)?;
        let unwanted = passes::NAMES
            .into_iter()
            .filter(|pass| !args.only.is_empty() && !args.only.iter().any(|only| only == pass));
        for pass in unwanted.chain(off.iter().map(String::as_str).filter(|_| args.only.is_empty())) {
            renderer.set_enabled(pass, false).with_context(|| name.clone())?;
        }
        Ok(Self { renderer, size, name, world })
    }

    pub fn scene(&mut self) -> &mut Scene {
        self.world.parts().2
    }

    pub fn set_time(&mut self, time: f64) {
        match &mut self.world {
            World::Still(file) => file.set_time(time),
            World::Populated(game) => game.scene.time = time,
        }
    }

    /// Hands everything to one of the library's ways of drawing.
    pub fn draw<T>(
        &mut self,
        draw: impl FnOnce(&mut Renderer, &Map, &Art, &Scene, UVec2) -> Result<T, ringfort::RenderError>,
    ) -> Result<T> {
        if let World::Populated(game) = &mut self.world {
            game.show(self.size);
        }
        let (map, art, scene) = self.world.parts();
        draw(&mut self.renderer, map, art, scene, self.size).with_context(|| self.name.clone())
    }
}

impl World {
    fn open(args: &ViewOptions) -> Result<Self> {
        if SceneFile::is_named_by(&args.input) {
            ensure!(!args.populate, "{} is a scene file, and --populate is for maps", args.input.display());
            let file = SceneFile::open(&args.input, &args.import.options())?;
            args::warn_of(&file.caveats, &args.input);
            return Ok(Self::Still(file.into()));
        }
        let map = args.import.open(&args.input)?.map;
        if args.populate {
            let game =
                Populated::new(map).with_context(|| format!("cannot start a game on {}", args.input.display()))?;
            return Ok(Self::Populated(game.into()));
        }
        let scene = Scene::new(Camera::home(&map));
        Ok(Self::Still(SceneFile::new(map, Art::bundled(), scene).into()))
    }

    fn parts(&mut self) -> (&Map, &Art, &mut Scene) {
        match self {
            Self::Still(file) => (&file.map, &file.art, &mut file.scene),
            Self::Populated(game) => (game.view.map(), &game.art, &mut game.scene),
        }
    }
}

/// Sets the camera as the options say, and returns the picture's size.
fn aim(args: &ViewOptions, map: &Map, scene: &mut Scene, size: Option<UVec2>) -> UVec2 {
    scene.plain |= args.plain;
    scene.camera.center = args.center.unwrap_or(scene.camera.center);
    scene.camera.zoom = args.zoom.unwrap_or(scene.camera.zoom);
    if !args.whole_map {
        return size.unwrap_or(DEFAULT_SIZE);
    }
    scene.camera.zoom = map.tile_layers().px_per_tile;
    let size =
        size.unwrap_or_else(|| if scene.plain { scene.view(map, UVec2::ONE).map_size_px() } else { DEFAULT_SIZE });
    scene.camera = scene.view(map, size).fit_map();
    size
}
