//! Any bytes as PGN. Whatever reads is the same tree once it is tidied or copied, and a game that is passed over
//! ends where it would if it were read.

#![no_main]

use knightmoves_position::Position;
use knightmoves_position::pgn::{Lexer, MainLine, Omit, Tree};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let start = Position::default();
    let mut lexer = Lexer::new(bytes);
    let mut game = MainLine::default();
    while lexer.next_game().is_some() {
        let mut passing = lexer.clone();
        MainLine::default().read_if(&mut passing, start, |_| false);
        let outcome = game.read(&mut lexer, start);
        assert_eq!(passing.finish_game(), lexer.finish_game());
        let Ok(tree) = outcome.and_then(|()| Tree::around(&game, bytes)) else { continue };
        let [mut tidy, mut by_tree, mut copy] = [const { Vec::new() }; 3];
        game.write_tidy(bytes, Omit::empty(), |_| {}, &mut tidy).unwrap();
        tree.write(&mut by_tree);
        assert_eq!(tidy, by_tree);
        assert_eq!(Tree::read(&tidy, start).unwrap(), tree);
        game.write_copy(bytes, &[], &mut copy);
        assert_eq!(Tree::read(&copy, start).unwrap(), tree);
    }
});
