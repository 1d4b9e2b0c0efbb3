//! The knight-vision drill: visit each safe square in turn, from h8 down, never landing under attack.
//!
//! `cargo run -p knightmoves-search --example knight_vision [FEN]`

use knightmoves_search::{Fen, Mover, Router, Rules, Safety, Square};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let fen: Fen = std::env::args().nth(1).as_deref().unwrap_or("8/8/8/3q4/8/8/8/8 w").parse()?;
    let occupied = fen.placement.occupied();
    let safe = !(occupied | fen.placement.attacks(!fen.turn, occupied));
    let stops: Vec<_> = Square::ALL.into_iter().rev().filter(|&square| safe.contains(square)).collect();

    let rules =
        Rules::default().with_position(fen).with_mover(Mover::Knight).with_safety(Safety::AvoidAttacks);
    let router = Router::new(rules)?;
    let mut total = 0;
    for leg in stops.windows(2) {
        match router.route(leg[0].into(), leg[1].into())? {
            Some(route) => {
                println!("{}", Vec::from_iter(route.iter().map(ToString::to_string)).join(" "));
                total += route.len() - 1;
            }
            None => println!("no safe route from {} to {}", leg[0], leg[1]),
        }
    }
    println!("{} safe squares in {total} moves", stops.len());
    Ok(())
}
