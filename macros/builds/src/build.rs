//! One client build.

use std::{fmt, num::NonZeroU64, str::FromStr};

use crate::known::{END, FIRST_WITH_PATCHES, KNOWN, PLACEHOLDER, Parts, patch_of};

/// How many low bits of a [`Build`] hold its index.
const INDEX_BITS: u32 = 12;

/// A client build, from 0.8.13.26 to the end of patch 4.20.
///
/// It parses from four numbers, or from a patch name, which means the patch's first build. A
/// build that is not on record uses the layouts of the last known build before it.
///
/// ```
/// # use rift_builds::Build;
/// assert_eq!("4.20".parse::<Build>()?, "4.20.0.315".parse()?);
/// assert_eq!("1.0.0.137".parse::<Build>()?.known().to_string(), "1.0.0.136");
/// assert!("4.21".parse::<Build>().is_err());
/// # Ok::<(), rift_builds::BuildError>(())
/// ```
// The four numbers are packed from the top bits down, so builds compare as integers. The low bits
// hold the index of the known build, so finding a layout takes no search.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Build(NonZeroU64);

/// Why a text is not a build, or not a set of builds.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// Neither four numbers nor two.
    #[error("{0:?} is not a build; write four numbers, like 1.0.0.126, or a patch, like 4.20")]
    Malformed(String),
    /// Older or newer than every covered build.
    #[error("{0} is outside the covered span; use a build from 0.8.13.26 to 4.20")]
    OutOfSpan(String),
    /// Two numbers that name no patch.
    #[error("there is no patch {0}; use 3.01 to 3.15 or 4.1 to 4.20, or all four numbers")]
    NoSuchPatch(String),
    /// A range that would have to begin or end between two known builds.
    #[error("a range cannot change at {0}, which is not on record; use {known} or a later known build", known = .0.known())]
    Unlisted(Build),
    /// A range whose end is not after its start.
    #[error("the range {0} holds no build; put the older build first")]
    Reversed(String),
}

impl Build {
    /// How many builds are known.
    pub const COUNT: usize = KNOWN.len();
    /// The length of a table that any [`index`](Self::index) looks up without a bounds check.
    #[doc(hidden)]
    pub const SLOTS: usize = Self::COUNT.next_power_of_two();
    /// The oldest known build, 0.8.13.26.
    pub const OLDEST: Self = Self::at(0);
    /// The newest known build, 4.20.0.315.
    pub const NEWEST: Self = Self::at(Self::COUNT - 1);

    /// Every known build, oldest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..Self::COUNT).map(Self::at)
    }

    /// The known build whose layouts this one uses: itself, if it is on record.
    #[must_use]
    pub const fn known(self) -> Self {
        Self::at(self.index())
    }

    /// The place of [`known`](Self::known) in [`all`](Self::all).
    #[must_use]
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "it is below `SLOTS`")]
    pub const fn index(self) -> usize {
        (self.0.get() % Self::SLOTS as u64) as usize
    }

    /// Whether this is 4.19.0.0, which stands in for a patch whose number is not on record.
    #[must_use]
    pub fn is_placeholder(self) -> bool {
        self.parts() == PLACEHOLDER
    }

    /// The inverse of [`to_bits`](Self::to_bits), for `build!`.
    #[doc(hidden)]
    #[must_use]
    pub const fn from_bits(bits: u64) -> Self {
        Self(NonZeroU64::new(bits).expect("no build is 0.0.0.0"))
    }

    #[doc(hidden)]
    #[must_use]
    pub const fn to_bits(self) -> u64 {
        self.0.get()
    }

    pub(crate) const fn at(index: usize) -> Self {
        Self::pack(KNOWN[index], index)
    }

    const fn pack((major, minor, patch, number): Parts, index: usize) -> Self {
        const { assert!(Self::SLOTS <= 1 << INDEX_BITS) };
        let [a, b, c, d] = number.to_be_bytes();
        let parts = u64::from_be_bytes([0, major, minor, patch, a, b, c, d]);
        Self::from_bits(parts << INDEX_BITS | index as u64)
    }

    /// The build's four numbers.
    #[must_use]
    pub const fn parts(self) -> (u8, u8, u8, u32) {
        let [_, major, minor, patch, number @ ..] = (self.0.get() >> INDEX_BITS).to_be_bytes();
        (major, minor, patch, u32::from_be_bytes(number))
    }

    /// Parses a build or a patch. Also returns the index of the first known build after it, which
    /// is where an inclusive range that ends with it stops.
    pub(crate) fn parse_extent(text: &str) -> Result<(Self, usize), BuildError> {
        let text = text.trim();
        let malformed = || BuildError::Malformed(text.into());
        let out_of_span = || BuildError::OutOfSpan(text.into());
        let number = |part: &str| part.parse().ok().filter(|_| !part.starts_with('+'));
        let numbers: Option<Vec<u32>> = text.split('.').map(number).collect();
        let small = |number: u32| u8::try_from(number).map_err(|_| out_of_span());

        match *numbers.ok_or_else(malformed)? {
            [major, minor, patch, number] => {
                let parts = (small(major)?, small(minor)?, small(patch)?, number);
                let after = KNOWN.partition_point(|known| *known <= parts);
                if after == 0 || parts >= END {
                    return Err(out_of_span());
                }
                Ok((Self::pack(parts, after - 1), after))
            }
            [major, minor] => {
                let patch = (small(major)?, small(minor)?);
                let first = KNOWN.partition_point(|known| patch_of(*known) < patch);
                let after = KNOWN.partition_point(|known| patch_of(*known) <= patch);
                if after == 0 || first == Self::COUNT {
                    Err(out_of_span())
                } else if first == after || patch.0 < FIRST_WITH_PATCHES {
                    Err(BuildError::NoSuchPatch(text.into()))
                } else {
                    Ok((Self::at(first), after))
                }
            }
            _ => Err(malformed()),
        }
    }
}

impl FromStr for Build {
    type Err = BuildError;

    fn from_str(text: &str) -> Result<Self, BuildError> {
        Self::parse_extent(text).map(|(build, _)| build)
    }
}

impl fmt::Display for Build {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (major, minor, patch, number) = self.parts();
        // Patches 3.01 to 3.04 were published with a leading zero.
        let zero = if matches!((major, minor), (3, 1..=4)) { "0" } else { "" };
        f.pad(&format!("{major}.{zero}{minor}.{patch}.{number}"))
    }
}

impl fmt::Debug for Build {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Build {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Build {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build(text: &str) -> Build {
        text.parse().unwrap()
    }

    #[test]
    fn a_patch_is_its_first_build() {
        assert_eq!(build("3.01").to_string(), "3.01.0.1");
        assert_eq!(build("3.1"), build("3.01"));
        assert_eq!(build("4.17").to_string(), "4.17.0.233");
        assert_eq!(build(" 4.20 "), Build::NEWEST);
        assert!(build("4.19").is_placeholder());
    }

    #[test]
    fn the_pre_release_of_3_8_is_known_and_does_not_open_the_patch() {
        assert_eq!(build("3.8.0.154").known(), build("3.8.0.154"));
        assert_eq!(build("3.8").to_string(), "3.8.0.226");
    }

    #[test]
    fn builds_sort_as_numbers() {
        assert!(build("4.9") < build("4.10"));
        assert!(build("1.0.0.99") < build("1.0.0.100"));
        assert!(Build::all().is_sorted());
    }

    #[test]
    fn an_unlisted_build_uses_the_one_before() {
        assert_eq!(build("1.0.0.137").known(), build("1.0.0.136"));
        assert_eq!(build("4.20.0.9999").known(), Build::NEWEST);
        assert_ne!(build("1.0.0.137"), build("1.0.0.136"));
    }

    #[test]
    fn refusals_name_the_cause() {
        for text in ["4.21", "4.21.0.0", "0.8.13.25", "0.7", "5.1", "300.1"] {
            let error = text.parse::<Build>().unwrap_err().to_string();
            assert!(error.contains("from 0.8.13.26 to 4.20"), "{error}");
        }
        for text in ["3.16", "2.1", "1.0", "4.0"] {
            assert_eq!(text.parse::<Build>(), Err(BuildError::NoSuchPatch(text.into())));
        }
        for text in ["", "4", "4.20.0", "4.x", "+4.20", "4..20", "1.0.0.126.1"] {
            assert_eq!(text.parse::<Build>(), Err(BuildError::Malformed(text.into())));
        }
    }
}
