//! The impls of a set of messages, all of which hand on to the member that the value holds.

use super::{Frame, Packet};
use crate::{base::DecodeError, codec::input::Scope, decl::Catalog};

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
                    // A member may be a set itself, which has to choose in turn.
                    match $index.member_named(name) {
                        $($place => rt::select::<$ty, Self>(self, name),)*
                        _ => rt::select::<$crate::Unknown, Self>(self, name),
                    }
                }

                fn header_on(&self, build: rt::Build) -> Result<rt::Header, rt::Loss> {
                    match self {
                        $(Self::$variant(it) => <$ty>::header_on(it, build),)*
                        Self::Unknown(it) => it.header_on(build),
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
                    scope: &rt::Scope<'_>,
                ) -> Result<Self, rt::DecodeError> {
                    static READERS: [rt::ReadMember<$set>; UNKNOWN + 1] =
                        [$(<$ty>::read_member::<$set>,)* $crate::Unknown::read_member::<$set>];
                    READERS[Self::kind_of(frame)](frame, scope)
                }

                fn reread(
                    &mut self,
                    frame: &rt::Frame<'_>,
                    scope: &rt::Scope<'_>,
                ) -> Result<(), rt::DecodeError> {
                    self.reread_kind(Self::kind_of(frame), frame, scope)
                }

                #[inline]
                fn reread_kind(
                    &mut self,
                    kind: usize,
                    frame: &rt::Frame<'_>,
                    scope: &rt::Scope<'_>,
                ) -> Result<(), rt::DecodeError> {
                    // The kind is known sooner than the value's variant, which a mispredicted jump
                    // would have to wait for.
                    match kind {
                        $($place => if let Self::$variant(it) = self {
                            return <$ty>::reread_member(it, frame, scope);
                        })*
                        _ => if let Self::Unknown(it) = self {
                            return it.reread(frame, scope);
                        }
                    }
                    rt::replace(self, frame, scope)
                }
            }
        };
    };
}

/// [`Packet::read_member`] for the set `P`.
pub type ReadMember<P> = fn(&Frame<'_>, &Scope<'_>) -> Result<P, DecodeError>;

/// Makes `set` the default of its member `M`, or of the message `name` in that.
#[inline(never)]
pub fn select<M: Packet, P: From<M>>(set: &mut P, name: &str) -> bool {
    let mut member = M::default();
    let is_found = matches!(M::CATALOG, Catalog::Message(_)) || member.select(name);
    *set = member.into();
    is_found
}

/// For a set that holds some other member than the frame's.
///
/// # Errors
/// As [`Packet::decode_frame`].
#[inline(never)]
pub fn replace<P: Packet>(
    set: &mut P,
    frame: &Frame<'_>,
    scope: &Scope<'_>,
) -> Result<(), DecodeError> {
    P::read_frame(frame, scope).map(|decoded| *set = decoded)
}
