//! Replays moves in SAN, and prints each in SAN and UCI with the position after it.
//!
//! `cargo run -p knightmoves-position --example replay [MOVE...]`

use knightmoves_position::Game;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let given = Vec::from_iter(std::env::args().skip(1)).join(" ");
    let score = if given.is_empty() { "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7" } else { &given };

    let mut game = Game::default();
    for text in score.split_whitespace() {
        let position = *game.position();
        let played = position.parse_san(text).map_err(|error| format!("{text}: {error}"))?;
        game.push(played)?;
        println!("{:8}{:7}{}", position.san(played)?, position.uci(played), game.position());
    }
    println!("{}", game.status());
    Ok(())
}
