//! What a client's model has to say about the messages it gets.

use std::fmt;

use rift_wire::NetId;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// The client fails, or a net id or client id passes to a different object.
    Error,
    /// The message is dropped, or does something other than what was meant.
    Warning,
    /// It works, but a server should not send it.
    Advice,
}

impl Level {
    /// The name in lower case.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Advice => "advice",
        }
    }
}

macro_rules! rules {
    ($($rule:ident, $name:literal, $level:ident, $summary:literal;)*) => {
        /// A rule that a server can break.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = $summary] $rule,)*
        }

        impl Rule {
            /// Every rule, errors first.
            pub const ALL: &[Self] = &[$(Self::$rule),*];

            /// Its name, such as `id-reused`.
            #[must_use]
            pub fn name(self) -> &'static str {
                match self { $(Self::$rule => $name,)* }
            }

            /// How much it matters.
            #[must_use]
            pub fn level(self) -> Level {
                match self { $(Self::$rule => Level::$level,)* }
            }

            /// What breaks it, in a sentence.
            #[must_use]
            pub fn summary(self) -> &'static str {
                match self { $(Self::$rule => $summary,)* }
            }
        }
    };
}

rules! {
    IdReused, "id-reused", Error, "A net id is given to a second, different object.";
    ClientIdTaken, "client-id-taken", Error, "Two champions have one client id.";
    CreatedTwice, "created-twice", Error, "An object is created again on a build that cannot take it.";
    SightCutShort, "sight-cut-short", Error, "A sight message ends before the client stops reading.";
    MovedUnknownRegion, "moved-unknown-region", Error, "A region that the client lacks is moved, on a build that fails then.";
    FatalReference, "fatal-reference", Error, "A message names an object, turret or character that makes the client fail.";

    NeverDrawn, "never-drawn", Warning, "A champion of the client's side is created and never brought into sight.";
    NotHeld, "not-held", Warning, "A message names an object that the client does not hold, or not yet.";
    Restated, "restated", Warning, "An object or region that the client already has is created again.";
    WrongHeader, "wrong-header", Warning, "The header's net id is not the one that the message takes.";
    WrongObject, "wrong-object", Warning, "A message names an object of a kind that it does not apply to.";
    KindOutOfRange, "kind-out-of-range", Warning, "A kind has a value that the client does not know.";
    BadValue, "bad-value", Warning, "A value is one that the client ignores or misreads.";
    StrayEffects, "stray-effects", Warning, "A prop change's name is long enough to be read as extra effects.";
    UnknownRegion, "unknown-region", Warning, "A region is named by an id that it was not added with.";
    RegionLost, "region-lost", Warning, "A region ends at once, or cannot be reached by its id.";
    NotOnMap, "not-on-map", Warning, "A turret or character is one that the client's files lack.";
    TooEarly, "too-early", Warning, "A message comes before the client is ready for it.";
    StaleMovement, "stale-movement", Warning, "A unit's sync id goes backwards.";
    TextOverHidden, "text-over-hidden", Warning, "Text floats over a unit that the client cannot see.";

    ToldInFog, "told-in-fog", Advice, "A client is told about an enemy that its side cannot see.";
    PrivateState, "private-state", Advice, "A client is told what is for another champion's player alone, such as its gold.";
    ReservedId, "reserved-id", Advice, "A net id is from a range that belongs to the map or to a client.";
}

/// One broken rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The rule.
    pub rule: Rule,
    /// The number that was given with the packet at fault, which may be an earlier one.
    pub packet: u64,
    /// The message in that packet.
    pub message: &'static str,
    /// The object's net id, or the region's id as one; zero if there is none.
    pub object: NetId,
    /// What is wrong. Text from packets is escaped.
    pub detail: String,
    /// What this build's client does about it; `None` if that is not recorded.
    pub effect: Option<&'static str>,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { message, object, detail, effect, .. } = self;
        write!(f, "{message} {object}: {detail}; ")?;
        match effect {
            Some(effect) => write!(f, "the client {effect}"),
            None => f.write_str("what this build's client does is not recorded"),
        }
    }
}
