//! `moves`: the legal moves of a position.

use std::io::Write;

use anyhow::Result;
use knightmoves_draw::Picture;
use knightmoves_position::{Game, Move, Status};
use serde_json::json;

use super::report::{Format, ReportArgs};
use super::words::plural;
use crate::options::PositionArgs;
use crate::stream::{is_standard_input_fed, message};

const MOVES_A_LINE: usize = 10;

pub const EXAMPLES: &str = "\
Examples:
  knightmoves moves
  knightmoves moves --moves 'e4 e5 Nf3' --format json
  knightmoves moves --fen '4k3/8/8/8/8/8/8/1R2K3 w Q -' --chess960 --format plain";

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    report: ReportArgs,

    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: Args) -> Result<()> {
    let format = args.report.format()?;
    let (sink, pictures) = args.report.open()?;
    if !args.position.is_given() && is_standard_input_fed() {
        message::note(
            "this is the start position; to read positions from the input, use: knightmoves positions",
        );
    }
    let game = args.position.resolve()?;
    let position = game.position();
    let spell = |legal_move| Ok((position.uci(legal_move).to_string(), position.san(legal_move)?));
    let mut moves = position.legal_moves().into_iter().map(spell).collect::<Result<Vec<_>>>()?;
    moves.sort_unstable();
    let last_move = game
        .history()
        .next_back()
        .filter(|&(_, last)| last != Move::NULL)
        .map(|(_, last)| [last.from(), last.to()].map(Into::into));
    let mut picture = Picture::legal_moves(position.placement(), position.turn());
    if format == Format::Svg {
        picture = picture.marking(last_move.as_ref().map_or(&[], |ends| ends));
    }
    if args.report.question {
        return pictures.ask(sink, picture);
    }
    match format {
        Format::Plain => sink.print(|out| moves.iter().try_for_each(|(uci, _)| writeln!(out, "{uci}"))),
        Format::Json => {
            let moves: Vec<_> =
                moves.iter().map(|(uci, san)| json!({ "uci": uci, "san": san.as_str() })).collect();
            let fen = position.to_string();
            let status = game.status().to_string();
            let object =
                json!({ "fen": fen, "status": status, "check": position.is_check(), "moves": moves });
            sink.print(|out| writeln!(out, "{object}"))
        }
        Format::Svg => {
            let arrows =
                moves.iter().filter_map(|(uci, _)| uci[..2].parse().ok().zip(uci[2..4].parse().ok()));
            let svg = pictures.svg(picture.with_moves(arrows), &summary(&game, moves.len()))?;
            sink.print(|out| out.write_all(svg.as_bytes()))
        }
        Format::Text => sink.print(|out| {
            writeln!(out, "{position}\n{}", summary(&game, moves.len()))?;
            for row in moves.chunks(MOVES_A_LINE) {
                writeln!(out, "{}", Vec::from_iter(row.iter().map(|(_, san)| san.as_str())).join(" "))?;
            }
            pictures.write_diagram(out, picture)
        }),
    }
}

fn summary(game: &Game, moves: usize) -> String {
    let side = game.position().turn();
    let check = if game.position().is_check() { " is in check and" } else { "" };
    let draw = match game.status() {
        Status::Checkmate => return format!("{side} is checkmated."),
        Status::Stalemate => return format!("{side} is stalemated."),
        Status::InsufficientMaterial => " Drawn by insufficient material.",
        Status::ThreefoldRepetition => " Drawn by threefold repetition.",
        Status::FiftyMoves => " Drawn by the fifty-move rule.",
        _ => "",
    };
    format!("{side}{check} has {}.{draw}", plural(moves, "legal move"))
}
