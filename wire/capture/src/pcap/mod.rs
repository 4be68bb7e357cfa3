//! pcap and pcapng captures.

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, Read},
    net::SocketAddr,
    time::Duration,
};

use etherparse::{LaxNetSlice, LaxSlicedPacket, TransportSlice};
use pcap_parser::{
    Block, LegacyPcapReader, Linktype, PcapBlockOwned, PcapError, PcapNGReader,
    traits::{PcapNGPacketBlock, PcapReaderIterator},
};
use rift_enet::{Heard, Listener, Stamp};

use crate::{
    error::{Error, Flaw},
    options::Options,
    payload::Label,
    place::Place,
};

/// The largest block of a capture, in bytes.
const MAX_BLOCK: usize = 1 << 20;
const MAX_INTERFACES: usize = 4096;

enum Blocks<R: Read> {
    Legacy(LegacyPcapReader<BufReader<R>>),
    Ng(PcapNGReader<BufReader<R>>),
}

pub(crate) struct Pcap<R: Read> {
    blocks: Blocks<R>,
    /// `None` once the file has ended.
    listener: Option<Listener>,
    capture: Capture,
    heard: VecDeque<Heard>,
    endings: VecDeque<Error>,
    bytes: Vec<u8>,
}

impl<R: Read> Pcap<R> {
    pub(crate) fn new(reader: R, options: &Options) -> Result<Self, Error> {
        let key = options.keys.first().ok_or(Flaw::NoKey)?;
        let mut reader = BufReader::new(reader);
        let blocks = if reader.fill_buf().map_err(Flaw::Unreadable)?.starts_with(b"\n") {
            PcapNGReader::new(MAX_BLOCK, reader).map(Blocks::Ng)
        } else {
            LegacyPcapReader::new(MAX_BLOCK, reader).map(Blocks::Legacy)
        };
        Ok(Self {
            blocks: blocks.map_err(|_| Flaw::NotCapture)?,
            listener: Some(Listener::new(key.clone(), options.build)),
            capture: Capture::default(),
            heard: VecDeque::new(),
            endings: VecDeque::new(),
            bytes: Vec::new(),
        })
    }

    pub(crate) fn advance(&mut self) -> Option<Result<Label, Error>> {
        while self.heard.is_empty() && self.listener.is_some() {
            self.read_block();
        }
        Some(match self.heard.pop_front() {
            None => Err(self.endings.pop_front()?),
            Some(Err((stamp, trouble))) => {
                Err(Flaw::Trouble(trouble).at(Place::Frame(stamp.frame)))
            }
            Some(Ok(payload)) => {
                self.bytes = payload.bytes;
                Ok(Label {
                    place: Place::Frame(payload.stamp.frame),
                    time: Some(
                        Duration::try_from_secs_f64(payload.stamp.time / 1000.0)
                            .unwrap_or_default(),
                    ),
                    sender: payload.sender,
                    channel: payload.channel,
                    connection: payload.connection,
                })
            }
        })
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn read_block(&mut self) {
        let Some(listener) = &mut self.listener else { return };
        let blocks: &mut dyn PcapReaderIterator = match &mut self.blocks {
            Blocks::Legacy(blocks) => blocks,
            Blocks::Ng(blocks) => blocks,
        };
        let mut heard = Vec::new();
        let ending = match blocks.next() {
            Ok((len, block)) => {
                if let Some((from, to, bytes)) = self.capture.datagram(&block) {
                    listener.hear(self.capture.stamp, from, to, bytes, &mut heard);
                }
                blocks.consume_noshift(len);
                return self.heard.extend(heard);
            }
            Err(PcapError::Eof) => None,
            Err(PcapError::UnexpectedEof) => {
                Some(Flaw::CutOff((blocks.consumed() + blocks.data().len()) as u64))
            }
            Err(PcapError::Incomplete(_)) => match blocks.refill() {
                Ok(()) => return,
                Err(_) => Some(Flaw::Unreadable(io::Error::other("the capture's source failed"))),
            },
            Err(_) => Some(Flaw::DamagedCapture { at: blocks.consumed(), limit: MAX_BLOCK }),
        };
        let last = self.capture.stamp.frame;
        if let Some(Err(silence)) = self.listener.take().map(|it| it.finish(&mut heard)) {
            let flaw = self.capture.unknown_link.map_or(Flaw::Silence(silence), Flaw::Link);
            self.endings.push_back(flaw.at(Place::Frame(last)));
        }
        self.heard.extend(heard);
        self.endings.extend(ending.map(|flaw| flaw.at(Place::Frame(last + 1))));
    }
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
