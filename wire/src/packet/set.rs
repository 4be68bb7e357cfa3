//! The impls for a set of messages. Each method forwards to the member that the value holds.

/// Takes the enum, the statics that hold its `Set` and its `Index`, and each member with its index.
#[doc(hidden)]
#[macro_export]
macro_rules! __set {
    ($set:ident, $catalog:ident, $index:ident, $($place:literal => $variant:ident($ty:ty),)*) => {
        const _: () = {
            use ::core::{convert::From, default::Default, result::Result};
            use $crate::__rt::{self, self as rt, AnyPacket, Packet};

            /// The index of `Unknown`, which comes after the declared members.
            const UNKNOWN: usize = <[usize]>::len(&[$($place),*]);

            static MEMBERS: [rt::Entry<$set>; UNKNOWN + 1] =
                [$(<$ty as rt::Member<$set>>::ENTRY,)* <$crate::Unknown as rt::Member<$set>>::ENTRY];
            static DISPATCH: rt::Dispatch<$set> = rt::Dispatch::new(&$index, &MEMBERS);

            impl<P: Packet + rt::Holds<Self>> rt::Member<P> for $set {
                const ENTRY: rt::Entry<P> = rt::Entry::of::<Self>();
            }

            $(impl From<$ty> for $set {
                #[inline]
                fn from(message: $ty) -> Self {
                    Self::$variant(From::from(message))
                }
            }

            impl rt::Holds<$ty> for $set {
                #[inline(always)]
                fn member(&mut self) -> rt::Option<&mut $ty> {
                    if let Self::$variant(it) = self { rt::Some(it) } else { rt::None }
                }
            })*

            impl rt::Holds<$crate::Unknown> for $set {
                #[inline(always)]
                fn member(&mut self) -> rt::Option<&mut $crate::Unknown> {
                    if let Self::Unknown(it) = self { rt::Some(it) } else { rt::None }
                }
            }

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
                    (member.blank)(self, name);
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
                fn read_frame(
                    frame: &rt::Frame<'_>,
                    depth: u8,
                ) -> Result<Self, rt::DecodeError> {
                    DISPATCH.reader(frame)(frame.body, frame, depth)
                }

                #[inline(always)]
                fn rereader(frame: &rt::Frame<'_>) -> (usize, rt::Reread<Self>) {
                    DISPATCH.rereader(frame)
                }
            }
        };
    };
}
