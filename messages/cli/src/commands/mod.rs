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

use crate::{Command, Stop, output::Output};

pub fn run(command: Command, output: &Output) -> Result<(), Stop> {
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

/// Writes a packet as a hex line. A line has no direction, and would be read back as the server's,
/// so a client's packet becomes a comment.
fn write_packet(
    output: &Output,
    sender: rift_messages::Sender,
    bytes: &[u8],
) -> std::io::Result<()> {
    match sender {
        rift_messages::Sender::Server => output.hex(bytes),
        rift_messages::Sender::Client => {
            output.line(format_args!("# from the client: {}", const_hex::display(bytes)))
        }
    }
}
