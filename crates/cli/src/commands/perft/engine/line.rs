//! Counts as engines print them.

/// What stands before a total, in lower case.
const TOTALS: [&str; 5] = ["nodes searched", "total nodes", "nodes", "total", "total nodes searched"];

/// What a line of an engine's answer says.
#[derive(Debug, PartialEq, Eq)]
pub enum Line {
    Move(String, u128),
    Total(u128),
    /// A number that is the total if no plainer one follows, as in `info nodes 400`.
    LikelyTotal(u128),
    BestMove,
    Other,
}

/// Takes `e2e4: 20`, `e2e4 20`, `e2e4 - 20` and `e2e4 -> 20`, and totals likewise.
pub fn read(line: &str, depth: u32, follows_blank: bool) -> Line {
    let line = line.to_ascii_lowercase();
    let words = line.split([' ', '\t', ':', '=', '-', '>']).filter(|word| !word.is_empty());
    if line.starts_with("info ") {
        return nodes_of_info(&Vec::from_iter(words), depth).map_or(Line::Other, Line::LikelyTotal);
    }
    let mut words = words.peekable();
    let label = Vec::from_iter(std::iter::from_fn(|| {
        words.next_if(|word| !word.starts_with(|first: char| first.is_ascii_digit()))
    }));
    let number = words.next().and_then(number);
    match (&label[..], number) {
        (["bestmove", ..], _) => Line::BestMove,
        (&[uci], Some(nodes)) if looks_like_move(uci) => Line::Move(uci.to_owned(), nodes),
        (_, Some(nodes)) if TOTALS.contains(&&*label.join(" ")) => Line::Total(nodes),
        ([], Some(nodes)) if follows_blank && words.next().is_none() => Line::LikelyTotal(nodes),
        _ => Line::Other,
    }
}

/// Those of a search, or of a shallower count, are no total.
fn nodes_of_info(words: &[&str], depth: u32) -> Option<u128> {
    let value = |name| number(words.get(words.iter().position(|&word| word == name)? + 1)?);
    let is_count = !words.iter().any(|word| ["score", "pv", "currmove"].contains(word));
    value("nodes").filter(|_| is_count && value("depth").is_none_or(|said| said == depth.into()))
}

fn number(word: &str) -> Option<u128> {
    word.replace([',', '_'], "").parse().ok()
}

/// More than UCI allows, since a faulty generator may step off the board or promote to a king.
fn looks_like_move(word: &str) -> bool {
    matches!(
        word.as_bytes(),
        [b'`'..=b'z', b'0'..=b'9', b'`'..=b'z', b'0'..=b'9']
            | [b'`'..=b'z', b'0'..=b'9', b'`'..=b'z', b'0'..=b'9', b'a'..=b'z']
    )
}

#[test]
fn counts_are_read_as_engines_print_them() {
    for line in ["a7a8q: 1200", "a7a8Q 1200", "a7a8q - 1,200", "a7a8q:1200", "a7a8q -> 1200"] {
        assert_eq!(read(line, 2, false), Line::Move("a7a8q".to_owned(), 1200));
    }
    for line in ["Nodes searched: 400", "Total: 400", "nodes = 400 (2 ms)"] {
        assert_eq!(read(line, 2, false), Line::Total(400));
    }
    for line in ["400", "info depth 2 time 1 nodes 400 nps 9"] {
        assert_eq!(read(line, 2, true), Line::LikelyTotal(400));
    }
    for line in [
        "",
        "400",
        "info depth 1 nodes 20",
        "info nodes 9 pv e2e4",
        "Nodes/second: 400",
        "info string e2e4: 20",
        "Time: 3",
    ] {
        assert_eq!(read(line, 2, false), Line::Other);
    }
}
