//! Floats, and times that are held wider than they are sent.

use super::{Fixed, Plain};
use crate::{
    base::{Build, Loss},
    codec::Out,
    decl::Shape,
    value::{Edit, Value, View},
};

/// Sends an `f64` of seconds as an `f32` of milliseconds.
#[derive(Debug)]
pub enum Millis {}

macro_rules! fixed {
    ($ty:ty as $as:ty: $sent:ty, $get:expr, $put:expr) => {
        impl Fixed<$as> for $ty {
            const WIDTH: usize = size_of::<$sent>();
            const SHAPE: &'static Shape = &Shape::Float { bytes: size_of::<$sent>() };

            #[inline(always)]
            fn get(bytes: &[u8], build: Build) -> Self {
                ($get)(<$sent>::from_bits(Fixed::get(bytes, build)))
            }

            #[inline(always)]
            fn put(&self, bytes: &mut [u8], out: Out<'_>) {
                let sent: $sent = ($put)(*self, out);
                bytes.copy_from_slice(&sent.to_le_bytes());
            }
        }

        crate::__wire_by_fixed!($ty, $as);
    };
}

fixed!(f32 as Plain: f32, |sent| sent, |value, _| value);
fixed!(f64 as Plain: f64, |sent| sent, |value, _| value);
fixed!(f64 as f32: f32, |sent| widen(sent, 1.0), |value, out| narrow(value, 1.0, out));
fixed!(f64 as Millis: f32, |sent| widen(sent, 1e3), |value, out| narrow(value, 1e3, out));

/// How many more bits of mantissa an `f64` has.
const EXTRA: u32 = f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS;
const MANTISSA: u32 = (1 << (f32::MANTISSA_DIGITS - 1)) - 1;

// Arithmetic and casts may alter a NaN's bits, so both directions move them by hand.
#[inline(always)]
fn widen(sent: f32, per_unit: f64) -> f64 {
    if !sent.is_nan() {
        return f64::from(sent) / per_unit;
    }
    let sign = u64::from(sent.to_bits() >> 31) << 63;
    f64::from_bits(sign | f64::INFINITY.to_bits() | u64::from(sent.to_bits() & MANTISSA) << EXTRA)
}

#[inline(always)]
#[expect(clippy::cast_possible_truncation, reason = "rounding to the wire's f32 is not loss")]
fn narrow(value: f64, per_unit: f64, out: Out<'_>) -> f32 {
    if value.is_nan() {
        let sign = ((value.to_bits() >> 63) as u32) << 31;
        let mantissa = (value.to_bits() >> EXTRA) as u32 & MANTISSA;
        return f32::from_bits(sign | f32::INFINITY.to_bits() | mantissa.max(1));
    }
    let sent = (value * per_unit) as f32;
    if sent.is_infinite() && value.is_finite() {
        out.lose(Loss::FloatTooWide(value));
    }
    sent
}

macro_rules! values {
    ($($ty:ty: $view:ident),*) => {$(
        impl Value for $ty {
            fn view(&self) -> View<'_> {
                View::$view(*self)
            }

            fn edit(&mut self) -> Edit<'_> {
                Edit::$view(self)
            }

            #[inline(always)]
            #[expect(clippy::float_cmp, reason = "a value is to come back exactly")]
            fn same(&self, other: &Self) -> bool {
                self == other || self.to_bits() == other.to_bits()
            }
        }
    )*};
}

values!(f32: F32, f64: F64);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::Report;

    #[test]
    fn every_kind_of_f32_survives_as_seconds() {
        let report = Report::new(Build::NEWEST.into());
        let edges = [0x7f80_0001, 0xffc0_0000, 0x7f7f_ffff, 0x7f80_0000, 0x8000_0000, 1];
        for bits in (0..=u32::MAX).step_by(9973).chain(edges) {
            let seconds = widen(f32::from_bits(bits), 1e3);
            assert_eq!(narrow(seconds, 1e3, report.out()).to_bits(), bits);
        }
        assert!(report.is_clean());
    }
}
