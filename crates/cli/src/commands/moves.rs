//! `moves`: the legal moves of a position.

use std::cmp::Reverse;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use knightmoves_draw::Picture;
use knightmoves_position::polyglot::Book;
use knightmoves_position::{BoardState, Game, Move, San, Status};
use serde_json::json;

use super::report::{Format, ReportArgs};
use super::words::plural;
use crate::options::PositionArgs;
use crate::stream::{self, Sink, is_standard_input_fed, message};

const MOVES_A_LINE: usize = 10;

pub const EXAMPLES: &str = "\
Examples:
  knightmoves moves
  knightmoves moves --moves 'e4 e5 Nf3' --format json
  knightmoves moves --moves 'e4 c5' --book masters.bin
  knightmoves moves --fen '4k3/8/8/8/8/8/8/1R2K3 w Q -' --chess960 --format plain";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// List only the moves of this Polyglot book, with their weights
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,

    #[command(flatten)]
    report: ReportArgs,

    #[command(flatten)]
    position: PositionArgs,
}

struct Listed {
    uci: String,
    san: San,
    /// In a book.
    weight: Option<u32>,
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
    let crossed = game
        .history()
        .next_back()
        .map_or(args.position.written_en_passant(), |(_, last)| last.crossed_square());
    let book = args.book.as_deref().map(|path| read_book(path, &sink)).transpose()?;
    let mut moves = list(&BoardState::with_crossed_square(*position, crossed), book.as_ref());
    let summary = summary(&game, book.is_some().then_some(moves.len()));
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
        Format::Plain => {
            sink.print(|out| moves.iter().try_for_each(|Listed { uci, .. }| writeln!(out, "{uci}")))
        }
        Format::Json => {
            let moves = Vec::from_iter(moves.iter().map(|Listed { uci, san, weight }| match weight {
                None => json!({ "uci": uci, "san": san.as_str() }),
                Some(weight) => json!({ "uci": uci, "san": san.as_str(), "weight": weight }),
            }));
            let fen = position.to_string();
            let status = game.status().to_string();
            let object =
                json!({ "fen": fen, "status": status, "check": position.is_check(), "moves": moves });
            sink.print(|out| writeln!(out, "{object}"))
        }
        Format::Svg => {
            let arrows = moves
                .iter()
                .filter_map(|Listed { uci, .. }| uci[..2].parse().ok().zip(uci[2..4].parse().ok()));
            let svg = pictures.svg(picture.with_moves(arrows), &summary)?;
            sink.print(|out| out.write_all(svg.as_bytes()))
        }
        Format::Text => sink.print(|out| {
            writeln!(out, "{position}\n{summary}")?;
            moves.sort_by_key(|listed| Reverse(listed.weight));
            let word = |Listed { san, weight, .. }: &Listed| {
                weight.map_or(san.to_string(), |weight| format!("{san}:{weight}"))
            };
            for row in moves.chunks(MOVES_A_LINE) {
                writeln!(out, "{}", Vec::from_iter(row.iter().map(word)).join(" "))?;
            }
            pictures.write_diagram(out, picture)
        }),
    }
}

fn read_book(path: &Path, sink: &Sink) -> Result<Book<Vec<u8>>> {
    let source = stream::open(path)?;
    sink.keep_apart_from(&source)?;
    let mut bytes = Vec::new();
    let mut read = || {
        source.file().context("it is no file")?.read_to_end(&mut bytes)?;
        let book = Book::new(std::mem::take(&mut bytes))?;
        book.check()?;
        anyhow::Ok(book)
    };
    read().with_context(|| format!("cannot read the book {}", source.name()))
}

/// The legal moves, or those of them that a book has, in the order of their UCI.
fn list(state: &BoardState, book: Option<&Book<Vec<u8>>>) -> Vec<Listed> {
    let listed = |legal| {
        let weight = match book {
            None => None,
            Some(book) => {
                let entries = book.moves(state).filter(|&(other, _)| other == legal);
                Some(entries.map(|(_, weight)| weight.into()).reduce(u32::saturating_add)?)
            }
        };
        Some(Listed { uci: state.uci(legal).to_string(), san: state.san(legal), weight })
    };
    let mut moves = Vec::from_iter(state.legal_moves().into_iter().filter_map(listed));
    moves.sort_unstable_by(|a, b| a.uci.cmp(&b.uci));
    moves
}

fn summary(game: &Game, moves_in_book: Option<usize>) -> String {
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
    let in_book = moves_in_book.map(|moves| format!(", of which the book has {moves}")).unwrap_or_default();
    format!("{side}{check} has {}{in_book}.{draw}", plural(game.position().count_legal_moves(), "legal move"))
}
