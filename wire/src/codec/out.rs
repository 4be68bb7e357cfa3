//! The context of a write.

use std::cell::{Cell, RefCell};

use crate::base::{
    Bits, Build, EncodeError, Family, Loss, MAX_DEPTH, Sender, Trail, bits::low_bits, point::Origin,
};

/// A build to encode for, and what may give way to make a value fit it.
#[derive(Clone, Copy, Debug)]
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

    /// Drops and lists what the build has no place for; see [`Loss::can_be_dropped`].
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

/// The kinds of message that a packet can hold, as bits.
const FROM_SERVER: u8 = 1;
const FROM_CLIENT: u8 = 2;
const NOT_GAME: u8 = 4;

/// What one encode has found out so far. A loss is noted and the write goes on, so strict and
/// lossy encoding are one path and differ only in the [verdict](Self::verdict).
pub(crate) struct Report {
    target: Target,
    /// Each with its path, which grows outwards as the write returns from field after field.
    losses: RefCell<Vec<(String, Loss)>>,
    /// The length of `losses`, readable without a borrow.
    count: Cell<usize>,
    /// A reader would take any further byte of the enclosure for part of an earlier field.
    ended: Cell<bool>,
    depth: Cell<u8>,
    /// The kinds of message that may come next.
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

    /// The dropped values, or the first loss that the target does not allow.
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

/// The build being written, and the place to report a value that does not fit it.
#[derive(Clone, Copy)]
pub struct Out<'a> {
    /// The build that the enclosing record was read on.
    source: Option<Build>,
    report: &'a Report,
}

impl Out<'_> {
    /// The build being written.
    #[must_use]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn build(self) -> Build {
        self.report.target.build
    }

    /// Reports that the value being written does not fit. Write anything in its place and go on:
    /// the bytes of a failed encode are thrown away.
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
        self.file_entry(before, index);
    }

    /// Checks that an unnamed `value` is not on its way to another build.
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

    /// Whether the enclosing record is going back to the build it came from, junk and all.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_home(self) -> bool {
        self.source == Some(self.build())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn origin(self) -> Option<Origin> {
        self.report.target.origin
    }

    /// How many losses there have been.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn losses(self) -> usize {
        self.report.count.get()
    }

    /// Files the losses after the first `before` under `name`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn file(self, before: usize, name: &str) {
        if self.losses() != before {
            self.report.prefix(before, name);
        }
    }

    /// Files the losses after the first `before` under `[index]`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn file_entry(self, before: usize, index: usize) {
        if self.losses() != before {
            self.report.prefix_index(before, index);
        }
    }

    /// Runs `write`, and files its losses under `name`.
    pub(crate) fn field<T>(self, name: &str, write: impl FnOnce() -> T) -> T {
        let (before, result) = (self.losses(), write());
        self.file(before, name);
        result
    }

    /// Notes that nothing more may be written in this enclosure.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn end(self) {
        self.report.ended.set(true);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn has_ended(self) -> bool {
        self.report.ended.get()
    }

    /// Says whether the enclosure has ended, and returns what was said before. An inner enclosure
    /// starts with `false`, and gives the outer one its state back.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn set_ended(self, ended: bool) -> bool {
        self.report.ended.replace(ended)
    }

    /// Runs `write` for a carried message, unless that is one too deep.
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

    /// Starts a message. One that is carried is read as a game message from its carrier's sender,
    /// and so must be that.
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

    /// How many bytes `write` takes, found by a dry run. The real one reports the losses.
    #[doc(hidden)]
    pub fn measure(self, write: impl FnOnce(&mut Vec<u8>, Out<'_>)) -> usize {
        let (report, mut bytes) = (Report::new(self.report.target), Vec::new());
        report.depth.set(self.report.depth.get());
        write(&mut bytes, report.out().read_on(self.source));
        bytes.len()
    }

    /// `len`, checked against the `bits` that carry it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn length(self, len: usize, bits: u32) -> u64 {
        let (len, max) = (len as u64, u64::MAX >> (64 - bits));
        if len > max {
            self.lose(Loss::TooLong { len, max });
        }
        len & max
    }

    /// `value` in two's complement, checked against the `bits` that carry it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn narrow(self, value: i128, bits: Bits) -> u64 {
        let (min, max) = bits.range();
        if value < min || value > max {
            self.lose(Loss::TooWide { value, min, max });
        }
        low_bits(value, bits.width)
    }
}
