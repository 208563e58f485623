//! The `ringfort` program, run as a user or a script would.

mod commands;
#[cfg(target_os = "linux")]
mod display;
mod examples;
mod game;
#[cfg(target_os = "linux")]
mod limits;
mod network;
mod real_files;
#[cfg(unix)]
mod saving;
mod support;
mod tiled;
mod tools;
#[cfg(target_os = "linux")]
mod window;
