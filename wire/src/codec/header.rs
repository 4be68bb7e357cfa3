//! What comes before a message's body.

use super::Out;
use crate::base::{BATCH, Build, Builds, EXTENDED, Family, Form, Loss, NetId};

/// The builds whose clients unwrap batches.
pub(crate) const BATCHING: Builds = Builds(rift_macros::builds_bits!("1.0.0.96.."));

/// The junk in a header, which is kept so that the packet is written back exactly. It is zero for a
/// header as we would write it. What it holds depends on the header's [`Form`]:
///
/// - `Echoed`: the first copy of the command XOR the second.
/// - `Padded`: the three bytes of padding.
/// - `Extensible`: 1 if the command was sent as extended although it fits in a byte.
pub(crate) type Quirks = u32;

/// What comes before a message's body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Header {
    /// Which message this is, on its build, from its sender and in its family. It is zero in a
    /// family without commands.
    pub command: u16,
    /// The object it is about, or zero. Only the game family has this.
    pub subject: NetId,
    /// The family, which the channel decides.
    pub family: Family,
    pub(crate) quirks: Quirks,
}

impl Header {
    /// A header of the game family.
    #[inline(always)]
    pub(crate) fn game(command: u16, subject: [u8; 4], quirks: Quirks) -> Self {
        Self { command, subject: NetId(u32::from_le_bytes(subject)), family: Family::Game, quirks }
    }

    /// The header of a message whose `u16` command followed [`EXTENDED`].
    #[inline(always)]
    pub(crate) fn extended(command: u16, subject: [u8; 4]) -> Self {
        let needless = u8::try_from(command).is_ok_and(|byte| byte != EXTENDED);
        Self::game(command, subject, needless.into())
    }

    /// The key by which a catalog finds the message.
    #[must_use]
    #[inline(always)]
    #[doc(hidden)]
    pub fn key(&self) -> (Family, u16) {
        (self.family, self.command)
    }

    /// Whether `command` has the usual header on `build`: one byte of command and then the net id.
    /// Nearly all traffic has it, so it is tried first.
    #[inline(always)]
    pub(crate) fn is_usual(command: u16, family: Family, build: Build) -> bool {
        command < EXTENDED.into()
            && matches!(Form::of(family, build), Form::Extensible | Form::Short)
    }

    /// Whether a build that can extend commands sends this one that way.
    #[inline(always)]
    pub(crate) fn is_extended(self) -> bool {
        self.command > u16::from(u8::MAX)
            || self.command == u16::from(EXTENDED)
            || self.quirks & 1 != 0
    }

    /// The header at the start of `packet` and the body, if that header is the usual one.
    #[inline(always)]
    pub(crate) fn split_usual(
        packet: &[u8],
        family: Family,
        build: Build,
    ) -> Option<(Self, &[u8])> {
        let (&[command, subject @ ..], body) = packet.split_first_chunk::<5>()?;
        Self::is_usual(command.into(), family, build)
            .then_some((Self::game(command.into(), subject, 0), body))
    }

    /// The header at the start of `packet`, and the body; `None` if it is cut short.
    #[inline(always)]
    pub(crate) fn split(packet: &[u8], family: Family, build: Build) -> Option<(Self, &[u8])> {
        if let usual @ Some(_) = Self::split_usual(packet, family, build) {
            return usual;
        }
        let plain = Self { family, ..Self::default() };
        Some(match Form::of(family, build) {
            Form::Extensible if packet.first() == Some(&EXTENDED) => {
                let (&[_, subject @ .., low, high], body) = packet.split_first_chunk::<7>()?;
                (Self::extended(u16::from_le_bytes([low, high]), subject), body)
            }
            Form::Extensible | Form::Short => {
                let (&[command, subject @ ..], body) = packet.split_first_chunk::<5>()?;
                (Self::game(command.into(), subject, 0), body)
            }
            Form::Padded => {
                let (&[command, a, b, c, subject @ ..], body) = packet.split_first_chunk::<8>()?;
                (Self::game(command.into(), subject, u32::from_le_bytes([a, b, c, 0])), body)
            }
            Form::Echoed => {
                let (&[a, b, low, high, subject @ ..], body) = packet.split_first_chunk::<8>()?;
                let quirks = u32::from_le_bytes([a ^ low, b ^ high, 0, 0]);
                (Self::game(u16::from_le_bytes([low, high]), subject, quirks), body)
            }
            Form::Byte => {
                let (&command, body) = packet.split_first()?;
                (Self { command: command.into(), ..plain }, body)
            }
            Form::Bare => (plain, packet),
        })
    }

    /// Appends the header in the form that the build has, or reports what does not fit that form.
    pub(crate) fn write(self, bytes: &mut Vec<u8>, out: Out<'_>) {
        let form = Form::of(self.family, out.build());
        let ([low, high], [a, b, c, d]) =
            (self.command.to_le_bytes(), self.subject.0.to_le_bytes());
        let [q0, q1, q2, _] = self.quirks.to_le_bytes();
        let opens_batch = low == BATCH && BATCHING.contains(out.build()) && !out.is_carried();
        match form {
            Form::Byte | Form::Bare if self.subject != NetId::NONE => {
                out.field("subject", || out.lose(Loss::NoField));
                Self { subject: NetId::NONE, ..self }.write(bytes, out);
            }
            Form::Echoed => bytes.extend_from_slice(&[low ^ q0, high ^ q1, low, high, a, b, c, d]),
            Form::Extensible if self.is_extended() => {
                bytes.extend_from_slice(&[EXTENDED, a, b, c, d, low, high]);
            }
            Form::Bare if self.command == 0 => {}
            Form::Byte if high == 0 => bytes.push(low),
            Form::Padded if high == 0 => bytes.extend_from_slice(&[low, q0, q1, q2, a, b, c, d]),
            Form::Short | Form::Extensible if high == 0 && !opens_batch => {
                bytes.extend_from_slice(&[low, a, b, c, d]);
            }
            _ => out.lose(Loss::BadCommand(self.command)),
        }
    }
}
