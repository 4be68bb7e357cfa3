//! Where the page goes, and what it must not replace.

use std::{fs, path::Path};

use same_file::Handle;

use crate::stop::Stop;

/// How the names of recordings end.
const RECORDINGS: [&str; 10] =
    ["rofl", "lrf", "pcap", "pcapng", "cap", "hex", "json", "jsonl", "ndjson", "gz"];

pub struct Destination<'a>(&'a Path);

impl<'a> Destination<'a> {
    /// Refuses a `path` that would cost the user a recording. No `input` means standard input.
    pub fn new(path: &'a Path, input: Option<&Path>) -> Result<Self, Stop> {
        let fault = if path.as_os_str() == "-" {
            "stands for a stream, and the page is a file"
        } else if !path.is_file() {
            return Ok(Self(path));
        } else if is_input(path, input) {
            "is the file that is being read"
        } else if is_named_as_recording(path) {
            // As when OUT is forgotten, in `match --html game.rofl`.
            "exists, and is named like a recording"
        } else {
            return Ok(Self(path));
        };
        Err(format!("{} {fault}; give --html a name such as match.html", path.display()).into())
    }

    pub fn write(&self, page: &str) -> Result<(), Stop> {
        fs::write(self.0, page)
            .map_err(|error| format!("cannot write {}: {error}", self.0.display()).into())
    }
}

/// Sees through links, and through a shell's redirection.
fn is_input(path: &Path, input: Option<&Path>) -> bool {
    let input = match input.filter(|input| input.as_os_str() != "-") {
        None => Handle::stdin(),
        Some(input) if input.is_file() => Handle::from_path(input),
        // To open a pipe would disturb it.
        Some(_) => return false,
    };
    input.is_ok_and(|input| Handle::from_path(path).is_ok_and(|page| page == input))
}

fn is_named_as_recording(path: &Path) -> bool {
    path.extension().is_some_and(|end| RECORDINGS.iter().any(|it| end.eq_ignore_ascii_case(it)))
}
