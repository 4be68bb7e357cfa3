//! The impls of a set of messages, all of which hand on to the member that the value holds.

#[doc(hidden)]
#[macro_export]
macro_rules! __set {
    ($set:ident, $dispatch:ident, $($place:literal => $variant:ident($ty:ty),)*) => {
        const _: () = {
            use $crate::__rt as __r;
            use ::core::{option::Option, result::Result};

            /// Evaluates `$body` with `$member` bound to whichever member `$value` holds.
            macro_rules! with_member {
                ($value:expr, $member:ident => $body:expr) => {
                    match $value {
                        $($set::$variant(held) => {
                            let $member: &$ty = held;
                            $body
                        })*
                        $set::Unknown($member) => $body,
                    }
                };
                ($value:expr, mut $member:ident => $body:expr) => {
                    match $value {
                        $($set::$variant(held) => {
                            let $member: &mut $ty = held;
                            $body
                        })*
                        $set::Unknown($member) => $body,
                    }
                };
            }

            /// Makes `set` hold that member, and keeps its value if it already does.
            fn select(set: &mut $set, member: Option<usize>) {
                match (member, &*set) {
                    $((Option::Some($place), $set::$variant(_)) => {}
                    (Option::Some($place), _) => *set = $set::$variant(::core::default::Default::default()),)*
                    (_, $set::Unknown(_)) => {}
                    _ => *set = ::core::default::Default::default(),
                }
            }

            $(impl ::core::convert::From<$ty> for $set {
                #[inline]
                fn from(message: $ty) -> Self {
                    Self::$variant(::core::convert::From::from(message))
                }
            })*

            impl ::core::convert::From<$crate::Unknown> for $set {
                #[inline]
                fn from(message: $crate::Unknown) -> Self {
                    Self::Unknown(message)
                }
            }

            impl ::core::default::Default for $set {
                fn default() -> Self {
                    Self::Unknown(::core::default::Default::default())
                }
            }

            impl ::core::fmt::Debug for $set {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    with_member!(self, member => ::core::fmt::Debug::fmt(member, f))
                }
            }

            impl __r::Inspect for $set {
                fn trait_of(&self) -> __r::Trait<'_> {
                    __r::Trait::Record
                }

                fn children(&self, each: &mut dyn FnMut(&dyn __r::Inspect)) {
                    with_member!(self, member => each(member));
                }
            }

            impl __r::Value for $set {
                $crate::__json!(
                    |set: &Self, serializer| with_member!(set, member => __r::Value::to_json(member, serializer)),
                    __r::packet_from_json
                );
            }

            impl __r::Packet for $set {
                const CATALOG: __r::Catalog = __r::Catalog::Set(&$dispatch);

                fn decode_frame(frame: &$crate::Frame<'_>) -> Result<Self, $crate::DecodeError> {
                    match $dispatch.member(frame.build, frame.sender, frame.header.command) {
                        $(Option::Some($place) => __r::decode_member::<$ty, Self>(frame),)*
                        _ => __r::decode_member::<$crate::Unknown, Self>(frame),
                    }
                }

                fn read_frame(&mut self, frame: &$crate::Frame<'_>) -> Result<(), $crate::DecodeError> {
                    match ($dispatch.member(frame.build, frame.sender, frame.header.command), &mut *self) {
                        $((Option::Some($place), $set::$variant(held)) => __r::read_member::<$ty>(held, frame),)*
                        (Option::None, $set::Unknown(held)) => __r::read_member(held, frame),
                        _ => __r::replace(self, frame),
                    }
                }

                fn write_to(&self, bytes: &mut ::std::vec::Vec<u8>, out: __r::Out<'_>) {
                    with_member!(self, member => __r::write_member(member, bytes, out));
                }

                fn schema(&self) -> Option<&'static __r::schema::Message> {
                    with_member!(self, member => __r::Packet::schema(member))
                }

                fn header(&self, build: __r::Build) -> Result<__r::Header, __r::Loss> {
                    with_member!(self, member => __r::Packet::header(member, build))
                }

                fn trailing(&self) -> &[u8] {
                    with_member!(self, member => __r::Packet::trailing(member))
                }

                #[inline]
                fn read_body<__R: __r::Read + __r::Seek>(
                    &mut self,
                    header: &__r::Header,
                    reader: &mut __r::Reader<__R>,
                    ctx: __r::Ctx,
                ) -> Result<(), __r::DekuError> {
                    select(self, $dispatch.member(ctx.build(), ctx.sender(), header.command));
                    with_member!(self, mut member => __r::read_carried(member, header, reader, ctx))
                }

                #[inline]
                fn write_packet<__W: __r::Write + __r::Seek>(
                    &self,
                    writer: &mut __r::Writer<__W>,
                    out: __r::Out<'_>,
                ) -> Result<(), __r::DekuError> {
                    with_member!(self, member => __r::write_carried(member, writer, out))
                }

                $crate::__if_serde! {
                    fn from_entries<'de, __A: __r::serde::de::MapAccess<'de>>(name: &str, map: __A) -> Result<Self, __A::Error> {
                        if __r::reads(__r::Catalog::Unknown, name) {
                            return __r::Packet::from_entries(name, map).map(Self::Unknown);
                        }
                        $(if __r::reads(<$ty as __r::Packet>::CATALOG, name) {
                            return <$ty as __r::Packet>::from_entries(name, map).map(Self::from);
                        })*
                        Result::Err(__r::no_such_message(name))
                    }
                }
            }

            $crate::__serde!($set);
            $crate::__deku!($set, __r::read_nested_packet, write_nested_packet);
        };
    };
}
