//! The bytes being read.

use crate::{
    base::{Build, Fault, Sender},
    decl::{Event, Layout, Raw, Shape, Step, Watch, Watcher},
};

/// The codec has given up. It says where and why only to a watcher, so a failed read is run
/// again with one.
#[derive(Debug)]
pub struct Refused;

/// What every step of a read gives.
pub type Read<T> = Result<T, Refused>;

/// How deep in carried messages a read is, and who watches it.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub(crate) depth: u8,
    pub(crate) watcher: Option<&'a dyn Watcher>,
}

impl Scope<'_> {
    /// A packet by itself, unwatched.
    pub(crate) const TOP: Self = Scope { depth: 0, watcher: None };
}

/// What is left of an enclosure: the packet, a carried message, or a field with a size.
///
/// No method reads past its end. Those that are not inlined take no pointer to it, so that it can
/// stay in registers.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub(crate) rest: &'a [u8],
    pub(crate) build: Build,
    pub(crate) sender: Sender,
    pub(crate) scope: Scope<'a>,
}

#[cold]
#[inline(never)]
fn tell(watcher: &dyn Watcher, rest: &[u8], event: Event<'_>) {
    watcher.see(rest, event);
}

#[cold]
#[inline(never)]
fn tell_block(watcher: &dyn Watcher, rest: &[u8], at: (&Layout, usize), build: Build, len: usize) {
    watcher.see(rest, Event::Block(&at.0.parts(build)[at.1..], len));
}

#[cold]
#[inline(never)]
fn tell_name(watcher: &dyn Watcher, rest: &[u8], name: &str) {
    watcher.see(rest, Event::Enter(Step::Name(name)));
}

#[cold]
#[inline(never)]
fn tell_leave(watcher: &dyn Watcher, rest: &[u8]) {
    watcher.see(rest, Event::Leave);
}

#[expect(clippy::missing_errors_doc, reason = "each fails where the bytes are not what it takes")]
impl<'a> Input<'a> {
    /// Some bytes of a server's, by themselves.
    pub(crate) fn unwatched(rest: &'a [u8], build: Build) -> Self {
        Self { rest, build, sender: Sender::Server, scope: Scope::TOP }
    }

    /// The start of a body that someone watches.
    pub(crate) fn watched(&Watch { body, build, sender, depth, watcher, .. }: &Watch<'a>) -> Self {
        Self { rest: body, build, sender, scope: Scope { depth, watcher: Some(watcher) } }
    }

    /// The build being read.
    #[must_use]
    #[inline]
    pub fn build(&self) -> Build {
        self.build
    }

    /// The unread bytes, which also mark this place for later.
    #[must_use]
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// Whether any byte is unread.
    #[must_use]
    #[inline]
    pub fn has_more(&self) -> bool {
        !self.rest.is_empty()
    }

    /// How many bytes have been read since `mark`.
    #[must_use]
    #[inline]
    pub fn since(&self, mark: &[u8]) -> usize {
        mark.len() - self.rest.len()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn see<'e>(&self, event: impl FnOnce() -> Event<'e>) {
        self.see_at(self.rest, event);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn see_at<'e>(&self, mark: &[u8], event: impl FnOnce() -> Event<'e>) {
        if let Some(watcher) = self.scope.watcher {
            tell(watcher, mark, event());
        }
    }

    /// Goes into the field `name`. After a refusal nobody leaves it, and so the path stays.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn enter(&self, name: &str) {
        if let Some(watcher) = self.scope.watcher {
            tell_name(watcher, self.rest, name);
        }
    }

    /// Comes out of the field that was entered last.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn leave(&self) {
        if let Some(watcher) = self.scope.watcher {
            tell_leave(watcher, self.rest);
        }
    }

    /// Says that a whole message, or the struct that was asked for, has been read.
    pub(crate) fn done(&self) {
        self.see(|| Event::Done);
    }

    /// Gives up on the field that was entered last.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn refuse<T>(&self, fault: impl FnOnce() -> Fault) -> Read<T> {
        self.see(|| Event::Refused(fault()));
        Err(Refused)
    }

    /// Gives up on the field `name`, which starts at `mark`.
    #[cold]
    pub fn reject<T>(self, mark: &[u8], name: &str, fault: Fault) -> Read<T> {
        self.see_at(mark, || Event::Enter(Step::Name(name)));
        self.refuse(|| fault)
    }

    /// Takes a run of fixed-width parts, from the one at `place` in this build's variant.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn block(&mut self, len: usize, layout: &Layout, place: usize) -> Option<&'a [u8]> {
        if let Some(watcher) = self.scope.watcher {
            tell_block(watcher, self.rest, (layout, place), self.build, len);
        }
        self.rest.split_off(..len)
    }

    /// Takes the `len` bytes of a value whose `shape` has that width.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn fixed(&mut self, len: usize, shape: &Shape) -> Read<&'a [u8]> {
        self.see(|| Event::Fixed(shape));
        self.rest.split_off(..len).ok_or(Refused)
    }

    /// Takes `len` bytes, and leaves it to the caller to say what they are.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn take(&mut self, len: usize) -> Read<&'a [u8]> {
        match self.rest.split_off(..len) {
            Some(bytes) => Ok(bytes),
            None => self.refuse(|| Fault::Short { needed: len, left: self.rest.len() }),
        }
    }

    /// Takes `len` bytes, which mean `raw` of them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn leaf(&mut self, len: usize, raw: fn(&[u8]) -> Raw<'_>) -> Read<&'a [u8]> {
        let bytes = self.take(len)?;
        self.see_at(bytes, || Event::Leaf(len, None, raw(bytes)));
        Ok(bytes)
    }

    /// Ends the enclosure after `len` bytes, and returns what follows for [`widen`](Self::widen).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn narrow(&mut self, len: usize) -> Read<&'a [u8]> {
        let inner = self.take(len)?;
        Ok(std::mem::replace(&mut self.rest, inner))
    }

    /// Goes on with what follows an enclosure, all of which must have been read.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn widen(&mut self, after: &'a [u8]) -> Read<()> {
        if self.has_more() {
            // No field is at fault, so the place is that of the first spare byte.
            return self.reject(self.rest, "", Fault::LeftOver(self.rest.len()));
        }
        self.rest = after;
        Ok(())
    }
}
