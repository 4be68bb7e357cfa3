//! The impls of a set of messages, all of which hand on to the member that the value holds.

use super::{Frame, Packet};
use crate::{base::DecodeError, value::Unknown};

/// Takes the enum, its catalog and its index, and each member with its place.
#[doc(hidden)]
#[macro_export]
macro_rules! __set {
    ($set:ident, $catalog:ident, $index:ident, $($place:literal => $variant:ident($ty:ty),)*) => {
        const _: () = {
            use ::core::{convert::From, default::Default, result::Result};
            use $crate::__rt::{self, self as rt, AnyPacket, Packet};

            /// The place after the last member's.
            const UNKNOWN: usize = <[usize]>::len(&[$($place),*]);

            static MEMBERS: [rt::Entry<$set>; UNKNOWN + 1] =
                [$(<$ty as rt::Member<$set>>::ENTRY,)* <$crate::Unknown as rt::Member<$set>>::ENTRY];

            impl<P: From<Self>> rt::Member<P> for $set {
                const ENTRY: rt::Entry<P> = rt::Entry::of::<Self>();
            }

            $(impl From<$ty> for $set {
                #[inline]
                fn from(message: $ty) -> Self {
                    Self::$variant(From::from(message))
                }
            })*

            impl From<$crate::Unknown> for $set {
                #[inline]
                fn from(message: $crate::Unknown) -> Self {
                    Self::Unknown(message)
                }
            }

            impl Default for $set {
                #[inline]
                fn default() -> Self {
                    Self::Unknown(Default::default())
                }
            }

            impl ::core::fmt::Debug for $set {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    match self.held() {
                        rt::Held::Message(_, message) => ::core::fmt::Debug::fmt(message, f),
                        rt::Held::Unknown(message) => ::core::fmt::Debug::fmt(message, f),
                    }
                }
            }

            impl ::core::cmp::PartialEq for $set {
                fn eq(&self, other: &Self) -> bool {
                    ::core::mem::discriminant(self) == ::core::mem::discriminant(other)
                        && rt::same_messages(self.held(), other.held())
                }
            }

            $crate::__value!([] $set [] Packet);

            impl AnyPacket for $set {
                fn held(&self) -> rt::Held<'_> {
                    match self {
                        $(Self::$variant(it) => <$ty>::held(it),)*
                        Self::Unknown(it) => it.held(),
                    }
                }

                fn held_mut(&mut self) -> rt::HeldMut<'_> {
                    match self {
                        $(Self::$variant(it) => <$ty>::held_mut(it),)*
                        Self::Unknown(it) => it.held_mut(),
                    }
                }

                fn catalog(&self) -> rt::Catalog {
                    Self::CATALOG
                }

                fn select(&mut self, name: &str) -> bool {
                    let place = $index.member_named(name);
                    let rt::Some(member) = MEMBERS[..UNKNOWN].get(place) else {
                        *self = Self::default();
                        return $crate::Unknown::default().select(name);
                    };
                    *self = (member.blank)(name);
                    true
                }

                fn subject_on(&self, build: rt::Build) -> rt::NetId {
                    match self {
                        $(Self::$variant(it) => <$ty>::subject_on(it, build),)*
                        Self::Unknown(it) => it.subject,
                    }
                }

                fn write_packet(&self, bytes: &mut rt::Buffer, out: rt::Out<'_>) {
                    match self {
                        $(Self::$variant(it) => <$ty>::write_packet(it, bytes, out),)*
                        Self::Unknown(it) => it.write_packet(bytes, out),
                    }
                }
            }

            impl Packet for $set {
                const CATALOG: rt::Catalog = rt::Catalog::Set(&$catalog);

                #[inline(always)]
                fn kind_of(frame: &rt::Frame<'_>) -> usize {
                    let place = $index.member(frame.build, frame.sender, frame.header.key());
                    ::core::cmp::min(place, UNKNOWN)
                }

                #[inline(always)]
                fn read_frame(
                    frame: &rt::Frame<'_>,
                    depth: u8,
                ) -> Result<Self, rt::DecodeError> {
                    (MEMBERS[Self::kind_of(frame)].read)(frame, depth)
                }

                fn reread(
                    &mut self,
                    frame: &rt::Frame<'_>,
                    depth: u8,
                ) -> Result<(), rt::DecodeError> {
                    self.reread_kind(Self::kind_of(frame), frame, depth)
                }

                #[inline]
                fn reread_kind(
                    &mut self,
                    kind: usize,
                    frame: &rt::Frame<'_>,
                    depth: u8,
                ) -> Result<(), rt::DecodeError> {
                    // The kind is known sooner than the value's variant, which a mispredicted jump
                    // would have to wait for.
                    match kind {
                        $($place => if let Self::$variant(it) = self {
                            return <$ty>::reread_member(it, frame, depth);
                        })*
                        _ => if let Self::Unknown(it) = self {
                            return it.reread(frame, depth);
                        }
                    }
                    rt::replace(self, frame, depth)
                }
            }
        };
    };
}

/// A packet that can be a member of the set `P`.
///
/// It gives free functions, where methods would do: a debug build compiles a method with its type's
/// module, and would describe all of `P` again in each.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a message or a set of messages")]
pub trait Member<P> {
    /// Its row in the set's table.
    const ENTRY: Entry<P>;
}

/// How a set `P` makes one of its members, having found a frame or a name to be that member's.
pub struct Entry<P> {
    /// As [`Packet::read_frame`].
    pub read: fn(&Frame<'_>, u8) -> Result<P, DecodeError>,
    /// The default of the message with this name.
    pub blank: fn(&str) -> P,
}

impl<P> Entry<P> {
    /// That of a member which has to choose in turn.
    #[must_use]
    pub const fn of<M: Packet>() -> Self
    where
        P: From<M>,
    {
        Self {
            read: |frame, depth| M::read_frame(frame, depth).map(P::from),
            blank: |name| {
                let mut member = M::default();
                member.select(name);
                member.into()
            },
        }
    }
}

impl<P: From<Unknown>> Member<P> for Unknown {
    const ENTRY: Entry<P> = Entry::of::<Self>();
}

/// For a set that holds some other member than the frame's.
///
/// # Errors
/// As [`Packet::decode_frame`].
#[inline(never)]
pub fn replace<P: Packet>(set: &mut P, frame: &Frame<'_>, depth: u8) -> Result<(), DecodeError> {
    P::read_frame(frame, depth).map(|decoded| *set = decoded)
}
