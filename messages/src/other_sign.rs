//! An encoding for values that one message sends signed and another unsigned.

use rift_wire::{
    Build,
    codec::Out,
    field::{Number, Plain},
    schema::{Choice, Meaning},
};

use crate::{ChatAudience, NameHash, Side};

/// Sends a value with the same bits, as an integer of the other signedness.
#[derive(Debug)]
pub enum OtherSign {}

macro_rules! other_sign {
    ($($ty:ty: $held:ty => $sent:ty),*) => {$(
        impl Number<OtherSign> for $ty {
            // An enumeration keeps its names.
            const MEANING: Meaning = {
                const SENT: Meaning = <$sent as Number>::MEANING;
                const NAMED: Option<Choice> = match <$ty as Number>::MEANING {
                    Meaning::Named(choice) => Some(Choice { unnamed: &SENT, ..*choice }),
                    _ => None,
                };
                match &NAMED {
                    Some(choice) => Meaning::Named(choice),
                    None => SENT,
                }
            };

            #[inline]
            fn from_raw(raw: i128, build: Build) -> Self {
                Number::<Plain>::from_raw(<$held as Number>::from_raw(raw, build).into(), build)
            }

            #[inline]
            fn to_raw(&self, out: Out<'_>) -> i128 {
                <$sent as Number>::from_raw(Number::<Plain>::to_raw(self, out), out.build()).into()
            }
        }
    )*};
}

other_sign! {
    i8: i8 => u8,
    u32: u32 => i32,
    NameHash: u32 => i32,
    Side: u32 => i32,
    ChatAudience: u32 => i32
}
