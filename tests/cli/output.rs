//! Where answers go, and the command's own documents.

use std::io::{Read, Write};

use crate::command::{ANSWERS, CLEAN, Dialogue, Folder, command, finish, run};

#[test]
fn the_output_file_is_replaced_only_when_complete() {
    let folder = Folder::with(&[("good", CLEAN), ("bad", "e2 e4\noops\n"), ("out", "precious")]);
    folder.run("good bad -o out").refused("bad, line 2");
    assert_eq!(folder.read("out"), "precious");

    let mut interrupted = Dialogue::start(&mut folder.command("-o out"));
    interrupted.say(CLEAN.repeat(20_000));
    drop(interrupted);
    assert_eq!(folder.read("out"), "precious");

    folder.run("bad -o out --keep-going --format plain").refused("line 2");
    assert_eq!(folder.read("out"), "2\nerror\n");
    folder.run("good -o good").ok();
    assert_eq!(folder.read("good"), ANSWERS);
}

#[test]
fn long_runs_into_a_file_lose_nothing_however_they_end() {
    let (queries, answers) = (CLEAN.repeat(30_001), ANSWERS.repeat(30_001));
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(queries.as_bytes()).unwrap();
    let folder = Folder::with(&[("good", &queries), ("bad", &format!("{queries}oops\n{queries}"))]);
    std::fs::write(folder.path("damaged"), [encoder.finish().unwrap(), b"no gzip header".into()].concat())
        .unwrap();
    for (arguments, code, expected) in [
        ("good - good", 0, answers.repeat(3)),
        ("good bad", 2, answers.repeat(2)),
        ("bad --keep-going --format plain", 2, ["2\n4\n1\n0\n".repeat(30_001).as_str(); 2].join("error\n")),
        ("damaged", 2, answers.clone()),
    ] {
        for threads in [1, 3] {
            let out = std::fs::File::create(folder.path("out")).unwrap();
            let run =
                finish(folder.command(&format!("{arguments} --threads {threads}")).stdout(out), &queries);
            assert!(run.code == code && folder.read("out") == expected, "{arguments} on {threads} threads");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn links_are_followed_and_devices_written() {
    let folder = Folder::with(&[("in", CLEAN), ("log", "before\n")]);
    std::os::unix::fs::symlink("target", folder.path("link")).unwrap();
    folder.run("in -o link").ok();
    assert!(folder.path("link").is_symlink());
    assert_eq!(folder.read("target"), ANSWERS);
    folder.run("in -o /dev/full").refused("No space left");

    let append = |name| std::fs::File::options().append(true).open(folder.path(name)).unwrap();
    finish(folder.command("in -o /dev/stdout").stdout(append("log")), "").ok();
    assert_eq!(folder.read("log"), format!("before\n{ANSWERS}"));
    finish(folder.command("in --keep-going").stdout(append("in")), "").refused("also the output");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with(&[("in", &CLEAN.repeat(100_000))]);
    for arguments in ["in", "route 0,0 99,99 --board 100 --all", "map a1 --board 2000 --format json"] {
        let mut child = folder.command(arguments).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{arguments}");
    }
}

#[test]
fn mistakes_in_usage_get_advice() {
    run("e2 e4").refused("knightmoves route e2 e4");
    run("-1,-1 0,0").refused("knightmoves route -1,-1 0,0");
    run("-o missing/").refused("missing/");
    run("--grid -").refused("cannot both");
    run("route a1 h8 --block a3-h3").refused("ranges");
    run("--format \x1b[2J").refused(r"'\u{1b}[2J'");
    run("missing.txt").refused("missing.txt");
    run(".").refused("folder");
    run("--piece king route a1 a2").refused("after the command");
    finish(command("").env("KNIGHTMOVES_SIMD", "mmx"), "").refused("'mmx'");
}

#[test]
fn the_command_documents_itself() {
    assert!(finish(command("--version").env("KNIGHTMOVES_SIMD", "scalar"), "").ok().contains("(scalar)"));
    assert!(run("completions zsh").ok().contains("--keep-going"));
    let page = run("man").ok();
    assert!(page.contains(".TH") && page.contains(".SH ROUTE") && page.contains(r"\-\-count"));
}

#[test]
fn the_name_of_the_output_chooses_its_format() {
    let folder = Folder::with(&[("in", CLEAN)]);
    for (arguments, name, format) in [
        ("in", "a.JSON", "json"),
        ("in", "a.jsonl", "json"),
        ("route a1 h8", "a.svg", "svg"),
        ("perft 1", "a.txt", "text"),
    ] {
        folder.run(&format!("{arguments} -o {name}")).ok();
        assert_eq!(folder.read(name), folder.run(&format!("{arguments} --format {format}")).ok());
    }
    for (name, signature) in [("a.csv.gz", 0x1f), ("a.csv.zst", 0x28)] {
        folder.run(&format!("in -o {name}")).ok();
        assert_eq!(std::fs::read(folder.path(name)).unwrap()[0], signature);
        assert_eq!(folder.run(&format!("{name} --fields *")).ok(), folder.run("in --format csv").ok());
    }
    folder.run("in -o b.json --format text").ok();
    assert_eq!(folder.read("b.json"), ANSWERS);
    folder.run("in -o b.svg").refused("writes no svg");
    folder.run("man -o b.csv").refused("writes no csv");
}

#[test]
fn an_input_is_replaced_only_by_output_that_keeps_it() {
    for (content, arguments) in [
        ("[A \"x\"] 1. e4 *\n", "games in"),
        ("e2 e4\n", "in --format plain"),
        ("e2 e4 # a note\n", "in"),
        ("# a note\ne2 e4\n", "in"),
        ("a1 a8 8/8/8/8/8/8/8/R7\n", "in"),
        ("id,from,to\n7,e2,e4\n", "in --fields from,to,moves"),
        ("id,from,to\n7,e2,e9\n", "in --fields *,moves --keep-going"),
        ("id,moves\n7,e4\n", "positions in --fields * --plies 2"),
        ("S.E\n", "route S E --grid in"),
        ("4k3/8/8/8/8/8/8/4K3 w - - ;D1 5\n", "perft --suite in"),
    ] {
        let folder = Folder::with(&[("in", content)]);
        folder.run(&format!("{arguments} -o in")).refused("in");
        assert_eq!(folder.read("in"), content, "{arguments}");
    }
    let folder = Folder::with(&[("in", "id,from,to\n7,e2,e4\n")]);
    folder.run("in --fields *,moves -o in").ok();
    assert_eq!(folder.read("in"), "id,from,to,moves\n7,e2,e4,2\n");
}

#[test]
fn a_checkpoint_is_no_other_kind_of_file() {
    let folder = Folder::with(&[("notes", "precious\n")]);
    folder.run("perft 3 --checkpoint notes").refused("no record");
    assert_eq!(folder.read("notes"), "precious\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_replaced_file_keeps_its_access_control_list() {
    use rustix::fs::{XattrFlags, getxattr, setxattr};

    const NAME: &str = "system.posix_acl_access";
    // Each is a kind, permissions and an id: the owner, a named user, the group, the mask and others.
    let entries: [(u16, u16, i32); 5] = [(1, 6, -1), (2, 6, 4242), (4, 0, -1), (16, 6, -1), (32, 0, -1)];
    let mut list = 2u32.to_le_bytes().to_vec();
    for (kind, permissions, id) in entries {
        list.extend([&kind.to_le_bytes()[..], &permissions.to_le_bytes(), &id.to_le_bytes()].concat());
    }
    let folder = Folder::with(&[("in", CLEAN), ("out", "old")]);
    if setxattr(folder.path("out"), NAME, &list, XattrFlags::empty()).is_err() {
        return eprintln!("skipped: the temporary folder has no access control lists");
    }
    folder.run("in -o out").ok();
    let mut kept = [0; 64];
    let len = getxattr(folder.path("out"), NAME, &mut kept).unwrap();
    assert_eq!((folder.read("out").as_str(), &kept[..len]), (ANSWERS, &list[..]));
}
