//! Integers, `bool`, and newtypes over integers.

use super::{Fixed, Number, Plain};
use crate::{
    Build,
    codec::{Out, bits::word_of},
    schema::{Meaning, Shape},
    value::{Inspect, Value},
};

macro_rules! integers {
    ($($ty:ty),*) => {$(
        impl Number for $ty {
            const MEANING: Meaning = Meaning::Integer { min: Self::MIN as i128, max: Self::MAX as i128 };

            #[inline(always)]
            #[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss)]
            fn from_raw(raw: i128, _: Build) -> Self {
                // A layout whose width exceeds its field's type does not compile.
                raw as Self
            }

            #[inline(always)]
            fn to_raw(&self, _: Out<'_>) -> i128 {
                (*self).into()
            }
        }

        impl Fixed for $ty {
            const WIDTH: usize = size_of::<Self>();
            const SHAPE: &'static Shape =
                &Shape::Int { bytes: Self::BITS / 8, signed: Self::MIN != 0, meaning: Self::MEANING };

            #[inline(always)]
            #[allow(clippy::cast_possible_truncation, clippy::cast_possible_wrap)]
            fn get(bytes: &[u8], _: Build) -> Self {
                word_of(bytes) as Self
            }

            #[inline(always)]
            fn put(&self, bytes: &mut [u8], _: Out<'_>) {
                bytes.copy_from_slice(&self.to_le_bytes());
            }
        }

        crate::__wire_by_fixed!($ty, Plain);

        impl Inspect for $ty {}

        impl Value for $ty {
            crate::__json!(serde::Serialize::serialize, crate::json::integer::from_json);
        }
    )*};
}

integers!(u8, u16, u32, u64, i8, i16, i32, i64);

impl Number for bool {
    const MEANING: Meaning = Meaning::YesNo;

    #[inline(always)]
    fn from_raw(raw: i128, _: Build) -> Self {
        raw != 0
    }

    #[inline(always)]
    fn to_raw(&self, _: Out<'_>) -> i128 {
        (*self).into()
    }
}

impl Fixed for bool {
    const WIDTH: usize = 1;
    const SHAPE: &'static Shape = &Shape::Int { bytes: 1, signed: false, meaning: Meaning::YesNo };

    #[inline(always)]
    fn get(bytes: &[u8], _: Build) -> Self {
        bytes[0] != 0
    }

    #[inline(always)]
    fn put(&self, bytes: &mut [u8], _: Out<'_>) {
        bytes[0] = (*self).into();
    }
}

crate::__wire_by_fixed!(bool, Plain);

impl Inspect for bool {}

impl Value for bool {
    crate::__json!();
}

/// Makes `struct $ty($int)` go on the wire, and into JSON, as its integer.
#[doc(hidden)]
#[macro_export]
macro_rules! __newtype {
    ($ty:ty, $int:ty) => {
        const _: () = {
            use $crate::__rt::{self as rt, schema};

            impl rt::Number for $ty {
                const MEANING: schema::Meaning = <$int as rt::Number>::MEANING;

                #[inline(always)]
                fn from_raw(raw: i128, build: rt::Build) -> Self {
                    Self(<$int as rt::Number>::from_raw(raw, build))
                }

                #[inline(always)]
                fn to_raw(&self, out: rt::Out<'_>) -> i128 {
                    <$int as rt::Number>::to_raw(&self.0, out)
                }
            }

            impl rt::Fixed for $ty {
                const WIDTH: usize = <$int as rt::Fixed>::WIDTH;
                const SHAPE: &'static schema::Shape = <$int as rt::Fixed>::SHAPE;

                #[inline(always)]
                fn get(bytes: &[u8], build: rt::Build) -> Self {
                    Self(<$int as rt::Fixed>::get(bytes, build))
                }

                #[inline(always)]
                fn put(&self, bytes: &mut [u8], out: rt::Out<'_>) {
                    <$int as rt::Fixed>::put(&self.0, bytes, out);
                }
            }

            $crate::__wire_by_fixed!($ty, rt::Plain);

            impl rt::Value for $ty {
                $crate::__json!(
                    |value: &Self, serializer| rt::Value::to_json(&value.0, serializer),
                    |deserializer| rt::Value::from_json(deserializer).map(Self)
                );
            }

            $crate::__serde!($ty);
        };
    };
}
