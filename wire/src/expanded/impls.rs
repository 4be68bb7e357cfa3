//! The impls that follow from a declaration.
//!
//! The attribute writes only what differs between declarations. The rest is in these macros,
//! because blanket impls cannot give foreign traits and would overlap with `Custom`'s. Each takes
//! the impl's parameters, the type, and its `where` clause. They need `__rt` in scope.

#[doc(hidden)]
#[macro_export]
macro_rules! __value {
    ([$($params:tt)*] $ty:ty [$($bounds:tt)*] $view:ident) => {
        impl<$($params)*> __rt::Value for $ty where $($bounds)* {
            #[inline]
            fn view(&self) -> __rt::View<'_> {
                __rt::View::$view(self)
            }

            #[inline]
            fn edit(&mut self) -> __rt::Edit<'_> {
                __rt::Edit::$view(self)
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __debug {
    ([$($params:tt)*] $ty:ty [$($bounds:tt)*]) => {
        impl<$($params)*> ::core::fmt::Debug for $ty where $($bounds)* {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                __rt::debug(self, f)
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __partial_eq {
    ([$($params:tt)*] $ty:ty [$($bounds:tt)*]) => {
        impl<$($params)*> ::core::cmp::PartialEq for $ty where $($bounds)* {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                __rt::same_records(self, other)
            }
        }
    };
}

/// The methods of `Record` that are the same for every struct.
#[doc(hidden)]
#[macro_export]
macro_rules! __record_methods {
    ($args:ty) => {
        #[inline]
        fn layout(&self) -> &'static __rt::Layout {
            <Self as __rt::Body<__rt::Plain, $args>>::LAYOUT
        }

        #[inline]
        fn reset(&mut self) {
            *self = ::core::default::Default::default();
        }

        #[inline]
        fn residue(&self) -> &dyn __rt::Kept {
            &self.residue
        }

        #[inline]
        fn residue_mut(&mut self) -> &mut dyn __rt::Kept {
            &mut self.residue
        }
    };
}

/// Makes a record a field type in the encoding `$as`.
#[doc(hidden)]
#[macro_export]
macro_rules! __record {
    ([$($params:tt)*] $ty:ty [$($bounds:tt)*] $as:ty) => {
        impl<$($params)*> __rt::Wire<$as> for $ty where $($bounds)* {
            const SHAPE: &'static __rt::Shape =
                &__rt::Shape::Record(<Self as __rt::Body<$as>>::LAYOUT);

            $crate::__by_slices!($as);

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn decode(
                input: &mut __rt::Input<'_>,
                spare: __rt::Spare<'_, Self>,
            ) -> __rt::Read<Self> {
                <Self as __rt::Body<$as>>::read(input, $crate::NetId::NONE, (), spare)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn decode_over(&mut self, input: &mut __rt::Input<'_>) -> __rt::Read<()> {
                <Self as __rt::Body<$as>>::read_over(self, input, $crate::NetId::NONE, ())
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn encode(&self, bytes: &mut __rt::Buffer, out: __rt::Out<'_>) {
                <Self as __rt::Body<$as>>::write(self, (), bytes, out);
            }
        }
    };
}

/// Makes an enumeration a number, and a field of the width of `$int`.
#[doc(hidden)]
#[macro_export]
macro_rules! __enumeration {
    ($ty:ty, $int:ty) => {
        const _: () = {
            use $crate::__rt as rt;

            impl rt::Number for $ty {
                const MEANING: rt::Meaning = rt::Meaning::Named(<Self as rt::Arms>::SCHEMA);

                #[cfg_attr(not(debug_assertions), inline(always))]
                fn from_raw(raw: i128, build: rt::Build) -> Self {
                    rt::Arms::at(rt::place_of::<Self>(raw, build), raw)
                }

                #[cfg_attr(not(debug_assertions), inline(always))]
                fn to_raw(&self, out: rt::Out<'_>) -> i128 {
                    rt::number_of(self, out)
                }
            }

            impl rt::Wire for $ty {
                const SHAPE: &'static rt::Shape = &rt::Shape::Int {
                    bytes: <$int>::BITS / 8,
                    signed: <$int>::MIN != 0,
                    meaning: <Self as rt::Number>::MEANING,
                };

                $crate::__by_slices!(rt::Plain);

                #[inline]
                fn decode(input: &mut rt::Input<'_>, _: rt::Spare<'_, Self>) -> rt::Read<Self> {
                    rt::decode_number::<Self, $int>(input)
                }

                #[inline]
                fn encode(&self, bytes: &mut rt::Buffer, out: rt::Out<'_>) {
                    rt::encode_number::<Self, $int>(self, bytes, out);
                }
            }

            impl rt::Value for $ty {
                #[inline]
                fn view(&self) -> rt::View<'_> {
                    rt::View::Choice(self)
                }

                #[inline]
                fn edit(&mut self) -> rt::Edit<'_> {
                    rt::Edit::Choice(self)
                }

                #[inline]
                fn same(&self, other: &Self) -> bool {
                    self == other
                }
            }
        };
    };
}
