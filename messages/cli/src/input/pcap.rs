//! pcap and pcapng captures.

use std::{
    io::{self, Read},
    net::SocketAddr,
};

use etherparse::{LaxNetSlice, LaxSlicedPacket, TransportSlice};
use pcap_parser::{Block, Linktype, PcapBlockOwned, PcapError, traits::PcapNGPacketBlock};
use rift_enet::{Heard, Key, Listener, Stamp};
use rift_wire::Build;

use super::{Captured, Envelope, Flaw, Place, Sink};

/// The largest block of a capture, in bytes.
pub(super) const MAX_BLOCK: usize = 1 << 20;
const MAX_INTERFACES: usize = 4096;

/// Reads a capture. Without a `build`, it tries each ENet header.
pub fn pcap(
    reader: impl Read + Send,
    key: Key,
    build: Option<Build>,
    sink: Sink<'_>,
) -> io::Result<()> {
    let Ok(mut blocks) = pcap_parser::create_reader(MAX_BLOCK, reader) else {
        return sink(Err((Place::Frame(1), Flaw::NotCapture)));
    };
    let (mut listener, mut heard) = (Listener::new(key, build), Vec::new());
    let mut capture = Capture::default();
    let ending = loop {
        match blocks.next() {
            Ok((len, block)) => {
                if let Some((from, to, bytes)) = capture.datagram(&block) {
                    listener.hear(capture.stamp, from, to, bytes, &mut heard);
                }
                blocks.consume_noshift(len);
                pass_on(&mut heard, sink)?;
            }
            Err(PcapError::Eof) => break None,
            Err(PcapError::UnexpectedEof) => {
                break Some(Flaw::CutOff((blocks.consumed() + blocks.data().len()) as u64));
            }
            Err(PcapError::Incomplete(_)) => {
                if blocks.refill().is_err() {
                    break Some(Flaw::Unreadable(io::Error::other("the capture's source failed")));
                }
            }
            Err(_) => break Some(Flaw::DamagedCapture(blocks.consumed())),
        }
    };
    let silence = listener.finish(&mut heard).err();
    pass_on(&mut heard, sink)?;
    let silence =
        silence.map(|silence| capture.unknown_link.map_or(Flaw::Silence(silence), Flaw::Link));
    let last = capture.stamp.frame;
    let flaws = [
        silence.map(|flaw| (Place::Frame(last), flaw)),
        ending.map(|flaw| (Place::Frame(last + 1), flaw)),
    ];
    flaws.into_iter().flatten().try_for_each(|flaw| sink(Err(flaw)))
}

fn pass_on(heard: &mut Vec<Heard>, sink: Sink<'_>) -> io::Result<()> {
    heard.drain(..).try_for_each(|heard| match heard {
        Err((stamp, trouble)) => sink(Err((Place::Frame(stamp.frame), Flaw::Trouble(trouble)))),
        Ok(payload) => sink(Ok(Captured {
            place: Place::Frame(payload.stamp.frame),
            envelope: Envelope {
                time: Some(payload.stamp.time),
                channel: Some(payload.channel),
                direction: Some(payload.sender.into()),
                connection: Some(payload.connection).filter(|number| *number > 1),
            },
            bytes: &payload.bytes,
        })),
    })
}

#[derive(Default)]
struct Capture {
    /// Each interface's link type, and its clock's ticks a second.
    interfaces: Vec<(Linktype, u64)>,
    /// The time of the first frame, in microseconds.
    start: Option<i128>,
    stamp: Stamp,
    unknown_link: Option<i32>,
}

impl Capture {
    /// The ends and the bytes of the UDP datagram in `block`, if it holds one.
    fn datagram<'a>(
        &mut self,
        block: &'a PcapBlockOwned<'a>,
    ) -> Option<(SocketAddr, SocketAddr, &'a [u8])> {
        let (interface, seconds, ticks, frame) = match block {
            PcapBlockOwned::Legacy(packet) => {
                (0, packet.ts_sec, Some(packet.ts_usec.into()), packet.data)
            }
            PcapBlockOwned::NG(Block::EnhancedPacket(packet)) => {
                let ticks = u64::from(packet.ts_high) << 32 | u64::from(packet.ts_low);
                (packet.if_id, 0, Some(ticks), packet.packet_data())
            }
            PcapBlockOwned::NG(Block::SimplePacket(packet)) => (0, 0, None, packet.packet_data()),
            other => {
                self.describe(other);
                return None;
            }
        };
        self.stamp.frame += 1;
        let (link, rate) = *self.interfaces.get(interface as usize)?;
        if let Some(ticks) = ticks {
            let micros =
                i128::from(seconds) * 1_000_000 + i128::from(ticks) * 1_000_000 / i128::from(rate);
            #[expect(clippy::cast_precision_loss, reason = "exact for 285 years")]
            let since_start = (micros - *self.start.get_or_insert(micros)) as f64;
            self.stamp.time = since_start / 1000.0;
        }
        let packet = match link {
            Linktype::ETHERNET => LaxSlicedPacket::from_ethernet(frame).ok()?,
            Linktype::NULL | Linktype::LOOP => LaxSlicedPacket::from_ip(frame.get(4..)?).ok()?,
            Linktype::LINUX_SLL => LaxSlicedPacket::from_ip(frame.get(16..)?).ok()?,
            Linktype::LINUX_SLL2 => LaxSlicedPacket::from_ip(frame.get(20..)?).ok()?,
            Linktype::RAW | Linktype::IPV4 | Linktype::IPV6 => {
                LaxSlicedPacket::from_ip(frame).ok()?
            }
            other => {
                self.unknown_link = Some(other.0);
                return None;
            }
        };
        let (from, to) = match packet.net? {
            LaxNetSlice::Ipv4(ip) => {
                (ip.header().source_addr().into(), ip.header().destination_addr().into())
            }
            LaxNetSlice::Ipv6(ip) => {
                (ip.header().source_addr().into(), ip.header().destination_addr().into())
            }
            LaxNetSlice::Arp(_) => return None,
        };
        let TransportSlice::Udp(udp) = packet.transport? else { return None };
        Some((
            SocketAddr::new(from, udp.source_port()),
            SocketAddr::new(to, udp.destination_port()),
            udp.payload(),
        ))
    }

    fn describe(&mut self, block: &PcapBlockOwned<'_>) {
        match block {
            PcapBlockOwned::LegacyHeader(header) => {
                let rate = if header.is_nanosecond_precision() { 1_000_000_000 } else { 1_000_000 };
                self.interfaces = vec![(header.network, rate)];
            }
            PcapBlockOwned::NG(Block::SectionHeader(_)) => self.interfaces.clear(),
            PcapBlockOwned::NG(Block::InterfaceDescription(interface))
                if self.interfaces.len() < MAX_INTERFACES =>
            {
                self.interfaces.push((
                    interface.linktype,
                    interface.ts_resolution().unwrap_or(1_000_000).max(1),
                ));
            }
            _ => {}
        }
    }
}
