//! Replays a file of games on every core: `cargo run -p knightmoves-games --example count FILE`.

use knightmoves_games::{Reader, Source};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let source = Source::open(std::env::args_os().nth(1).ok_or("expected a file of games")?)?;
    let mut plies = 0;
    for length in Reader::new().map(source, |game| game.moves().len())? {
        plies += length?.value;
    }
    println!("{plies} half moves");
    Ok(())
}
