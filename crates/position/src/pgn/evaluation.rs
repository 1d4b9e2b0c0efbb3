//! The scores that engines leave in comments.

use memchr::memmem;

use crate::Color;

const COMMAND: &[u8] = b"[%eval";
const CENTIPAWNS_TO_A_PAWN: f64 = 100.0;

/// An engine's score, from White's side.
///
/// It is read from `[%eval 0.29]`, `[%eval #-3]` and, in centipawns with a depth, `[%eval -77,23]`; or from a match
/// runner's `+0.31/14 0.5s` or `+M5/20`, which are from the mover's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Evaluation {
    /// Hundredths of a pawn.
    Centipawns(i32),
    /// The moves that White still needs to mate, or below 0 that Black does.
    Mate(i32),
}

impl Evaluation {
    pub(super) fn in_comments<'a>(
        mut comments: impl Iterator<Item = &'a [u8]> + Clone,
        mover: Color,
    ) -> Option<Self> {
        comments
            .clone()
            .find_map(Self::of_command)
            .or_else(|| comments.find_map(|text| Self::of_runner(text, mover)))
    }

    fn of_command(comment: &[u8]) -> Option<Self> {
        let rest = &comment[memmem::find(comment, COMMAND)? + COMMAND.len()..];
        let inside = str::from_utf8(&rest[..rest.iter().position(|&byte| byte == b']')?]).ok()?;
        let (score, depth) = inside.split_once(',').unzip();
        let score = score.unwrap_or(inside).trim();
        match (score.strip_prefix('#'), score.parse()) {
            (Some(moves), _) => moves.parse().ok().map(Self::Mate),
            (None, Ok(whole)) if depth.is_some() => Some(Self::Centipawns(whole)),
            (None, _) => centipawns(score).map(Self::Centipawns),
        }
    }

    fn of_runner(comment: &[u8], mover: Color) -> Option<Self> {
        let word =
            comment.trim_ascii_start().split(|&byte| byte.is_ascii_whitespace() || byte == b',').next()?;
        let (score, depth) = str::from_utf8(word).ok()?.split_once('/')?;
        depth.parse::<u16>().ok()?;
        let side = if mover == Color::White { 1 } else { -1 };
        match score.split_once('M') {
            // It counts half moves, from before the move.
            Some((sign @ ("" | "+" | "-"), plies)) => {
                let moves = i32::from(plies.parse::<u16>().ok()? / 2);
                Some(Self::Mate(side * if sign == "-" { -moves } else { moves }))
            }
            // Without a point it could be a date, or a score in a match.
            _ => {
                centipawns(score).filter(|_| score.contains('.')).map(|score| Self::Centipawns(side * score))
            }
        }
    }
}

fn centipawns(pawns: &str) -> Option<i32> {
    let is_decimal = pawns.bytes().all(|byte| byte.is_ascii_digit() || b"+-.".contains(&byte));
    let scaled = (pawns.parse::<f64>().ok()? * CENTIPAWNS_TO_A_PAWN).round();
    (is_decimal && scaled.abs() <= i32::MAX.into()).then_some(scaled as i32)
}

#[test]
fn scores_are_from_whites_side() {
    use Evaluation::{Centipawns, Mate};

    for (comment, expected) in [
        (" [%clk 0:01:00] [%eval 0.29] ", Some(Centipawns(29))),
        ("[%eval -1.1,22]", Some(Centipawns(-110))),
        ("[%eval -77,23]", Some(Centipawns(-77))),
        ("[%eval 3]", Some(Centipawns(300))),
        ("[%eval #-3,40]", Some(Mate(-3))),
        ("+0.31/14 0.5s", Some(Centipawns(-31))),
        ("+M7/40 0.063s, Black mates", Some(Mate(-3))),
        ("-M8/8", Some(Mate(4))),
        ("1/2 was near", None),
        ("[%eval 1e9] [%evaluation", None),
    ] {
        assert_eq!(
            Evaluation::in_comments([comment.as_bytes()].into_iter(), Color::Black),
            expected,
            "{comment}"
        );
    }
}
