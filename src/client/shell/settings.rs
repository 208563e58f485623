//! The player's settings, and their file.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::keys::Bindings;
use crate::output::write_text;

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    version: u32,
    pub fullscreen: bool,
    pub vsync: bool,
    /// Frames a second.
    pub frame_cap: Option<u32>,
    /// Times the display's own scale.
    pub ui_scale: f32,
    pub edge_scrolling: bool,
    pub hints: bool,
    /// For network games.
    pub name: String,
    pub last_host: String,
    pub keys: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        let keys = Bindings::default();
        Self {
            version: VERSION,
            fullscreen: false,
            vsync: true,
            frame_cap: None,
            ui_scale: 1.0,
            edge_scrolling: true,
            hints: true,
            name: "Player".into(),
            last_host: String::new(),
            keys,
        }
    }
}

impl Settings {
    /// With no file, the defaults.
    fn read(path: &Path) -> Result<Self> {
        let settings: Self = match ringfort::read_text(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Self::default(),
            text => ringfort::parse_versioned_json(&text?, VERSION)?,
        };
        ensure!((0.5..=3.0).contains(&settings.ui_scale), "`ui_scale` must be from 0.5 to 3");
        ensure!(settings.frame_cap.is_none_or(|cap| cap >= 10), "`frame_cap` must be null, or at least 10");
        Ok(settings)
    }
}

#[derive(Default)]
pub struct SettingsFile {
    pub now: Settings,
    /// Why the file could not be read. It is then never written.
    pub fault: Option<String>,
    kept: Settings,
    path: Option<PathBuf>,
}

impl SettingsFile {
    pub fn open(path: PathBuf) -> Self {
        match Settings::read(&path) {
            Ok(now) => Self { kept: now.clone(), now, fault: None, path: Some(path) },
            Err(error) => {
                let fault = format!(
                    "{} cannot be read: {error:#}. Until you mend or delete it, changed settings are not kept.",
                    path.display()
                );
                Self { fault: Some(fault), ..Self::default() }
            }
        }
    }

    /// Writes the file if anything has changed.
    pub fn keep(&mut self) -> Result<()> {
        let Some(path) = self.path.as_ref().filter(|_| self.now != self.kept) else { return Ok(()) };
        self.kept = self.now.clone();
        // A newer Ringfort, or the player, may have changed it since it was opened.
        Settings::read(path).with_context(|| format!("{} is left as it is", path.display()))?;
        path.parent()
            .map(std::fs::create_dir_all)
            .transpose()
            .with_context(|| format!("{} cannot be written", path.display()))?;
        write_text(path, &(serde_json::to_string_pretty(&self.now)? + "\n"))
    }
}

#[test]
fn settings_that_a_newer_version_wrote_meanwhile_are_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.json");
    let mut file = SettingsFile::open(path.clone());
    std::fs::write(&path, r#"{"version": 2}"#).unwrap();
    file.now.hints = false;
    assert!(format!("{:#}", file.keep().unwrap_err()).contains("version 2"));
    assert_eq!(std::fs::read_to_string(path).unwrap(), r#"{"version": 2}"#);
}
