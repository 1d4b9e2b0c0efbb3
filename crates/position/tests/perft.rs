//! Reuse, the hash table, statistics and parts, each against the plain count.

mod support;

use knightmoves_position::{
    Perft, PerftError, PerftParts, PerftRecordError, Position, Reuse, Threads, TrickyPositions, Variant,
};
use support::{plain_perft, testable_instruction_sets};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

/// So many positions of each variant.
fn tricky(count: usize) -> impl Iterator<Item = Position> {
    [Variant::Standard, Variant::Chess960]
        .into_iter()
        .flat_map(move |variant| TrickyPositions::new(1, variant).take(count))
}

#[test]
fn tricky_positions_are_rich() {
    let rich_in = |what: &str, has: fn(&Position) -> bool| {
        let percent = tricky(500).filter(has).count() / 10;
        assert!(percent >= 8, "{what} in {percent}%");
    };
    rich_in("castling", |position| position.legal_moves().iter().any(|legal| legal.castling().is_some()));
    rich_in("promotion", |position| position.legal_moves().iter().any(|legal| legal.promotion().is_some()));
    rich_in("en passant", |position| position.en_passant().is_some());
    rich_in("pins", |position| !position.pinned().is_empty());
    rich_in("checks", Position::is_check);
}

#[test]
fn reuse_and_the_table_change_no_count() {
    let cases: Vec<_> = tricky(5000).map(|position| (position, plain_perft(&position, 3))).collect();
    for set in testable_instruction_sets("reuse") {
        for (reuse, bytes) in [(Reuse::Siblings, 0), (Reuse::Siblings, 1 << 16), (Reuse::Never, 1 << 16)] {
            let perft =
                Perft::default().with_instruction_set(set).with_reuse(reuse).with_hash_table(bytes).unwrap();
            for (position, leaves) in &cases {
                assert_eq!(
                    perft.count(position, 3),
                    Ok(*leaves),
                    "{position} with {perft:?} and {bytes} bytes"
                );
            }
        }
    }
}

/// In the order of `PerftStats::named`.
fn plain_stats(position: &Position, depth: u32, sums: &mut [u128; 8]) {
    for played in position.legal_moves() {
        let next = position.play_unchecked(played);
        if depth > 1 {
            plain_stats(&next, depth - 1, sums);
            continue;
        }
        let facts = [
            true,
            next.placement().occupied().len() < position.placement().occupied().len(),
            played.is_en_passant(),
            played.castling().is_some(),
            played.promotion().is_some(),
            next.is_check(),
            next.checkers().len() > 1,
            next.is_checkmate(),
        ];
        sums.iter_mut().zip(facts).for_each(|(sum, fact)| *sum += u128::from(fact));
    }
}

#[test]
fn statistics_are_those_of_making_every_move() {
    let sets: Vec<_> = testable_instruction_sets("statistics").collect();
    for (nth, position) in tricky(4000).enumerate() {
        let depth = [1, 2, 2, 2, 2, 2, 2, 3][nth % 8];
        let mut expected = [0; 8];
        plain_stats(&position, depth, &mut expected);
        for &set in &sets {
            let stats = Perft::default().with_instruction_set(set).stats(&position, depth).unwrap();
            assert!(
                stats.named().map(|(_, number)| number).eq(expected),
                "{position} on {set}: {stats:?}, not {expected:?}"
            );
        }
    }
}

#[test]
fn statistics_are_the_published_ones() {
    let perft = Perft::default().with_threads(Threads::Pool).with_hash_table(1 << 20).unwrap();
    let kiwipete = KIWIPETE.parse().unwrap();
    // The table then knows the count, which must not stand in for the statistics.
    assert_eq!(perft.count(&kiwipete, 4), Ok(4_085_603));
    let numbers: Vec<_> = perft.stats(&kiwipete, 4).unwrap().named().map(|(_, number)| number).collect();
    assert_eq!(numbers, [4_085_603, 757_163, 1929, 128_013, 15_172, 25_523, 6, 43]);
}

fn records(position: &Position, depth: u32, nth: usize, workers: usize) -> Vec<String> {
    let mut parts = PerftParts::new(position, depth).unwrap();
    let perft = Perft::default().with_hash_table(1 << 20).unwrap();
    parts.shard(nth, workers).unwrap().map(|part| parts.count(part, &perft).unwrap()).collect()
}

#[test]
fn shards_join_to_the_count() {
    let mate = "R6k/8/7K/8/8/8/8/8 b - - 0 1";
    for (fen, depth) in [
        (KIWIPETE, 0),
        (KIWIPETE, 4),
        (mate, 5),
        ("k7/8/8/8/8/8/8/7K w", 26),
        ("8/8/3k4/8/2p5/8/1P6/4K2R w K -", 8),
    ] {
        let position = fen.parse().unwrap();
        let mut joined = PerftParts::new(&position, depth).unwrap();
        for nth in [3, 1, 3, 2] {
            records(&position, depth, nth, 3).iter().for_each(|record| joined.restore(record).unwrap());
        }
        let expected = Perft::default().with_hash_table(32 << 20).unwrap().count(&position, depth);
        assert_eq!(joined.total(), expected.map(Some), "{fen}");
    }
    assert_eq!(
        PerftParts::new(&Position::default(), 5).unwrap().shard(0, 3).err(),
        Some(PerftError::NoSuchShard)
    );
}

/// Users keep these, so they must hold for good.
const STORED: &str = include_str!("stored/perft-v1.txt");

#[test]
fn stored_records_are_read_and_written_alike() {
    let mut parts = PerftParts::new(&Position::default(), 8).unwrap();
    assert_eq!(parts.len(), 72_078);
    STORED.lines().for_each(|record| parts.restore(record).unwrap());
    assert!(parts.nodes(6).is_some() && parts.nodes(7).is_none() && parts.total() == Ok(None));
    assert_eq!(records(&Position::default(), 8, 7, 10_000), Vec::from_iter(STORED.lines()));
}

#[test]
fn only_sound_records_are_believed() {
    let start = Position::default();
    let mut parts = PerftParts::new(&start, 5).unwrap();
    let [record] = &records(&start, 5, 1, 20)[..] else { panic!("a shard of one part") };
    for place in 0..record.len() {
        let mut changed = record.clone().into_bytes();
        changed[place] ^= 1;
        assert_eq!(parts.restore(changed), Err(PerftRecordError::Damaged));
        assert_eq!(parts.restore(&record[..place]), Err(PerftRecordError::Damaged));
    }
    assert_eq!(parts.restore(&records(&start, 6, 1, 400)[0]), Err(PerftRecordError::Foreign));
    assert_eq!(parts.nodes(0), None);

    let body = record.split_once(" crc=").unwrap().0.replace("nodes=", "nodes=1");
    parts.restore(format!("{body} crc={:08x}\r\n", crc32fast::hash(body.as_bytes()))).unwrap();
    assert_eq!(parts.restore(record), Err(PerftRecordError::Disputed));
    assert_eq!(parts.count(0, &Perft::default()).as_ref(), Ok(record));
}

#[test]
fn the_deepest_count_fits_on_the_stacks_of_a_pool() {
    let perft = Perft::default().with_threads(Threads::Pool);
    std::thread::scope(|scope| {
        let counting = scope.spawn(|| perft.count(&Position::default(), Perft::MAX_DEPTH));
        std::thread::sleep(std::time::Duration::from_millis(100));
        perft.cancel();
        assert_eq!(counting.join().unwrap(), Err(PerftError::Cancelled));
    });
}
