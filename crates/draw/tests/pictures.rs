//! What each kind of picture shows, and where.

use knightmoves_draw::{Picture, Storyboard};
use knightmoves_search::{Board, Notation, Point, Router, Rules, Safety, Square, TourOptions};

const LETTERS: Notation = Notation::Algebraic;
const ARROW: &str = "<polygon";
const STAR: &str = r#"class="star""#;
const TINT: &str = r##"height="54" fill="#f6d35b""##;
const CROSS: &str = r##"stroke="#c23b32""##;
const CHEQUER: &str = "stroke-dasharray";

fn points(names: &str) -> Vec<Point> {
    names.split(' ').map(|name| name.parse().unwrap()).collect()
}

fn rules(size: &str) -> Rules {
    Rules::new(size.parse().unwrap())
}

fn count(picture: &Picture, shape: &str) -> usize {
    picture.svg("").unwrap().matches(shape).count()
}

/// The words of each line, without colours.
fn words(picture: &Picture) -> Vec<String> {
    let without_colours = |line: &str| {
        let mut parts = line.split('\x1b');
        parts.next().unwrap().to_owned()
            + &String::from_iter(parts.map(|part| part.split_once('m').unwrap().1))
    };
    let squeezed = |line| Vec::from_iter(without_colours(line).split_whitespace()).join(" ");
    picture.diagram().unwrap().lines().map(squeezed).collect()
}

#[test]
fn flipping_turns_the_board_half_round() {
    let mut rules = rules("4x3");
    rules.board.block(Point::new(1, 0)).unwrap();
    let route = points("a1 c2");
    let picture = Picture::route(&rules, route[0], route[1], LETTERS).with_route(&route);
    assert_eq!(words(&picture), ["3 . . . .", "2 . . 1 .", "1 N # . .", "a b c d", "# blocked"]);
    let flipped = picture.clone().flipped(true);
    assert_eq!(words(&flipped), ["1 . . # N", "2 . 1 . .", "3 . . . .", "d c b a", "# blocked"]);
    // The knight, and then the wall.
    assert_eq!(["translate(26 156)", "M1 2.5h1"].map(|place| count(&picture, place)), [1, 1]);
    assert_eq!(["translate(194 44)", "M2 0.5h1"].map(|place| count(&flipped, place)), [1, 1]);
}

#[test]
fn a_question_hides_the_route_and_the_attacks() {
    let rules = Rules::default()
        .with_position("7N/8/8/3q4/8/8/8/8".parse().unwrap())
        .with_safety(Safety::AvoidAttacks);
    let route = points("h8 g6 f4 e2 c3");
    let question = Picture::route(&rules, route[0], route[4], LETTERS);
    assert_eq!(question.task(), "Get from h8 to c3 in the fewest safe knight moves.");
    assert_eq!([ARROW, CROSS, STAR].map(|shape| count(&question, shape)), [0, 0, 1]);
    let answer = question.with_route(&route);
    // One cross is the key's.
    assert_eq!([ARROW, CROSS, TINT].map(|shape| count(&answer, shape)), [4, 28, 2]);
}

#[test]
fn stops_are_stars_and_a_long_tour_is_one_line() {
    let router = Router::new(Rules::default()).unwrap();
    let options = TourOptions::default();
    for (stops, arrows) in [(points("a1 h8 d4"), 12), (Square::ALL.map(Point::from).into(), 1)] {
        let tour = router.tour(&stops, options).unwrap();
        let picture =
            Picture::tour(router.rules(), &stops, options, LETTERS).with_route(tour.route().unwrap());
        assert_eq!(
            [STAR, TINT, CHEQUER, ARROW].map(|shape| count(&picture, shape)),
            [stops.len() - 1, 0, 1, arrows]
        );
    }
}

#[test]
fn the_line_of_a_whole_tour_follows_it() {
    let router = Router::new(rules("300")).unwrap();
    let start = Point::new(7, 3);
    let tour = router.whole_tour(start, TourOptions::default()).unwrap();
    let route = tour.route().unwrap();
    let svg = Picture::whole_tour(router.rules(), start, TourOptions::default(), LETTERS)
        .with_route(route)
        .svg("")
        .unwrap();
    let mut drawn = vec![start];
    for path in svg.lines().filter_map(|line| line.split_once(r#" d="M"#)).take(2) {
        let mut steps =
            path.1.trim_end_matches(r#""/>"#).split('l').map(|step| step.split_once(' ').unwrap());
        let after = |from: Point, (right, down): (&str, &str)| {
            Point::new(from.file + right.parse::<i64>().unwrap(), from.rank - down.parse::<i64>().unwrap())
        };
        assert_eq!(drawn.last(), Some(&after(start, steps.next().unwrap())));
        steps.for_each(|step| drawn.push(after(drawn[drawn.len() - 1], step)));
    }
    assert!(drawn == route);
}

#[test]
fn small_squares_are_not_chequered() {
    for (side, chequers) in [(64, 1), (200, 0)] {
        let far = Point::new(side - 1, side - 1);
        assert_eq!(
            count(&Picture::route(&rules(&side.to_string()), Point::default(), far, LETTERS), CHEQUER),
            chequers
        );
    }
}

#[test]
fn a_map_has_a_piece_on_each_start() {
    let router = Router::new(Rules::new(Board::new(3, 3).unwrap())).unwrap();
    let starts = points("a1 c3");
    let map = router.distance_map_from_any(&starts).unwrap();
    let question = Picture::map(router.rules(), &starts, LETTERS);
    assert_eq!(words(&question)[..3], ["3 . . N", "2 . . .", "1 N . ."]);
    assert_eq!(words(&question.with_map(&map))[..3], ["3 2 1 N", "2 1 - 1", "1 N 1 2"]);
}

#[test]
fn a_storyboard_has_a_frame_for_each_step_and_the_goal() {
    let [start, goal] = ["3/3/N2", "2N/3/3"].map(|diagram| diagram.parse().unwrap());
    let steps = [(Square::A1, Square::C2), (Square::C2, Square::A3)];
    let svg = Storyboard { start: &start, goal: &goal, steps: &steps, is_flipped: false }.svg("").unwrap();
    assert_eq!([CHEQUER, ARROW, ">c2-a3<", ">Goal<"].map(|shape| svg.matches(shape).count()), [3, 2, 1, 1]);
}
