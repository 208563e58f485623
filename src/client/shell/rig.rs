//! A program with a folder of its own, and a user's hands, for tests without a window.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, RawInput, Shape, ViewportId};
use glam::{UVec2, Vec2, uvec2, vec2};
use ringfort::{Art, View};
use tempfile::TempDir;

use super::settings::SettingsFile;
use super::{Program, Shell};

pub const FRAME: Duration = Duration::from_millis(50);
pub static ART: LazyLock<Arc<Art>> = LazyLock::new(|| Arc::new(Art::bundled()));

pub struct Rig<P> {
    pub client: P,
    pub folder: TempDir,
    pub scale: f32,
    pub next_frame: Duration,
    modifiers: Modifiers,
    now: Duration,
}

pub fn make_old(file: &Path) {
    // Windows sets a time only through a handle that may write.
    std::fs::File::options().write(true).open(file).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        Err("only the path is used".into())
    }
}

impl<P: Program> Rig<P> {
    pub fn start(folder: TempDir, scale: f32, program: impl FnOnce(Shell, &Path) -> P) -> Self {
        let client = program(Shell::new(SettingsFile::open(folder.path().join("settings.json"))), folder.path());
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

    pub fn texts(&mut self) -> Vec<(String, Vec2)> {
        let texts = self.client.shell().paint.shapes.iter().filter_map(|clipped| match &clipped.shape {
            Shape::Text(text) => Some((text.galley.text().to_owned(), text.visual_bounding_rect().center())),
            _ => None,
        });
        texts.map(|(text, at)| (text, vec2(at.x, at.y) * self.scale)).collect()
    }

    pub fn view(&self) -> View<'_> {
        let shown = self.client.shown();
        shown.scene.view(shown.map, self.size())
    }

    pub fn drop_file(&mut self, path: impl Into<PathBuf>) {
        self.frame(RawInput { dropped_files: vec![Arc::new(Dropped(path.into()))], ..RawInput::default() }, FRAME);
        self.settle();
    }

    pub fn files(&self, folder: &str) -> Vec<PathBuf> {
        let files = std::fs::read_dir(self.folder.path().join(folder)).into_iter().flatten();
        files.map(|file| file.unwrap().path()).collect()
    }
}
