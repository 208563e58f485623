//! Frames drawn on a real adapter. Without one, these tests fail.

mod capture;
mod colors;
mod fog;
mod golden;
mod graph;
mod layers;
mod order;
mod passes;
mod rings;
mod shaders;
mod shadows;
mod sheets;
mod sprites;
mod support;
mod terrain;
mod view;
mod views;
