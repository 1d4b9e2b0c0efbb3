//! Somebody's program, run as a child: lines in and out, and its end.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use knightmoves_base::text::quote;
use knightmoves_records::lines::LONGEST_LINE;

const LAST_WORDS: usize = 5;
/// Lines that are read ahead, which bounds the memory that a babbling program takes.
const BACKLOG: usize = 256;
/// How long a program gets to end by itself, and its last words to arrive.
const GRACE: Duration = Duration::from_millis(300);
const POLL: Duration = Duration::from_millis(2);

enum Event {
    Output(String),
    Complaint(String),
    OutputClosed,
}

/// Why no line came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Silence {
    Ended,
    TimedOut,
}

/// It is ended, with all that it has started, when this is dropped.
pub struct Process {
    child: Child,
    input: Option<ChildStdin>,
    events: Receiver<Event>,
    last_words: VecDeque<String>,
}

impl Process {
    /// The command is split like shell words, and run with no shell.
    pub fn start(command: &str) -> Result<Self> {
        let words = words(command, std::path::MAIN_SEPARATOR).context("a quote is not closed")?;
        let (program, arguments) = words.split_first().context("expected a command")?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = family::spawn(&mut command).context("cannot start it")?;
        let (sender, events) = mpsc::sync_channel(BACKLOG);
        let output = child.stdout.take().expect("it is piped");
        let complaints = child.stderr.take().expect("it is piped");
        let process = Self { input: child.stdin.take(), child, events, last_words: VecDeque::new() };
        let second_sender = sender.clone();
        thread::Builder::new().spawn(move || forward(complaints, Event::Complaint, &second_sender))?;
        thread::Builder::new().spawn(move || {
            forward(output, Event::Output, &sender);
            _ = sender.send(Event::OutputClosed);
        })?;
        Ok(process)
    }

    /// A program that no longer listens shows itself by not answering.
    pub fn say(&mut self, line: &str) {
        if let Some(input) = &mut self.input {
            _ = input.write_all(format!("{line}\n").as_bytes());
        }
    }

    /// The next line of its standard output.
    pub fn hear(&mut self, deadline: Option<Instant>) -> Result<String, Silence> {
        loop {
            match self.next_event(deadline)? {
                Event::Output(line) => return Ok(line),
                Event::Complaint(_) => {}
                Event::OutputClosed => return Err(Silence::Ended),
            }
        }
    }

    fn next_event(&mut self, deadline: Option<Instant>) -> Result<Event, Silence> {
        let left =
            deadline.map_or(Some(Duration::MAX), |deadline| deadline.checked_duration_since(Instant::now()));
        let event =
            self.events.recv_timeout(left.ok_or(Silence::TimedOut)?).map_err(|error| match error {
                RecvTimeoutError::Timeout => Silence::TimedOut,
                RecvTimeoutError::Disconnected => Silence::Ended,
            })?;
        if let Event::Output(line) | Event::Complaint(line) = &event
            && !line.trim().is_empty()
        {
            self.last_words.push_back(quote(line.trim()));
            self.last_words.drain(..self.last_words.len().saturating_sub(LAST_WORDS));
        }
        Ok(event)
    }

    /// Ends the program, and gives the error that tells what it did and what it said last.
    pub fn failure(&mut self, what: impl std::fmt::Display) -> anyhow::Error {
        let deadline = Instant::now() + GRACE;
        while self.next_event(Some(deadline)).is_ok() {}
        let ending = self.wait_until(deadline).map(|status| format!(" ({status})")).unwrap_or_default();
        self.input = None;
        family::kill(&mut self.child);
        match self.last_words.make_contiguous() {
            [] => anyhow!("{what}{ending}; it printed nothing"),
            words => anyhow!("{what}{ending}; its last words:\n  {}", words.join("\n  ")),
        }
    }

    fn wait_until(&mut self, deadline: Instant) -> Option<std::process::ExitStatus> {
        while Instant::now() < deadline && matches!(self.child.try_wait(), Ok(None)) {
            thread::sleep(POLL);
        }
        self.child.try_wait().ok().flatten()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.say("quit");
        self.input = None;
        self.wait_until(Instant::now() + GRACE);
        family::kill(&mut self.child);
        _ = self.child.wait();
    }
}

/// Where a backslash separates folders, it escapes nothing.
fn words(command: &str, separator: char) -> Option<Vec<String>> {
    // No argument can hold a NUL, so it is free to stand in.
    let stand_in = if separator == '\\' { "\0" } else { "\\" };
    let words = shlex::split(&command.replace('\\', stand_in))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

#[test]
fn backslashes_are_kept_where_they_separate_folders() {
    assert_eq!(words(r#".\a.exe "b c\d""#, '\\').unwrap(), [r".\a.exe", r"b c\d"]);
    assert_eq!(words(r"./a\ b c", '/').unwrap(), ["./a b", "c"]);
}

fn forward(pipe: impl Read, event: fn(String) -> Event, sender: &SyncSender<Event>) {
    let mut reader = BufReader::new(pipe);
    let mut line = Vec::new();
    while (&mut reader).take(LONGEST_LINE as u64).read_until(b'\n', &mut line).is_ok_and(|len| len > 0)
        && sender.send(event(String::from_utf8_lossy(&line).into_owned())).is_ok()
    {
        line.clear();
    }
}

/// The child leads a group of processes, so that the engine behind a wrapper script ends with it.
#[cfg(unix)]
mod family {
    use std::os::unix::process::CommandExt;
    use std::sync::{Arc, Mutex, PoisonError};

    use rustix::process::{Pid, Signal, kill_process_group};

    use super::{Child, Command, io};
    use crate::stream::on_interrupt;

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        // The terminal's signals reach only our own group. One that comes while the child starts waits for it.
        let group = Arc::new(Mutex::new(None));
        let watched = Arc::clone(&group);
        on_interrupt(move || {
            let group = *watched.lock().unwrap_or_else(PoisonError::into_inner);
            _ = group.map(|group| kill_process_group(group, Signal::KILL));
        })?;
        let mut group = group.lock().unwrap_or_else(PoisonError::into_inner);
        let child = command.process_group(0).spawn()?;
        *group = Some(Pid::from_child(&child));
        Ok(child)
    }

    pub fn kill(child: &mut Child) {
        _ = kill_process_group(Pid::from_child(child), Signal::KILL);
        _ = child.kill();
    }
}

#[cfg(not(unix))]
mod family {
    use super::{Child, Command, io};

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }

    pub fn kill(child: &mut Child) {
        _ = child.kill();
    }
}
