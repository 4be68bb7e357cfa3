//! The header of a game message, in its four forms.

use std::io::{Read, Seek, Write};

use deku::{DekuError, reader::Reader, writer::Writer};
pub(crate) use rift_builds::{BATCH, EXTENDED};

use crate::{
    Build, Builds, NetId, builds,
    codec::{Ctx, Out},
    error::Loss,
};

/// The builds whose clients unwrap batches.
pub(crate) const BATCHING: Builds = builds!("1.0.0.96..");

/// How a build lays out its header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// The command as a `u16`, twice, then the net id.
    Echoed,
    /// The command, three bytes of padding, the net id.
    Padded,
    /// The command, the net id.
    Short,
    /// As `Short`, but [`EXTENDED`] announces a `u16` command after the net id.
    Extensible,
}

impl Form {
    /// Newest first.
    pub(crate) const TABLE: [(Builds, Self); 4] = [
        (builds!("3.6.."), Self::Extensible),
        (builds!("1.0.0.79..3.6"), Self::Short),
        (builds!("0.9.22.14..1.0.0.79"), Self::Padded),
        (builds!("..0.9.22.14"), Self::Echoed),
    ];

    #[inline(always)]
    pub(crate) fn of(build: Build) -> Self {
        const BY_INDEX: [Form; 128] = crate::schema::by_index(&Form::TABLE, Form::Short);
        BY_INDEX[build.index()]
    }

    /// The name and width of each number in the header.
    pub(crate) fn fields(self, extended: bool) -> &'static [(&'static str, usize)] {
        match self {
            Self::Echoed => &[("echo", 2), ("command", 2), ("net_id", 4)],
            Self::Padded => &[("command", 1), ("padding", 3), ("net_id", 4)],
            Self::Extensible if extended => {
                &[("command", 1), ("net_id", 4), ("extended_command", 2)]
            }
            Self::Short | Self::Extensible => &[("command", 1), ("net_id", 4)],
        }
    }
}

/// How a header differs from the one a careful server would write; zero if it does not. By
/// form: the echo XOR the command, the padding, or a 1 for a small command sent as extended.
pub(crate) type Quirks = u32;

/// What comes before a message's body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Header {
    /// Which message this is, on its build and from its sender.
    pub command: u16,
    /// The object it is about, or zero.
    pub subject: NetId,
    pub(crate) quirks: Quirks,
}

impl Header {
    #[inline(always)]
    pub(crate) fn new(command: u16, subject: NetId, quirks: Quirks) -> Self {
        Self { command, subject, quirks }
    }

    /// The header of a message whose `u16` command followed [`EXTENDED`].
    #[inline(always)]
    pub(crate) fn extended(command: u16, subject: NetId) -> Self {
        let needless = u8::try_from(command).is_ok_and(|byte| byte != EXTENDED);
        Self::new(command, subject, needless.into())
    }

    /// Whether a build that can extend commands sends this one that way.
    #[inline(always)]
    pub(crate) fn is_extended(self) -> bool {
        self.command > u16::from(u8::MAX)
            || self.command == u16::from(EXTENDED)
            || self.quirks & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn read<R: Read + Seek>(
        reader: &mut Reader<R>,
        ctx: Ctx,
    ) -> Result<Self, DekuError> {
        let id = |bytes| NetId(u32::from_le_bytes(bytes));
        match Form::of(ctx.build()) {
            Form::Echoed => {
                let [echo_low, echo_high, low, high, subject @ ..] = ctx.array::<8, R>(reader)?;
                let quirks = u32::from_le_bytes([echo_low ^ low, echo_high ^ high, 0, 0]);
                Ok(Self::new(u16::from_le_bytes([low, high]), id(subject), quirks))
            }
            Form::Padded => {
                let [command, a, b, c, subject @ ..] = ctx.array::<8, R>(reader)?;
                Ok(Self::new(command.into(), id(subject), u32::from_le_bytes([a, b, c, 0])))
            }
            form @ (Form::Short | Form::Extensible) => match ctx.array::<5, R>(reader)? {
                [EXTENDED, subject @ ..] if form == Form::Extensible => {
                    Ok(Self::extended(u16::from_le_bytes(ctx.array(reader)?), id(subject)))
                }
                [command, subject @ ..] => Ok(Self::new(command.into(), id(subject), 0)),
            },
        }
    }

    #[inline(always)]
    pub(crate) fn write<W: Write + Seek>(
        self,
        writer: &mut Writer<W>,
        out: Out<'_>,
    ) -> Result<(), DekuError> {
        let [low, high] = self.command.to_le_bytes();
        let [i0, i1, i2, i3] = self.subject.0.to_le_bytes();
        let [q0, q1, q2, _] = self.quirks.to_le_bytes();
        match Form::of(out.build()) {
            Form::Echoed => writer.write_bytes(&[low ^ q0, high ^ q1, low, high, i0, i1, i2, i3]),
            Form::Extensible if self.is_extended() => {
                writer.write_bytes(&[EXTENDED, i0, i1, i2, i3, low, high])
            }
            _ if high != 0
                || (low == BATCH && BATCHING.contains(out.build()) && !out.is_carried()) =>
            {
                out.lose(Loss::BadCommand(self.command));
                Ok(())
            }
            Form::Padded => writer.write_bytes(&[low, q0, q1, q2, i0, i1, i2, i3]),
            Form::Short | Form::Extensible => writer.write_bytes(&[low, i0, i1, i2, i3]),
        }
    }
}
