//! The commands of ENet 1.2.5.

use bytes::{Buf, BufMut};

use super::{
    error::{ReadError, WriteError},
    header::HeaderForm,
};

const NUMBER: u8 = 0x0f;
const UNSEQUENCED: u8 = 0x40;
const ACKNOWLEDGE: u8 = 0x80;

/// One command of a datagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Command<'a> {
    /// A channel of the game's, or [`Command::CONTROL`].
    pub channel: u8,
    /// Its number among the channel's reliable commands. An unreliable one repeats the latest.
    pub sequence: u16,
    /// Whether it is sent again until it is acknowledged.
    pub is_reliable: bool,
    /// Whether it takes no place in the channel's order.
    pub is_unsequenced: bool,
    /// What it says.
    pub action: Action<'a>,
}

/// What a [`Command`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action<'a> {
    /// A reliable command of this channel has arrived.
    Acknowledge {
        /// That command's number.
        sequence: u16,
        /// The time in that command's header.
        sent_time: u16,
    },
    /// A client asks for a connection.
    Connect {
        /// What it proposes.
        terms: Terms,
        /// The session id of every header from now on.
        session: u32,
    },
    /// A server grants a connection.
    Verify(Terms),
    /// Either end leaves, with a number for its reason.
    Disconnect(u32),
    /// It only asks to be acknowledged.
    Ping,
    /// A whole payload, to be delivered in order.
    Reliable(&'a [u8]),
    /// A payload that is of no use once a later one has been delivered.
    Unreliable {
        /// Counted from 1 after each reliable command of the channel.
        count: u16,
        /// The payload.
        bytes: &'a [u8],
    },
    /// Part of a reliable payload.
    Fragment(Fragment, &'a [u8]),
    /// A payload to be delivered at once.
    Unsequenced {
        /// Counted from 1 over all channels.
        group: u16,
        /// The payload.
        bytes: &'a [u8],
    },
    /// New limits of the sender's.
    Bandwidth(Bandwidth),
    /// New settings for the throttle.
    Throttle(Throttle),
}

/// What each end says of itself when a connection opens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Terms {
    /// The peer id that the other end is to put in its headers.
    pub peer: u16,
    /// The longest datagram, in bytes.
    pub mtu: u16,
    /// How many reliable bytes may be unacknowledged.
    pub window: u32,
    /// How many channels there are.
    pub channels: u32,
    /// The sender's limits.
    pub bandwidth: Bandwidth,
    /// A server must repeat the client's.
    pub throttle: Throttle,
}

/// Limits in bytes a second, where 0 is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bandwidth {
    /// On what the sender receives.
    pub incoming: u32,
    /// On what it sends.
    pub outgoing: u32,
}

/// How the share of unreliable payloads that are sent follows the state of the network.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Throttle {
    /// The milliseconds over which round trips are measured.
    pub interval: u32,
    /// What a quick round trip adds, out of 32.
    pub rise: u32,
    /// What a slow one takes away.
    pub fall: u32,
}

/// Where a fragment belongs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fragment {
    /// The sequence number of the payload's first fragment.
    pub first: u16,
    /// How many fragments the payload has.
    pub count: u32,
    /// Which of them this is, from 0.
    pub number: u32,
    /// The payload's length.
    pub total: u32,
    /// Where in the payload this one starts.
    pub offset: u32,
}

impl<'a> Command<'a> {
    /// The channel of the commands that concern the connection itself.
    pub const CONTROL: u8 = 255;

    /// Takes a command off the front of `bytes`. The `form` decides how wide the ids in a connect
    /// or a verify are.
    ///
    /// # Errors
    /// If they end too soon, or ENet has no such command.
    #[inline(always)]
    pub fn read(form: HeaderForm, bytes: &mut &'a [u8]) -> Result<Self, ReadError> {
        let code = bytes.try_get_u8()?;
        Ok(Self {
            channel: bytes.try_get_u8()?,
            sequence: bytes.try_get_u16()?,
            is_reliable: code & ACKNOWLEDGE != 0,
            is_unsequenced: code & UNSEQUENCED != 0,
            action: Action::read(code & NUMBER, form, bytes)?,
        })
    }

    /// Appends the command to `out`.
    ///
    /// # Errors
    /// If an id is too large for `form`, or a payload for one command. Then nothing is appended.
    #[inline(always)]
    pub fn write(&self, form: HeaderForm, out: &mut Vec<u8>) -> Result<(), WriteError> {
        let start = out.len();
        let flags = (u8::from(self.is_reliable) * ACKNOWLEDGE)
            | (u8::from(self.is_unsequenced) * UNSEQUENCED);
        out.put_slice(&[flags | self.action.number(), self.channel]);
        out.put_u16(self.sequence);
        self.action.write(form, out).inspect_err(|_| out.truncate(start))
    }
}

impl<'a> Action<'a> {
    /// The payload, or the part of one, that it carries.
    #[must_use]
    pub const fn bytes(&self) -> Option<&'a [u8]> {
        match *self {
            Self::Reliable(bytes)
            | Self::Unreliable { bytes, .. }
            | Self::Fragment(_, bytes)
            | Self::Unsequenced { bytes, .. } => Some(bytes),
            _ => None,
        }
    }

    const fn number(&self) -> u8 {
        match self {
            Self::Acknowledge { .. } => 1,
            Self::Connect { .. } => 2,
            Self::Verify(_) => 3,
            Self::Disconnect(_) => 4,
            Self::Ping => 5,
            Self::Reliable(_) => 6,
            Self::Unreliable { .. } => 7,
            Self::Fragment(..) => 8,
            Self::Unsequenced { .. } => 9,
            Self::Bandwidth(_) => 10,
            Self::Throttle(_) => 11,
        }
    }

    #[inline(always)]
    fn read(number: u8, form: HeaderForm, from: &mut &'a [u8]) -> Result<Self, ReadError> {
        let take =
            |len: u16, from: &mut &'a [u8]| from.split_off(..len.into()).ok_or(ReadError::CutShort);
        Ok(match number {
            1 => {
                Self::Acknowledge { sequence: from.try_get_u16()?, sent_time: from.try_get_u16()? }
            }
            2 => {
                let (terms, session) = (Terms::read(form, from)?, from.try_get_u32_le()?);
                let mask = if form == HeaderForm::Stock { u32::MAX } else { 0xff };
                Self::Connect { terms, session: session & mask }
            }
            3 => Self::Verify(Terms::read(form, from)?),
            4 => Self::Disconnect(from.try_get_u32()?),
            5 => Self::Ping,
            6 => Self::Reliable(take(from.try_get_u16()?, from)?),
            7 => Self::Unreliable {
                count: from.try_get_u16()?,
                bytes: take(from.try_get_u16()?, from)?,
            },
            8 => {
                let (first, len) = (from.try_get_u16()?, from.try_get_u16()?);
                let [count, number, total, offset] = read_words(from)?;
                Self::Fragment(Fragment { first, count, number, total, offset }, take(len, from)?)
            }
            9 => Self::Unsequenced {
                group: from.try_get_u16()?,
                bytes: take(from.try_get_u16()?, from)?,
            },
            10 => {
                let [incoming, outgoing] = read_words(from)?;
                Self::Bandwidth(Bandwidth { incoming, outgoing })
            }
            11 => {
                let [interval, rise, fall] = read_words(from)?;
                Self::Throttle(Throttle { interval, rise, fall })
            }
            _ => return Err(ReadError::UnknownCommand(number)),
        })
    }

    #[inline(always)]
    fn write(&self, form: HeaderForm, out: &mut Vec<u8>) -> Result<(), WriteError> {
        let bytes = self.bytes().unwrap_or_default();
        let len = u16::try_from(bytes.len()).or(Err(WriteError::Length(bytes.len())))?;
        match *self {
            Self::Acknowledge { sequence, sent_time } => {
                out.put_u16(sequence);
                out.put_u16(sent_time);
            }
            Self::Connect { session, .. } if form != HeaderForm::Stock && session > 0xff => {
                return Err(WriteError::Session(session));
            }
            Self::Connect { terms, session } => {
                terms.write(form, out)?;
                out.put_u32_le(session);
            }
            Self::Verify(terms) => terms.write(form, out)?,
            Self::Disconnect(reason) => out.put_u32(reason),
            Self::Ping => {}
            Self::Reliable(_) => out.put_u16(len),
            Self::Unreliable { count: number, .. } | Self::Unsequenced { group: number, .. } => {
                out.put_u16(number);
                out.put_u16(len);
            }
            Self::Fragment(Fragment { first, count, number, total, offset }, _) => {
                out.put_u16(first);
                out.put_u16(len);
                write_words(&[count, number, total, offset], out);
            }
            Self::Bandwidth(Bandwidth { incoming, outgoing }) => {
                write_words(&[incoming, outgoing], out);
            }
            Self::Throttle(Throttle { interval, rise, fall }) => {
                write_words(&[interval, rise, fall], out);
            }
        }
        out.put_slice(bytes);
        Ok(())
    }
}

impl Terms {
    fn read(form: HeaderForm, from: &mut &[u8]) -> Result<Self, ReadError> {
        // Where a peer id is one byte, junk follows it.
        let peer = from.try_get_u16()? >> if form == HeaderForm::Stock { 0 } else { 8 };
        let mtu = from.try_get_u16()?;
        let [window, channels, incoming, outgoing, interval, rise, fall] = read_words(from)?;
        let (bandwidth, throttle) =
            (Bandwidth { incoming, outgoing }, Throttle { interval, rise, fall });
        Ok(Self { peer, mtu, window, channels, bandwidth, throttle })
    }

    fn write(&self, form: HeaderForm, out: &mut Vec<u8>) -> Result<(), WriteError> {
        let Self { peer, mtu, window, channels, bandwidth, throttle } = *self;
        match form {
            HeaderForm::Stock => out.put_u16(peer),
            _ => out.put_slice(&[peer.try_into().or(Err(WriteError::Peer(peer)))?, 0]),
        }
        out.put_u16(mtu);
        write_words(&[window, channels, bandwidth.incoming, bandwidth.outgoing], out);
        write_words(&[throttle.interval, throttle.rise, throttle.fall], out);
        Ok(())
    }
}

fn read_words<const N: usize>(from: &mut &[u8]) -> Result<[u32; N], ReadError> {
    let mut words = from.split_off(..4 * N).ok_or(ReadError::CutShort)?;
    Ok(std::array::from_fn(|_| words.get_u32()))
}

fn write_words(words: &[u32], out: &mut Vec<u8>) {
    out.extend(words.iter().flat_map(|word| word.to_be_bytes()));
}
