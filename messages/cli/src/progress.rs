//! How far the input has been read, on a terminal.

use std::{
    io::{self, IsTerminal},
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};

/// Work that is over sooner than this shows nothing.
const DELAY: Duration = Duration::from_millis(100);

/// A bar on standard error, if that is a terminal.
pub struct Progress(Mutex<State>);

enum State {
    Idle,
    Waiting { reading: rift_capture::Progress, len: Option<u64>, since: Instant },
    Shown { reading: rift_capture::Progress, bar: ProgressBar },
    Withdrawn,
}

impl Progress {
    pub fn new() -> Self {
        Self(Mutex::new(if io::stderr().is_terminal() { State::Idle } else { State::Withdrawn }))
    }

    /// Starts to follow the reading of a file of `len` bytes, or of a stream.
    pub fn follow(&self, reading: rift_capture::Progress, len: Option<u64>) {
        if let state @ State::Idle = &mut *self.state() {
            *state =
                State::Waiting { len: reading.total().or(len), reading, since: Instant::now() };
        }
    }

    /// Brings the bar up to date.
    pub fn update(&self) {
        let mut state = self.state();
        match &*state {
            State::Waiting { reading, len, since } if since.elapsed() >= DELAY => {
                let (bar, template) = match *len {
                    Some(len) => (ProgressBar::new(len), "{wide_bar} {percent:>3}%"),
                    None => (ProgressBar::no_length(), "{bytes} read"),
                };
                bar.set_style(ProgressStyle::with_template(template).expect("both are valid"));
                bar.set_position(reading.done());
                *state = State::Shown { reading: reading.clone(), bar };
            }
            State::Shown { reading, bar } => bar.set_position(reading.done()),
            _ => {}
        }
    }

    /// Takes the bar off the screen for good.
    pub fn withdraw(&self) {
        if let State::Shown { bar, .. } = std::mem::replace(&mut *self.state(), State::Withdrawn) {
            bar.finish_and_clear();
        }
    }

    /// Lets `write` use the terminal, and draws the bar again below what it wrote.
    pub fn make_way<T>(&self, write: impl FnOnce() -> T) -> T {
        match &*self.state() {
            State::Shown { bar, .. } => bar.suspend(write),
            _ => write(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
