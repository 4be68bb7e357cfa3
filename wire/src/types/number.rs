//! Integers, `bool`, ids, and other newtypes over integers.

use super::{Fixed, Number, Plain};
use crate::{
    base::{
        Build,
        bits::word_of,
        id::{ClientId, NetId, Node, RegionId},
    },
    codec::Out,
    decl::{Meaning, Shape},
    value::{Edit, Integer, Value, View},
};

macro_rules! integers {
    ($view:ident: $($ty:ty),*) => {$(
        impl Number for $ty {
            const MEANING: Meaning =
                Meaning::Integer { min: Self::MIN as i128, max: Self::MAX as i128 };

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
            const SHAPE: &'static Shape = &Shape::Int {
                bytes: Self::BITS / 8,
                signed: Self::MIN != 0,
                meaning: Self::MEANING,
            };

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

        impl Integer for $ty {
            fn name(&self) -> &'static str {
                stringify!($ty)
            }

            fn set(&mut self, value: i128) -> bool {
                value.try_into().map(|value| *self = value).is_ok()
            }
        }

        impl Value for $ty {
            fn view(&self) -> View<'_> {
                View::$view((*self).into())
            }

            fn edit(&mut self) -> Edit<'_> {
                Edit::Integer(self)
            }

            #[inline(always)]
            fn same(&self, other: &Self) -> bool {
                self == other
            }
        }
    )*};
}

integers!(Unsigned: u8, u16, u32, u64);
integers!(Signed: i8, i16, i32, i64);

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

impl Value for bool {
    fn view(&self) -> View<'_> {
        View::Bool(*self)
    }

    fn edit(&mut self) -> Edit<'_> {
        Edit::Bool(self)
    }

    #[inline(always)]
    fn same(&self, other: &Self) -> bool {
        self == other
    }
}

/// Makes `struct $ty($int)` a field type that is sent as its integer. `$view` is its `View`, which
/// by default is the integer's.
#[doc(hidden)]
#[macro_export]
macro_rules! __newtype {
    ($ty:ty, $int:ty) => {
        $crate::__newtype!($ty, $int, this => $crate::__rt::Value::view(&this.0));
    };
    ($ty:ty, $int:ty, $this:ident => $view:expr) => {
        const _: () = {
            use $crate::__rt as rt;

            impl rt::Number for $ty {
                const MEANING: rt::Meaning = <$int as rt::Number>::MEANING;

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
                const SHAPE: &'static rt::Shape = <$int as rt::Fixed>::SHAPE;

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
                fn view(&self) -> rt::View<'_> {
                    let $this = self;
                    $view
                }

                fn edit(&mut self) -> rt::Edit<'_> {
                    rt::Value::edit(&mut self.0)
                }

                #[inline(always)]
                fn same(&self, other: &Self) -> bool {
                    self.0 == other.0
                }
            }

            $crate::__serialize!([] $ty []);
            $crate::__deserialize!([] $ty []);
        };
    };
}

__newtype!(NetId, u32, id => View::Id(*id));
__newtype!(ClientId, u32);
__newtype!(RegionId, u32);
__newtype!(Node, u8);
