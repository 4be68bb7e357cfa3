//! The benchmark: `cargo bench -p rift-tests`, or with the names of some sections after `--`.

mod codec;
mod mix;

fn main() {
    let sections: [(&str, fn()); 1] = [("codec", codec::run)];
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
fn per(amount: f64, count: usize) -> f64 {
    amount / count as f64
}
