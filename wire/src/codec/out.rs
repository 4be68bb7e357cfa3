//! The context of a write.

use std::{
    cell::{Cell, RefCell},
    io,
};

use deku::{DekuError, writer::Writer};

use super::{MAX_DEPTH, io::Sink};
use crate::{Build, EncodeError, Loss, Origin, error::Trail, value::Value};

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

    /// Turns each path into the kind of points that the build sends, measured from `origin`.
    pub fn with_origin(self, origin: Origin) -> Self {
        Self { origin: Some(origin), ..self }
    }
}

impl From<Build> for Target {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn from(build: Build) -> Self {
        Self::new(build)
    }
}

/// What one encode has found out so far. A loss is noted and the write goes on, so strict and
/// lossy encoding are one path and differ only in the [verdict](Self::verdict).
pub(crate) struct Report {
    target: Target,
    losses: RefCell<Vec<(String, Loss)>>,
    /// The length of `losses`, readable without a borrow.
    count: Cell<usize>,
    /// A reader would take any further byte of the enclosure for part of an earlier field.
    ended: Cell<bool>,
    measuring: Cell<bool>,
    depth: Cell<u8>,
}

impl Report {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new(target: Target) -> Self {
        Self {
            target,
            losses: RefCell::default(),
            count: Cell::new(0),
            ended: Cell::new(false),
            measuring: Cell::new(false),
            depth: Cell::new(0),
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
        if !self.measuring.get() {
            self.losses.borrow_mut().push((String::new(), loss));
            self.count.set(self.count.get() + 1);
        }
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

    /// Reports field `name` as lost unless it is absent or at its default. A field that other
    /// builds send `padded` with blanks is not set by those.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn lacks<T: Value>(self, name: &str, value: &T, default: &T, padded: bool) {
        if !(value.is_absent() || value.same(default) || padded && value.same_padded(default)) {
            self.field(name, || self.lose(Loss::NoField));
        }
    }

    /// Checks that an unnamed `value` is not on its way to another build.
    #[must_use]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn unnamed(self, value: i128) -> i128 {
        if let Some(from) = self.source.filter(|source| *source != self.build()) {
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

    /// Whether the enclosing record is going back to the build it came from, junk and all.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_home(self) -> bool {
        self.source == Some(self.build())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn origin(self) -> Option<Origin> {
        self.report.target.origin
    }

    /// Runs `write`, and files its losses under `name`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn field<T>(self, name: &str, write: impl FnOnce() -> T) -> T {
        self.noting(write, |from| self.report.prefix(from, name))
    }

    /// Runs `write`, and files its losses under `[index]`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn entry<T>(self, index: usize, write: impl FnOnce() -> T) -> T {
        self.noting(write, |from| self.report.prefix_index(from, index))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn noting<T>(self, write: impl FnOnce() -> T, file: impl FnOnce(usize)) -> T {
        let before = self.report.count.get();
        let result = write();
        if self.report.count.get() != before {
            file(before);
        }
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

    /// Runs `write` in an enclosure of its own.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn enclosed<T>(self, write: impl FnOnce() -> T) -> T {
        let outer = self.report.ended.replace(false);
        let result = write();
        self.report.ended.set(outer);
        result
    }

    /// Runs `write` for a carried message, unless that is one too deep.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn deeper(
        self,
        write: impl FnOnce() -> Result<(), DekuError>,
    ) -> Result<(), DekuError> {
        let depth = self.report.depth.get();
        if depth == MAX_DEPTH {
            self.lose(Loss::TooDeep);
            return Ok(());
        }
        self.report.depth.set(depth + 1);
        let result = write();
        self.report.depth.set(depth);
        result
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_carried(self) -> bool {
        self.report.depth.get() > 0
    }

    /// How many bytes `write` takes, found by a dry run. A size never changes its own width, so
    /// sizes inside a dry run are skipped, and nesting does not multiply the work.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn measure(
        self,
        write: impl FnOnce(&mut Writer<Sink<io::Sink>>) -> Result<(), DekuError>,
    ) -> u64 {
        if self.report.measuring.replace(true) {
            return 0;
        }
        let mut counter = Writer::new(Sink(io::sink()));
        // The real write meets the same error, and reports it.
        let _ = self.enclosed(|| write(&mut counter));
        self.report.measuring.set(false);
        counter.bits_written as u64 / 8
    }

    /// `len`, checked against the `bits` that carry it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn length(self, len: u64, bits: u32) -> u64 {
        let max = u64::MAX >> (64 - bits);
        if len > max {
            self.lose(Loss::TooLong { len, max });
        }
        len & max
    }

    /// `value` in two's complement, checked against the `bits` that carry it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn narrow(self, value: i128, bits: u32, signed: bool) -> u64 {
        let (min, max) = crate::schema::range_of(bits, signed);
        if value < min || value > max {
            self.lose(Loss::TooWide { value, min, max });
        }
        super::bits::low_bits(value, bits)
    }
}
