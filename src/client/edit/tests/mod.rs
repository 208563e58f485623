//! The whole editor, driven by events without a window.

mod files;
mod tools;

use std::path::Path;
use std::time::Duration;

use egui::{Key, Modifiers};
use glam::{Vec2, uvec2};
use ringfort::Map;
use ringfort::sim::Rules;
use ringfort::view::Roster;
use tempfile::TempDir;

use super::document::{Document, Origin};
use super::workshop::Workshop;
use crate::archive::Archive;
use crate::play::session::Opener;
use crate::shell::Program;
use crate::shell::rig::ART;

type Rig = crate::shell::rig::Rig<Workshop>;

impl Rig {
    fn blank() -> Self {
        Self::open(tempfile::tempdir().unwrap(), |folder| Origin::Blank(uvec2(64, 64), Some(folder.join("mine.rfmap"))))
    }

    fn open(folder: TempDir, origin: impl FnOnce(&Path) -> Origin) -> Self {
        Self::start(folder, 1.0, |shell, folder| {
            let opener = Opener {
                art: ART.clone(),
                archive: Some(Archive::at(folder)),
                rules: Rules::bundled(),
                import: Default::default(),
            };
            let document = Document::open(&origin(folder), &opener).unwrap();
            let roster = Roster::new(&opener.rules, &ART).unwrap();
            let mut workshop = Workshop::new(shell, document, opener, roster);
            workshop.patience = Duration::MAX;
            workshop
        })
    }

    fn map(&self) -> &Map {
        self.client.document.editor.map()
    }

    /// The pixel of the middle of a tile.
    fn tile(&self, x: u8, y: u8) -> Vec2 {
        self.view().screen_from_ground(Vec2::new(x.into(), y.into()) + 0.5)
    }

    fn ctrl(&mut self, key: Key) {
        self.hold(Modifiers::CTRL);
        self.key(key);
        self.hold(Modifiers::NONE);
    }

    fn stroke(&mut self) {
        self.drag(self.tile(28, 30), self.tile(36, 33));
    }
}
