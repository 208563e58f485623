//! Sight, the game and its files. None of it needs a GPU.

mod ai;
mod coverage;
mod detection;
mod economy;
mod fog;
mod marching;
mod minimap;
mod orders;
mod rules;
mod setup;
mod sight;
mod soldiers;
mod stored;
mod support;
mod wild;
