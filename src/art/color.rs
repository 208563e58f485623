//! Colours, and the teams that wear them.

use std::str::FromStr;

use glam::{Vec4, vec4};
use serde::{Deserialize, Serialize};

use super::ArtError;

/// An sRGB colour whose alpha is not premultiplied. Files write it as `#rrggbb` or `#rrggbbaa`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Color {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

impl Color {
    /// Opaque white, which as a tint changes nothing.
    pub const WHITE: Self = Self::rgb(0xffffff);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0x000000);

    /// An opaque colour from `0xrrggbb`.
    pub const fn rgb(hex: u32) -> Self {
        Self::rgba(hex << 8 | 0xff)
    }

    /// A colour from `0xrrggbbaa`.
    pub const fn rgba(hex: u32) -> Self {
        Self::from_array(hex.to_be_bytes())
    }

    /// A colour from red, green, blue and alpha.
    pub const fn from_array([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }

    /// The same colour with another alpha.
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// Red, green, blue and alpha.
    pub const fn to_array(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// Red, green and blue times alpha, and alpha, each from 0 to 1.
    pub fn premultiplied(self) -> Vec4 {
        vec4(self.r.into(), self.g.into(), self.b.into(), 255.0) * (f32::from(self.a) / (255.0 * 255.0))
    }

    /// Four bytes as channels from 0 to 1.
    pub(crate) fn unpack(bytes: [u8; 4]) -> Vec4 {
        Vec4::from_array(bytes.map(f32::from)) / 255.0
    }

    /// Four channels from 0 to 1 as bytes.
    pub(crate) fn pack(channels: Vec4) -> [u8; 4] {
        (channels * 255.0 + 0.5).as_u8vec4().to_array()
    }
}

impl FromStr for Color {
    type Err = ArtError;

    fn from_str(text: &str) -> Result<Self, ArtError> {
        let digits = text.trim().strip_prefix('#').filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()));
        match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
            Some((6, Ok(hex))) => Ok(Self::rgb(hex)),
            Some((8, Ok(hex))) => Ok(Self::rgba(hex)),
            _ => Err(ArtError::Color(text.to_owned())),
        }
    }
}

impl From<Color> for String {
    fn from(color: Color) -> Self {
        format!("#{:08x}", u32::from_be_bytes(color.to_array()))
    }
}

impl TryFrom<String> for Color {
    type Error = ArtError;

    fn try_from(text: String) -> Result<Self, ArtError> {
        text.parse()
    }
}

/// One of eight sides. A sprite's team mask says where it wears the side's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Team(u8);

impl Team {
    /// Blue, red, yellow, white, green, sky, charcoal and orange.
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// From 0 to 7.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The eight stay apart under protanopia, deuteranopia and tritanopia.
    pub fn color(self) -> Color {
        Color::rgb([0x2a5cff, 0xd81715, 0xfdd804, 0xffffff, 0x00946e, 0x6ccbfb, 0x382f34, 0xff9c63][self.index()])
    }
}

impl TryFrom<u8> for Team {
    type Error = ArtError;

    fn try_from(index: u8) -> Result<Self, ArtError> {
        Self::ALL.get(usize::from(index)).copied().ok_or(ArtError::Team(index))
    }
}
