//! The colours. Those that carry meaning differ in lightness or along blue and orange, so that
//! colour-blind readers can tell them apart.

use std::fmt;

use crate::{Shade, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Color(pub(super) [u8; 3]);

pub(super) const PAPER: Color = Color::hex(0xffffff);
pub(super) const INK: Color = Color::hex(0x1d1c1f);
pub(super) const LABEL: Color = Color::hex(0x55525a);
pub(super) const BLOCKED: Color = Color::hex(0x26252a);
pub(super) const HATCH: Color = Color::hex(0x5c5a63);
pub(super) const UNREACHABLE: Color = Color::hex(0xe4e2df);
pub(super) const LAST_MOVE: Color = Color::hex(0xf2d43d);
pub(super) const CHECK: Color = Color::hex(0xe0261c);
pub(super) const WARM: Color = Color::hex(0xc8431b);
pub(super) const COOL: Color = Color::hex(0x1666a8);
pub(super) const CONTESTED: Color = Color::hex(0x9c8aa5);

/// The boards and pieces of shogi, xiangqi and janggi.
pub(super) const WOOD: Color = Color::hex(0xe9c98f);
pub(super) const LINE: Color = Color::hex(0x5b4226);
pub(super) const RIVER: Color = Color::hex(0xcfdcd2);
pub(super) const TOKEN: Color = Color::hex(0xfdf3dc);
pub(super) const RED_INK: Color = Color::hex(0xc21f1a);
pub(super) const BLUE_INK: Color = Color::hex(0x125a9e);
pub(super) const TRAY: Color = Color::hex(0xdccdb0);
pub(super) const BEAK: Color = Color::hex(0xe67e22);

/// For values below and above a heat map's scale.
pub(super) const BEYOND: [Color; 2] = [Color::hex(0xfff6c8), Color::hex(0x8c1046)];

/// A light and a dark square each, in colours that a terminal has exactly.
pub(super) mod terminal {
    use super::Color;

    pub const SQUARE: [Color; 2] = [Color::hex(0xffd7af), Color::hex(0xd7af87)];
    pub const LAST_MOVE: [Color; 2] = [Color::hex(0xffff87), Color::hex(0xd7d75f)];
    pub const CHECK: [Color; 2] = [Color::hex(0xff8787); 2];
    pub const ROUTE: [Color; 2] = [Color::hex(0xafd7ff), Color::hex(0x87afd7)];
    pub const ARROW: [Color; 2] = [Color::hex(0xafffd7), Color::hex(0x87d7af)];
}

pub(super) fn square(shade: Shade) -> Color {
    match shade {
        Shade::Light => Color::hex(0xf1e4cb),
        Shade::Dark => Color::hex(0xc29f78),
    }
}

pub(super) fn side(side: Side) -> Color {
    match side {
        Side::White => PAPER,
        Side::Black => INK,
    }
}

/// The colour of a square where `side` has `lead` more attackers than the other.
pub(super) fn control(side: Side, lead: u32) -> Color {
    let full = match side {
        Side::White => Color::hex(0x3d8fd1),
        Side::Black => Color::hex(0xe67e22),
    };
    PAPER.mix(full, 0.15 + 0.27 * f64::from(lead.min(3)))
}

/// Viridis, from yellow at 0 to violet at 1. It stops short of its darkest end, which could be
/// taken for a blocked square.
pub(super) fn heat(fraction: f64) -> Color {
    Color(colorous::VIRIDIS.eval_continuous(1.0 - 0.87 * fraction).into_array())
}

impl Color {
    const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// This colour with `share` of `other` in it.
    pub(super) fn mix(self, other: Self, share: f64) -> Self {
        let mix = |i: usize| f64::from(self.0[i]) * (1.0 - share) + f64::from(other.0[i]) * share;
        Self(std::array::from_fn(|i| mix(i).round() as u8))
    }

    /// The colour for text on this one.
    pub(super) fn contrast(self) -> Self {
        let [red, green, blue] = self.0.map(u32::from);
        if 21 * red + 72 * green + 7 * blue > 13_000 { INK } else { PAPER }
    }

    /// The nearest of a terminal's 256 colours, which more terminals have than true colour.
    pub(super) fn ansi(self) -> u8 {
        let level = |value: u8| if value < 48 { 0 } else { (value.max(75) - 35) / 40 };
        let [red, green, blue] = self.0;
        if red.max(green).max(blue) - red.min(green).min(blue) < 12 && green < 243 {
            return 232 + (green.saturating_sub(3) / 10).min(23);
        }
        16 + 36 * level(red) + 6 * level(green) + level(blue)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
