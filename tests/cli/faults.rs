//! What goes wrong around a run: its files, its pipes and its memory.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use crate::command::{ANSWERS, BINARY, CLEAN, Folder, Run, feed, finish, run};

/// Runs a script in which `$K` is the command.
fn shell(folder: &Folder, script: &str) -> Run {
    let mut shell = Command::new("bash");
    shell.args(["-c", script]).env("K", BINARY).current_dir(folder.path(""));
    finish(shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), "")
}

#[test]
fn every_command_writes_to_a_file_of_any_name() {
    let folder = Folder::with(&[("suite", "4k3/8/8/8/8/8/8/4K2R w K - ;D1 15\n")]);
    let name = "n".repeat(255);
    for command in [
        "route a1 h8",
        "map a1",
        "tour a1 h8",
        "shuffle 3/N2 2N/3",
        "moves",
        "perft 2",
        "perft --suite suite",
        "man",
    ] {
        assert_eq!(folder.run(&format!("{command} -o {name}")).ok(), "");
        assert_eq!(folder.read(&name), folder.run(command).ok());
    }
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
    folder.run("perft 30 -o missing/out").refused("cannot write to missing/out");
}

#[test]
fn a_standard_stream_by_name_keeps_its_place_in_a_file() {
    let folder = Folder::with(&[("in", CLEAN)]);
    for (name, number) in [("/dev/stdout", 1), ("/dev/fd/1", 1), ("/dev/stderr", 2)] {
        shell(&folder, &format!("(echo a >&{number}; $K in -o {name}; echo b >&{number}) {number}> out"))
            .ok();
        assert_eq!(folder.read("out"), format!("a\n{ANSWERS}b\n"));
    }
}

#[test]
fn no_command_appends_to_its_input() {
    for script in ["$K tour <in", "$K in --format csv", "$K perft --suite in", "$K map a1 --grid in"] {
        let folder = Folder::with(&[("in", "a1 h8\n")]);
        shell(&folder, &format!("{script} >>in")).refused("also the output");
        assert_eq!(folder.read("in"), "a1 h8\n");
    }
}

#[test]
fn a_replaced_file_keeps_its_rights_or_is_refused_at_once() {
    const OTHER: u32 = 4242;
    let folder = Folder::with(&[("in", CLEAN), ("out", "old")]);
    let out = folder.path("out");
    fs::set_permissions(&out, PermissionsExt::from_mode(0o646)).unwrap();
    let is_root = chown(&out, Some(OTHER), Some(OTHER)).is_ok();
    let rights = || out.metadata().map(|out| (out.mode(), out.uid(), out.gid())).unwrap();
    let before = rights();
    folder.run("in -o out").ok();
    assert_eq!((rights(), folder.read("out").as_str()), (before, ANSWERS));
    if !is_root {
        return writeln!(std::io::stderr(), "SKIPPED: another user's file, which only root can make")
            .unwrap();
    }
    fs::set_permissions(folder.path(""), PermissionsExt::from_mode(0o1777)).unwrap();
    // The stranger may have no way to where the command was built.
    shell(&folder, "cp $K command").ok();
    let mut stranger = Command::new(folder.path("command"));
    let refusal = stranger.uid(OTHER + 1).args(["perft", "30", "-o"]).arg(&out).output().unwrap();
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("sticky"), "{refusal:?}");
}

#[test]
fn a_known_failure_outlives_a_closed_pipe() {
    let suite = "4k3/8/8/8/8/8/8/4K2R w K - ;D1 14\n".repeat(10_000);
    let folder = Folder::with(&[("suite", &suite), ("in", &format!("oops\n{}", CLEAN.repeat(50_000)))]);
    for (command, code) in [("perft --suite suite", 1), ("in --keep-going", 2)] {
        assert_eq!(shell(&folder, &format!("$K {command} | head -1; exit ${{PIPESTATUS[0]}}")).code, code);
    }
}

#[test]
fn messages_wait_for_a_standard_error_that_does_not_block() {
    const LINES: usize = 20_000;
    let folder = Folder::with(&[("in", &format!("e2 e4\n{}", "oops\n".repeat(LINES)))]);
    let (mut ours, theirs) = UnixStream::pair().unwrap();
    theirs.set_nonblocking(true).unwrap();
    let mut child =
        folder.command("in --keep-going -o out").stderr(std::os::fd::OwnedFd::from(theirs)).spawn().unwrap();
    // Time to fill the buffer. If it has not, the test is only weaker.
    std::thread::sleep(std::time::Duration::from_millis(200));
    let mut messages = String::new();
    ours.read_to_string(&mut messages).unwrap();
    assert_eq!((messages.lines().count(), child.wait().unwrap().code()), (LINES, Some(2)));
}

#[test]
fn the_cut_line_of_a_file_that_shrinks_is_not_answered() {
    const LINE: &str = "0 0 100000 100000\n";
    for threads in [1, 2] {
        let folder = Folder::with(&[("in", &LINE.repeat(600_000))]);
        let mut child = folder.command(&format!("in --board infinite --threads {threads}")).spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        let input = File::options().write(true).open(folder.path("in")).unwrap();
        input.set_len(500_000 * LINE.len() as u64 - 4).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(output.stdout.ends_with(b"(100000,100000) takes 66668 knight moves.\n"));
        assert!(String::from_utf8_lossy(&output.stderr).contains("after line 499999: the file got shorter"));
    }
}

#[test]
fn zstd_may_skip_any_frame_and_look_far_back() {
    let packed = zstd::encode_all(CLEAN.as_bytes(), 1).unwrap();
    for magic in 0x50..=0x5f {
        assert_eq!(feed("", [&[magic], &b"\x2a\x4d\x18\x02\0\0\0hi"[..], &packed].concat()).ok(), ANSWERS);
    }
    // A frame with a window of 256 MiB, and one raw block.
    assert_eq!(feed("", [b"\x28\xb5\x2f\xfd\x00\x90\xc1\0\0", CLEAN.as_bytes()].concat()).ok(), ANSWERS);
}

#[test]
fn running_out_of_memory_is_a_message() {
    let folder = Folder::with(&[]);
    for command in
        ["map 0,0 --board 20000 --block 5,5", "route 0,0 1999990,0 --board infinite", "perft 1 --hash 1000"]
    {
        shell(&folder, &format!("ulimit -v 45000; $K {command} --threads 1")).refused("memory");
    }
}

#[test]
fn the_arguments_alone_refuse_what_is_too_long() {
    run("route 0,0 3,268435455 --board 4x268435456 --count --format json").refused("10^6");
    run("route 0,0 29999,29999 --board 30000 --block 5,5 --format svg").refused("512");
    run("tour 0,0 29999,29999 --board 30000 --block 5,5 --format svg").refused("512");
}
