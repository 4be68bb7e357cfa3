//! Sets of builds, and the range syntax that spells them.

use std::{fmt, iter, str::FromStr};

use crate::{
    Build, BuildError,
    known::{Parts, index_of},
};

/// A set of builds, written as Rust ranges: `"..1.0.0.63, 1.0.0.110..=1.0.0.121, 4.18.."`.
///
/// An inclusive end reaches up to the next known build, or for a patch name up to the next
/// patch, so an unlisted build never falls between two ranges that meet. A name alone is the
/// range from itself to itself.
///
/// ```
/// # use rift_builds::Builds;
/// let builds: Builds = "1.0.0.130..=1.0.0.136".parse()?;
/// assert!(builds.contains("1.0.0.137".parse()?));
/// assert!(!builds.contains("1.0.0.138".parse()?));
/// # Ok::<(), rift_builds::BuildError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Builds(
    // Public so that `#[layout]` can write a set as a literal. Calling a constructor in each of its
    // many constants would slow the compiler.
    #[doc(hidden)] pub [u64; WORDS],
);

/// How many words a set takes, with a bit for each known build.
const WORDS: usize = Build::SLOTS.div_ceil(64);

/// Makes a set by evaluating `$word` for each word's index `$at`. It is a macro because a `const
/// fn` cannot take a closure.
macro_rules! by_word {
    ($at:ident => $word:expr) => {{
        let (mut words, mut $at) = ([0; WORDS], 0);
        while $at < WORDS {
            words[$at] = $word;
            $at += 1;
        }
        Builds(words)
    }};
}

impl Builds {
    /// No build.
    pub const NONE: Self = Self([0; WORDS]);
    /// Every covered build.
    pub const ALL: Self = Self::between(0, Build::COUNT);

    /// `build`, with the unlisted builds that share its layouts.
    #[must_use]
    pub const fn only(build: Build) -> Self {
        Self::between(build.index(), build.index() + 1)
    }

    /// `build` and every later one.
    #[must_use]
    pub const fn since(build: Build) -> Self {
        Self::between(build.index(), Build::COUNT)
    }

    /// Whether `build` is in the set.
    #[must_use]
    #[inline]
    pub const fn contains(self, build: Build) -> bool {
        // Indexing the words would put them in memory, and hide a constant set from the optimiser.
        let (mut word, mut at) = (self.0[0], 1);
        while at < WORDS {
            word = if build.index() >= 64 * at { self.0[at] } else { word };
            at += 1;
        }
        word >> (build.index() % 64) & 1 == 1
    }

    /// Whether the set holds no build.
    #[must_use]
    pub const fn is_empty(self) -> bool {
        self.first_index().is_none()
    }

    /// The builds in either set.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        by_word!(at => self.0[at] | other.0[at])
    }

    /// The builds in both sets.
    #[must_use]
    pub const fn intersection(self, other: Self) -> Self {
        by_word!(at => self.0[at] & other.0[at])
    }

    /// The builds in this set and not in `other`.
    #[must_use]
    pub const fn difference(self, other: Self) -> Self {
        by_word!(at => self.0[at] & !other.0[at])
    }

    /// The known builds at which the set starts or stops: those that are in it while the build
    /// before is not, and the reverse.
    #[must_use]
    pub const fn edges(self) -> Self {
        let changes = by_word!(at => {
            let carried = if at == 0 { 0 } else { self.0[at - 1] >> 63 };
            self.0[at] ^ (self.0[at] << 1 | carried)
        });
        changes.intersection(Self::ALL)
    }

    /// The oldest build in the set.
    #[must_use]
    pub const fn first(self) -> Option<Build> {
        match self.first_index() {
            Some(index) => Some(Build::at(index)),
            None => None,
        }
    }

    /// The newest known build in the set.
    #[must_use]
    pub const fn last(self) -> Option<Build> {
        let mut at = WORDS;
        while at > 0 {
            at -= 1;
            if self.0[at] != 0 {
                return Some(Build::at(at * 64 + self.0[at].ilog2() as usize));
            }
        }
        None
    }

    const fn first_index(self) -> Option<usize> {
        let mut at = 0;
        while at < WORDS {
            if self.0[at] != 0 {
                return Some(at * 64 + self.0[at].trailing_zeros() as usize);
            }
            at += 1;
        }
        None
    }

    /// The known builds in the set, oldest first.
    #[must_use]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Build> + Clone {
        Build::all().filter(move |build| self.contains(*build))
    }

    /// The first and last known build of each unbroken stretch.
    pub fn ranges(mut self) -> impl Iterator<Item = (Build, Build)> {
        iter::from_fn(move || {
            let first = self.first()?;
            let after = Self::since(first).difference(self).first_index().unwrap_or(Build::COUNT);
            self = self.difference(Self::between(0, after));
            Some((first, Build::at(after - 1)))
        })
    }

    /// Parses a set. Also returns the builds at the ends that were written out, which tells
    /// `#[layout]` how far a range was meant to reach.
    #[doc(hidden)]
    pub fn parse_with_ends(text: &str) -> Result<(Self, Self), BuildError> {
        let (mut builds, mut ends) = (Self::NONE, Self::NONE);
        for range in text.split(',').map(str::trim) {
            let (start, end) = match range.split_once("..") {
                None => (Some(boundary(range)?), Some(Build::parse_extent(range)?.1)),
                Some((start, end)) => (
                    (!start.is_empty()).then(|| boundary(start)).transpose()?,
                    match end.strip_prefix('=') {
                        Some(last) => Some(Build::parse_extent(last)?.1),
                        None => (!end.is_empty()).then(|| boundary(end)).transpose()?,
                    },
                ),
            };
            let (first, after) = (start.unwrap_or(0), end.unwrap_or(Build::COUNT));
            if first >= after {
                return Err(BuildError::Reversed(range.into()));
            }
            builds = builds.union(Self::between(first, after));
            let written = start.into_iter().chain(end.map(|after| after - 1));
            ends = ends.union(written.map(Build::at).collect());
        }
        Ok((builds, ends))
    }

    /// The builds whose indices are in `first..after`.
    #[doc(hidden)]
    #[must_use]
    pub const fn between(first: usize, after: usize) -> Self {
        const fn ones(count: usize) -> u64 {
            if count < 64 { (1 << count) - 1 } else { u64::MAX }
        }
        by_word!(at => ones(after.saturating_sub(at * 64)) & !ones(first.saturating_sub(at * 64)))
    }
}

impl Build {
    /// The value in the first row of `table` that has this build.
    ///
    /// ```
    /// # use rift_builds::Build;
    /// let slots = [("..3.14".parse()?, 6), ("3.14..4.20".parse()?, 7)];
    /// assert_eq!(Build::OLDEST.look_up(&slots), Some(6));
    /// assert_eq!(Build::NEWEST.look_up(&slots), None);
    /// # Ok::<(), rift_builds::BuildError>(())
    /// ```
    #[must_use]
    pub fn look_up<T: Copy>(self, table: &[(Builds, T)]) -> Option<T> {
        table.iter().find(|(builds, _)| builds.contains(self)).map(|(_, value)| *value)
    }
}

/// A known build and every later one.
pub(crate) const fn since(parts: Parts) -> Builds {
    Builds::between(index_of(parts), Build::COUNT)
}

/// The index of a build at which a range begins or stops.
fn boundary(text: &str) -> Result<usize, BuildError> {
    let build: Build = text.parse()?;
    if build == build.known() { Ok(build.index()) } else { Err(BuildError::Unlisted(build)) }
}

impl FromStr for Builds {
    type Err = BuildError;

    fn from_str(text: &str) -> Result<Self, BuildError> {
        Self::parse_with_ends(text).map(|(builds, _)| builds)
    }
}

impl FromIterator<Build> for Builds {
    fn from_iter<I: IntoIterator<Item = Build>>(builds: I) -> Self {
        builds.into_iter().map(Self::only).collect()
    }
}

impl FromIterator<Self> for Builds {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::NONE, Self::union)
    }
}

impl fmt::Display for Builds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |(first, last): (Build, Build)| {
            if first == last { first.to_string() } else { format!("{first}..={last}") }
        };
        let ranges: Vec<_> = self.ranges().map(spell).collect();
        if ranges.is_empty() { f.pad("no build") } else { f.pad(&ranges.join(", ")) }
    }
}

impl fmt::Debug for Builds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Builds {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled(text: &str) -> String {
        text.parse::<Builds>().unwrap().to_string()
    }

    #[test]
    fn ranges_read_as_in_rust() {
        assert_eq!(spelled(".."), "0.8.13.26..=4.20.0.315");
        assert_eq!(spelled("..0.9.22.14"), "0.8.13.26");
        assert_eq!(spelled("4.18.."), "4.18.0.271..=4.20.0.315");
        assert_eq!(spelled("4.9..4.11, 1.0.0.96"), "1.0.0.96, 4.9.0.239..=4.10.0.379");
    }

    #[test]
    fn an_inclusive_end_takes_in_the_whole_patch() {
        assert_eq!(spelled("4.16..=4.17"), "4.16.0.238..=4.17.0.267");
        assert_eq!(spelled("4.17"), "4.17.0.233..=4.17.0.267");
        assert_eq!(spelled("1.0.0.25..=1.0.0.57"), "1.0.0.25..=1.0.0.28");
    }

    #[test]
    fn a_patch_reaches_up_to_the_next_one() {
        assert_eq!(spelled("3.7"), "3.7.0.328..=3.8.0.154");
        assert_eq!(spelled("3.7..3.8"), spelled("3.7"));
    }

    #[test]
    fn every_stretch_has_its_ends_and_edges() {
        for (first, last) in Build::all().flat_map(|a| Builds::since(a).iter().map(move |b| (a, b)))
        {
            let set = Builds::between(first.index(), last.index() + 1);
            assert_eq!(set.ranges().collect::<Vec<_>>(), [(first, last)]);
            assert_eq!((set.first(), set.last()), (Some(first), Some(last)));
            let edges = [Some(first), Build::all().nth(last.index() + 1)];
            assert_eq!(set.edges(), edges.into_iter().flatten().collect());
        }
    }

    #[test]
    fn bad_ranges_are_refused() {
        let error = |text: &str| text.parse::<Builds>().unwrap_err();
        assert_eq!(error("4.2..4.1"), BuildError::Reversed("4.2..4.1".into()));
        assert_eq!(error("4.1..4.1"), BuildError::Reversed("4.1..4.1".into()));
        assert_eq!(error("1.0.0.137.."), BuildError::Unlisted("1.0.0.137".parse().unwrap()));
        assert_eq!(error("4.1..="), BuildError::Malformed(String::new()));
    }
}
