//! Finding the UDP datagram in an IP packet, or in several fragments of one.

use std::{
    collections::VecDeque,
    net::{IpAddr, SocketAddr},
};

use etherparse::{
    IpFragOffset, IpNumber, Ipv6ExtensionSlice, LaxIpSlice, UdpSlice, defrag::IpDefragBuf,
};

/// How many fragmented packets are kept, of at most 64 KiB each. Beyond that the oldest is dropped.
const MAX_FRAGMENTED: usize = 256;
/// The milliseconds for which a receiver waits for the rest of a packet.
const LIFETIME: f64 = 30_000.0;

pub(super) struct Udp<'a> {
    pub from: SocketAddr,
    pub to: SocketAddr,
    pub bytes: &'a [u8],
    /// Whether there are fewer bytes than its header says.
    pub is_cut: bool,
}

#[derive(Default)]
pub(super) struct Reassembler {
    /// The newest first. Finished packets are kept, so that a late copy of a fragment is
    /// recognised.
    packets: VecDeque<Fragmented>,
}

struct Fragmented {
    /// Its source, its destination and its id.
    name: (IpAddr, IpAddr, u32),
    began: f64,
    buffer: IpDefragBuf,
}

struct Fragment<'a> {
    id: u32,
    offset: IpFragOffset,
    has_more: bool,
    bytes: &'a [u8],
}

impl Reassembler {
    /// The datagram that `packet` holds or completes.
    pub(super) fn udp<'a>(&'a mut self, packet: &'a [u8], time: f64) -> Option<Udp<'a>> {
        let (ip, _) = LaxIpSlice::from_slice(packet).ok()?;
        let (from, to, payload) = (ip.source_addr(), ip.destination_addr(), ip.payload());
        if payload.ip_number != IpNumber::UDP {
            return None;
        }
        let whole = match Fragment::of(&ip) {
            None => payload.payload,
            // A packet with a cut fragment is never whole, but its start shows whose it was.
            Some(fragment) if payload.incomplete => {
                (fragment.offset.value() == 0).then_some(fragment.bytes)?
            }
            Some(fragment) => self.add(from, to, &fragment, time)?,
        };
        let udp = UdpSlice::from_slice_lax(whole).ok()?;
        Some(Udp {
            from: SocketAddr::new(from, udp.source_port()),
            to: SocketAddr::new(to, udp.destination_port()),
            bytes: udp.payload(),
            is_cut: usize::from(udp.length()) > whole.len(),
        })
    }

    fn add(
        &mut self,
        from: IpAddr,
        to: IpAddr,
        fragment: &Fragment<'_>,
        time: f64,
    ) -> Option<&[u8]> {
        let name = (from, to, fragment.id);
        // Ids come round again, so the same name may be another packet's by now.
        self.packets.retain(|it| {
            it.name != name || (time - it.began < LIFETIME && it.agrees_with(fragment))
        });
        let index = self.packets.iter().position(|it| it.name == name).unwrap_or_else(|| {
            let buffer = IpDefragBuf::new(IpNumber::UDP, Vec::new(), Vec::new());
            self.packets.truncate(MAX_FRAGMENTED - 1);
            self.packets.push_front(Fragmented { name, began: time, buffer });
            0
        });
        let buffer = &mut self.packets[index].buffer;
        let was_complete = buffer.is_complete();
        buffer.add(fragment.offset, fragment.has_more, fragment.bytes).ok()?;
        (buffer.is_complete() && !was_complete).then(|| &buffer.data()[..])
    }
}

impl Fragmented {
    /// Whether `fragment` ends within the packet, and has the same bytes wherever those are known.
    fn agrees_with(&self, fragment: &Fragment<'_>) -> bool {
        let start = usize::from(fragment.offset.byte_offset());
        let end = start + fragment.bytes.len();
        let ends_well = self
            .buffer
            .end()
            .map(usize::from)
            .is_none_or(|last| if fragment.has_more { end < last } else { end == last });
        ends_well
            && self.buffer.sections().iter().all(|known| {
                let shared = start.max(known.start.into())..end.min(known.end.into());
                shared.is_empty()
                    || self.buffer.data().get(shared.clone())
                        == fragment.bytes.get(shared.start - start..shared.end - start)
            })
    }
}

impl<'a> Fragment<'a> {
    /// `None` if the packet is whole.
    fn of(ip: &LaxIpSlice<'a>) -> Option<Self> {
        let (id, offset, has_more) = match ip {
            _ if !ip.payload().fragmented => return None,
            LaxIpSlice::Ipv4(ip) => {
                let header = ip.header();
                (header.identification().into(), header.fragments_offset(), header.more_fragments())
            }
            LaxIpSlice::Ipv6(ip) => {
                ip.extensions().clone().into_iter().find_map(|extension| match extension {
                    Ipv6ExtensionSlice::Fragment(it) => {
                        Some((it.identification(), it.fragment_offset(), it.more_fragments()))
                    }
                    _ => None,
                })?
            }
        };
        Some(Self { id, offset, has_more, bytes: ip.payload().payload })
    }
}
