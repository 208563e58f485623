//! A low-level wgpu renderer for 2.5D tile strategy games.
//!
//! A frame is a [`Map`], some [`Art`] and a [`Scene`], all plain data. A [`Renderer`] draws them into any texture.
//!
//! ```
//! use ringfort::glam::uvec2;
//! use ringfort::{Art, Camera, Color, Gpu, Renderer, Ring, Scene, Sprite, Team, map};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let map = map::open("ford", &Default::default())?.map;
//! let art = Art::bundled();
//!
//! let mut scene = Scene::new(Camera::home(&map));
//! let at = scene.camera.center;
//! scene.sprites.push(Sprite::new(art.find("tower").ok_or("no tower")?, at).of_team(Team::ALL[0]));
//! scene.rings.push(Ring { center: at, radius: 6.0, color: Color::rgba(0xff4030c0) });
//!
//! let picture = Renderer::new(&Gpu::headless()?).picture(&map, &art, &scene, uvec2(640, 480))?;
//! assert_eq!(picture.dimensions(), (640, 480));
//! # Ok(())
//! # }
//! ```

pub mod art;
pub mod capture;
mod crew;
pub mod editor;
pub mod file;
pub mod gpu;
pub mod graph;
mod input;
mod json;
pub mod map;
#[cfg(feature = "net")]
pub mod net;
pub mod passes;
pub mod path;
mod renderer;
pub mod scene;
pub mod sight;
pub mod sim;
pub mod view;

pub use art::{Art, Color, SpriteId, SpriteImage, Team};
pub use capture::Capture;
pub use gpu::{Gpu, Offscreen, Screen};
pub use input::{TooMuch, read_text};
pub use json::{JsonError, parse as parse_json, parse_versioned as parse_versioned_json};
pub use map::Map;
pub use renderer::{MAX_PICTURE_PIXELS, RenderError, Renderer};
pub use scene::{Camera, Figure, Fog, Label, Ring, Scene, Shape, Space, Sprite, View, Visibility};
pub use {glam, image, wgpu};

#[cfg(doctest)]
#[doc = include_str!("../docs/guide.md")]
struct Guide;

#[cfg(doctest)]
#[doc = include_str!("../docs/game.md")]
struct GameManual;
