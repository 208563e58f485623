//! Running the program in a folder of its own.

use std::path::PathBuf;
use std::process::{Command, Output};

use image::RgbaImage;
use tempfile::TempDir;

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn picture(&self, name: &str) -> RgbaImage {
        let mut reader = image::ImageReader::open(self.path(name)).unwrap();
        reader.no_limits();
        reader.decode().unwrap().into_rgba8()
    }

    /// `ringfort` with the words of `line`.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ringfort"));
        command.args(line.split_whitespace()).current_dir(&self.0).env("XDG_RUNTIME_DIR", self.0.path());
        command.env("XDG_CONFIG_HOME", self.path("config")).env("XDG_DATA_HOME", self.path("data"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Standard output, after success.
    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        succeed(&mut self.command(line))
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.run(line)).unwrap()
    }

    #[track_caller]
    pub fn assert_fails(&self, line: &str, words: &[&str]) {
        assert_failed(self.command(line).output().unwrap(), words);
    }
}

#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
pub fn assert_failed(output: Output, words: &[&str]) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0), "{message}");
    assert!(words.iter().all(|word| message.contains(word)), "`{message}` should say {words:?}");
}

/// How many different colours a picture has.
pub fn colors_in(picture: &RgbaImage) -> usize {
    picture.pixels().collect::<std::collections::HashSet<_>>().len()
}
