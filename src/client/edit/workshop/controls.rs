//! What each key and button of the mouse does in the editor.

use egui::{Event, Key, Modifiers, PointerButton};
use glam::{UVec2, Vec2};
use ringfort::Camera;
use ringfort::editor::Brush;

use super::Workshop;
use crate::edit::hand::Bench;
use crate::edit::pages::Page;
use crate::edit::panels::Wish;
use crate::edit::tool::TOOLS;
use crate::shell::input::Input;
use crate::shell::keys::Command;
use crate::shell::notice::Notice;

const SIZE_STEP: f32 = 1.25;

impl Workshop {
    /// `size` is that of the frame that the user is looking at.
    pub(super) fn handle(&mut self, event: &Event, input: Option<Input>, size: UVec2) {
        let is_typing = self.shell.context.text_edit_focused();
        if let Event::Key { key, pressed: true, modifiers, .. } = *event
            && (self.page.is_none()
                || matches!(self.page, Some(Page::Main)) && key == Key::S && modifiers.command | modifiers.ctrl)
            && !is_typing
            && self.shortcut(key, modifiers)
        {
            return;
        }
        let Some(input) = input else { return };
        match input {
            Input::Modifiers(modifiers) => self.modifiers = modifiers,
            Input::Escape if self.page.is_some() => drop(self.page.take_if(|page| !matches!(page, Page::Working))),
            Input::Down(_) | Input::Escape if is_typing => return,
            Input::Down(_) | Input::Press(..) | Input::Zoom { .. } if self.page.is_some() => return,
            Input::Escape if !self.hand.cancel() => self.grant(Wish::Menu),
            Input::Down(Command::PlayMap) => self.grant(Wish::Play),
            Input::Down(Command::Fullscreen) => self.shell.settings.now.fullscreen ^= true,
            Input::Down(Command::Home) => self.grant(Wish::LookAt(Camera::home(self.document.editor.map()).center)),
            Input::Press(button @ (PointerButton::Primary | PointerButton::Secondary), pixel) => {
                let at = self.ground_at(pixel, size);
                let mut bench =
                    Bench { editor: &mut self.document.editor, kit: &mut self.kit, rules: &self.opener.rules };
                if let Err(reason) = self.hand.press(&mut bench, at, button == PointerButton::Secondary) {
                    self.shell.messages.add(Notice::Refusal(reason));
                }
            }
            Input::Release(PointerButton::Primary | PointerButton::Secondary, _) => {
                self.hand.release(&mut self.document.editor)
            }
            Input::FocusLost => {
                self.modifiers = Modifiers::NONE;
                self.hand.release(&mut self.document.editor);
            }
            _ => {}
        }
        self.steering.handle(input);
        if let Input::Pointer(Some(_)) = input {
            self.drag(size);
        }
    }

    /// Takes what is held to where the pointer now is.
    pub(super) fn drag(&mut self, size: UVec2) {
        let Some(to) = self.steering.pointer().map(|pixel| self.ground_at(pixel, size)) else { return };
        let mut bench = Bench { editor: &mut self.document.editor, kit: &mut self.kit, rules: &self.opener.rules };
        self.hand.drag(&mut bench, to, self.modifiers.shift);
    }

    /// Returns whether the key meant something.
    fn shortcut(&mut self, key: Key, modifiers: Modifiers) -> bool {
        let with_ctrl = modifiers.ctrl || modifiers.command;
        match (with_ctrl, key) {
            (true, Key::S) => self.grant(if modifiers.shift { Wish::SaveAs } else { Wish::Save }),
            (true, Key::Z) => self.grant(if modifiers.shift { Wish::Redo } else { Wish::Undo }),
            (true, Key::O) => self.page = Some(Page::open(&self.opener)),
            (true, Key::Y) => self.grant(Wish::Redo),
            (true, Key::C) => self.grant(Wish::Copy),
            (true, Key::X) => self.grant(Wish::Cut),
            (true, Key::V) => self.grant(Wish::Paste),
            // The key that a Mac calls Delete is Backspace.
            (_, Key::Delete | Key::Backspace) => self.grant(Wish::Clear),
            (_, Key::G) => self.overlays.grid ^= true,
            (_, Key::H) => self.overlays.blocked ^= true,
            (_, Key::J) => self.overlays.no_building ^= true,
            (_, Key::K) => self.overlays.cut_off ^= true,
            (_, Key::OpenBracket | Key::CloseBracket) => {
                let factor = if key == Key::OpenBracket { SIZE_STEP.recip() } else { SIZE_STEP };
                if let Some(brush) = self.kit.brush_mut() {
                    brush.radius = (brush.radius * factor).clamp(Brush::LEAST_RADIUS, Brush::MOST_RADIUS);
                }
            }
            _ => {
                let Some(card) = TOOLS.iter().find(|card| card.key == key) else { return false };
                self.hand.release(&mut self.document.editor);
                self.kit.tool = card.tool;
            }
        }
        true
    }

    fn ground_at(&self, pixel: Vec2, size: UVec2) -> Vec2 {
        self.scene.view(self.document.editor.map(), size).ground_from_screen(pixel)
    }
}
