//! Numbers, down to the last bit, and as other programs save them.

use serde::{
    Deserialize, Deserializer, Serializer,
    de::{self, Error as _, MapAccess, Unexpected},
};

/// JSON readers parse a number as an `f64`, and round that to an `f32`. Within this range, doing so
/// with an `f32`'s shortest spelling gives it back. Outside it the last bit may differ, so there the
/// value is written as an `f64`.
const SHORT_IS_SAFE: std::ops::Range<f32> = 1e-12..1e21;

pub(super) fn write_f32<S: Serializer>(value: f32, to: S) -> Result<S::Ok, S::Error> {
    match value {
        _ if SHORT_IS_SAFE.contains(&value.abs()) => to.serialize_f32(value),
        _ if value.is_nan() => to.collect_str(&format_args!("NaN({:#x})", value.to_bits())),
        _ => write_f64(value.into(), to),
    }
}

pub(super) fn write_f64<S: Serializer>(value: f64, to: S) -> Result<S::Ok, S::Error> {
    match value {
        _ if value.is_finite() => to.serialize_f64(value),
        _ if value.is_nan() => to.collect_str(&format_args!("NaN({:#x})", value.to_bits())),
        _ => to.collect_str(&value),
    }
}

/// Writes it in 64 bits if it fits, since many formats have no wider integer.
pub(super) fn write_integer<S: Serializer>(value: i128, to: S) -> Result<S::Ok, S::Error> {
    match (u64::try_from(value), i64::try_from(value)) {
        (Ok(value), _) => to.serialize_u64(value),
        (_, Ok(value)) => to.serialize_i64(value),
        _ => to.serialize_i128(value),
    }
}

/// A number as it was read.
#[derive(Clone, Copy)]
pub(super) enum Number {
    Unsigned(u64),
    Signed(i64),
    Float(f64),
}

impl Number {
    /// With its `arbitrary_precision` on, which any crate of a program may do, `serde_json` passes
    /// a number as a map of this key to its digits.
    pub(super) const KEY: &str = "$serde_json::private::Number";

    /// The number after [`KEY`](Self::KEY).
    pub(super) fn from_digits<'de, A: MapAccess<'de>>(map: &mut A) -> Result<Self, A::Error> {
        let digits: String = map.next_value()?;
        let integer =
            digits.parse().map(Self::Unsigned).or_else(|_| digits.parse().map(Self::Signed));
        let float = || digits.parse().ok().filter(|it: &f64| it.is_finite()).map(Self::Float);
        // As an integer, -0 would lose its sign.
        let integer = integer.ok().filter(|_| digits != "-0");
        integer.or_else(float).ok_or_else(|| A::Error::custom("number out of range"))
    }

    /// The integer that it is, even if it is spelled `7.0`.
    #[expect(clippy::cast_possible_truncation, reason = "it is whole and in range")]
    #[inline]
    pub(super) fn whole(self) -> Option<i128> {
        const EXACT: f64 = 9_007_199_254_740_992.0;
        match self {
            Self::Unsigned(value) => Some(value.into()),
            Self::Signed(value) => Some(value.into()),
            Self::Float(it) => (it.fract() == 0.0 && it.abs() < EXACT).then_some(it as i128),
        }
    }

    #[expect(clippy::cast_precision_loss, reason = "rounding to a float is not loss")]
    #[inline]
    pub(super) fn to_f64(self) -> f64 {
        match self {
            Self::Unsigned(value) => value as f64,
            Self::Signed(value) => value as f64,
            Self::Float(value) => value,
        }
    }

    /// `None` if it is too large.
    #[expect(clippy::cast_possible_truncation, reason = "rounding to f32 is not loss")]
    #[inline]
    pub(super) fn to_f32(self) -> Option<f32> {
        let wide = self.to_f64();
        Some(wide as f32).filter(|rounded| rounded.is_finite() == wide.is_finite())
    }

    pub(super) fn refused<E: de::Error>(self, expected: &dyn de::Expected) -> E {
        let found = match self {
            Self::Unsigned(value) => Unexpected::Unsigned(value),
            Self::Signed(value) => Unexpected::Signed(value),
            Self::Float(value) => Unexpected::Float(value),
        };
        E::invalid_value(found, expected)
    }
}

/// Reads `null` or an `i64`, which may be spelled `7.0`.
pub(super) fn optional_i64<'de, D: Deserializer<'de>>(from: D) -> Result<Option<i64>, D::Error> {
    let whole = |number: serde_json::Number| {
        let spelled_as_float = || Number::Float(number.as_f64()?).whole()?.try_into().ok();
        let refused = || D::Error::invalid_value(Unexpected::Other(&number.to_string()), &"i64");
        number.as_i64().or_else(spelled_as_float).ok_or_else(refused)
    };
    Option::deserialize(from)?.map(whole).transpose()
}

/// The float that JSON has no number for. `from_bits` makes one of the right width.
pub(super) fn special<F: From<f32> + Into<f64> + Copy>(
    text: &str,
    from_bits: fn(u64) -> Option<F>,
) -> Option<F> {
    match text {
        "inf" => Some(f32::INFINITY.into()),
        "-inf" => Some(f32::NEG_INFINITY.into()),
        "NaN" => Some(f32::NAN.into()),
        _ => {
            let bits = text.strip_prefix("NaN(0x")?.strip_suffix(')')?;
            from_bits(u64::from_str_radix(bits, 16).ok()?).filter(|value| (*value).into().is_nan())
        }
    }
}
