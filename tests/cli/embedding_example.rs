use knightmoves_position::Position;
use knightmoves_search::{Router, Rules, Square};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let start = Position::default();
    let position = start.play(start.parse_san("e4")?)?;
    assert_eq!(position.legal_moves().len(), 20);

    let router = Router::new(Rules::default().with_position(position.into()))?;
    assert_eq!(router.distance(Square::F1.into(), Square::F7.into())?, Some(2));
    Ok(())
}
