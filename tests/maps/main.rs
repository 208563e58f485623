//! The map model, its file formats and the generator. None of these tests needs a GPU.

mod field;
mod generator;
mod heightmap;
mod kam;
mod model;
mod movingai;
mod opening;
mod real_files;
mod rfmap;
mod scenes;
mod support;
mod tiled;
