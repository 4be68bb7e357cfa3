//! What a caller can say about a file.

use rift_enet::Key;
use rift_wire::{Build, Channel, Sender};

use crate::format::Format;

/// What a file does not say for itself. Each option is ignored by the formats that it is not for.
///
/// ```
/// use rift_capture::Options;
/// use rift_wire::{Sender, build};
///
/// let options = Options::new().build(build!("4.20")).sender(Sender::Client).channel(1);
/// let mut capture = options.read(&b"51 07 00 00 00"[..])?;
/// assert_eq!(capture.next_payload().unwrap()?.sender, Sender::Client);
/// # Ok::<(), rift_capture::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(crate) build: Option<Build>,
    /// Whether `build` stands for its whole patch.
    pub(crate) is_patch: bool,
    pub(crate) keys: Vec<Key>,
    pub(crate) format: Option<Format>,
    pub(crate) sender: Sender,
    pub(crate) channel: u8,
    pub(crate) keyframes: Keyframes,
}

/// Whether to read the keyframes of a `.rofl`, each of which restates the whole field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Keyframes {
    /// Only the chunks, which are the match.
    #[default]
    Skip,
    /// Both: each keyframe comes just before the chunk that continues from it.
    Include,
    /// Only the keyframes.
    Only,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            build: None,
            is_patch: false,
            keys: Vec::new(),
            format: None,
            sender: Sender::Server,
            channel: Channel::Events.number(Build::NEWEST),
            keyframes: Keyframes::Skip,
        }
    }
}

impl Options {
    /// Leaves everything to the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// The client's build. It overrules the one that a `.rofl` names.
    pub fn build(self, build: impl Into<Option<Build>>) -> Self {
        Self { build: build.into(), is_patch: false, ..self }
    }

    /// The client's patch, as one of its builds. A `.rofl` of that patch is read as the build that
    /// it names, and one of another patch is refused. Any other file is read as `build`.
    pub fn patch(self, build: Build) -> Self {
        Self { build: Some(build), is_patch: true, ..self }
    }

    /// Adds the key of a match. A pcap capture needs one for each match in it.
    pub fn key(self, key: Key) -> Self {
        self.keys([key])
    }

    /// Adds several keys.
    pub fn keys(mut self, keys: impl IntoIterator<Item = Key>) -> Self {
        self.keys.extend(keys);
        self
    }

    /// The format, for a text whose start is misleading.
    pub fn format(self, format: impl Into<Option<Format>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// Who sent the packets of hex lines. The default is the server.
    pub fn sender(self, sender: Sender) -> Self {
        Self { sender, ..self }
    }

    /// The number of the channel of hex lines. The default is 3, the match's events.
    pub fn channel(self, channel: u8) -> Self {
        Self { channel, ..self }
    }

    /// Whether to read a `.rofl`'s keyframes.
    pub fn keyframes(self, keyframes: Keyframes) -> Self {
        Self { keyframes, ..self }
    }
}
