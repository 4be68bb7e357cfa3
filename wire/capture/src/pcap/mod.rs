//! pcap and pcapng captures.
//!
//! `frames` takes the file apart, `link` finds the IP packet in a frame, and `ip` finds the UDP
//! datagram in that. The rest is the work of a [`Listener`].

mod frames;
mod ip;
mod link;

use std::{collections::VecDeque, io::Read, time::Duration};

use rift_enet::{Datagram, Heard, Listener, Silence};

use self::{frames::Frames, ip::Reassembler, link::Link};
use crate::{
    error::{Error, Flaw},
    options::Options,
    payload::Label,
    place::Place,
};

pub(crate) struct Pcap<R> {
    frames: Frames<R>,
    reassembler: Reassembler,
    /// `None` once the file has ended.
    listener: Option<Listener>,
    /// What the latest frame has completed, the next to be given last.
    heard: Vec<Heard>,
    /// The first frame on a link that is not supported, and that link's type.
    unknown_link: Option<(u64, u16)>,
    endings: VecDeque<Error>,
    bytes: Vec<u8>,
}

impl<R: Read> Pcap<R> {
    pub(crate) fn new(reader: R, options: &Options) -> Result<Self, Error> {
        if options.keys.is_empty() {
            return Err(Flaw::NoKey.into());
        }
        Ok(Self {
            frames: Frames::new(reader)?,
            reassembler: Reassembler::default(),
            listener: Some(Listener::new(options.keys.iter().cloned(), options.build)),
            heard: Vec::new(),
            unknown_link: None,
            endings: VecDeque::new(),
            bytes: Vec::new(),
        })
    }

    pub(crate) fn advance(&mut self) -> Option<Result<Label, Error>> {
        while self.heard.is_empty() && self.listener.is_some() {
            self.read_frame();
            self.heard.reverse();
        }
        Some(match self.heard.pop() {
            None => Err(self.endings.pop_front()?),
            Some(Err((stamp, trouble))) => {
                Err(Flaw::Trouble(trouble).at(Place::Frame(stamp.frame)))
            }
            Some(Ok(payload)) => {
                self.bytes = payload.bytes;
                // A frame may be a little older than the first, if it is from another interface.
                let time = Duration::try_from_secs_f64(payload.stamp.time / 1000.0);
                Ok(Label {
                    place: Place::Frame(payload.stamp.frame),
                    time: Some(time.unwrap_or_default()),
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

    fn read_frame(&mut self) {
        let frame = match self.frames.next() {
            Ok(Some(frame)) => frame,
            Ok(None) => return self.end(None),
            Err(flaw) => return self.end(Some(flaw)),
        };
        let Some(link) = Link::of(frame.link) else {
            self.unknown_link.get_or_insert((frame.stamp.frame, frame.link));
            return;
        };
        if let Some(packet) = link.ip_packet(frame.bytes)
            && let Some(udp) = self.reassembler.udp(packet, frame.stamp.time)
            && let Some(listener) = &mut self.listener
        {
            let mut datagram = Datagram::new(frame.stamp, udp.from, udp.to, udp.bytes);
            datagram.interface =
                u64::from(frame.interface) << 32 | u64::from(link.device(frame.bytes));
            datagram.is_cut = udp.is_cut;
            listener.hear(datagram, &mut self.heard);
        }
    }

    fn end(&mut self, cause: Option<Flaw>) {
        let last = self.frames.count();
        let silence = self.listener.take().and_then(|it| it.finish(&mut self.heard).err());
        let endings = match (self.unknown_link, silence) {
            (Some((frame, link)), Some(Silence::NoTraffic)) => {
                [Some((frame, Flaw::Link(link))), None]
            }
            // A file that breaks off before any frame has one thing wrong with it.
            _ if last == 0 && cause.is_some() => [None, None],
            (unknown, silence) => [
                silence.map(|silence| (last, Flaw::Silence(silence))),
                unknown.map(|(frame, link)| (frame, Flaw::SkippedLink(link))),
            ],
        };
        let endings = endings.into_iter().flatten().chain(cause.map(|cause| (last + 1, cause)));
        self.endings = endings.map(|(frame, flaw)| flaw.at(Place::Frame(frame))).collect();
    }
}
