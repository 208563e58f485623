//! The whole client, driven by events without a window.

mod building;
mod camera;
mod files;
mod fog;
mod orders;
mod rig;
mod selecting;
