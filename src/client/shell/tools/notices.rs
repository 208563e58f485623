//! Messages in the corner of the window. Each goes to standard error too.

use std::time::{Duration, Instant};

use glam::{Vec2, vec2};
use ringfort::Color;
use ringfort::passes::Overlay;

use super::panel::{Pen, TEXT};
use crate::output::note;

const LIFE: Duration = Duration::from_secs(6);
const FAULT: Color = Color::rgb(0xff9a88);
const MOST_LINES: usize = 14;
const LINE_PX: f32 = 18.0;
const LETTER_PX: f32 = 7.2;

/// Good news, or bad.
pub type Notice = Result<String, String>;

#[derive(Default)]
pub struct Notices {
    passing: Option<(Notice, Instant)>,
    /// A fault that stays until it is mended.
    standing: Option<String>,
}

impl Notices {
    pub fn add(&mut self, notice: Notice) {
        let (Ok(text) | Err(text)) = &notice;
        note(text);
        self.passing = Some((notice, Instant::now() + LIFE));
    }

    pub fn set_standing(&mut self, fault: Option<String>) {
        match &fault {
            Some(fault) => note(fault),
            None => self.add(Ok("Shaders loaded".into())),
        }
        self.standing = fault.map(|fault| format!("The old shader stays in use.\n{fault}"));
    }

    pub fn will_fade(&self) -> bool {
        self.passing.is_some()
    }

    pub fn show(&mut self, overlay: &mut Overlay, size: Vec2, scale: f32) {
        self.passing.take_if(|(_, until)| *until < Instant::now());
        let (text, color) = match (&self.standing, &self.passing) {
            (Some(fault), _) | (_, Some((Err(fault), _))) => (fault, FAULT),
            (_, Some((Ok(news), _))) => (news, TEXT),
            (None, None) => return,
        };
        let room = size / scale - vec2(12.0, 56.0);
        let columns = (((room.x - 36.0) / LETTER_PX) as usize).clamp(20, 120);
        let lines = wrapped(text, columns);
        let widest = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        let extent = vec2(widest as f32 * LETTER_PX + 24.0, lines.len() as f32 * LINE_PX + 14.0);
        let mut pen = Pen { overlay, corner: room - extent, scale };
        // Text is drawn over all boxes, so what this one covers has to go.
        let (min, max) = (pen.px(vec2(-40.0, -6.0)), pen.px(extent + 6.0));
        pen.overlay.labels.retain(|label| label.at.clamp(min, max) != label.at);
        pen.plaque(extent);
        for (line, number) in lines.iter().zip(0_u8..) {
            pen.text(line, vec2(12.0, 16.0 + f32::from(number) * LINE_PX), 0.0, color);
        }
    }
}

fn wrapped(text: &str, columns: usize) -> Vec<String> {
    // The compiler underlines with letters that only line up in a terminal.
    let lines = text.lines().filter(|line| line.chars().any(char::is_alphanumeric) && !line.contains(" ^"));
    let pieces = lines.flat_map(|line| {
        let letters: Vec<char> = line.chars().filter(|letter| !('─'..='╿').contains(letter)).collect();
        Vec::from_iter(letters.chunks(columns).map(String::from_iter))
    });
    pieces.take(MOST_LINES).collect()
}
