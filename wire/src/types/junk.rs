//! The build that a value's junk came from. Junk is written back only for that build.

use crate::{base::Build, codec::Out};

/// The index of the build on which a text, path or table was read. The record around it has a build
/// too, but the value may have been moved there from a record of another build.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct JunkSource(u16);

impl JunkSource {
    /// For a value that has no junk.
    pub(super) const CLEAN: Self = Self(u16::MAX);

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "an index has twelve bits")]
    pub(super) fn of(build: Build) -> Self {
        Self(build.index() as u16)
    }

    /// Whether to write the junk: both the value and its record were read on the build of `out`.
    #[inline(always)]
    pub(super) fn is_written_to(self, out: Out<'_>) -> bool {
        out.is_on_source() && self == Self::of(out.build())
    }
}
