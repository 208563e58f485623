//! The game in a rig.

use std::time::Duration;

use glam::{Vec2, vec2};
use ringfort::sim::Rules;
use ringfort::view::Piece;
use tempfile::TempDir;

use crate::archive::Archive;
use crate::play::client::Client;
use crate::play::session::{NewGame, Opener, Session};
pub use crate::shell::Program;
use crate::shell::rig::ART;

pub type Rig = crate::shell::rig::Rig<Client>;

impl Rig {
    pub fn new() -> Self {
        Self::with(tempfile::tempdir().unwrap(), 1.0, |opener| opener.start(&NewGame::default()).unwrap())
    }

    pub fn with(folder: TempDir, scale: f32, open: impl FnOnce(&Opener) -> Session) -> Self {
        Self::start(folder, scale, |shell, folder| {
            let opener = Opener {
                art: ART.clone(),
                archive: Some(Archive::at(folder)),
                rules: Rules::bundled(),
                import: Default::default(),
            };
            let mut client = Client::new(shell, open(&opener), opener, NewGame::default());
            client.patience = Duration::MAX;
            client.offer_last_save();
            client
        })
    }

    /// The pixel of the ground this far from the first start.
    pub fn near_home(&self, x: f32, y: f32) -> Vec2 {
        self.view().screen_from_ground(self.client.session.view.map().landmarks.starts[0].as_vec2() + vec2(x, y))
    }

    /// The player's own, in the picture.
    pub fn all(&self, name: &str) -> Vec<Piece> {
        let view = &self.client.session.view;
        view.pieces()
            .iter()
            .copied()
            .filter(|piece| view.rules()[piece.kind].name == name && piece.owner.0 == 0)
            .collect()
    }

    pub fn chest(&self, piece: Piece) -> Vec2 {
        self.view().screen_from_ground(piece.at) - Vec2::Y * 0.48 * self.view().zoom()
    }

    pub fn select(&mut self, name: &str) {
        self.click(self.chest(self.all(name)[0]));
    }

    /// As in "2 archer, 1 worker".
    pub fn selected(&self) -> String {
        let session = &self.client.session;
        let shares = session
            .commander
            .summary
            .kinds
            .iter()
            .map(|share| format!("{} {}", share.count, session.view.rules()[share.kind].name));
        Vec::from_iter(shares).join(", ")
    }
}
