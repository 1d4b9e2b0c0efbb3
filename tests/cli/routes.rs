//! `route` and `map`.

use serde_json::json;

use crate::command::{command, finish, run};

#[test]
fn a_route_in_each_format() {
    let expected = json!({"from": "e2", "to": "e4", "piece": "knight", "moves": 2, "route": ["e2", "c3", "e4"], "count": "2"});
    assert_eq!(run("route E2 e4 --count --format json").json(), expected);
    assert_eq!(run("route e2 e4 --all --format plain").ok(), "e2 c3 e4\ne2 g3 e4\n");
    assert_eq!(run("route a1 h8 --count --format plain").ok(), "108\n");
    assert_eq!(run("route -1,-1 a1 --board infinite --format plain").ok(), "-1,-1 1,-2 0,0\n");
    let text = "To get from a1 to c1 takes 2 knight moves.\na1 b3 c1\n\n3  .  1  .\n2  .  .  #\n1  N  .  2\n   a  b  c\n   # blocked\n";
    assert_eq!(run("route a1 c1 --board 3 --block c2").ok(), text);
}

#[test]
fn no_route_is_an_answer() {
    let expected = json!({"from": "a1", "to": "a2", "piece": "bishop", "moves": null, "route": null});
    assert_eq!(run("route a1 a2 --piece bishop --all --format json").json(), expected);
    assert_eq!(run("route a1 b3 --block b3 --format plain").ok(), "-1\n");
    assert_eq!(run("route a1 b3 --block b3 --format plain --count").ok(), "0\n");
}

#[test]
fn a_map_in_each_format() {
    let expected = json!({"from": "a1", "piece": "knight", "rows": [[2, 1, 4], [3, null, 1], [0, 3, 2]]});
    assert_eq!(run("map a1 --board 3 --format json").json(), expected);
    assert_eq!(
        run("map 1,1 --origin 1 --board 3x2 --piece 0,1 --block b1 --format plain").ok(),
        "1 2 3\n0 -1 4\n"
    );
    assert!(run("map a1 --board 3").ok().contains("2  3  -  1\n1  N  3  2\n"));
}

#[test]
fn colour_only_when_wanted() {
    let is_coloured = |variables: &[&str]| {
        let mut command = command("map d4");
        finish(command.env_remove("NO_COLOR").envs(variables.iter().map(|name| (name, "1"))), "")
            .ok()
            .contains('\x1b')
    };
    assert!(
        !is_coloured(&[])
            && is_coloured(&["CLICOLOR_FORCE"])
            && !is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"])
    );
}

#[test]
fn pictures_are_drawn_or_refused() {
    let svg = run("route a1 h8 --format svg").ok();
    assert!(svg.starts_with("<svg xmlns=") && svg.ends_with("</svg>\n"));
    assert_eq!(svg.matches("<polygon").count(), 6);
    assert!(run("map d4 --format svg").ok().contains(">no route<"));
    assert!(
        run("route 999999999,999999999 999999000,999999990 --board 1000000000 --format svg").ok().len()
            < 30_000
    );
    run("map a1 --board 513 --format svg").refused("512");
    assert_eq!(run("route a1 b3 --board 65").ok().lines().count(), 2);
}

#[test]
fn bad_questions_name_their_cause() {
    for (arguments, naming) in [
        ("route a1 e5 --board 4", "e5 is off the 4x4 board"),
        ("route 0,0 1,1 --origin 1", "0,0 is off the 8x8 board; expected a square from 1,1 to 8,8"),
        ("route a1 e5 --block a1", "a1 is blocked"),
        ("route a1 e5 --block i9", "i9"),
        ("route a1 e5 --piece dragon", "'dragon'"),
        ("route a1 e5 --piece pawn --board 9", "8x8"),
        ("route a1 e5 --piece camel --board infinite", "the horse and the king"),
        ("route a1 e5 --safe", "--fen"),
        ("route a1 e5 --board 0", "1 to 10^18"),
        ("route a1 e5 --board 1000000000 --block b3", "2^30"),
        ("route 0,0 9999999,0 --board infinite", "10^6"),
        ("map a1 --board 1000000000", "2^30"),
        ("route e4 e5 --fen 8/8/8/3q4/8/8/8/8", "e4 is empty"),
        ("route d5 e5 --fen 8/8/8/3q4/8/8/8/8 --piece rook", "queen on d5"),
        ("route d5 e5 --fen 8/8/8/3q3/8/8/8/8", "rank 5"),
    ] {
        run(arguments).refused(naming);
    }
}
