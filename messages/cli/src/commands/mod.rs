//! A file for each command.

mod check;
mod convert;
mod decode;
mod describe;
mod detect;
mod diff;
mod encode;
mod explain;
mod stats;

use crate::{
    Command, Stop,
    args::{Check, Decode, Detect, Explain, Stats},
    input::Format,
    output::Output,
    route::HexRoute,
};

pub fn run(command: Command, output: &Output) -> Result<(), Stop> {
    note_idle_options(&command, output);
    match command {
        Command::Decode(args) => decode::run(&args, output),
        Command::Encode(args) => encode::run(&args, output),
        Command::Explain(args) => explain::run(&args.traffic, output),
        Command::Check(args) => check::run(&args, output),
        Command::Detect(args) => detect::run(&args, output),
        Command::Convert(args) => convert::run(&args, output),
        Command::Stats(args) => stats::run(&args, output),
        Command::Describe(args) => describe::run(&args, output),
        Command::Diff(args) => diff::run(&args, output),
    }
}

/// Says so if `--sender` or `--channel` is given to a command that neither reads nor writes hex.
fn note_idle_options(command: &Command, output: &Output) {
    let source = match command {
        Command::Decode(Decode { traffic, .. })
        | Command::Explain(Explain { traffic })
        | Command::Check(Check { traffic, .. }) => &traffic.source,
        Command::Detect(Detect { source, .. }) | Command::Stats(Stats { source, .. }) => source,
        Command::Encode(_) | Command::Convert(_) | Command::Describe(_) | Command::Diff(_) => {
            return;
        }
    };
    if source.format.is_some_and(|format| format != Format::Hex) && source.hex != HexRoute::USUAL {
        output.note("note: --sender and --channel are for hex lines; this file has its own routes");
    }
}
