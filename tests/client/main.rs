//! The `ringfort` program, run as a user or a script would.

mod commands;
mod real_files;
mod support;
#[cfg(target_os = "linux")]
mod window;
