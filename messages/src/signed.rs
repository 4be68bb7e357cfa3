//! An encoding for the counters, sides and hashes that some messages send as signed numbers.

use rift_wire::{
    Build,
    codec::Out,
    field::{Number, Plain},
    schema::Meaning,
};

use crate::{NameHash, Side};

/// Sends a value of 32 unsigned bits as the `i32` with the same bits.
#[derive(Debug)]
pub enum Signed {}

macro_rules! signed {
    ($($ty:ty),*) => {$(
        impl Number<Signed> for $ty {
            const MEANING: Meaning = <i32 as Number>::MEANING;

            #[inline]
            fn from_raw(raw: i128, build: Build) -> Self {
                Number::<Plain>::from_raw(raw & i128::from(u32::MAX), build)
            }

            #[inline]
            fn to_raw(&self, out: Out<'_>) -> i128 {
                <i32 as Number>::from_raw(Number::<Plain>::to_raw(self, out), out.build()).into()
            }
        }
    )*};
}

signed!(u32, NameHash, Side);
