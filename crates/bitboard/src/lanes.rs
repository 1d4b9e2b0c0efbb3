//! One board in each lane of a vector. Shared by the knightmoves crates; not a stable interface.
//!
//! Everything that a [`Kernel`] calls must be `#[inline(always)]`, and it should avoid closures:
//! code that is not inlined is compiled without the vector instructions.

use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use crate::InstructionSet;

/// A `u64`, or a vector of them.
pub trait Word:
    Copy
    + BitAnd<Output = Self>
    + BitAnd<u64, Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// How many boards it holds.
    const LANES: usize;
    /// Whether [`Word::popcount`] is one instruction.
    const HAS_POPCOUNT: bool;

    /// `bits` in every lane. `self` only proves that the CPU has the instructions.
    fn splat(self, bits: u64) -> Self;
    /// The first `LANES` words. `self` only proves that the CPU has the instructions.
    fn load(self, words: &[u64]) -> Self;
    /// Overwrites the first `LANES` words.
    fn store(self, words: &mut [u64]);
    /// The wrapping sum.
    fn plus(self, other: Self) -> Self;
    /// The wrapping difference.
    fn minus(self, other: Self) -> Self;
    /// The number of bits in each lane.
    fn popcount(self) -> Self;
    /// Each board with its ranks in reverse order.
    fn flip_ranks(self) -> Self;
    /// `self` in the lanes where `test` has a bit, else zero.
    fn where_any(self, test: Self) -> Self;
    /// `self` in the lanes where `test` has no bit, else zero.
    fn where_none(self, test: Self) -> Self;
    /// Whether any lane has a bit.
    fn any(self) -> bool;
    /// A bit for each place of `bytes` that holds `byte`; `None` without vectors, which make that cheap.
    fn places_of(self, byte: u8, bytes: &[u8; 64]) -> Option<u64>;
    /// The same for the bytes from `first` to `last`, which may wrap round.
    fn places_from(self, first: u8, last: u8, bytes: &[u8; 64]) -> Option<u64>;
}

/// Work that is written once and compiled for each instruction set.
pub trait Kernel {
    /// What the work gives.
    type Output;

    /// Does the work, with words like `zero`.
    fn run<W: Word>(self, zero: W) -> Self::Output;
}

/// Runs the kernel with the best instructions up to `cap` that the CPU has.
pub fn dispatch<K: Kernel>(cap: InstructionSet, kernel: K) -> K::Output {
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    {
        use fearless_simd::{Level, prelude::*, u64x4, u64x8};

        let level = Level::new();
        if let Some(simd) = level.as_avx512().filter(|_| cap == InstructionSet::Avx512) {
            return simd.vectorize(
                #[inline(always)]
                || kernel.run(<u64x8<_> as SimdBase<_>>::splat(simd, 0)),
            );
        }
        if let Some(simd) =
            level.as_avx2().filter(|_| matches!(cap, InstructionSet::Avx2 | InstructionSet::Avx512))
        {
            return simd.vectorize(
                #[inline(always)]
                || kernel.run(<u64x4<_> as SimdBase<_>>::splat(simd, 0)),
            );
        }
        if let Some(simd) = level.as_sse4_2() {
            // Even one word at a time gains: baseline x86-64 lacks the instruction that counts bits.
            return match cap {
                InstructionSet::Scalar => simd.vectorize(
                    #[inline(always)]
                    || kernel.run(0u64),
                ),
                _ => in_two_lanes(simd, kernel),
            };
        }
    }
    #[cfg(all(feature = "std", target_arch = "aarch64"))]
    if let Some(simd) = fearless_simd::Level::new().as_neon().filter(|_| cap != InstructionSet::Scalar) {
        return in_two_lanes(simd, kernel);
    }
    #[cfg(all(feature = "std", target_feature = "simd128"))]
    if let Some(simd) =
        fearless_simd::Level::new().as_wasm_simd128().filter(|_| cap != InstructionSet::Scalar)
    {
        return in_two_lanes(simd, kernel);
    }
    let _ = cap;
    kernel.run(0u64)
}

#[cfg(all(
    feature = "std",
    any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")
))]
fn in_two_lanes<S: fearless_simd::Simd, K: Kernel>(simd: S, kernel: K) -> K::Output {
    simd.vectorize(
        #[inline(always)]
        || kernel.run(<fearless_simd::u64x2<S> as fearless_simd::SimdBase<S>>::splat(simd, 0)),
    )
}

impl Word for u64 {
    const LANES: usize = 1;
    const HAS_POPCOUNT: bool = true;

    #[inline(always)]
    fn splat(self, bits: u64) -> Self {
        bits
    }
    #[inline(always)]
    fn load(self, words: &[u64]) -> Self {
        words[0]
    }
    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[0] = self;
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }
    #[inline(always)]
    fn popcount(self) -> Self {
        self.count_ones().into()
    }
    #[inline(always)]
    fn flip_ranks(self) -> Self {
        self.swap_bytes()
    }
    #[inline(always)]
    fn where_any(self, test: Self) -> Self {
        if test != 0 { self } else { 0 }
    }
    #[inline(always)]
    fn where_none(self, test: Self) -> Self {
        if test == 0 { self } else { 0 }
    }
    #[inline(always)]
    fn any(self) -> bool {
        self != 0
    }
    #[inline(always)]
    fn places_of(self, _: u8, _: &[u8; 64]) -> Option<u64> {
        None
    }
    #[inline(always)]
    fn places_from(self, _: u8, _: u8, _: &[u8; 64]) -> Option<u64> {
        None
    }
}

#[cfg(all(
    feature = "std",
    any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")
))]
mod vectors {
    use fearless_simd::{prelude::*, u8x64, u64x2, u64x4, u64x8};

    macro_rules! vector_word {
        ($vector:ident, $lanes:literal, $has_popcount:literal) => {
            impl<S: Simd> super::Word for $vector<S> {
                const LANES: usize = $lanes;
                const HAS_POPCOUNT: bool = $has_popcount;

                #[inline(always)]
                fn splat(self, bits: u64) -> Self {
                    SimdBase::splat(self.simd, bits)
                }
                #[inline(always)]
                fn load(self, words: &[u64]) -> Self {
                    Self::from_slice(self.simd, &words[..$lanes])
                }
                #[inline(always)]
                fn store(self, words: &mut [u64]) {
                    self.store_slice(&mut words[..$lanes]);
                }
                #[inline(always)]
                fn plus(self, other: Self) -> Self {
                    self + other
                }
                #[inline(always)]
                fn minus(self, other: Self) -> Self {
                    self - other
                }
                #[inline(always)]
                fn popcount(self) -> Self {
                    self.count_ones()
                }
                #[inline(always)]
                fn flip_ranks(self) -> Self {
                    self.swap_bytes()
                }
                #[inline(always)]
                fn where_any(self, test: Self) -> Self {
                    test.simd_eq(0).select(SimdBase::splat(self.simd, 0), self)
                }
                #[inline(always)]
                fn where_none(self, test: Self) -> Self {
                    test.simd_eq(0).select(self, SimdBase::splat(self.simd, 0))
                }
                #[inline(always)]
                fn any(self) -> bool {
                    !self.simd_eq(0).all_true()
                }
                #[inline(always)]
                fn places_of(self, byte: u8, bytes: &[u8; 64]) -> Option<u64> {
                    Some(u8x64::from_slice(self.simd, bytes).simd_eq(byte).to_bitmask())
                }
                #[inline(always)]
                fn places_from(self, first: u8, last: u8, bytes: &[u8; 64]) -> Option<u64> {
                    Some(
                        (u8x64::from_slice(self.simd, bytes) - first)
                            .simd_le(last.wrapping_sub(first))
                            .to_bitmask(),
                    )
                }
            }
        };
    }

    vector_word!(u64x2, 2, false);
    vector_word!(u64x4, 4, false);
    vector_word!(u64x8, 8, true);
}
