//! The `riftwire` tool as a library, so that it can know your messages too. This is a whole
//! program:
//!
//! ```no_run
//! use rift_messages::{Message, layout};
//!
//! #[layout(builds = "4.20", command = 4000)]
//! pub struct Cheered {
//!     pub loudness: u8,
//! }
//!
//! #[layout(set)]
//! pub enum Traffic {
//!     Cheered,
//!     Rift(Message),
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     riftwire::main::<Traffic>()
//! }
//! ```
//!
//! It has every command and option of `riftwire`. `decode`, `encode`, `explain`, `describe`, `diff`,
//! `convert`, `stats` and `detect` use your set. `check`, `match` and `probe` follow riftwire's
//! models, so they always read packets as [`rift_messages::Message`].
//!
//! Only a thin adapter is compiled for your set; the commands themselves are compiled once, here.
//! To read a file's messages in code of your own, use [`rift_capture`].

mod args;
mod commands;
mod crew;
mod findings;
mod hex_writer;
mod input;
mod names;
mod output;
mod progress;
mod repeats;
mod route;
mod session;
mod set;
mod source;
mod stop;
mod tally;
mod terminal_safe;

use std::{ffi::OsString, io, process::ExitCode};

use clap::Parser;
use rift_wire::Packet;

use crate::{
    args::Command,
    output::Output,
    set::{Set, SetOf},
    stop::Stop,
};

/// Runs the command that the program's arguments name, with the messages of the set `P`.
///
/// The status is 1 if some input was bad, and 2 if the command could not be run.
#[must_use]
pub fn main<P: Packet + Clone>() -> ExitCode {
    run::<P>(std::env::args_os())
}

/// [`main`] with other arguments, of which the first is the program's name. It uses the standard
/// streams, and never exits the process.
///
/// ```
/// use std::process::ExitCode;
///
/// let status = riftwire::run::<rift_messages::Message>(["my-tool", "describe", "LeaveSight"]);
/// assert_eq!(status, ExitCode::SUCCESS);
/// ```
#[must_use]
pub fn run<P: Packet + Clone>(args: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    run_with(&mut SetOf::<P>::default(), args.into_iter().map(Into::into).collect())
}

fn run_with(set: &mut dyn Set, args: Vec<OsString>) -> ExitCode {
    let command = match Command::try_parse_from(args) {
        Ok(command) => command,
        // The help and the version come this way too.
        Err(error) => {
            let _ = error.print();
            return if error.use_stderr() { ExitCode::from(2) } else { ExitCode::SUCCESS };
        }
    };
    let output = Output::new();
    let result = commands::run(command, set, &output).and_then(|()| Ok(output.flush()?));
    output.end_input();
    match result {
        // Whoever reads the output has seen enough.
        Err(Stop::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {}
        Err(stop) => {
            output.error(&stop);
            return ExitCode::from(stop.status());
        }
        Ok(()) => {}
    }
    if output.has_failed() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
