//! Sorting datagrams by their addresses, within a bound on memory.

use std::{collections::BTreeMap, fmt, net::SocketAddr};

use rift_builds::Build;

use super::{
    ledger::Ledger,
    link::Link,
    report::{Datagram, Heard, Silence, Trouble},
    sighting::{LONG_WAIT, Sighting},
};
use crate::{datagram::HeaderForm, key::Key};

/// How many pairs of addresses a [`Listener`] follows at once. Beyond that it drops the one that has
/// been silent longest.
pub const MAX_CONNECTIONS: usize = 256;

/// About how many bytes may wait in a [`Listener`]. Beyond that, the connection that holds the most
/// stops waiting.
pub const MAX_HELD: usize = 32 << 20;

/// The milliseconds between two looks at what has waited too long.
const TICK: f64 = 500.0;

/// Follows the game's connections among captured datagrams, and ignores the rest.
///
/// It gives each payload that a receiver delivers, once and in that receiver's order. It works out
/// for each connection the form of its header, which end is the server, and which key fits. A capture
/// may start or end anywhere, and its memory is bounded whatever it hears.
///
/// ```
/// use rift_enet::{Datagram, Key, Listener, Stamp};
///
/// let key: Key = "AAECAwQFBgcICQoLDA0ODw==".parse()?;
/// let mut payload = *b"\x2a\0\0\0\0\0\0\0";
/// key.readings()[0].encipher(&mut payload);
/// // A header, and the opening of a reliable command on channel 3.
/// let bytes = [&[0x29, 0x80, 0, 32, 0x86, 3, 0, 1, 0, 8], &payload[..]].concat();
/// let (server, client) = ("192.0.2.1:5119".parse()?, "192.0.2.2:50000".parse()?);
///
/// let (mut listener, mut heard) = (Listener::new([key], None), Vec::new());
/// listener.hear(Datagram::new(Stamp::default(), server, client, &bytes), &mut heard);
/// listener.finish(&mut heard)?;
/// assert_eq!(heard[0].as_ref().unwrap().bytes, b"\x2a\0\0\0\0\0\0\0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Listener {
    ledger: Ledger,
    /// By their two addresses, the lower first.
    links: BTreeMap<[SocketAddr; 2], Link>,
    /// The sum of what the links hold.
    held: usize,
    last_tick: f64,
}

impl Listener {
    /// It tries each of the `keys` on each connection. With a `build`, it refuses a connection that
    /// has another build's header.
    #[must_use]
    pub fn new(keys: impl IntoIterator<Item = Key>, build: Option<Build>) -> Self {
        let ledger = Ledger::new(keys, build.map(HeaderForm::of));
        Self { ledger, links: BTreeMap::new(), held: 0, last_tick: 0.0 }
    }

    /// Takes the next datagram, and appends to `heard` whatever that completes.
    pub fn hear(&mut self, datagram: Datagram<'_>, heard: &mut Vec<Heard>) {
        let Datagram { stamp, from, to, bytes, interface, is_cut } = datagram;
        if (stamp.time - self.last_tick).abs() > TICK {
            self.last_tick = stamp.time;
            self.each_link(|link| link.held() > 0, |link, ledger| link.expire(stamp.time, ledger));
        }

        let (ends, end) = if from > to { ([to, from], 1) } else { ([from, to], 0) };
        let sighting = Sighting { stamp, end, interface, is_cut, bytes: bytes.into() };
        let is_known = self.links.contains_key(&ends);
        if is_known || HeaderForm::ALL.into_iter().any(|form| sighting.fits(form)) {
            if !is_known && self.links.len() == MAX_CONNECTIONS {
                self.drop_stalest(stamp.time);
            }
            self.ledger.saw_cut |= is_cut;
            let link = self.links.entry(ends).or_insert_with(|| Link::new(ends, stamp));
            self.held -= link.held();
            link.hear(sighting, &mut self.ledger);
            self.held += link.held();
        }

        if self.held > MAX_HELD
            && let Some(link) = self.links.values_mut().max_by_key(|link| link.held())
        {
            self.held -= link.held();
            link.give_up(&mut self.ledger);
            self.held += link.held();
        }
        heard.append(&mut self.ledger.heard);
    }

    /// Appends to `heard` all that is still waiting.
    ///
    /// # Errors
    /// If no connection was deciphered.
    pub fn finish(mut self, heard: &mut Vec<Heard>) -> Result<(), Silence> {
        self.each_link(|_| true, Link::give_up);
        heard.append(&mut self.ledger.heard);
        self.ledger.silence().map_or(Ok(()), Err)
    }

    /// Acts on each link that `is_due`, the oldest first, and counts anew what is held. So `is_due`
    /// must accept every link that holds something.
    fn each_link(&mut self, is_due: fn(&Link) -> bool, act: impl Fn(&mut Link, &mut Ledger)) {
        let mut links: Vec<_> = self.links.values_mut().filter(|link| is_due(link)).collect();
        links.sort_by_key(|link| link.first.frame);
        self.held = 0;
        for link in links {
            act(link, &mut self.ledger);
            self.held += link.held();
        }
    }

    fn drop_stalest(&mut self, now: f64) {
        let is_live = |link: &Link| link.is_live() && now - link.last.time < LONG_WAIT;
        let stalest = self.links.iter().min_by_key(|(_, link)| (is_live(link), link.last.frame));
        if let Some(mut link) =
            stalest.map(|(ends, _)| *ends).and_then(|ends| self.links.remove(&ends))
        {
            self.held -= link.held();
            link.give_up(&mut self.ledger);
            if is_live(&link) {
                self.ledger.heard.push(Err((link.last, Trouble::Crowded)));
            }
        }
    }
}

impl fmt::Debug for Listener {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut listener = f.debug_struct("Listener");
        listener.field("links", &self.links.len()).field("held", &self.held).finish_non_exhaustive()
    }
}
