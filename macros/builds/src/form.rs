//! The forms that a message's header takes.

use crate::{Build, Builds, Family, builds::since};

/// The first byte of a header whose command follows the net id. No message has this command.
pub const EXTENDED: u8 = 254;
/// The first byte of a batch. No message has this command.
pub const BATCH: u8 = 255;

/// How a header is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The command and the net id, but [`EXTENDED`] announces a `u16` command after the net id.
    Extensible,
    /// The command, the net id.
    Short,
    /// The command, three bytes of padding, the net id.
    Padded,
    /// The command as a `u16`, twice, then the net id.
    Echoed,
    /// The command alone.
    Byte,
    /// No header.
    Bare,
}

/// The game family's forms, newest first, each with all builds from its first on. A build has the
/// first form that lists it, or else `Echoed`.
const GAME: [(Builds, Form); 3] = [
    (since((3, 6, 0, 388)), Form::Extensible),
    (since((1, 0, 0, 79)), Form::Short),
    (since((0, 9, 22, 14)), Form::Padded),
];

impl Form {
    /// The form of `family`'s header on `build`.
    #[must_use]
    #[inline]
    pub const fn of(family: Family, build: Build) -> Self {
        const BY_INDEX: [Form; Build::SLOTS] = {
            let (mut forms, mut index) = ([Form::Echoed; Build::SLOTS], 0);
            while index < Build::COUNT {
                let mut row = GAME.len();
                while row > 0 {
                    row -= 1;
                    if GAME[row].0.contains(Build::at(index)) {
                        forms[index] = GAME[row].1;
                    }
                }
                index += 1;
            }
            forms
        };
        match family {
            Family::Game => BY_INDEX[build.index()],
            _ if family.has_commands() => Self::Byte,
            _ => Self::Bare,
        }
    }

    /// The name and width of each number in the header, which may be that of an `extended` command.
    #[must_use]
    pub const fn fields(self, extended: bool) -> &'static [(&'static str, usize)] {
        match self {
            Self::Extensible if extended => {
                &[("command", 1), ("net_id", 4), ("extended_command", 2)]
            }
            Self::Extensible | Self::Short => &[("command", 1), ("net_id", 4)],
            Self::Padded => &[("command", 1), ("padding", 3), ("net_id", 4)],
            Self::Echoed => &[("echo", 2), ("command", 2), ("net_id", 4)],
            Self::Byte => &[("command", 1)],
            Self::Bare => &[],
        }
    }
}
