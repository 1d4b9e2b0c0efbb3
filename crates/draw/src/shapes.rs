//! The pieces, as paths in a square of 100 by 100, so that pictures need no chess font.

use knightmoves_bitboard::Role;

pub const SIDE: f64 = 100.0;

pub struct Shape {
    /// Filled with the piece's colour, and outlined.
    pub body: &'static str,
    /// Lines on the body, in the other colour.
    pub detail: &'static str,
}

/// The foot that all pieces stand on.
pub const BASE: &str = "M24 88v-5q0-7 7-7h38q7 0 7 7v5z";

pub fn shape(role: Option<Role>) -> Shape {
    let (body, detail) = match role {
        Some(Role::Pawn) => ("M33 76q11-10 11-24h-7q-2-6 6-8a12 12 0 1 1 14 0q8 2 6 8h-7q0 14 11 24z", ""),
        Some(Role::Knight) => (
            "M31 76q0-11 10-19q7-5 7-12q-5 5-13 6l-6 7q-4 2-8-1q-5-4-3-9l13-22l5-3l1-11l9 8q29 3 28 38l-2 18z",
            "M36 33l2-2M53 28q14 7 14 32",
        ),
        Some(Role::Bishop) => (
            "M34 76q7-6 8-14q-10-5-10-16q0-12 15-24a6 6 0 1 1 6 0q15 12 15 24q0 11-10 16q1 8 8 14z",
            "M56 35l-7 11M44 62h12",
        ),
        Some(Role::Rook) => ("M32 76l4-34l-8-6v-19h10v8h7v-8h10v8h7v-8h10v19l-8 6l4 34z", "M39 42h22"),
        Some(Role::Queen) => (
            "M31 76l-13-39a5 5 0 1 1 4-1l12 17l1-27a5 5 0 1 1 4-1l11 26l11-26a5 5 0 1 1 4 1l1 27l12-17a5 5 0 1 1 4 1l-13 39z",
            "M34 67q16-5 32 0",
        ),
        Some(Role::King) => (
            "M32 76q-1-7-7-14q-10-12-2-21q10-8 23 2v-16h-8v-8h8v-8h8v8h8v8h-8v16q13-10 23-2q8 9-2 21q-6 7-7 14z",
            "M50 47v17M35 67q15-5 30 0",
        ),
        None => ("M34 76l10-20l-8 3l1-15l-11-11l16-3l8-15l8 15l16 3l-11 11l1 15l-8-3l10 20z", ""),
    };
    Shape { body, detail }
}
