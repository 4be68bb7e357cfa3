//! What stops a command. A bad packet does not.

use std::io;

use rift_capture::Flaw;

#[derive(Debug, thiserror::Error)]
pub enum Stop {
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    /// Other arguments would help.
    #[error("{0}")]
    Usage(String),
    /// Nothing can be read from the file.
    #[error(transparent)]
    Input(rift_capture::Error),
}

impl Stop {
    pub fn status(&self) -> u8 {
        if matches!(self, Self::Input(_)) { 1 } else { 2 }
    }
}

impl From<String> for Stop {
    fn from(reason: String) -> Self {
        Self::Usage(reason)
    }
}

impl From<rift_capture::Error> for Stop {
    fn from(error: rift_capture::Error) -> Self {
        let advice = match error.flaw() {
            Flaw::NoKey => "give it with --key",
            Flaw::OtherFormat { .. } => "leave out --format",
            Flaw::OtherBuild { .. } => {
                "leave the build out to use the file's own, or give all four numbers to overrule it"
            }
            _ => return Self::Input(error),
        };
        Self::Usage(format!("{error}; {advice}"))
    }
}
