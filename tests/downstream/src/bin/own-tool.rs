//! The `riftwire` tool, knowing this crate's messages too.

fn main() -> std::process::ExitCode {
    riftwire::main::<rift_downstream::Traffic>()
}
