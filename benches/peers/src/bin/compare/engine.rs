//! The engines, and how each one's program is started.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Engine {
    Ringfort,
    BevyChunk,
    BevyEcsTilemap,
    Macroquad,
}

impl Engine {
    pub const ALL: [Self; 4] = [Self::Ringfort, Self::BevyChunk, Self::BevyEcsTilemap, Self::Macroquad];

    pub fn name(self) -> &'static str {
        match self {
            Self::Ringfort => "ringfort",
            Self::BevyChunk => "bevy-chunk",
            Self::BevyEcsTilemap => "bevy-ecs-tilemap",
            Self::Macroquad => "macroquad",
        }
    }

    pub fn is_bevy(self) -> bool {
        matches!(self, Self::BevyChunk | Self::BevyEcsTilemap)
    }

    /// A command that lacks only a job's arguments.
    pub fn command(self, ringfort: &Path) -> Result<Command> {
        let (program, arguments): (_, &[_]) = match self {
            Self::Ringfort => (ringfort.to_owned(), &["bench", "--json"]),
            Self::BevyChunk => (beside_this_program("bevy-peer")?, &["--tilemap=chunk"]),
            Self::BevyEcsTilemap => (beside_this_program("bevy-peer")?, &["--tilemap=ecs"]),
            Self::Macroquad => (beside_this_program("macroquad-peer")?, &[]),
        };
        ensure!(program.is_file(), "{} is missing: run `cargo build --release` in its package", program.display());

        let mut command = Command::new(&program);
        if self == Self::Macroquad && cfg!(target_os = "linux") && env::var_os("DISPLAY").is_none() {
            command = Command::new("xvfb-run");
            command.arg("--auto-servernum").arg(program);
        }
        command.args(arguments);
        Ok(command)
    }
}

impl Serialize for Engine {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

fn beside_this_program(name: &str) -> Result<PathBuf> {
    Ok(env::current_exe()?.with_file_name(name).with_extension(env::consts::EXE_EXTENSION))
}
