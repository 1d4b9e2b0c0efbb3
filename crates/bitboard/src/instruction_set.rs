//! Which vector instructions a batch may use.

use core::fmt;
use core::str::FromStr;

/// The widest instructions that a batch call may use.
///
/// It is only a cap: a call takes the best set up to it that the CPU has, and its results never
/// depend on the choice. The default is [`InstructionSet::detect`].
///
/// ```
/// use knightmoves_bitboard::InstructionSet;
///
/// let cap: InstructionSet = "avx2".parse()?;
/// println!("running on {}", cap.usable());
/// # Ok::<(), knightmoves_bitboard::ParseInstructionSetError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InstructionSet {
    /// One word at a time, on any CPU.
    Scalar,
    /// Two words at a time, with SSE4.2, NEON or WebAssembly's vectors.
    Simd128,
    /// Four words at a time, on x86-64-v3.
    Avx2,
    /// Eight words at a time, on Ice Lake, Zen 4 and later.
    Avx512,
}

const NAMES: [(InstructionSet, &str); 4] = [
    (InstructionSet::Scalar, "scalar"),
    (InstructionSet::Simd128, "simd128"),
    (InstructionSet::Avx2, "avx2"),
    (InstructionSet::Avx512, "avx512"),
];

impl InstructionSet {
    /// The best set that this CPU has; always `Scalar` without the `std` feature.
    #[inline]
    pub fn detect() -> Self {
        #[cfg(all(feature = "std", target_arch = "x86_64"))]
        {
            let level = fearless_simd::Level::new();
            if level.as_avx512().is_some() {
                return Self::Avx512;
            }
            if level.as_avx2().is_some() {
                return Self::Avx2;
            }
            if level.as_sse4_2().is_some() {
                return Self::Simd128;
            }
        }
        #[cfg(all(feature = "std", target_arch = "aarch64"))]
        if fearless_simd::Level::new().as_neon().is_some() {
            return Self::Simd128;
        }
        // WebAssembly cannot ask: a module either uses vectors or does not.
        if cfg!(all(feature = "std", target_feature = "simd128")) { Self::Simd128 } else { Self::Scalar }
    }

    /// The set that runs under this cap on this CPU.
    #[must_use]
    #[inline]
    pub fn usable(self) -> Self {
        let best = Self::detect();
        if (self as u8) < best as u8 { self } else { best }
    }

    /// Every set that this CPU has, narrowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        NAMES.into_iter().map(|(set, _)| set).filter(|&set| set.usable() == set)
    }
}

impl Default for InstructionSet {
    fn default() -> Self {
        Self::detect()
    }
}

impl fmt::Display for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].1)
    }
}

impl FromStr for InstructionSet {
    type Err = ParseInstructionSetError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let found = NAMES.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        found.map(|(set, _)| set).ok_or(ParseInstructionSetError)
    }
}

/// The text does not name an [`InstructionSet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected scalar, simd128, avx2 or avx512")]
#[non_exhaustive]
pub struct ParseInstructionSetError;
