//! Any bytes as a FEN. What is accepted reads back, and every instruction set counts its moves alike.

#![no_main]

use knightmoves_position::{InstructionSet, Perft, Position, Setup, Variant};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for variant in [Variant::Standard, Variant::Chess960] {
        let Ok(position) = Position::from_fen(bytes, variant) else { continue };
        assert_eq!(Position::from_fen(position.to_string(), position.variant()), Ok(position));
        let mut leaves = 0;
        for child in position.legal_moves().into_iter().map(|next| position.play_unchecked(next)) {
            assert_eq!(Position::try_from(Setup::from(child)), Ok(child));
            leaves += child.legal_moves().len() as u128;
        }
        for set in InstructionSet::available() {
            assert_eq!(Perft::default().with_instruction_set(set).count(&position, 2), Ok(leaves));
        }
    }
});
