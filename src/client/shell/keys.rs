//! What keys can do, and which does what.

use std::collections::BTreeMap;

use egui::Key;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    AttackMove,
    Stop,
    Hold,
    Demolish,
    IdleWorker,
    Army,
    Button1,
    Button2,
    Button3,
    Button4,
    Button5,
    Button6,
    Button7,
    Button8,
    KeepRanges,
    SightRanges,
    Pause,
    Slower,
    Faster,
    Home,
    LastAlert,
    Left,
    Right,
    Up,
    Down,
    ZoomIn,
    ZoomOut,
    NextViewer,
    Help,
    QuickSave,
    Fullscreen,
    PlayMap,
    Chat,
}

use Command::*;

/// The build and train buttons, in order.
pub const BUTTONS: [Command; 8] = [Button1, Button2, Button3, Button4, Button5, Button6, Button7, Button8];

/// Each with its key at first, and its name on the page of keys.
pub const COMMANDS: [(Command, Key, &str); 33] = [
    (AttackMove, Key::A, "Attack-move"),
    (Stop, Key::S, "Stop"),
    (Hold, Key::D, "Hold position"),
    (Demolish, Key::Delete, "Pull down"),
    (IdleWorker, Key::Period, "Next idle worker"),
    (Army, Key::Comma, "All soldiers"),
    (Button1, Key::Q, "Build or train 1"),
    (Button2, Key::W, "Build or train 2"),
    (Button3, Key::E, "Build or train 3"),
    (Button4, Key::R, "Build or train 4"),
    (Button5, Key::Z, "Build or train 5"),
    (Button6, Key::X, "Build or train 6"),
    (Button7, Key::C, "Build or train 7"),
    (Button8, Key::V, "Build or train 8"),
    (KeepRanges, Key::T, "Keep ranges on"),
    (SightRanges, Key::G, "Sight ranges"),
    (Pause, Key::Space, "Pause"),
    (Slower, Key::PageDown, "Slower"),
    (Faster, Key::PageUp, "Faster"),
    (Home, Key::Home, "Look at your town"),
    (LastAlert, Key::Backspace, "Look at the last attack"),
    (Left, Key::ArrowLeft, "Scroll left"),
    (Right, Key::ArrowRight, "Scroll right"),
    (Up, Key::ArrowUp, "Scroll up"),
    (Down, Key::ArrowDown, "Scroll down"),
    (ZoomIn, Key::Plus, "Zoom in"),
    (ZoomOut, Key::Minus, "Zoom out"),
    (NextViewer, Key::F, "Replay: next fog"),
    (Help, Key::F1, "This page"),
    (QuickSave, Key::F5, "Quick save"),
    (Fullscreen, Key::F11, "Fullscreen"),
    (Chat, Key::Enter, "Network: chat"),
    (PlayMap, Key::F9, "Editor: play, and return"),
];

const DIGITS: [Key; 10] =
    [Key::Num0, Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];
const KEPT: [Key; 4] = [Key::Escape, Key::F3, Key::F4, Key::F12];

/// One key for each command, and no key for two.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<Command, String>", into = "BTreeMap<Command, String>")]
pub struct Bindings(BTreeMap<Command, Key>);

impl Default for Bindings {
    fn default() -> Self {
        Self(COMMANDS.into_iter().map(|(command, key, _)| (command, key)).collect())
    }
}

impl Bindings {
    pub fn command(&self, key: Key) -> Option<Command> {
        self.0.iter().find(|&(_, &bound)| bound == unshifted(key)).map(|(&command, _)| command)
    }

    /// As it is written on the key.
    pub fn label(&self, command: Command) -> &'static str {
        match self.0[&command] {
            Key::Plus => "+",
            Key::Minus => "-",
            Key::Delete => "Del",
            key => key.name(),
        }
    }

    /// A command that had the key gets this one's old key.
    pub fn bind(&mut self, command: Command, key: Key) -> Result<(), String> {
        if KEPT.contains(&key) || digit(key).is_some() {
            return Err(format!("{} cannot be rebound: digits, Esc, F3, F4 and F12 are taken", key.name()));
        }
        let (old, other) = (self.0[&command], self.command(key));
        self.0.extend(other.map(|other| (other, old)));
        self.0.insert(command, unshifted(key));
        Ok(())
    }
}

pub fn digit(key: Key) -> Option<usize> {
    DIGITS.iter().position(|&digit| digit == key)
}

/// Many keyboards have + only as Shift and =.
fn unshifted(key: Key) -> Key {
    if key == Key::Equals { Key::Plus } else { key }
}

impl TryFrom<BTreeMap<Command, String>> for Bindings {
    type Error = String;

    fn try_from(names: BTreeMap<Command, String>) -> Result<Self, String> {
        let (mut bindings, mut named) = (Self::default(), Vec::new());
        for (command, name) in names {
            let key = Key::from_name(name.trim()).ok_or(format!("there is no key named `{name}`"))?;
            if named.contains(&key) {
                return Err(format!("`{name}` is given to two commands"));
            }
            named.push(key);
            bindings.bind(command, key)?;
        }
        Ok(bindings)
    }
}

impl From<Bindings> for BTreeMap<Command, String> {
    fn from(bindings: Bindings) -> Self {
        bindings.0.into_iter().map(|(command, key)| (command, key.name().into())).collect()
    }
}
