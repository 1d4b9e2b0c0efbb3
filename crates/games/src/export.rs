//! A game as PGN, and a position as EPD.

use knightmoves_position::pgn::{Omit, Tags};
use knightmoves_position::{EpdLine, Position};
use knightmoves_records::lines;

use crate::Game;
use crate::error::Fault;
use crate::game::Values;
use crate::names::Opening;
use crate::row::write_fen;

/// The fields of a FEN that EPD has too.
const EPD_FIELDS: usize = 4;

pub(crate) fn write_pgn(
    game: &Game,
    opening: Option<&Opening>,
    tidy: Option<Omit>,
    out: &mut Vec<u8>,
) -> Result<(), Box<Fault>> {
    let named = opening.map(|Opening { eco, name }| [("ECO", eco.as_bytes()), ("Opening", name.as_bytes())]);
    let new_tags = named.as_ref().map_or(&[][..], |tags| tags);
    let is_pgn = matches!(game.values, Values::Tags);
    if is_pgn && tidy.is_none() {
        game.main_line.write_copy(&game.text, new_tags, out);
        return Ok(());
    }
    let edit = |tags: &mut Tags| {
        add_values(game, tags);
        new_tags.iter().for_each(|(name, value)| tags.set(name, value).expect("a name is one line"));
    };
    game.main_line.write_tidy(&game.text, tidy.unwrap_or_default(), edit, out).map_err(|fault| {
        let above = if is_pgn { &game.text[game.main_line.span().start..fault.offset()] } else { &[] };
        Fault::of_pgn(lines::count_ends(above), fault.into_kind())
    })
}

/// Makes tags of a line's opcodes, or of the cells of a row that the game was not read from.
fn add_values(game: &Game, tags: &mut Tags) {
    match game.values {
        Values::Operations(line) => line.operations().for_each(|(opcode, value)| tags.add(opcode, &value)),
        Values::Cells(cells, header, columns) => {
            for (column, name) in header.names.iter().enumerate() {
                if let Some(value) = cells.value(column).filter(|_| columns.read().all(|read| read != column))
                {
                    tags.add(name, &value);
                }
            }
            cells.other_values().iter().for_each(|(name, value)| tags.add(name, value));
        }
        _ => {}
    }
}

pub(crate) fn write_epd(game: &Game, position: &Position, out: &mut Vec<u8>) {
    let is_bare_fen = |line: &[u8]| {
        let fields = line.split(u8::is_ascii_whitespace).filter(|field| !field.is_empty()).count();
        fields != EPD_FIELDS && EpdLine::fen_of(line).len() == line.trim_ascii_end().len()
    };
    if matches!(game.values, Values::Operations(_)) && !is_bare_fen(&game.text) {
        out.extend_from_slice(&game.text);
    } else {
        let start = out.len();
        write_fen(position, out);
        let clocks = (start..out.len()).filter(|&at| out[at] == b' ').nth(EPD_FIELDS - 1);
        out.truncate(clocks.unwrap_or(start));
        for (opcode, clock) in [(" hmvc ", position.halfmove_clock()), (" fmvn ", position.fullmove_number())]
        {
            out.extend_from_slice(opcode.as_bytes());
            out.extend_from_slice(itoa::Buffer::new().format(clock).as_bytes());
            out.push(b';');
        }
    }
    out.push(b'\n');
}
