//! The benchmark: `cargo bench -p rift-tests`, or with the names of some sections after `--`.

mod codec;
mod compile;
mod derived;
mod endpoint;
mod library;
mod messages;
mod mix;
mod replay;
mod server;
mod tool;

fn main() {
    let sections: [(&str, fn()); 11] = [
        ("codec", codec::run),
        ("derived", derived::run),
        ("messages", messages::run),
        ("server", server::run),
        ("endpoint", endpoint::run),
        ("compile", compile::run),
        // These read ../shared/samples.
        ("real", codec::real),
        ("library", library::run),
        ("tool", tool::run),
        ("replay", replay::run),
        ("jq", tool::against_jq),
    ];
    let wanted: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    for (name, run) in sections {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n## {name}");
            run();
        }
    }
}

/// Starts a Markdown table.
fn heading(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

#[expect(clippy::cast_precision_loss, reason = "the counts are small")]
fn float(count: usize) -> f64 {
    count as f64
}

/// Runs a program to its end, and returns how many seconds it took.
fn seconds(command: &mut std::process::Command) -> f64 {
    let start = std::time::Instant::now();
    let status = command.status().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    // A capture that is repeated breaks rules, which `check` answers with 1.
    let is_check = command.get_args().next().is_some_and(|first| first == "check");
    assert!(status.success() || is_check && status.code() == Some(1), "{command:?}: {status}");
    start.elapsed().as_secs_f64()
}
