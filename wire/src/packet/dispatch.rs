//! Finds the function that reads a frame, among those of a set's members.

use std::{array, sync::OnceLock};

use super::{Frame, Packet, traits::Reread};
use crate::{
    base::{Build, DecodeError, Family, Sender},
    decl::catalog::Index,
    value::Unknown,
};

/// A packet that can be a member of the set `P`.
///
/// It provides pointers to free functions, and not methods, to keep debug builds fast. A method is
/// compiled with its type's module, so the debug information for all of `P` would be written again
/// for every module that has a message.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a message or a set of messages")]
pub trait Member<P> {
    /// Its row in the set's table.
    const ENTRY: Entry<P>;
}

/// A set that has the member `M`. A message by itself counts as the set of just that one.
pub trait Holds<M>: From<M> {
    /// That member, if it is the one that the set holds at present.
    fn member(&mut self) -> Option<&mut M>;
}

impl<M: Packet> Holds<M> for M {
    #[inline(always)]
    fn member(&mut self) -> Option<&mut M> {
        Some(self)
    }
}

/// Like [`Reread`], but returns a new value.
type Read<P> = fn(&[u8], &Frame<'_>, u8) -> Result<P, DecodeError>;

/// The functions that make a set `P` hold one particular member.
pub struct Entry<P> {
    pub(super) read: Read<P>,
    pub(super) reread: Reread<P>,
    /// Sets the set to this member's default. If the member is itself a set, the name picks one of
    /// its messages.
    pub blank: fn(&mut P, &str),
}

impl<P: Packet> Entry<P> {
    /// The entry for a member that is itself a set, or `Unknown`. It goes by that type's own
    /// [`Packet`] methods.
    #[must_use]
    pub const fn of<M: Packet>() -> Self
    where
        P: Holds<M>,
    {
        fn blank<M: Packet, P: From<M>>(set: &mut P, name: &str) {
            let mut member = M::default();
            member.select(name);
            *set = member.into();
        }

        Self {
            read: |_, frame, depth| M::read_frame(frame, depth).map(P::from),
            reread: |set, _, frame, depth| match <P as Holds<M>>::member(set) {
                Some(member) => member.reread(frame, depth),
                None => replace(set, blank::<M, P>, frame, depth),
            },
            blank: blank::<M, P>,
        }
    }
}

impl<P: Packet + Holds<Unknown>> Member<P> for Unknown {
    const ENTRY: Entry<P> = Entry::of::<Self>();
}

/// [`Packet::reread`] for a set that holds another member than the frame's: `blank` makes it hold
/// the right one first.
#[inline(never)]
pub(super) fn replace<P: Packet>(
    set: &mut P,
    blank: fn(&mut P, &str),
    frame: &Frame<'_>,
    depth: u8,
) -> Result<(), DecodeError> {
    blank(set, "");
    set.reread(frame, depth)
}

/// Finds the member of the set `P` that has a frame's command.
pub struct Dispatch<P: 'static> {
    index: &'static Index,
    members: &'static [Entry<P>],
    /// For each build and sender, made when first needed.
    shortcuts: [[OnceLock<Box<Shortcuts<P>>>; Sender::ALL.len()]; Build::SLOTS],
}

/// The result of looking each one-byte game command up in `index` and then in `members`.
///
/// The processor cannot predict which message comes next, so it waits for each look-up between a
/// command and its code. These tables make that one look-up.
struct Shortcuts<P> {
    read: [Read<P>; 256],
    reread: [Reread<P>; 256],
    places: [usize; 256],
}

impl<P> Dispatch<P> {
    /// For a set with this `index`, which gives indices into `members`.
    #[must_use]
    pub const fn new(index: &'static Index, members: &'static [Entry<P>]) -> Self {
        let shortcuts = [const { [const { OnceLock::new() }; _] }; _];
        Self { index, members, shortcuts }
    }

    /// What reads `frame` into a new value.
    #[inline(always)]
    pub fn reader(&self, frame: &Frame<'_>) -> Read<P> {
        match self.shortcut(frame) {
            Some((shortcuts, command)) => shortcuts.read[command],
            None => self.members[self.place(frame)].read,
        }
    }

    /// As [`Packet::rereader`].
    #[inline(always)]
    pub fn rereader(&self, frame: &Frame<'_>) -> (usize, Reread<P>) {
        if let Some((shortcuts, command)) = self.shortcut(frame) {
            return (shortcuts.places[command], shortcuts.reread[command]);
        }
        let place = self.place(frame);
        (place, self.members[place].reread)
    }

    #[inline(always)]
    fn shortcut(&self, frame: &Frame<'_>) -> Option<(&Shortcuts<P>, usize)> {
        let (Family::Game, command @ ..256) = frame.header.key() else { return None };
        let Frame { build, sender, .. } = *frame;
        let made = self.shortcuts[build.index()][sender as usize].get();
        let shortcuts = made.map_or_else(|| self.make_shortcuts(build, sender), Box::as_ref);
        Some((shortcuts, command.into()))
    }

    #[cold]
    #[expect(clippy::cast_possible_truncation, reason = "the commands are below 256")]
    fn make_shortcuts(&self, build: Build, sender: Sender) -> &Shortcuts<P> {
        self.shortcuts[build.index()][sender as usize].get_or_init(|| {
            let place = |command| self.index.member(build, sender, (Family::Game, command as u16));
            let places = array::from_fn(place);
            let read = places.map(|place| self.members[place].read);
            let reread = places.map(|place| self.members[place].reread);
            Box::new(Shortcuts { read, reread, places })
        })
    }

    #[inline(always)]
    fn place(&self, frame: &Frame<'_>) -> usize {
        self.index.member(frame.build, frame.sender, frame.header.key())
    }
}
