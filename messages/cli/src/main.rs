//! The `riftwire` command.

fn main() -> std::process::ExitCode {
    riftwire::main::<rift_messages::Message>()
}
