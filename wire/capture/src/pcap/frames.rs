//! The frames of a pcap or pcapng file, each with its time and its link type.

use std::{
    io::{BufRead, BufReader, Read},
    ops::Range,
};

use pcap_parser::{
    Block, LegacyPcapBlock, PcapError,
    nom::{
        self, IResult, Needed, Offset, Parser,
        number::{Endianness, complete as number},
    },
    traits::PcapNGPacketBlock,
};
use rift_enet::Stamp;

use crate::{error::Flaw, limits::MAX_BLOCK};

/// How many interfaces one section may describe.
const MAX_INTERFACES: usize = 4096;
/// How often the parser may ask for more bytes of one block. For a damaged block it may never stop.
const MAX_STEPS: usize = 12;
/// How pcapng starts, in either byte order.
const SECTION: &[u8] = b"\n\r\r\n";
/// How many bytes come before each frame of a pcap file, at least.
const FRAME_HEADER: usize = 16;
/// The type of the block that held a frame in the first versions of pcapng.
const OLD_PACKET: u32 = 2;
const NANOS: i128 = 1_000_000_000;

type Parsed<'a, T> = IResult<&'a [u8], T, PcapError<&'a [u8]>>;

pub(super) struct Frame<'a> {
    /// Its time is counted from the first frame's.
    pub stamp: Stamp,
    pub interface: u32,
    pub link: u16,
    pub bytes: &'a [u8],
}

pub(super) struct Frames<R> {
    reader: BufReader<R>,
    container: Container,
    /// The latest block, and where in the file it starts.
    block: Vec<u8>,
    offset: u64,
    interfaces: Vec<Interface>,
    /// The time of the first frame that has one, in nanoseconds.
    start: Option<i128>,
    stamp: Stamp,
}

#[derive(Clone, Copy)]
enum Container {
    /// Not known until the first block is read.
    Unknown,
    Pcap {
        parse: fn(&[u8]) -> Parsed<'_, LegacyPcapBlock<'_>>,
    },
    Pcapng(Endianness),
}

#[derive(Clone, Copy)]
struct Interface {
    link: u16,
    /// How much of a frame it keeps at most. 0 is all.
    snap: u32,
    ticks_per_second: i128,
    /// What to add to its times.
    seconds: i64,
}

/// What a block says.
enum Entry {
    PcapHeader(Container, Interface),
    Section(Endianness),
    Interface(Interface),
    /// With where in the block its bytes are. A simple packet block has no time.
    Frame {
        interface: u32,
        time: Option<(u32, u64)>,
        bytes: Range<usize>,
    },
    Other,
}

impl<R: Read> Frames<R> {
    pub(super) fn new(reader: R) -> Result<Self, Flaw> {
        let mut frames = Self {
            reader: BufReader::with_capacity(64 << 10, reader),
            container: Container::Unknown,
            block: Vec::new(),
            offset: 0,
            interfaces: Vec::new(),
            start: None,
            stamp: Stamp::default(),
        };
        match frames.next_entry() {
            Ok(Some(entry)) => frames.note(&entry).map(|()| frames),
            Ok(None) | Err(Flaw::DamagedCapture(_)) => Err(Flaw::NotCapture),
            Err(flaw) => Err(flaw),
        }
    }

    /// How many frames have been read.
    pub(super) fn count(&self) -> u64 {
        self.stamp.frame
    }

    /// The next frame, or `None` at the end of the file. Nothing can be read after an error.
    pub(super) fn next(&mut self) -> Result<Option<Frame<'_>>, Flaw> {
        while let Some(entry) = self.next_entry()? {
            let Entry::Frame { interface, time, bytes } = entry else {
                self.note(&entry)?;
                continue;
            };
            let on = self.interfaces.get(interface as usize).ok_or(Flaw::NoInterface(interface))?;
            let mut bytes = &self.block[bytes];
            self.stamp.frame += 1;
            if let Some((seconds, ticks)) = time {
                let seconds = i128::from(seconds) + i128::from(on.seconds);
                let nanos = seconds * NANOS + i128::from(ticks) * NANOS / on.ticks_per_second;
                let micros = (nanos - *self.start.get_or_insert(nanos) + 500).div_euclid(1000);
                #[expect(clippy::cast_precision_loss, reason = "exact for 285 years")]
                let micros = micros as f64;
                self.stamp.time = micros / 1000.0;
            } else if on.snap > 0 {
                // A simple packet block does not say where a cut frame ends and its padding starts.
                bytes = &bytes[..bytes.len().min(on.snap as usize)];
            }
            return Ok(Some(Frame { stamp: self.stamp, interface, link: on.link, bytes }));
        }
        Ok(None)
    }

    fn note(&mut self, entry: &Entry) -> Result<(), Flaw> {
        match *entry {
            Entry::PcapHeader(container, interface) => {
                (self.container, self.interfaces) = (container, vec![interface]);
            }
            Entry::Section(order) => {
                (self.container, self.interfaces) = (Container::Pcapng(order), Vec::new());
            }
            Entry::Interface(_) if self.interfaces.len() == MAX_INTERFACES => {
                return Err(Flaw::TooManyInterfaces(MAX_INTERFACES));
            }
            Entry::Interface(interface) => self.interfaces.push(interface),
            Entry::Frame { .. } | Entry::Other => {}
        }
        Ok(())
    }

    /// Reads just as many bytes as the parser asks for, so a live pipe is never waited on for more.
    #[inline]
    fn next_entry(&mut self) -> Result<Option<Entry>, Flaw> {
        self.offset += self.block.len() as u64;
        self.block.clear();
        let is_pcap = matches!(self.container, Container::Pcap { .. });
        let mut needed = if is_pcap { FRAME_HEADER } else { SECTION.len() };
        for _ in 0..MAX_STEPS {
            if self.block.len().saturating_add(needed) > MAX_BLOCK {
                break;
            }
            while needed > 0 {
                let at_hand = self.reader.fill_buf().map_err(Flaw::Unreadable)?;
                let len @ 1.. = at_hand.len().min(needed) else {
                    let end = self.offset + self.block.len() as u64;
                    return if self.block.is_empty() { Ok(None) } else { Err(Flaw::CutOff(end)) };
                };
                self.block.extend_from_slice(&at_hand[..len]);
                self.reader.consume(len);
                needed -= len;
            }
            match self.container.parse(&self.block) {
                Ok((_, entry)) => return Ok(Some(entry)),
                Err(nom::Err::Incomplete(Needed::Size(more))) => needed = more.get(),
                Err(_) => break,
            }
        }
        Err(Flaw::DamagedCapture(self.offset))
    }
}

impl Container {
    #[inline]
    fn parse(self, block: &[u8]) -> Parsed<'_, Entry> {
        match self {
            Self::Unknown if block.starts_with(SECTION) => pcapng_block(Endianness::Little, block),
            Self::Unknown => pcap_header(block),
            Self::Pcapng(order) => pcapng_block(order, block),
            Self::Pcap { parse } => parse(block).map(|(rest, frame)| {
                (
                    rest,
                    Entry::frame(block, 0, Some((frame.ts_sec, frame.ts_usec.into())), frame.data),
                )
            }),
        }
    }
}

impl Entry {
    fn frame(block: &[u8], interface: u32, time: Option<(u32, u64)>, bytes: &[u8]) -> Self {
        let start = block.offset(bytes);
        Self::Frame { interface, time, bytes: start..start + bytes.len() }
    }
}

/// The bits above these say whether frames end in a check sequence. IP's own length leaves it out.
fn link_type(field: pcap_parser::Linktype) -> u16 {
    let [.., high, low] = field.0.to_be_bytes();
    u16::from_be_bytes([high, low])
}

fn pcap_header(block: &[u8]) -> Parsed<'_, Entry> {
    let (rest, header) = pcap_parser::parse_pcap_header(block)?;
    let parse = match (header.is_modified_format(), header.is_bigendian()) {
        (true, _) => pcap_parser::parse_pcap_frame_modified,
        (_, true) => pcap_parser::parse_pcap_frame_be,
        _ => pcap_parser::parse_pcap_frame,
    };
    // In either byte order.
    let is_fine = matches!(header.magic_number, 0xa1b2_3c4d | 0x4d3c_b2a1);
    let ticks_per_second = if is_fine { NANOS } else { 1_000_000 };
    let interface = Interface {
        link: link_type(header.network),
        snap: header.snaplen,
        ticks_per_second,
        seconds: 0,
    };
    Ok((rest, Entry::PcapHeader(Container::Pcap { parse }, interface)))
}

fn pcapng_block(order: Endianness, block: &[u8]) -> Parsed<'_, Entry> {
    let is_big = order == Endianness::Big;
    let parse = if is_big { pcap_parser::parse_block_be } else { pcap_parser::parse_block_le };
    let time = |high: u32, low: u32| Some((0, u64::from(high) << 32 | u64::from(low)));
    let (rest, parsed) = parse(block)?;
    let entry = match parsed {
        Block::SectionHeader(section) if section.big_endian() => Entry::Section(Endianness::Big),
        Block::SectionHeader(_) => Entry::Section(Endianness::Little),
        Block::InterfaceDescription(interface) => {
            // The top bit says whether the rest is a power of two or of ten.
            let (base, power) = (
                if interface.if_tsresol < 0x80 { 10_i128 } else { 2 },
                interface.if_tsresol & 0x7f,
            );
            // The parser takes this option for little-endian in every section.
            let seconds =
                if is_big { interface.if_tsoffset.swap_bytes() } else { interface.if_tsoffset };
            Entry::Interface(Interface {
                link: link_type(interface.linktype),
                snap: interface.snaplen,
                ticks_per_second: base.saturating_pow(power.into()),
                seconds,
            })
        }
        Block::EnhancedPacket(packet) => Entry::frame(
            block,
            packet.if_id,
            time(packet.ts_high, packet.ts_low),
            packet.packet_data(),
        ),
        Block::SimplePacket(packet) => Entry::frame(block, 0, None, packet.packet_data()),
        Block::Unknown(unknown) if number::u32(order)(block)?.1 == OLD_PACKET => {
            let (short, long) = (|| number::u16(order), || number::u32(order));
            let mut head = (short(), short(), long(), long(), long(), long());
            let (data, (interface, _drops, high, low, kept, _sent)) = head.parse(unknown.data)?;
            let (_, bytes) = nom::bytes::complete::take(kept)(data)?;
            Entry::frame(block, interface.into(), time(high, low), bytes)
        }
        _ => Entry::Other,
    };
    Ok((rest, entry))
}
