//! The bytes of a file or of standard input.

use std::{
    fs::{self, File},
    io::{self, IsTerminal, Read},
    path::Path,
};

use crate::{output::Output, stop::Stop};

/// A file or standard input. It keeps the progress bar moving, and flushes the output before each
/// wait, so that a live pipe flows.
pub struct Input {
    inner: Box<dyn Read + Send>,
    /// The length, unless it is a stream.
    pub len: Option<u64>,
    output: Output,
}

impl Input {
    pub fn open(file: Option<&Path>, output: &Output) -> Result<Self, Stop> {
        let (inner, metadata): (Box<dyn Read + Send>, _) = match file {
            Some(path) if path != Path::new("-") => {
                let cannot = |error: io::Error| format!("cannot read {}: {error}", path.display());
                let file = File::open(path).map_err(cannot)?;
                let metadata = file.metadata().map_err(cannot)?;
                if metadata.is_dir() {
                    return Err(cannot(io::ErrorKind::IsADirectory.into()).into());
                }
                (Box::new(file), Some(metadata))
            }
            _ => {
                if io::stdin().is_terminal() {
                    // Someone is typing where the bar would be.
                    output.progress().withdraw();
                }
                (Box::new(io::stdin()), fs::metadata("/dev/stdin").ok())
            }
        };
        let len = metadata.filter(fs::Metadata::is_file).map(|metadata| metadata.len());
        Ok(Self { inner, len, output: output.clone() })
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.len.is_none() && self.output.flush().is_err() {
            // The output is closed, so the input ends here. The next flush reports the error.
            return Ok(0);
        }
        self.output.progress().update();
        self.inner.read(buffer)
    }
}
