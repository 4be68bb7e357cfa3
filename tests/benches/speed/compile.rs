//! How long `rift-messages` takes to build from nothing, with its dependencies.

use std::{fs, path::Path, process::Command};

use crate::{heading, seconds};

pub fn run() {
    heading(&["Clean build", "seconds"]);
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("clean-build");
    for profile in ["dev", "release"] {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--quiet", "--package=rift-messages", "--profile", profile]);
        println!("| {profile} | {:.1} |", seconds(cargo.arg("--target-dir").arg(&target)));
        fs::remove_dir_all(&target).unwrap();
    }
}
