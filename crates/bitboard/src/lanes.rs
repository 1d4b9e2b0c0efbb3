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
    /// `self` in the lanes where `test` has a bit, else zero.
    fn where_any(self, test: Self) -> Self;
    /// `self` in the lanes where `test` has no bit, else zero.
    fn where_none(self, test: Self) -> Self;
    /// Whether any lane has a bit.
    fn any(self) -> bool;
    /// A bit for each place of `bytes` that holds `byte`; `None` without vectors, which make that cheap.
    fn places_of(self, byte: u8, bytes: &[u8; 64]) -> Option<u64>;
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
        if let Some(simd) = level.as_avx2().filter(|_| cap != InstructionSet::Scalar) {
            return simd.vectorize(
                #[inline(always)]
                || kernel.run(<u64x4<_> as SimdBase<_>>::splat(simd, 0)),
            );
        }
        // Still one word at a time, but baseline x86-64 lacks the instruction that counts bits.
        if let Some(simd) = level.as_sse4_2() {
            return simd.vectorize(
                #[inline(always)]
                || kernel.run(0u64),
            );
        }
    }
    let _ = cap;
    kernel.run(0u64)
}

impl Word for u64 {
    const LANES: usize = 1;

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
}

#[cfg(all(feature = "std", target_arch = "x86_64"))]
mod vectors {
    use fearless_simd::x86::{Avx2, Avx512};
    use fearless_simd::{prelude::*, u8x64, u64x4, u64x8};

    macro_rules! vector_word {
        ($vector:ty, $lanes:literal) => {
            impl super::Word for $vector {
                const LANES: usize = $lanes;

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
            }
        };
    }

    vector_word!(u64x4<Avx2>, 4);
    vector_word!(u64x8<Avx512>, 8);
}
