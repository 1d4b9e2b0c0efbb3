//! Any bytes as PGN. The games are legal, and the same in whatever pieces the bytes arrive.

#![no_main]

use std::io::{self, Read};

use knightmoves_position::pgn::Reader;

struct Pieces<'a>(&'a [u8], usize);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..self.1])
    }
}

fn games(input: impl Read) -> Vec<String> {
    let describe = |game: knightmoves_position::pgn::Game| {
        assert!(game.history().all(|(position, played)| position.play(played).is_ok()));
        let notes =
            Vec::from_iter((0..=game.moves().len()).map(|plies| (game.comment(plies), game.clock(plies))));
        format!("{} {:?} {:?} {notes:?}", game.line(), Vec::from_iter(game.tags()), game.moves())
    };
    Reader::new(input).map(|game| game.map_or_else(|error| error.to_string(), describe)).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let whole = games(bytes);
    assert_eq!(whole, games(Pieces(bytes, 1 + bytes.len() % 37)));
    let mut reader = Reader::new(bytes);
    let mut count = 0;
    while let Some(tokens) = reader.next_tokens().unwrap() {
        tokens.for_each(drop);
        count += 1;
    }
    assert_eq!(count, whole.len());
});
