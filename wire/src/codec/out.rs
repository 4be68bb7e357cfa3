//! The context of a write.
//!
//! A write never stops early. A value that does not fit the build is noted as a [`Loss`], and the
//! end of the encode decides whether the losses are an error.

use std::{
    cell::{Cell, RefCell},
    fmt,
};

use crate::base::{
    Bits, Build, EncodeError, Family, Loss, MAX_DEPTH, Sender, Trail, bits::low_bits, point::Origin,
};

/// A build to encode for, with the options for values that it cannot send as they are.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Target {
    build: Build,
    lossy: bool,
    origin: Option<Origin>,
}

impl Target {
    /// Strict: any loss is an error.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(build: Build) -> Self {
        Self { build, lossy: false, origin: None }
    }

    /// The build.
    #[must_use]
    pub fn build(self) -> Build {
        self.build
    }

    /// Leaves out the fields and messages that the build lacks, and lists them, where a strict
    /// target would fail. See [`Loss::can_be_dropped`].
    pub fn lossy(self) -> Self {
        Self { lossy: true, ..self }
    }

    /// Whether it is [`lossy`](Self::lossy).
    #[must_use]
    pub fn is_lossy(self) -> bool {
        self.lossy
    }

    /// Turns each path into the kind of points that the build sends, measured from `origin`.
    pub fn with_origin(self, origin: Origin) -> Self {
        Self { origin: Some(origin), ..self }
    }

    /// The origin that [`with_origin`](Self::with_origin) gave it.
    #[must_use]
    pub fn origin(self) -> Option<Origin> {
        self.origin
    }
}

impl From<Build> for Target {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn from(build: Build) -> Self {
        Self::new(build)
    }
}

/// The bits of `Report::admitted`.
const FROM_SERVER: u8 = 1;
const FROM_CLIENT: u8 = 2;
const NOT_GAME: u8 = 4;

/// The state of one encode: its losses so far, and what may still be written. Strict and lossy
/// encoding run the same code, and differ only in the [verdict](Self::verdict) on the losses.
pub(crate) struct Report {
    target: Target,
    /// Each loss with its field's path. A path starts empty, and each enclosing field puts its name
    /// in front when its write returns.
    losses: RefCell<Vec<(String, Loss)>>,
    /// The length of `losses`, readable without a borrow.
    count: Cell<usize>,
    /// Whether the current enclosure has a field that reads to its end, such as an absent optional
    /// last field. Any further byte would be read back as part of that field.
    ended: Cell<bool>,
    /// How many messages carry the one being written.
    depth: Cell<u8>,
    /// The senders and families that the next message in this packet may have; see [`Out::admit`].
    admitted: Cell<u8>,
}

impl Report {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new(target: Target) -> Self {
        Self {
            target,
            losses: RefCell::default(),
            count: Cell::new(0),
            ended: Cell::new(false),
            depth: Cell::new(0),
            admitted: Cell::new(FROM_SERVER | FROM_CLIENT | NOT_GAME),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn out(&self) -> Out<'_> {
        Out { source: None, report: self }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_clean(&self) -> bool {
        self.count.get() == 0
    }

    /// Lists the losses if the target allows them all, and otherwise fails with the first that it
    /// does not.
    #[cold]
    pub(crate) fn verdict(self, message: &'static str) -> Result<Vec<EncodeError>, EncodeError> {
        let Target { build, lossy, .. } = self.target;
        let judge = |(path, loss): (String, Loss)| {
            let allowed = lossy && loss.can_be_dropped();
            let error = EncodeError::new(build, message, path, loss);
            if allowed { Ok(error) } else { Err(error) }
        };
        self.losses.into_inner().into_iter().map(judge).collect()
    }

    #[cold]
    fn push(&self, loss: Loss) {
        self.losses.borrow_mut().push((String::new(), loss));
        self.count.set(self.count.get() + 1);
    }

    #[cold]
    fn prefix(&self, from: usize, name: &str) {
        for (path, _) in &mut self.losses.borrow_mut()[from..] {
            *path = Trail(name, path).to_string();
        }
    }

    #[cold]
    fn prefix_index(&self, from: usize, index: usize) {
        self.prefix(from, &format!("[{index}]"));
    }
}

/// The build being written, and a way to report a value that does not fit it.
#[derive(Clone, Copy)]
pub struct Out<'a> {
    /// The build that the enclosing record was read on.
    source: Option<Build>,
    report: &'a Report,
}

impl fmt::Debug for Out<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Out").field("target", &self.report.target).finish_non_exhaustive()
    }
}

impl Out<'_> {
    /// The build being written.
    #[must_use]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn build(self) -> Build {
        self.report.target.build
    }

    /// Reports that the value being written does not fit. The write goes on, and what it then
    /// writes for the value does not matter, because a failed encode's bytes are thrown away.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn lose(self, loss: Loss) {
        self.report.push(loss);
    }

    /// Reports a loss of the field `name`.
    #[doc(hidden)]
    #[cold]
    pub fn lose_field(self, name: &str, loss: Loss) {
        self.field(name, || self.lose(loss));
    }

    /// Reports a loss of the entry at `index`.
    #[cold]
    pub(crate) fn lose_entry(self, index: usize, loss: Loss) {
        let before = self.losses();
        self.lose(loss);
        self.blame_entry(before, index);
    }

    /// Returns `value`, a number that has no name in its enumeration. If it was read on another
    /// build, this reports a loss too, since the number may mean something else on this one.
    #[must_use]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn unnamed(self, value: i128) -> i128 {
        if let Some(from) = self.other_source() {
            self.lose(Loss::Unnamed { value, from });
        }
        value
    }

    /// The context for the fields of a record that was read on `source`.
    #[doc(hidden)]
    #[must_use]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn read_on(self, source: Option<Build>) -> Self {
        Self { source, ..self }
    }

    /// The build that the enclosing record was read on, if that is not the one being written.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn other_source(self) -> Option<Build> {
        self.source.filter(|source| *source != self.build())
    }

    /// Whether the enclosing record was read on the build being written. Only then is its junk
    /// written.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_on_source(self) -> bool {
        self.source == Some(self.build())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn origin(self) -> Option<Origin> {
        self.report.target.origin
    }

    /// How many losses there have been. Taken before a field is written, this is the `before` of
    /// [`blame`](Self::blame).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn losses(self) -> usize {
        self.report.count.get()
    }

    /// Puts `name` in front of the path of every loss but the first `before`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn blame(self, before: usize, name: &str) {
        if self.losses() != before {
            self.report.prefix(before, name);
        }
    }

    /// Puts `[index]` in front of the path of every loss but the first `before`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn blame_entry(self, before: usize, index: usize) {
        if self.losses() != before {
            self.report.prefix_index(before, index);
        }
    }

    /// Runs `write`, and puts `name` in front of the path of each loss that it reports.
    pub(crate) fn field<T>(self, name: &str, write: impl FnOnce() -> T) -> T {
        let (before, result) = (self.losses(), write());
        self.blame(before, name);
        result
    }

    /// Notes that a reader will take the rest of the enclosure for the value just written, so that
    /// nothing more may be written in it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn end(self) {
        self.report.ended.set(true);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn has_ended(self) -> bool {
        self.report.ended.get()
    }

    /// Sets what [`has_ended`](Self::has_ended) gives, and returns its old value. The write of an
    /// inner enclosure sets it to `false`, and restores the old value afterwards.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn set_ended(self, ended: bool) -> bool {
        self.report.ended.replace(ended)
    }

    /// Runs `write` for a carried message, in an enclosure of its own. Past [`MAX_DEPTH`] it
    /// reports a loss instead.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn deeper(self, write: impl FnOnce()) {
        let depth = self.report.depth.get();
        if depth == MAX_DEPTH {
            return self.lose(Loss::TooDeep);
        }
        self.report.depth.set(depth + 1);
        let ended = self.set_ended(false);
        write();
        self.set_ended(ended);
        self.report.depth.set(depth);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_carried(self) -> bool {
        self.report.depth.get() > 0
    }

    /// Checks that a message of this family and these senders may be written here. The outermost
    /// message can be any. A carried one is read back as a game message from the same sender as its
    /// carrier, so any other is a loss.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn admit(self, family: Family, senders: &[Sender]) {
        let from = match senders {
            [Sender::Server] => FROM_SERVER,
            [Sender::Client] => FROM_CLIENT,
            _ => FROM_SERVER | FROM_CLIENT,
        };
        let admitted = self.report.admitted.get();
        if admitted & from == 0 || family != Family::Game && admitted & NOT_GAME == 0 {
            self.lose(Loss::OtherRoute);
        }
        self.report.admitted.set(admitted & from);
    }

    /// How many bytes `write` produces, found by writing to a scratch buffer. Losses are ignored
    /// here, because the real write will report them.
    #[doc(hidden)]
    pub fn measure(self, write: impl FnOnce(&mut Vec<u8>, Out<'_>)) -> usize {
        let (report, mut bytes) = (Report::new(self.report.target), Vec::new());
        report.depth.set(self.report.depth.get());
        write(&mut bytes, report.out().read_on(self.source));
        bytes.len()
    }

    /// `len` cut to so many `bits`, with a loss if it does not fit them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn length(self, len: usize, bits: u32) -> u64 {
        let (len, max) = (len as u64, u64::MAX >> (64 - bits));
        if len > max {
            self.lose(Loss::TooLong { len, max });
        }
        len & max
    }

    /// `value` cut to the width of `bits`, in two's complement, with a loss if it does not fit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn narrow(self, value: i128, bits: Bits) -> u64 {
        let (min, max) = bits.range();
        if value < min || value > max {
            self.lose(Loss::TooWide { value, min, max });
        }
        low_bits(value, bits.width)
    }
}
