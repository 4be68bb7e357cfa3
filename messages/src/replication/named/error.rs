//! Why values cannot be read or written by name.

use rift_wire::{Build, NetId};

use super::{AnyValue, UnitKind, ValueName};

/// Why replicated values cannot be read or written by name.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ValueError {
    /// Nobody has recorded where this kind of unit has its values on this build.
    #[error("no table of a {kind}'s replicated values is recorded for {build}")]
    NoTable {
        /// The kind that was asked for.
        kind: UnitKind,
        /// The build that was asked for.
        build: Build,
    },
    /// A [`MinionPlacement`](crate::MinionPlacement) was asked of a build that has none on record.
    #[error("a second placement of a minion's values is recorded for 3.10 and 4.17, not for {0}")]
    NoPlacement(Build),
    /// A run does not fit the table. Most often the unit is of another kind.
    #[error("group {group} of {kind} {unit} on {build}: {fault}")]
    BadRun {
        /// The unit that the run is of.
        unit: NetId,
        /// The table's kind.
        kind: UnitKind,
        /// The table's build.
        build: Build,
        /// The run's group, from 0 to 5.
        group: u8,
        /// What is wrong with it.
        fault: RunFault,
    },
    /// A value was to be written that the table has no place for.
    #[error("{kind} {unit} on {build}: the table has no `{name}`")]
    NoPlace {
        /// The unit that it was to be written for.
        unit: NetId,
        /// The table's kind.
        kind: UnitKind,
        /// The table's build.
        build: Build,
        /// The first such value.
        name: ValueName,
    },
    /// A value is not of the type that goes with its name.
    #[error("`{name}` is {}, and {given} is {}", name.sort().called(), given.split().0.called())]
    WrongType {
        /// The name.
        name: ValueName,
        /// What it was to be set to.
        given: AnyValue,
    },
    /// This text is not the name of any value.
    #[error("no replicated value is called {0:?}")]
    NoSuchName(String),
}

/// How a [`ValueRun`](crate::ValueRun) fails to fit a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum RunFault {
    /// It has a value at this bit, where the table has none.
    #[error("the table has no value at bit {0}")]
    UnknownBit(u8),
    /// It ends before the whole value at this bit.
    #[error("the run is cut short at bit {0}, `{1}`")]
    CutShort(u8, ValueName),
    /// The packed integer at this bit has more than five bytes, or more than 32 bits.
    #[error("the integer at bit {0}, `{1}`, is longer than 32 bits")]
    Overlong(u8, ValueName),
    /// The value at this bit is also sent in an earlier place, and the two differ.
    #[error("bit {0} repeats `{1}` with another value")]
    Contradicts(u8, ValueName),
    /// This many bytes follow its last value.
    #[error("{0} byte(s) are left after the last value")]
    LeftOver(usize),
    /// It has `words` where the build packs its values, or the reverse.
    #[error("the run is packed for another build")]
    OtherPacking,
}
