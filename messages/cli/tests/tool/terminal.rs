//! What only a terminal is shown.

use std::{
    fs::File,
    io::{Read, Write},
    process::Stdio,
    sync::mpsc,
    thread,
    time::Duration,
};

use rustix::{
    fs::{Mode, OFlags},
    pty::{self, OpenptFlags},
};

use super::command;

/// Runs a command with standard error on a terminal, and gives all that was written there. `input`
/// is sent again until the terminal has shown `awaited`.
fn on_terminal(args: &str, input: &str, awaited: &str) -> String {
    let ours = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    pty::grantpt(&ours).and_then(|()| pty::unlockpt(&ours)).unwrap();
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let theirs = rustix::fs::open(pty::ptsname(&ours, Vec::new()).unwrap(), flags, Mode::empty());
    let mut child = command(args)
        .envs([("TERM", "xterm"), ("NO_COLOR", "1")])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(theirs.unwrap())
        .spawn()
        .unwrap();

    let (sender, screen) = mpsc::channel();
    thread::spawn(move || {
        let (mut terminal, mut piece) = (File::from(ours), [0; 4096]);
        while let Ok(len @ 1..) = terminal.read(&mut piece) {
            sender.send(String::from_utf8_lossy(&piece[..len]).into_owned()).unwrap();
        }
    });
    let (mut stdin, mut shown) = (child.stdin.take().unwrap(), String::new());
    for _ in 0..1000 {
        stdin.write_all(input.as_bytes()).unwrap();
        shown.extend(screen.recv_timeout(Duration::from_millis(20)));
        if shown.contains(awaited) {
            break;
        }
    }
    drop(stdin);
    shown.extend(screen);
    child.wait().unwrap();
    shown
}

#[test]
fn an_error_that_repeats_is_counted_and_not_shown() {
    let shown = on_terminal("decode -b 4.20", &format!("{}e001000000\n", "zz\n".repeat(5000)), "");
    assert_eq!(shown.matches("error: ").count(), 4, "{shown}");
    for said in ["line 5001: EnterTeamSight", "4997 more like line 1: 'z'", "; 5001 bad"] {
        assert!(shown.contains(said), "{shown}");
    }
}

#[test]
fn long_work_shows_progress_and_clears_it() {
    let shown = on_terminal("stats -b 4.20", "5101000000\n", "B read");
    let (before, last) = shown.rsplit_once("\x1b[2K").expect("a line is erased");
    assert!(before.contains("B read"), "{shown:?}");
    assert!(last.contains(" messages: ") && !last.contains("B read"), "{shown:?}");
}
