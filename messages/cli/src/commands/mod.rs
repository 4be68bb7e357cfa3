//! A file for each command.

mod check;
mod convert;
mod decode;
mod describe;
mod detect;
mod diff;
mod encode;
mod explain;
mod r#match;
mod probe;
mod stats;

use crate::{args::Command, output::Output, set::Set, stop::Stop};

pub fn run(command: Command, set: &mut dyn Set, output: &Output) -> Result<(), Stop> {
    match command {
        Command::Decode(args) => decode::run(&args, set, output),
        Command::Encode(args) => encode::run(&args, set, output),
        Command::Explain(args) => explain::run(&args, set, output),
        Command::Check(args) => check::run(&args, output),
        Command::Probe(args) => probe::run(&args, output),
        Command::Match(args) => r#match::run(&args, output),
        Command::Detect(args) => detect::run(&args, set, output),
        Command::Convert(args) => convert::run(&args, set, output),
        Command::Stats(args) => stats::run(&args, set, output),
        Command::Describe(args) => describe::run(&args, set.catalog(), output),
        Command::Diff(args) => diff::run(&args, set.catalog(), output),
    }
}
