//! Where a value's junk came from.

use crate::{base::Build, codec::Out};

/// The index of the build on which a value's junk was read. The enclosing record knows its own
/// source build, but a value can be moved into it from a record of another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Home(u16);

impl Home {
    /// For a value that has no junk.
    pub(super) const CLEAN: Self = Self(u16::MAX);

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "an index has twelve bits")]
    pub(super) fn of(build: Build) -> Self {
        Self(build.index() as u16)
    }

    /// Whether the junk goes into this write.
    #[inline(always)]
    pub(super) fn is_at(self, out: Out<'_>) -> bool {
        out.is_home() && self == Self::of(out.build())
    }
}
