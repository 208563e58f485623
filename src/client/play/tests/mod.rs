//! The whole client, driven by events without a window.

mod building;
mod camera;
mod files;
mod fog;
mod network;
mod orders;
mod rig;
mod selecting;
