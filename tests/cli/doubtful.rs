//! Small inputs that a tolerant reader could misread. Their right answers are model-labelled.

use serde_json::Value;

use crate::command::{Folder, finish};

/// A case has the output that it `want`s, or the `moves` of a route, or a word of its `refusal`, or both.
#[test]
fn each_gets_its_answer_or_a_refusal_that_names_the_cause() {
    for case in include_str!("doubtful.jsonl").lines().map(|line| line.parse::<Value>().unwrap()) {
        let folder = Folder::with(&[("INPUT", case["input"].as_str().unwrap())]);
        let arguments = case["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        let run = finish(folder.command("").args(arguments), "");
        match (case["refusal"].as_str(), case.get("moves")) {
            (Some(cause), _) if run.code != 0 => run.refused(cause),
            (_, Some(moves)) => assert_eq!(&run.json()["moves"], moves, "{}", case["kind"]),
            _ => assert_eq!(run.ok(), case["want"], "{}", case["kind"]),
        }
    }
}
