//! The commands in one ENet datagram. Its numbers are big-endian.

use rift_builds::{Build, Builds};

/// Where a build's header has the bit that announces a sent time, and its length without that.
#[derive(Clone, Copy)]
pub(super) struct HeaderForm {
    flag_byte: usize,
    len: usize,
}

impl HeaderForm {
    const TABLE: [(&str, Self); 3] = [
        ("..3.03", Self { flag_byte: 4, len: 6 }),
        ("3.03..4.20", Self { flag_byte: 1, len: 2 }),
        ("4.20", Self { flag_byte: 5, len: 6 }),
    ];

    pub(super) fn candidates(build: Option<Build>) -> Vec<Self> {
        let fitting = Self::TABLE.iter().filter(|(builds, _)| {
            build.is_none_or(|build| {
                builds.parse().is_ok_and(|builds: Builds| builds.contains(build))
            })
        });
        fitting.map(|(_, form)| *form).collect()
    }
}

/// A command that matters to a listener.
#[derive(Clone, Copy)]
pub(super) enum Command<'a> {
    /// Only a client sends it.
    Connect,
    /// Only a server sends it.
    Verify,
    Data {
        channel: u8,
        sequence: u16,
        delivery: Delivery,
        bytes: &'a [u8],
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Delivery {
    Reliable,
    /// Reliable, and part of a longer payload.
    Fragment(Fragment),
    /// With its own sequence number or group.
    Unreliable(u16),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fragment {
    /// The sequence number of the payload's first fragment.
    pub first: u16,
    pub total: usize,
    pub offset: usize,
}

/// The commands of `datagram`; `None` unless all of it is ENet with this header.
pub(super) fn parse(datagram: &[u8], form: HeaderForm) -> Option<Vec<Command<'_>>> {
    let has_time = datagram.get(form.flag_byte)? & 0x80 != 0;
    let mut rest = datagram.get(form.len + if has_time { 2 } else { 0 }..)?;
    let mut commands = Vec::new();
    while let [code, channel, ..] = *rest {
        // By command, from 1.
        const SIZES: [usize; 11] = [8, 40, 36, 8, 4, 6, 8, 24, 8, 12, 16];
        let kind = usize::from(code & 0x0f);
        let head = rest.split_off(..*SIZES.get(kind.checked_sub(1)?)?)?;
        let short = |at: usize| u16::from_be_bytes([head[at], head[at + 1]]);
        let long = |at: usize| usize::from(short(at)) << 16 | usize::from(short(at + 2));
        let (delivery, len) = match kind {
            6 => (Delivery::Reliable, short(4)),
            7 | 9 => (Delivery::Unreliable(short(4)), short(6)),
            8 => (
                Delivery::Fragment(Fragment { first: short(4), total: long(16), offset: long(20) }),
                short(6),
            ),
            _ => {
                commands.extend((kind == 2).then_some(Command::Connect));
                commands.extend((kind == 3).then_some(Command::Verify));
                continue;
            }
        };
        commands.push(Command::Data {
            channel,
            sequence: short(2),
            delivery,
            bytes: rest.split_off(..len.into())?,
        });
    }
    rest.is_empty().then_some(commands)
}
