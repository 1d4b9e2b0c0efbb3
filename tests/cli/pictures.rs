//! What the commands make of `--question` and `--flip`. The pictures themselves are tested where they are drawn.

use crate::command::run;

const COMMANDS: [&str; 6] =
    ["route a1 h8", "map d4", "tour a1 h8 d4", "tour --whole", "moves", "shuffle n1n/3/N1N N1N/3/n1n"];

#[test]
fn a_question_shows_no_answer() {
    for command in COMMANDS {
        let question = run(&format!("{command} --question --format svg")).ok();
        let caption = question.split(['<', '>']).skip_while(|&part| part != "title").nth(1).unwrap();
        assert!(!question.contains("#175ca8") && !caption.contains("takes"), "{command}");
        assert!(run(&format!("{command} --question")).ok().starts_with(caption), "{command}");
        run(&format!("{command} --question --format json")).refused("--question");
    }
    run("route a1 j9 --question").refused("j9 is off");
    run("route a1 b2 --board 65 --question").refused("--format svg");
}

#[test]
fn flipping_turns_only_the_pictures() {
    for command in COMMANDS {
        let is_turned = |format| {
            run(&format!("{command} --format {format}"))
                != run(&format!("{command} --format {format} --flip"))
        };
        assert_eq!(["text", "svg", "json"].map(is_turned), [true, true, false], "{command}");
    }
}

#[test]
fn legal_moves_are_drawn() {
    let arrows =
        |options: &str| run(&format!("moves {options} --format svg")).ok().matches("<polygon").count();
    assert_eq!(arrows(""), 20);
    assert_eq!(arrows("--fen '7k/P7/8/8/8/8/8/K7 w - -'"), 4);
}

#[cfg(target_os = "linux")]
#[test]
fn a_diagram_too_wide_for_the_terminal_is_left_out() {
    use std::fs::File;
    use std::io::Read;

    use rustix::{pty, termios};

    let shown = |columns| {
        let flags = pty::OpenptFlags::RDWR | pty::OpenptFlags::NOCTTY | pty::OpenptFlags::CLOEXEC;
        let screen = pty::openpt(flags).unwrap();
        pty::unlockpt(&screen).unwrap();
        termios::tcsetwinsize(
            &screen,
            termios::Winsize { ws_row: 24, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 },
        )
        .unwrap();
        let terminal = pty::ioctl_tiocgptpeer(&screen, flags).unwrap();
        let mut child = crate::command::command("route a1 b1 --board 30x3").stdout(terminal).spawn().unwrap();
        let mut text = Vec::new();
        // It ends in an error once the command has closed the terminal.
        _ = File::from(screen).read_to_end(&mut text);
        assert!(child.wait().unwrap().success());
        String::from_utf8(text).unwrap()
    };
    assert!(shown(80).contains("needs 122 columns, and the terminal has 80"));
    assert!(shown(122).contains("ac  ad"));
}
