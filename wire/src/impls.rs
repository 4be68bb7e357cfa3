//! The impls that follow from a declaration.
//!
//! The attribute writes only what differs between declarations. The rest is in these macros,
//! because blanket impls cannot give foreign traits and would overlap with `Custom`'s.

/// What messages and records have in common.
#[doc(hidden)]
#[macro_export]
macro_rules! __struct {
    ($ty:ty, $to_json:ident, $from_json:ident) => {
        impl ::core::fmt::Debug for $ty {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $crate::__rt::debug(self, f)
            }
        }

        impl ::core::cmp::PartialEq for $ty {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                $crate::__rt::Record::visit(self, other, &mut $crate::__rt::Compare).is_ok()
            }
        }

        impl $crate::__rt::Inspect for $ty {
            fn trait_of(&self) -> $crate::__rt::Trait<'_> {
                $crate::__rt::Trait::Record
            }

            fn children(&self, each: &mut dyn FnMut(&dyn $crate::__rt::Inspect)) {
                let _ = $crate::__rt::Record::visit(self, self, &mut $crate::__rt::Children(each));
            }
        }

        impl $crate::__rt::Value for $ty {
            $crate::__json!($crate::__rt::$to_json, $crate::__rt::$from_json);
        }

        $crate::__serde!($ty);
    };
}

/// deku's traits for a type, with the build as context, and for reading also with a size.
#[doc(hidden)]
#[macro_export]
macro_rules! __deku {
    ($ty:ty, $read:expr, $write:ident) => {
        const _: () = {
            use ::core::{option::Option, result::Result};
            use $crate::__rt::{Build, ByteSize, DekuError, Read, Reader, Seek, Write, Writer};

            impl $crate::__rt::DekuReader<'_, Build> for $ty {
                fn from_reader_with_ctx<__R: Read + Seek>(
                    reader: &mut Reader<__R>,
                    build: Build,
                ) -> Result<Self, DekuError> {
                    $read(reader, build, Option::None)
                }
            }

            impl $crate::__rt::DekuReader<'_, (Build, ByteSize)> for $ty {
                fn from_reader_with_ctx<__R: Read + Seek>(
                    reader: &mut Reader<__R>,
                    (build, size): (Build, ByteSize),
                ) -> Result<Self, DekuError> {
                    $read(reader, build, Option::Some(size.0))
                }
            }

            impl $crate::__rt::DekuWriter<Build> for $ty {
                fn to_writer<__W: Write + Seek>(
                    &self,
                    writer: &mut Writer<__W>,
                    build: Build,
                ) -> Result<(), DekuError> {
                    $crate::__rt::$write(self, writer, build)
                }
            }

            impl $crate::__rt::DekuWriter<(Build, ByteSize)> for $ty {
                fn to_writer<__W: Write + Seek>(
                    &self,
                    writer: &mut Writer<__W>,
                    (build, size): (Build, ByteSize),
                ) -> Result<(), DekuError> {
                    $crate::__rt::write_sized(writer, size.0, |writer| {
                        $crate::__rt::$write(self, writer, build)
                    })
                }
            }
        };
    };
}

/// The two methods of [`Wire`](crate::field::Wire), as calls of the given functions.
#[doc(hidden)]
#[macro_export]
macro_rules! __wire {
    ($read:expr, $write:expr) => {
        #[inline]
        fn read<__R: $crate::__rt::Read + $crate::__rt::Seek>(
            &mut self,
            reader: &mut $crate::__rt::Reader<__R>,
            ctx: $crate::__rt::Ctx,
        ) -> ::core::result::Result<(), $crate::__rt::DekuError> {
            ($read)(self, reader, ctx)
        }

        #[inline]
        fn write<__W: $crate::__rt::Write + $crate::__rt::Seek>(
            &self,
            writer: &mut $crate::__rt::Writer<__W>,
            out: $crate::__rt::Out<'_>,
        ) -> ::core::result::Result<(), $crate::__rt::DekuError> {
            ($write)(self, writer, out)
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __record {
    ($ty:ty) => {
        $crate::__struct!($ty, record_to_json, record_from_json);
        $crate::__deku!($ty, $crate::__rt::read_nested_record, write_nested_record);

        impl $crate::__rt::Wire for $ty {
            const SHAPE: &'static $crate::schema::Shape =
                &$crate::schema::Shape::Record(<Self as $crate::__rt::Record>::LAYOUT);

            $crate::__wire!(
                |record: &mut Self, reader, ctx| $crate::__rt::Record::read_fields(
                    record,
                    $crate::NetId::NONE,
                    reader,
                    ctx
                ),
                $crate::__rt::Record::write_fields
            );
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __message {
    ($ty:ty) => {
        $crate::__struct!($ty, message_to_json, packet_from_json);
        $crate::__deku!($ty, $crate::__rt::read_nested_packet, write_nested_packet);

        const _: () = {
            use $crate::__rt::{self as rt, Ctx, DekuError, Out, Read, Reader, Seek, Write, Writer};
            use ::core::{option::Option, result::Result};

            impl rt::Packet for $ty {
                const CATALOG: rt::Catalog = rt::Catalog::Message(<Self as rt::Message>::SCHEMA);

                #[inline]
                fn schema(&self) -> Option<&'static rt::schema::Message> {
                    Option::Some(<Self as rt::Message>::SCHEMA)
                }

                #[inline]
                fn header(&self, build: rt::Build) -> Result<rt::Header, rt::Loss> {
                    rt::header_of(self, build)
                }

                #[inline]
                fn trailing(&self) -> &[u8] {
                    rt::trailing_of(self)
                }

                #[inline(always)]
                fn read_body<__R: Read + Seek>(
                    &mut self,
                    header: &rt::Header,
                    reader: &mut Reader<__R>,
                    ctx: Ctx,
                ) -> Result<(), DekuError> {
                    rt::read_message(self, header, reader, ctx)
                }

                #[inline(always)]
                fn write_packet<__W: Write + Seek>(
                    &self,
                    writer: &mut Writer<__W>,
                    out: Out<'_>,
                ) -> Result<(), DekuError> {
                    rt::write_message(self, writer, out)
                }

                $crate::__if_serde! {
                    fn from_entries<'de, __A: rt::serde::de::MapAccess<'de>>(_: &str, map: __A) -> Result<Self, __A::Error> {
                        rt::record_from_entries(map)
                    }
                }
            }
        };
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __choice {
    ($ty:ty) => {
        impl $crate::__rt::Inspect for $ty {
            #[inline]
            fn trait_of(&self) -> $crate::__rt::Trait<'_> {
                let unnamed = $crate::__rt::Choice::arm(self).is_err();
                if unnamed { $crate::__rt::Trait::Unnamed } else { $crate::__rt::Trait::None }
            }

            fn children(&self, each: &mut dyn FnMut(&dyn $crate::__rt::Inspect)) {
                let _ = $crate::__rt::Choice::visit(self, self, &mut $crate::__rt::Children(each));
            }

            fn keepers_mut(&mut self, each: &mut dyn FnMut(&mut dyn $crate::__rt::Keeper)) {
                $crate::__rt::Choice::fill(self, $crate::__rt::Keepers(each));
            }
        }

        impl $crate::__rt::Value for $ty {
            #[inline]
            fn same(&self, other: &Self) -> bool {
                $crate::__rt::Choice::arm(self) == $crate::__rt::Choice::arm(other)
                    && $crate::__rt::Choice::visit(self, other, &mut $crate::__rt::Compare).is_ok()
            }

            $crate::__json!($crate::__rt::choice_to_json, $crate::__rt::choice_from_json);
        }

        $crate::__serde!($ty);
    };
}
