//! The colours that SVG and the terminal share.

use std::fmt;

use anstyle::Ansi256Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

pub const LIGHT: Rgb = Rgb([0xf5, 0xeb, 0xd3]);
pub const DARK: Rgb = Rgb([0xcd, 0xb0, 0x8a]);
pub const BLOCKED: Rgb = Rgb([0x45, 0x48, 0x50]);
pub const MARKED: Rgb = Rgb([0xf6, 0xd3, 0x5b]);
pub const STAR_OUTLINE: Rgb = Rgb([0x8a, 0x62, 0x08]);
pub const ATTACKED: Rgb = Rgb([0xc2, 0x3b, 0x32]);
pub const ROUTE: Rgb = Rgb([0x17, 0x5c, 0xa8]);
pub const INK: Rgb = Rgb([0x1f, 0x21, 0x26]);
pub const PAPER: Rgb = Rgb([0xff, 0xff, 0xff]);
pub const UNREACHED: Rgb = Rgb([0xd9, 0xd9, 0xdc]);

/// From near to far. It darkens all the way, so it also reads in grey and with any colour vision.
const HEAT: [Rgb; 5] = [
    Rgb([0xff, 0xf4, 0xb8]),
    Rgb([0xa6, 0xdc, 0x9c]),
    Rgb([0x45, 0xb0, 0xb4]),
    Rgb([0x2c, 0x6f, 0xb0]),
    Rgb([0x2d, 0x2a, 0x78]),
];

pub fn heat(distance: u64, hottest: u64) -> Rgb {
    let place = distance as f64 / hottest.max(1) as f64 * (HEAT.len() - 1) as f64;
    let stop = (place as usize).min(HEAT.len() - 2);
    let progress = place - stop as f64;
    let near = HEAT[stop].0.map(f64::from);
    let far = HEAT[stop + 1].0.map(f64::from);
    Rgb(std::array::from_fn(|channel| {
        (near[channel] + (far[channel] - near[channel]) * progress).round() as u8
    }))
}

impl Rgb {
    /// The colour of text that reads on this one.
    pub fn contrast(self) -> Self {
        /// About half of white's.
        const MID_BRIGHTNESS: u32 = 1300;
        let [red, green, blue] = self.0.map(u32::from);
        // Weighted as the eye sees them.
        let brightness = 3 * red + 6 * green + blue;
        if brightness > MID_BRIGHTNESS { INK } else { PAPER }
    }

    /// The nearest colour of the 256, which more terminals have than true colour.
    pub fn ansi(self) -> anstyle::Color {
        /// Six levels of each channel: 0, then 95 to 255 in steps of 40.
        const FIRST_OF_CUBE: u8 = 16;
        /// The cube has too few greys, but a ramp of them follows it: 8 to 238 in steps of 10.
        const FIRST_GREY: u8 = 232;
        const GREYS: u8 = 24;
        /// Channels that differ by less make a grey.
        const LEAST_TINT: u8 = 16;
        const NEARLY_WHITE: u8 = 250;

        let [red, green, blue] = self.0;
        let low = red.min(green).min(blue);
        let high = red.max(green).max(blue);
        if high - low < LEAST_TINT && high < NEARLY_WHITE {
            return Ansi256Color(FIRST_GREY + (low.saturating_sub(8) / 10).min(GREYS - 1)).into();
        }
        let level = |value: u8| if value < 75 { 0 } else { (value.max(95) - 35) / 40 };
        Ansi256Color(FIRST_OF_CUBE + 36 * level(red) + 6 * level(green) + level(blue)).into()
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
