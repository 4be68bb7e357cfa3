//! A datagram on its way through the listener, and what comes of it.

use std::{
    borrow::Cow,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
    iter,
};

use super::report::{Stamp, Trouble};
use crate::datagram::{Action, Command, Header, HeaderForm, ReadError};

/// No build asks for more channels than this.
const CHANNELS: u8 = 8;
/// About how many bytes it takes to keep something, beyond its own.
pub const OVERHEAD: usize = 128;
/// The milliseconds within which a network, or a capture, is done with shuffling datagrams.
pub const SHORT_WAIT: f64 = 5_000.0;
/// The milliseconds within which a sender either gets a packet through or hangs up. It doubles its
/// wait after each try, and stops once a wait reaches 30 seconds.
pub const LONG_WAIT: f64 = 60_000.0;

/// A datagram between a known pair of addresses.
pub struct Sighting<'a> {
    pub stamp: Stamp,
    /// Which of the pair sent it: 0 or 1.
    pub end: usize,
    pub interface: u64,
    pub is_cut: bool,
    pub bytes: Cow<'a, [u8]>,
}

/// Why the rest of a datagram cannot be read.
#[derive(Clone, Copy, PartialEq)]
pub enum Damage {
    CutShort,
    Nonsense,
}

impl Sighting<'_> {
    pub fn into_owned(self) -> Sighting<'static> {
        Sighting { bytes: self.bytes.into_owned().into(), ..self }
    }

    #[inline]
    pub fn session(&self, form: HeaderForm) -> Option<u32> {
        Header::read(form, &mut &*self.bytes).ok().map(|header| header.session)
    }

    /// Its commands. As for a receiver, a bad one ends the datagram and those before it stand.
    #[inline]
    pub fn commands(&self, form: HeaderForm) -> impl Iterator<Item = Result<Command<'_>, Damage>> {
        let mut rest = &*self.bytes;
        let mut damage = Header::read(form, &mut rest).err().map(|_| Damage::CutShort);
        iter::from_fn(
            #[inline(always)]
            move || {
                if damage.is_none() && !rest.is_empty() {
                    match read_command(form, &mut rest) {
                        Ok(command) => return Some(Ok(command)),
                        Err(found) => damage = Some(found),
                    }
                }
                rest = &[];
                damage.take().map(Err)
            },
        )
    }

    /// Whether all that was captured of it is the game's ENet, with this header.
    pub fn fits(&self, form: HeaderForm) -> bool {
        match self.commands(form).last() {
            Some(Ok(_)) => true,
            Some(Err(damage)) => self.is_cut && damage == Damage::CutShort,
            None => false,
        }
    }
}

#[inline(always)]
fn read_command<'a>(form: HeaderForm, rest: &mut &'a [u8]) -> Result<Command<'a>, Damage> {
    let channel = rest.get(1).copied().unwrap_or_default();
    let is_control = channel == Command::CONTROL;
    if channel >= CHANNELS && !is_control {
        return Err(Damage::Nonsense);
    }
    match Command::read(form, rest) {
        Ok(command @ Command { action: Action::Acknowledge { .. }, .. }) => Ok(command),
        Ok(command) if command.action.bytes().is_none() == is_control => Ok(command),
        Err(ReadError::CutShort) => Err(Damage::CutShort),
        _ => Err(Damage::Nonsense),
    }
}

/// Stands in for a value that is only ever compared.
pub fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// When a command was heard. The commands of one datagram share a stamp, so they are counted too.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    pub order: u64,
    pub stamp: Stamp,
}

/// What a receiver delivers, or why the capture cannot show it.
pub type Arrival = (Moment, Result<Whole, Trouble>);

/// A whole payload, as it was sent.
pub struct Whole {
    pub bytes: Vec<u8>,
    /// Whether it is the first reliable payload of its channel.
    pub is_first: bool,
}
