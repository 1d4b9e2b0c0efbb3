//! `tour` and `shuffle`.

use serde_json::json;

use crate::command::{Dialogue, command, feed, run};

#[test]
fn a_tour_in_each_format() {
    assert_eq!(
        run("tour a1 c2 a1 --format json").json(),
        json!({"moves": 2, "optimal": true, "route": ["a1", "c2", "a1"]})
    );
    assert_eq!(
        run("tour a1 b2 --board 3 --format json").json(),
        json!({"moves": null, "optimal": true, "route": null})
    );
    assert_eq!(
        run("tour -2,-1 0,0 --board infinite --open --format json").json()["route"],
        json!(["-2,-1", "0,0"])
    );
    assert_eq!(run("tour a1 a4 --board 4 --revisit --format plain").ok(), "10\n");
    assert!(
        run("tour a1 h8 d4")
            .ok()
            .starts_with("The shortest closed tour of 3 squares takes 12 knight moves.\na1 ")
    );
    assert_eq!(run("tour a1 h8 --format svg").ok().matches("<polygon").count(), 12);
}

#[test]
fn sets_from_standard_input_keep_their_order() {
    let run =
        feed("tour --format plain --threads 3", "a1\r\n\n# note\na1,h8\nb1 c3\n".repeat(100) + "a1 z9\na1\n");
    run.refused("line 501");
    assert_eq!(run.out, "0\n12\n2\n".repeat(100));
    let mut dialogue = Dialogue::start(&mut command("tour --format plain"));
    dialogue.say("a1 h8\n");
    assert_eq!(dialogue.hear().unwrap(), "12");
}

#[test]
fn a_time_limit_gives_bounds() {
    let stops: String = (0..63).map(|nth| format!(" {},{}", nth / 3 * 21, nth % 3 * 100)).collect();
    let run = run(&format!("tour --board 1000 --time-limit 0 --format json {stops}"));
    let answer: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!((run.code, &answer["optimal"]), (1, &json!(false)));
    assert!(answer["lower_bound"].as_u64().unwrap() < answer["moves"].as_u64().unwrap());
}

#[test]
fn a_shuffle_in_each_format() {
    assert_eq!(run("shuffle 3/N2 2N/3 --format json").json(), json!({"moves": 1, "steps": [["a1", "c2"]]}));
    assert_eq!(
        run("shuffle n1n/3/N1N n1N/3/N1n --format json").json(),
        json!({"moves": null, "steps": null})
    );
    assert_eq!(run("shuffle n1n/3/N1N N1N/3/n1n --format plain").ok(), "16\n");
    assert_eq!(run("shuffle n1n/3/N1N N1N/3/n1n --format plain --max-moves 15").ok(), "-1\n");
    assert!(run("shuffle 3/N2 2N/3").ok().starts_with("The shuffle takes 1 move.\na1-c2\n"));
    assert_eq!(run("shuffle n1n/3/N1N N1N/3/n1n --format svg").ok().matches("<polygon").count(), 16);
    let stopped = run("shuffle nnn/3/3/NNN NNN/3/3/nnn --max-states 50");
    assert!(stopped.code == 1 && stopped.out.is_empty() && stopped.err.contains("--max-states"));
}

#[test]
fn bad_puzzles_name_their_cause() {
    let too_many: String = (0..65).map(|file| format!(" {file},0")).collect();
    run(&format!("tour --board 99 {too_many}")).refused("64");
    run("tour a1 i9").refused("i9");
    run("tour --piece pawn").refused("pawns");
    run("shuffle n1n/3/N1N N1N/4/n1n").refused("rank 2");
    run("shuffle n1n/3 N1N/3/n1n").refused("shape");
}
