//! The cursor that the codec reads from.
//!
//! A read normally keeps no field names or offsets. It can be given a [`Watcher`], which is told of
//! every step, and that is how errors are located and packets explained.

use crate::{
    base::{Build, Fault, Sender},
    decl::{Event, Layout, Raw, Shape, Step, Watch, Watcher},
};

/// A read has failed. This holds no cause, which keeps the usual path fast: to learn where and why,
/// the caller reads the same bytes again with a watcher.
#[derive(Debug)]
pub struct Refused;

/// What every step of a read gives.
pub type Read<T> = Result<T, Refused>;

/// How many messages carry the one being read, and its watcher, if it has one.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub(crate) depth: u8,
    pub(crate) watcher: Option<&'a dyn Watcher>,
}

impl Scope<'_> {
    /// For a message that no other carries, with no watcher.
    pub(crate) const TOP: Self = Scope { depth: 0, watcher: None };
}

/// The unread bytes of the current enclosure (the packet, a carried message, or a field with a
/// size), with the build and sender that they are read for.
///
/// No method reads past the enclosure's end. The `tell` functions below take its fields one by one,
/// because passing its address to any real call would keep it out of registers.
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
    /// An input over `rest` alone, read as sent by the server and with no watcher.
    pub(crate) fn unwatched(rest: &'a [u8], build: Build) -> Self {
        Self { rest, build, sender: Sender::Server, scope: Scope::TOP }
    }

    /// An input at the start of the body of a [`Watch`], which reports to that one's watcher.
    pub(crate) fn watched(&Watch { body, build, sender, depth, watcher, .. }: &Watch<'a>) -> Self {
        Self { rest: body, build, sender, scope: Scope { depth, watcher: Some(watcher) } }
    }

    /// The build being read.
    #[must_use]
    #[inline]
    pub fn build(&self) -> Build {
        self.build
    }

    /// The unread bytes. Saved, they serve as a `mark` of this position for other methods.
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

    /// Tells the watcher, if there is one, of an event at the current position.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn see<'e>(&self, event: impl FnOnce() -> Event<'e>) {
        self.see_at(self.rest, event);
    }

    /// Tells the watcher, if there is one, of an event at the start of `mark`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn see_at<'e>(&self, mark: &[u8], event: impl FnOnce() -> Event<'e>) {
        if let Some(watcher) = self.scope.watcher {
            tell(watcher, mark, event());
        }
    }

    /// Tells the watcher that the field `name` starts here. A failed read returns without calling
    /// [`leave`](Self::leave), so the watcher still has the whole path to the field at fault.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn enter(&self, name: &str) {
        if let Some(watcher) = self.scope.watcher {
            tell_name(watcher, self.rest, name);
        }
    }

    /// Tells the watcher that the innermost field has ended.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn leave(&self) {
        if let Some(watcher) = self.scope.watcher {
            tell_leave(watcher, self.rest);
        }
    }

    /// Tells the watcher that a whole message, or the record that was asked for, has been read.
    pub(crate) fn done(&self) {
        self.see(|| Event::Done);
    }

    /// Fails the read, and blames the innermost field.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn refuse<T>(&self, fault: impl FnOnce() -> Fault) -> Read<T> {
        self.see(|| Event::Refused(fault()));
        Err(Refused)
    }

    /// Fails the read, and blames the field `name`, which starts at `mark` and is not entered.
    #[cold]
    pub fn reject<T>(self, mark: &[u8], name: &str, fault: Fault) -> Read<T> {
        self.see_at(mark, || Event::Enter(Step::Name(name)));
        self.refuse(|| fault)
    }

    /// Takes the `len` bytes of a run of fixed-width parts. `place` is the index of the run's first
    /// part in this build's variant of `layout`, which lets a watcher name the fields.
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

    /// Takes `len` bytes. The watcher is not told what they are, so the caller has to do that.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn take(&mut self, len: usize) -> Read<&'a [u8]> {
        match self.rest.split_off(..len) {
            Some(bytes) => Ok(bytes),
            None => self.refuse(|| Fault::Short { needed: len, left: self.rest.len() }),
        }
    }

    /// Takes `len` bytes that are one value. `raw` turns them into what the watcher is shown.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn leaf(&mut self, len: usize, raw: fn(&[u8]) -> Raw<'_>) -> Read<&'a [u8]> {
        let bytes = self.take(len)?;
        self.see_at(bytes, || Event::Leaf(len, None, raw(bytes)));
        Ok(bytes)
    }

    /// Makes the next `len` bytes the enclosure. Returns the bytes after them, which
    /// [`widen`](Self::widen) takes back.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn narrow(&mut self, len: usize) -> Read<&'a [u8]> {
        let inner = self.take(len)?;
        Ok(std::mem::replace(&mut self.rest, inner))
    }

    /// Leaves an inner enclosure and goes on with the bytes `after` it. Fails if any of the inner
    /// one is unread.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn widen(&mut self, after: &'a [u8]) -> Read<()> {
        if self.has_more() {
            // No field is at fault, so the error points at the first unread byte.
            return self.reject(self.rest, "", Fault::LeftOver(self.rest.len()));
        }
        self.rest = after;
        Ok(())
    }
}
