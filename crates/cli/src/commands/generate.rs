//! `generate`: random queries, as `solve` reads them.

use anyhow::{Result, bail};
use knightmoves_position::split_mix;
use knightmoves_search::{Notation, Point, ResolvedRules};

use crate::options::{OutputArgs, RuleArgs};

pub const EXAMPLES: &str = "\
Squares are letters on boards up to 8x8, and numbers on larger ones or with --matrix. On the
infinite board they are within a million of 0,0.

Examples:
  knightmoves generate 100000000 | knightmoves | tail -1
  knightmoves generate 1000 --seed 7 --grid maze.txt -o queries.txt";

const LINES_AT_ONCE: u64 = 16 << 10;
const LETTERED_SIDE: u64 = 8;
const INFINITE_REACH: u64 = 1_000_000;
/// So many squares are tried, to tell whether trying is quicker than listing.
const PROBES: usize = 4096;
const FEWEST_HITS: usize = PROBES / 64;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// How many queries
    #[arg(value_name = "N")]
    count: u64,

    /// The same seed gives the same queries, on any machine
    #[arg(long, default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let mut sink = args.output.open_as_text()?;
    let rules = args.rules.resolve(&sink)?;
    let mut random = Random(args.seed);
    let starts = Squares::new(&rules, can_start, &mut random)?;
    let targets = Squares::new(&rules, is_empty, &mut random)?;
    let is_lettered = !rules.numbering.is_matrix() && starts.is_small();
    let mut text = Vec::new();
    let mut left = args.count;
    while let lines @ 1.. = left.min(LINES_AT_ONCE) {
        if is_lettered {
            write_letters([&starts, &targets], lines as usize, &mut random, &mut text);
        } else {
            write_numbers([&starts, &targets], lines as usize, &mut random, &mut text);
        }
        sink.send(&text)?;
        left -= lines;
    }
    sink.commit()
}

fn write_letters(ends: [&Squares; 2], lines: usize, random: &mut Random, text: &mut Vec<u8>) {
    const LINE: usize = "e2 e4\n".len();
    let name = |point: &Point| point.display(Notation::Algebraic).to_string().into_bytes();
    let [starts, targets] = ends.map(|squares| Vec::from_iter(squares.listed.iter().map(name)));
    let line = |from: &[u8], to: &[u8]| [from[0], from[1], b' ', to[0], to[1], b'\n'];
    let all = Vec::from_iter(starts.iter().flat_map(|from| targets.iter().map(move |to| line(from, to))));
    text.resize(lines * LINE, 0);
    text.as_chunks_mut::<LINE>().0.fill_with(|| all[random.below(all.len() as u64) as usize]);
}

fn write_numbers(ends: [&Squares; 2], lines: usize, random: &mut Random, text: &mut Vec<u8>) {
    text.clear();
    for _ in 0..lines {
        let numbers = ends.map(|squares| squares.rules.numbering.numbers(squares.pick(random)));
        for (&number, &after) in numbers.as_flattened().iter().zip(b"   \n") {
            text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
            text.push(after);
        }
    }
}

/// Whether a square has no wall and no piece.
fn is_empty(rules: &ResolvedRules, point: Point) -> bool {
    let occupied = rules.router.rules().position.as_ref().map(|position| position.placement.occupied());
    let has_piece = occupied.zip(point.square()).is_some_and(|(occupied, square)| occupied.contains(square));
    rules.board().is_free(point) && !has_piece
}

/// In a position, with no piece named, it is the piece on the square that moves.
fn can_start(rules: &ResolvedRules, point: Point) -> bool {
    let moves_own_piece = rules.router.rules().position.is_some() && rules.router.rules().mover.is_none();
    if moves_own_piece { rules.router.mover(point).is_ok() } else { is_empty(rules, point) }
}

/// The squares that one end of a query can be.
struct Squares<'a> {
    rules: &'a ResolvedRules,
    fits: fn(&ResolvedRules, Point) -> bool,
    /// All of them, on a board that is small or mostly blocked. On others, squares are tried until one fits.
    listed: Vec<Point>,
}

impl<'a> Squares<'a> {
    fn new(
        rules: &'a ResolvedRules,
        fits: fn(&ResolvedRules, Point) -> bool,
        random: &mut Random,
    ) -> Result<Self> {
        let mut squares = Self { rules, fits, listed: Vec::new() };
        let hits = (0..PROBES).filter(|_| fits(rules, squares.any(random))).count();
        if let Some((files, ranks)) =
            rules.board().size().filter(|_| squares.is_small() || hits < FEWEST_HITS)
        {
            let all =
                (0..ranks as i64).flat_map(|rank| (0..files as i64).map(move |file| Point::new(file, rank)));
            squares.listed = all.filter(|&point| fits(rules, point)).collect();
            if squares.listed.is_empty() {
                bail!("the board has no free square for a query");
            }
        }
        Ok(squares)
    }

    fn is_small(&self) -> bool {
        self.rules.board().size().is_some_and(|(files, ranks)| files.max(ranks) <= LETTERED_SIDE)
    }

    fn any(&self, random: &mut Random) -> Point {
        let (files, ranks, least) = match self.rules.board().size() {
            Some((files, ranks)) => (files, ranks, 0),
            None => (2 * INFINITE_REACH + 1, 2 * INFINITE_REACH + 1, -(INFINITE_REACH as i64)),
        };
        Point::new(least + random.below(files) as i64, least + random.below(ranks) as i64)
    }

    fn pick(&self, random: &mut Random) -> Point {
        if !self.listed.is_empty() {
            return self.listed[random.below(self.listed.len() as u64) as usize];
        }
        loop {
            let point = self.any(random);
            if (self.fits)(self.rules, point) {
                return point;
            }
        }
    }
}

/// A state of our own generator, since a library may change what a seed gives.
struct Random(u64);

impl Random {
    #[inline]
    fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(split_mix(&mut self.0)) * u128::from(bound)) >> u64::BITS) as u64
    }
}
