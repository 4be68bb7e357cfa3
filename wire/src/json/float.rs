//! Floats in JSON, down to the last bit.
#![expect(clippy::trivially_copy_pass_by_ref, reason = "each is `&self` of an impl")]

use std::{fmt, marker::PhantomData};

use serde::{Deserializer, Serializer, de};

/// JSON readers parse to `f64` first. Within this range that rounds to the `f32` that the shortest
/// spelling stands for; outside it, it may be off by one place.
const SHORT_IS_SAFE: std::ops::Range<f32> = 1e-12..1e21;

pub(crate) fn f32_to_json<S: Serializer>(value: &f32, to: S) -> Result<S::Ok, S::Error> {
    match *value {
        value if SHORT_IS_SAFE.contains(&value.abs()) => to.serialize_f32(value),
        value if value.is_nan() => to.collect_str(&format_args!("NaN({:#x})", value.to_bits())),
        value => f64_to_json(&value.into(), to),
    }
}

pub(crate) fn f64_to_json<S: Serializer>(value: &f64, to: S) -> Result<S::Ok, S::Error> {
    match *value {
        value if value.is_finite() => to.serialize_f64(value),
        value if value.is_nan() => to.collect_str(&format_args!("NaN({:#x})", value.to_bits())),
        value => to.collect_str(&value),
    }
}

pub(crate) fn f32_from_json<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    from.deserialize_any(Visitor(PhantomData))
}

pub(crate) fn f64_from_json<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    from.deserialize_any(Visitor(PhantomData))
}

trait Float: Sized {
    /// `None` if it is too large.
    fn rounded(value: f64) -> Option<Self>;
    /// `None` if these are not the bits of a NaN.
    fn nan(bits: u64) -> Option<Self>;
}

impl Float for f32 {
    #[expect(clippy::cast_possible_truncation, reason = "rounding to f32 is not loss")]
    fn rounded(value: f64) -> Option<Self> {
        Some(value as Self).filter(|rounded| rounded.is_finite() == value.is_finite())
    }

    fn nan(bits: u64) -> Option<Self> {
        Some(Self::from_bits(bits.try_into().ok()?)).filter(|value| value.is_nan())
    }
}

impl Float for f64 {
    fn rounded(value: f64) -> Option<Self> {
        Some(value)
    }

    fn nan(bits: u64) -> Option<Self> {
        Some(Self::from_bits(bits)).filter(|value| value.is_nan())
    }
}

struct Visitor<F>(PhantomData<F>);

#[expect(clippy::cast_precision_loss, reason = "rounding to a float is not loss")]
impl<F: Float> de::Visitor<'_> for Visitor<F> {
    type Value = F;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r#"a number that fits an {}, "inf", "-inf" or "NaN""#, std::any::type_name::<F>())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<F, E> {
        F::rounded(value).ok_or_else(|| E::invalid_value(de::Unexpected::Float(value), &self))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<F, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<F, E> {
        self.visit_f64(value as f64)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<F, E> {
        let value = match text {
            "inf" => F::rounded(f64::INFINITY),
            "-inf" => F::rounded(f64::NEG_INFINITY),
            "NaN" => F::rounded(f64::NAN),
            _ => (text.strip_prefix("NaN(0x").and_then(|rest| rest.strip_suffix(')')))
                .and_then(|bits| F::nan(u64::from_str_radix(bits, 16).ok()?)),
        };
        value.ok_or_else(|| E::invalid_value(de::Unexpected::Str(text), &self))
    }
}
