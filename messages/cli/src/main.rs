//! The `riftwire` command.

use clap::Parser;

fn main() -> std::process::ExitCode {
    riftwire::Command::parse().run()
}
