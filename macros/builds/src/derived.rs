//! The derived numbers, which the attribute parses and the schema shows.

/// A number that describes a field and is never set by hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Derived {
    /// How many entries it has.
    Len,
    /// How many bytes it takes.
    Size,
    /// Whether it is present.
    Has,
    /// Whether it is absent.
    Lacks,
    /// Which arm of a union it is.
    Tag,
    /// How many of its places are taken.
    Taken,
}

impl Derived {
    /// Every one.
    pub const ALL: [Self; 6] =
        [Self::Len, Self::Size, Self::Has, Self::Lacks, Self::Tag, Self::Taken];

    /// Whether it says that the field is there, and not how far it goes.
    #[doc(hidden)]
    #[must_use]
    pub const fn is_flag(self) -> bool {
        matches!(self, Self::Has | Self::Lacks)
    }

    /// Its spelling in a layout.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Len => "len",
            Self::Size => "size",
            Self::Has => "has",
            Self::Lacks => "lacks",
            Self::Tag => "tag",
            Self::Taken => "taken",
        }
    }
}
