//! The inside of the `riftwire` command, as a library so that its file readers can be fuzzed.
//! It is no stable interface: to build on riftwire, use `rift-messages`.

mod args;
mod commands;
pub mod input;
mod names;
mod output;
mod route;
mod session;

use std::{io, process::ExitCode};

pub use args::Command;

/// What stops a command. A bad packet does not.
#[derive(Debug, thiserror::Error)]
enum Stop {
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error("{0}")]
    Usage(String),
}

impl Command {
    /// Runs it. The status is 1 if some input was bad, and 2 if the command could not be run.
    #[must_use]
    pub fn run(self) -> ExitCode {
        let output = output::Output::new();
        let result = commands::run(self, &output).and_then(|()| Ok(output.flush()?));
        match result {
            // Whoever reads the output has seen enough.
            Err(Stop::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {}
            Err(stop) => {
                output.error(stop);
                return ExitCode::from(2);
            }
            Ok(()) => {}
        }
        if output.has_failed() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}
