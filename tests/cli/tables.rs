//! Tables as people export them, and the columns that they ask for.

use serde_json::json;

use crate::command::{Folder, feed};

#[test]
fn numeric_columns_are_read_as_programs_export_them() {
    for table in [
        "id,x1,y1,x2,y2\nk7,0,0,30,50",
        "\"\",\"x1\",\"y1\",\"x2\",\"y2\"\n\"1\",0,0,3e+01,50",
        "X1;X2;Y1;Y2;Remarks\n0;30,0;0;50;far, but fine",
        "x1,y1,x2,y2\n0.0,0E+00,30.0,5e+01",
        "x1,y1,x2,y2\n0 0 30 50",
        "id x1 y1 x2 y2\n7 0 0 30 50",
        "sep=;\n0;0;30;50",
        "sep=|\n0|0|30|50",
        "sep=:\nid:x1:y1:x2:y2\n7:0:0:30:50",
    ] {
        let run = feed("--board 100 --format plain", table);
        assert_eq!((run.code, run.out.as_str(), run.err.as_str()), (0, "28\n", ""), "{table}");
    }
    for (row, cause) in [
        ("0;0;3.5;2", "whole number"),
        ("0;0;1.000;2", "thousands"),
        ("0;0;1.23457E+17;2", "rounded"),
        ("0;0;3,0;", "column 4"),
    ] {
        feed("--board infinite", format!("x1;y1;x2;y2\n{row}\n")).refused(cause);
    }
}

#[test]
fn columns_take_the_roles_that_they_are_given() {
    let plain = |options: &str, table| feed(&format!("--format plain {options}"), table);
    assert_eq!(plain("--column from=src --column 'to=Goal Square'", "Goal Square,src\nb2,a1\n").ok(), "4\n");
    assert_eq!(plain("--column fen=", "from,to,fen\ne2,e4,unknown\n").ok(), "2\n");
    assert_eq!(plain("--column from=end --piece pawn", "end,target\ne2,e4\n").ok(), "1\n");
    plain("", "src,dst\ne2,e4\n").refused("--column");
    plain("--column from=origin", "from,to\ne2,e4\n").refused("no column 'origin'");
    plain("--column from=origin", "e2,e4\n").refused("no header");
    plain("--column colour", "").refused("ROLE=NAME");
}

#[test]
fn rows_bring_their_own_rules() {
    let table = "from,to,piece,board\na1,h8,bishop,8\na1,b2,N,3\na1,b2,,3.0\na1,e5,\"1,4\",5\n";
    let own = feed(
        "--column piece --column board --fields piece,moves --keep-going",
        table.replace(",N,", ",nite,"),
    );
    own.refused("line 3");
    assert_eq!(own.out, "piece,moves\nbishop,1\n,\nknight,\ngiraffe,8\n");
    assert_eq!(feed("--format plain", table).ok(), "1\n-1\n-1\n8\n");
    assert_eq!(feed("--format plain --column piece= --column board=", table).ok(), "6\n4\n4\n4\n");
    feed("--board 9", table).refused("--column board=");
    feed("", "from,to,piece\na1,h8\n").refused("expected 3 cells");
}

#[test]
fn extra_cells_are_the_rest_of_a_last_note_or_a_fault() {
    let notes = "from,to,name,note\ne2,e4,Smith, J.,via c3,\n";
    assert_eq!(feed("--format plain", notes).ok(), "2\n");
    feed("--fields name", notes).refused("at most 4 cells");
    assert_eq!(feed("--fields note", "from to note\ne2 e4 via  c3 maybe \n").ok(), "note\nvia  c3 maybe\n");
    for shifted in
        ["id,from,to,note\nk,a1,e2,e4,x", "x1,y1,x2,y2,note\n0,0,1,5,2,a", "from,to,fen\nb1,c3,8/8,x"]
    {
        feed("--fields *", shifted).refused("line 2");
    }
}

#[test]
fn a_foreign_word_makes_a_row_bad() {
    let tables = [
        ("solve", "from,to,piece,board", "a1 , h8 , rook , 8"),
        ("solve", "x1;y1;x2;y2", "0 ; 0 ; 1 ; 2"),
        ("solve", "from to fen", "a1 a8 8/8/8/8/8/8/8/R7 w - - 0 1"),
        ("games", "variant,fen,moves", "standard , 4k3/8/8/8/8/8/8/4K2R w K - 0 1 , 1. O-O Kd7"),
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    for (command, header, row) in tables {
        let words = Vec::from_iter(row.split(' '));
        let spoil = |place| {
            let foreign =
                String::from_iter((0..rng.usize(1..6)).filter_map(|_| rng.choice(['g', 'j', 'Z', 'é'])));
            format!("{} {foreign} {}\n", words[..place].join(" "), words[place..].join(" "))
        };
        let spoiled = Vec::from_iter((0..=words.len()).cycle().take(500).map(spoil));
        let run = feed(
            &format!("{command} --keep-going --fields error --format json"),
            format!("{header}\n{row}\n{}", spoiled.concat()),
        );
        let is_good = Vec::from_iter(run.out.lines().map(|line| line == r#"{"error":null}"#));
        assert_eq!((is_good.len(), is_good.iter().rposition(|&is_good| is_good)), (501, Some(0)), "{header}");
    }
}

#[test]
fn the_guard_is_counted_and_comes_off_again() {
    let notes = [" =1", "a;@b", "'-x", "\u{a0}+y", "tab\\t", "-1"];
    let tags = String::from_iter(notes.map(|note| format!("[A \"{}\"] *\n", note.replace('\\', "\\\\"))));
    let written = feed("games --fields A", &tags);
    assert!(written.err.contains("4 cells") && written.err.contains("--verbatim"), "{}", written.err);
    assert_eq!(feed("games --fields A --verbatim", &tags).ok(), format!("A\n{}\n", notes.join("\n")));
    // So many rows that the quick reader is offered them.
    let rows =
        String::from_iter(written.out.lines().skip(1).map(|cell| format!("{cell},e2,e4\n"))).repeat(1000);
    let table = format!("note,from,to\n{rows}");
    assert!(feed("--fields note,from,to", &table).ok() == table);
    let plain = String::from_iter(notes.map(|note| format!("{}\t2\n", note.replace('\\', "\\\\"))));
    assert!(feed("--fields note,moves --format plain", &table).ok() == plain.repeat(1000));
}

const NOTES: &str =
    "id,Start,End,Note\nk7,E2,E4,\"two\nlines, \"\"quoted\"\"\"\n,,,\n-3,a1,b2,=1+1\n-x,a1,a1\n";

#[test]
fn the_inputs_text_stays_text() {
    assert_eq!(
        feed("--fields *,moves", NOTES).ok(),
        "id,Start,End,Note,moves\nk7,E2,E4,\"two\nlines, \"\"quoted\"\"\",2\n-3,a1,b2,'=1+1,4\n'-x,a1,a1,,0\n"
    );
    assert_eq!(
        feed("--fields note,line --format plain", NOTES).ok(),
        "two\\nlines, \"quoted\"\t2\n=1+1\t5\n\t6\n"
    );
    let objects = feed("--fields note,from --route --format json", NOTES).ok();
    assert_eq!(objects.lines().last(), Some(r#"{"note":null,"from":"a1","route":["a1"]}"#));
    assert_eq!(feed("--fields note", "from,to,note\ne2,e4,\n").ok(), "note\n\"\"\n");
    assert_eq!(feed("--fields *", "=id, from, to\nk7, e2, e4\n").ok(), "'=id,from,to\nk7,e2,e4\n");
}

#[test]
fn own_fields_win_a_clash_of_names() {
    let table = "from,to,moves\nE2,E4,many\n";
    assert_eq!(feed("--fields from,From,moves,Moves", table).ok(), "from,From,moves,Moves\ne2,E2,2,many\n");
    let object = feed("--fields *,moves --format json", table).json();
    assert_eq!(object, json!({ "from": "E2", "to": "E4", "moves.1": "many", "moves": 2 }));
    feed("--fields idd", table).refused("'idd'");
    feed("--fields id", "e2 e4\n").refused("no header");
    feed("--fields moves --format text", table).refused("csv");
}

#[test]
fn files_share_one_header() {
    let folder = Folder::with(&[
        ("first", "id,from,to\n1,e2,e4\n"),
        ("empty", ""),
        ("turned", "TO,id,from\nb2,2,a1\n"),
        ("wider", "id,from,to,note\n3,e2,e4,x\n"),
    ]);
    assert_eq!(
        folder.run("empty first turned --fields *,moves").ok(),
        "id,from,to,moves\n1,e2,e4,2\n2,a1,b2,4\n"
    );
    assert_eq!(folder.run("empty --fields id,moves").ok(), "id,moves\n");
    folder.run("first wider --fields *").refused("'note'");
}

#[test]
fn a_bad_row_keeps_what_is_known() {
    let run = feed("--fields id,to,moves,line,error --keep-going", "id,from,to\nk1,e2,e9\nk2,e2,e4\n");
    run.refused("line 2");
    assert!(run.out.starts_with("id,to,moves,line,error\nk1,e9,,2,\"'k1,e2,e9': e9 is off"), "{}", run.out);
    assert!(run.out.ends_with("\nk2,e4,2,3,\n"));
    assert_eq!(feed("--fields moves,route --format plain --block b3,c2", "a1 b2\n").ok(), "-1\t\n");
}

#[test]
fn encodings_are_named_and_never_guessed() {
    let latin = b"name,from,to\nd\xe9j\xe0,e2,e4\n";
    assert_eq!(feed("--fields moves", latin).ok(), "moves\n2\n");
    assert_eq!(feed("--fields name --encoding latin1", latin).ok(), "name\ndéjà\n");
    let unnamed = feed("--fields line,name,moves --keep-going", latin);
    unnamed.refused("--encoding");
    assert_eq!(unnamed.out, "line,name,moves\n2,,2\n");
    feed("--fields name --encoding euc-jp", latin).refused("--encoding");
    feed("--encoding klingon", latin).refused("latin1");
}

#[test]
fn line_numbers_and_order_hold_on_any_number_of_threads() {
    const ROWS: usize = 50_000;
    let table = String::from_iter((0..ROWS).map(|id| format!("\"{id}\ne2,e4\",a1,b2,king\n")));
    let expected = String::from_iter((0..ROWS).map(|id| format!("{},\"{id}\ne2,e4\"\n", 2 * id + 2)));
    for options in ["--threads 1", "--threads 3", "--threads 3 --column piece=", "--board 40 --block c3"] {
        let answers = feed(&format!("--fields line,id {options}"), format!("id,from,to,piece\n{table}")).ok();
        assert!(answers == format!("line,id\n{expected}"), "{options}");
    }
}
