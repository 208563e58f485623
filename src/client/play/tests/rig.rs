//! A client with a folder of its own, and a player's hands.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, RawInput, Shape, ViewportId};
use glam::{UVec2, Vec2, uvec2, vec2};
use ringfort::sim::{Mode, Rules, Strength};
use ringfort::view::Piece;
use ringfort::{Art, View};
use tempfile::TempDir;

use crate::play::archive::Archive;
use crate::play::client::Client;
use crate::play::session::{MapChoice, NewGame, Opener, Session};
use crate::play::settings::SettingsFile;

pub const FRAME: Duration = Duration::from_millis(50);
static ART: LazyLock<Arc<Art>> = LazyLock::new(|| Arc::new(Art::bundled()));

pub struct Rig {
    pub client: Client,
    pub folder: TempDir,
    pub scale: f32,
    pub next_frame: Duration,
    modifiers: Modifiers,
    now: Duration,
}

pub fn skirmish() -> NewGame {
    NewGame {
        map: MapChoice::Named("ford".into()),
        mode: Mode::Skirmish,
        opponents: 1,
        strength: Strength::Easy,
        seed: 1,
    }
}

impl Rig {
    pub fn new() -> Self {
        Self::with(tempfile::tempdir().unwrap(), 1.0, |opener| opener.start(&skirmish()).unwrap())
    }

    pub fn with(folder: TempDir, scale: f32, open: impl FnOnce(&Opener) -> Session) -> Self {
        let archive = Some(Archive(folder.path().into()));
        let opener = Opener { art: ART.clone(), archive, rules: Rules::bundled(), import: Default::default() };
        let mut client =
            Client::new(open(&opener), opener, skirmish(), SettingsFile::open(folder.path().join("settings.json")));
        client.patience = Duration::MAX;
        let mut rig =
            Self { client, folder, scale, next_frame: Duration::ZERO, modifiers: Modifiers::NONE, now: Duration::ZERO };
        rig.settle();
        rig
    }

    pub fn size(&self) -> UVec2 {
        (uvec2(1200, 800).as_vec2() * self.scale).as_uvec2()
    }

    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.frame(RawInput { events: events.into_iter().collect(), ..RawInput::default() }, FRAME);
    }

    pub fn frame(&mut self, mut input: RawInput, elapsed: Duration) {
        self.now += elapsed;
        input.time = Some(self.now.as_secs_f64());
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(self.scale);
        self.next_frame = self.client.frame(input, self.size(), elapsed).next_frame;
    }

    pub fn settle(&mut self) {
        (0..3).for_each(|_| self.send([]));
    }

    /// At the usual speed.
    pub fn wait(&mut self, seconds: u32) {
        (0..seconds * 4).for_each(|_| self.frame(RawInput::default(), FRAME * 5));
    }

    pub fn hold(&mut self, modifiers: Modifiers) {
        self.modifiers = modifiers;
        self.send([Event::ModifiersChanged(modifiers)]);
    }

    pub fn key_event(&self, key: Key, pressed: bool) -> Event {
        Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers: self.modifiers }
    }

    pub fn key(&mut self, key: Key) {
        self.send([true, false].map(|pressed| self.key_event(key, pressed)));
    }

    pub fn point(&mut self, pixel: Vec2) {
        self.send([Event::PointerMoved((pixel / self.scale).to_array().into())]);
    }

    pub fn button(&mut self, button: PointerButton, pixel: Vec2, pressed: bool) {
        let pos = (pixel / self.scale).to_array().into();
        self.send([Event::PointerMoved(pos), Event::PointerButton { pos, button, pressed, modifiers: self.modifiers }]);
    }

    pub fn drag(&mut self, from: Vec2, to: Vec2) {
        self.button(PointerButton::Primary, from, true);
        self.button(PointerButton::Primary, to, false);
    }

    pub fn click(&mut self, pixel: Vec2) {
        self.drag(pixel, pixel);
    }

    pub fn right_click(&mut self, pixel: Vec2) {
        [true, false].into_iter().for_each(|pressed| self.button(PointerButton::Secondary, pixel, pressed));
    }

    /// Clicks the topmost words that are exactly these.
    #[track_caller]
    pub fn press(&mut self, words: &str) {
        self.settle();
        let texts = self.texts();
        let found = texts
            .iter()
            .rev()
            .find(|(text, _)| text == words)
            .unwrap_or_else(|| panic!("no `{words}` among {texts:?}"));
        self.point(found.1);
        self.click(found.1);
        self.settle();
    }

    pub fn says(&mut self, words: &str) -> bool {
        self.settle();
        self.texts().iter().any(|(text, _)| text.contains(words))
    }

    pub fn texts(&self) -> Vec<(String, Vec2)> {
        let texts = self.client.paint.shapes.iter().filter_map(|clipped| match &clipped.shape {
            Shape::Text(text) => Some((text.galley.text().to_owned(), text.visual_bounding_rect().center())),
            _ => None,
        });
        texts.map(|(text, at)| (text, vec2(at.x, at.y) * self.scale)).collect()
    }

    pub fn view(&self) -> View<'_> {
        self.client.session.scene.view(self.client.session.view.map(), self.size())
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

    pub fn files(&self, folder: &str) -> Vec<PathBuf> {
        let files = std::fs::read_dir(self.folder.path().join(folder)).into_iter().flatten();
        files.map(|file| file.unwrap().path()).collect()
    }
}
