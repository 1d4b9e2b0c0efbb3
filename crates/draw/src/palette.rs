//! The colours that SVG and the terminal share.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

pub const LIGHT: Rgb = Rgb([0xf5, 0xeb, 0xd3]);
pub const DARK: Rgb = Rgb([0xcd, 0xb0, 0x8a]);
pub const BLOCKED: Rgb = Rgb([0x45, 0x48, 0x50]);
pub const MARKED: Rgb = Rgb([0xf6, 0xd3, 0x5b]);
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
    let mix =
        |near: u8, far: u8| f64::from(near) + (f64::from(far) - f64::from(near)) * (place - stop as f64);
    Rgb(std::array::from_fn(|channel| mix(HEAT[stop].0[channel], HEAT[stop + 1].0[channel]).round() as u8))
}

impl Rgb {
    /// The colour of text that reads on this one.
    pub fn contrast(self) -> Self {
        let [red, green, blue] = self.0.map(u32::from);
        if 3 * red + 6 * green + blue > 1300 { INK } else { PAPER }
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
