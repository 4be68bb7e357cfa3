//! Finding the IP packet in a frame.

use etherparse::EtherType;

const PPPOE: EtherType = EtherType(0x8864);

/// What comes before the IP packet.
#[derive(Clone, Copy)]
pub(super) enum Link {
    Raw,
    Loopback,
    Ethernet,
    /// What Linux writes for a capture on all interfaces.
    Cooked,
    Cooked2,
    Ppp,
    Pppoe,
}

impl Link {
    /// By its number in a capture.
    pub(super) fn of(number: u16) -> Option<Self> {
        Some(match number {
            // Before 101 was agreed on, systems wrote their own numbers.
            12 | 14 | 101 | 228 | 229 => Self::Raw,
            0 | 108 => Self::Loopback,
            1 => Self::Ethernet,
            113 => Self::Cooked,
            276 => Self::Cooked2,
            9 | 50 => Self::Ppp,
            51 => Self::Pppoe,
            _ => return None,
        })
    }

    pub(super) fn ip_packet(self, frame: &[u8]) -> Option<&[u8]> {
        match self {
            Self::Raw => Some(frame),
            Self::Loopback => frame.get(4..),
            Self::Ethernet => by_ether_type(word(frame, 12)?, frame.get(14..)?),
            Self::Cooked => by_ether_type(word(frame, 14)?, frame.get(16..)?),
            Self::Cooked2 => by_ether_type(word(frame, 0)?, frame.get(20..)?),
            Self::Ppp => in_ppp(frame.strip_prefix(b"\xff\x03").unwrap_or(frame)),
            Self::Pppoe => by_ether_type(PPPOE.0, frame),
        }
    }

    /// Tells apart the devices that share one interface of a capture. The first cooked form does not
    /// name them, but says whether the frame came in or went out.
    pub(super) fn device(self, frame: &[u8]) -> u32 {
        let word = |at| word(frame, at).map_or(0, u32::from);
        match self {
            Self::Cooked => word(0),
            Self::Cooked2 => word(6) << 16 | word(10) >> 8,
            _ => 0,
        }
    }
}

fn word(bytes: &[u8], at: usize) -> Option<u16> {
    bytes.get(at..)?.first_chunk().copied().map(u16::from_be_bytes)
}

fn by_ether_type(mut kind: u16, mut rest: &[u8]) -> Option<&[u8]> {
    loop {
        match EtherType(kind) {
            EtherType::IPV4 | EtherType::IPV6 => return Some(rest),
            EtherType::VLAN_TAGGED_FRAME
            | EtherType::PROVIDER_BRIDGING
            | EtherType::VLAN_DOUBLE_TAGGED_FRAME => {
                (kind, rest) = (word(rest, 2)?, rest.get(4..)?);
            }
            PPPOE => return in_ppp(rest.get(6..)?),
            _ => return None,
        }
    }
}

/// The number of the protocol may be shortened to one byte.
fn in_ppp(frame: &[u8]) -> Option<&[u8]> {
    match frame {
        [0, 0x21 | 0x57, packet @ ..] | [0x21 | 0x57, packet @ ..] => Some(packet),
        _ => None,
    }
}
