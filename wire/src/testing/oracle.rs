//! The promises as functions of a packet, for both the property check and the fuzzers.

use crate::{
    base::{Build, Loss, Route},
    codec::Target,
    decl::Raw,
    inspect::explain::{Explanation, explain},
    packet::{Frame, Packet, decoder::Decoder},
};

/// What went wrong, in a sentence.
pub(super) type Verdict = Result<(), String>;

macro_rules! require {
    ($holds:expr, $($otherwise:tt)*) => {
        match $holds {
            true => {}
            false => return Err(format!($($otherwise)*)),
        }
    };
}
pub(super) use require;

/// Any bytes that are not a batch: decoding and `explain` agree on whether they are a message,
/// and if they are, it comes back exactly.
pub(super) fn any_bytes<P: Packet>(bytes: &[u8], build: Build, route: Route) -> Verdict {
    let explained = &explain(P::CATALOG, bytes, build, route)[0];
    match (P::decode_on(bytes, build, route), &explained.error) {
        (Ok(value), None) => exact(&value, bytes, build, route, explained),
        (Ok(_), Some(error)) => Err(format!("it decodes, but `explain` says: {error}")),
        (Err(error), None) => Err(format!("`explain` takes it, but decoding says: {error}")),
        (Err(error), Some(_)) => {
            require!(error.offset() <= bytes.len(), "the error is beyond the packet: {error}");
            Ok(())
        }
    }
}

fn exact<P: Packet>(
    value: &P,
    bytes: &[u8],
    build: Build,
    route: Route,
    explained: &Explanation<'_>,
) -> Verdict {
    let end = explained.fields.iter().map(|field| field.offset + field.size).max().unwrap_or(0);
    require!(end == bytes.len(), "`explain` accounts for {end} of its {} bytes", bytes.len());

    let is_cut = explained.fields.iter().any(|field| field.cut_short);
    let encoded = match value.encode(build) {
        // A text that came cut short is written at full width, which may overflow a size around it.
        Err(error) if is_cut && matches!(error.loss(), Loss::TooLong { .. }) => {
            return Ok(());
        }
        encoded => encoded.map_err(|error| format!("it decodes but does not encode: {error}"))?,
    };
    let hex = const_hex::display(&encoded);
    require!(
        is_cut || encoded == with_plain_yes(bytes, explained),
        "it encodes to other bytes: {hex}"
    );
    match P::decode_on(&encoded, build, route) {
        Ok(again) => require!(again == *value, "it encodes to {hex}, which decodes as {again:?}"),
        Err(error) => return Err(format!("it encodes to {hex}, which does not decode: {error}")),
    }
    #[cfg(feature = "serde")]
    through_json(value, &encoded, build)?;
    Ok(())
}

/// A decoder that has read other packets gets the same `value` from `bytes` as a fresh read.
pub(super) fn read_over<P: Packet>(
    decoder: &mut Decoder<P>,
    value: &P,
    bytes: &[u8],
    build: Build,
    route: Route,
) -> Verdict {
    let again = Frame::only(bytes, build, route).and_then(|frame| decoder.decode_frame(&frame));
    let is_same = again
        .as_ref()
        .is_ok_and(|again| *again == value && again.encode(build) == value.encode(build));
    require!(is_same, "read over an earlier value, it is {again:?}");
    Ok(())
}

/// `bytes` with each yes spelled as 1.
fn with_plain_yes(bytes: &[u8], explained: &Explanation<'_>) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for field in &explained.fields {
        if let Raw::YesNo(value @ 2..) = field.value {
            let surplus = ((value ^ 1) << field.bits.map_or(0, |bits| bits.shift)).to_le_bytes();
            let word = &mut bytes[field.offset..][..field.size];
            word.iter_mut().zip(surplus).for_each(|(byte, surplus)| *byte ^= surplus);
        }
    }
    bytes
}

#[cfg(feature = "serde")]
pub(super) fn through_json<P: Packet>(value: &P, encoded: &[u8], build: Build) -> Verdict {
    use crate::json::{Shown, Whole};

    let json = serde_json::to_string(&Shown(&value.view()))
        .map_err(|error| format!("it has no JSON: {error}"))?;
    let Whole::<P>(again) =
        serde_json::from_str(&json).map_err(|error| format!("{json} is refused: {error}"))?;
    require!(again == *value, "its JSON, {json}, reads back as {again:?}");
    require!(
        again.encode(build).as_deref() == Ok(encoded),
        "its JSON, {json}, encodes to other bytes"
    );
    Ok(())
}

/// A value on its way to build `to`: the strict and the lossy mode agree, no junk crosses, and all
/// that is not listed as dropped arrives as it left.
pub(super) fn moved<P: Packet>(value: &P, own_route: Route, from: Build, to: Build) -> Verdict {
    let mut bytes = Vec::new();
    let lossy = value.encode_with(Target::new(to).lossy(), &mut bytes);
    let is_whole = lossy.as_ref().is_ok_and(Vec::is_empty);
    require!(
        value.encode(to).is_ok() == is_whole,
        "on {to} the strict mode disagrees with {lossy:?}"
    );
    require!(lossy.is_ok() || bytes.is_empty(), "a failed encode on {to} left bytes behind");
    if bytes.is_empty() {
        return Ok(());
    }
    let route = value.schema().and_then(|message| message.sent(to)).map_or(own_route, |sent| {
        let sender =
            if sent.is_by(own_route.sender) { own_route.sender } else { sent.route().sender };
        Route::new(sender, sent.channel)
    });
    let arrived =
        P::decode_on(&bytes, to, route).map_err(|error| format!("it does not arrive: {error}"))?;
    require!(from == to || arrived.trailing().is_empty(), "trailing bytes cross to {to}");
    // In a set, another message may have taken its command there.
    #[cfg(feature = "serde")]
    if arrived.name() == value.name() {
        let json = |value: &P| {
            serde_json::to_value(crate::json::Shown(&value.view()))
                .map_err(|error| error.to_string())
        };
        let dropped = lossy.unwrap_or_default();
        let dropped: Vec<_> = dropped.iter().map(crate::base::EncodeError::path).collect();
        let (left, mut comparison) = (json(value)?, Comparison::new(&dropped, from == to));
        comparison.agree(&left, &json(&arrived)?, "").map_err(|why| format!("on {to}, {why}"))?;

        // Only the way back shows what the other build had no field for.
        if let (true, Ok(back)) = (is_whole, arrived.encode(from)) {
            let back = P::decode_on(&back, from, own_route).map_err(|error| error.to_string())?;
            comparison.is_back = true;
            comparison
                .agree(&left, &json(&back)?, "")
                .map_err(|why| format!("back from {to}, {why}"))?;
        }
    }
    Ok(())
}

/// Compares the JSON of two decoded values, each of which leaves out the fields its build lacks.
#[cfg(feature = "serde")]
struct Comparison<'a> {
    dropped: &'a [&'a str],
    junk_may_cross: bool,
    /// Whether both are of one build, so that their lists are as long as each other.
    is_back: bool,
}

#[cfg(feature = "serde")]
impl<'a> Comparison<'a> {
    fn new(dropped: &'a [&'a str], junk_may_cross: bool) -> Self {
        Self { dropped, junk_may_cross, is_back: false }
    }

    fn agree(&self, left: &serde_json::Value, arrived: &serde_json::Value, path: &str) -> Verdict {
        use serde_json::Value::{Array, Null, Number, Object};

        match (left, arrived) {
            _ if self.dropped.contains(&path) => {}
            // An absent part that the other build always sends.
            (Null, _) if !(self.is_back && path == "subject") => {}
            // A zero that arrives as an absent part. It must be a zero again after the way back.
            (_, Null) if *left == 0 && !self.is_back => {}
            (Object(left), Object(arrived)) => {
                for (key, arrived) in arrived {
                    if key == "residue" {
                        let only_names_the_build =
                            arrived.as_object().is_some_and(|kept| kept.len() == 1);
                        require!(
                            self.junk_may_cross || only_names_the_build,
                            "junk arrives: {arrived}"
                        );
                    } else if let Some(left) = left.get(key) {
                        self.agree(left, arrived, &crate::base::Trail(path, key).to_string())?;
                    }
                }
            }
            (Array(left), Array(arrived)) => {
                require!(
                    !self.is_back || left.len() == arrived.len(),
                    "`{path}` changes its length"
                );
                let paths = (0..).map(|index| format!("{path}[{index}]"));
                let kept =
                    left.iter().zip(paths).filter(|(_, path)| !self.dropped.contains(&&**path));
                kept.zip(arrived)
                    .try_for_each(|((left, path), arrived)| self.agree(left, arrived, &path))?;
            }
            // A converted unit is rounded to an f32 again.
            (Number(a), Number(b)) if a.is_f64() && b.is_f64() => {
                let (a, b) = (a.as_f64().unwrap_or_default(), b.as_f64().unwrap_or_default());
                let slack = a.abs() * f64::from(f32::EPSILON) + f64::from(f32::MIN_POSITIVE);
                require!((a - b).abs() <= slack, "`{path}` was {a} and is {b}");
            }
            _ => require!(left == arrived, "`{path}` was {left} and is {arrived}"),
        }
        Ok(())
    }
}
