//! A packet's bytes, annotated field by field.
//!
//! The same walk over the schema says where a failed decode stopped, so the codec itself spends
//! nothing on names and offsets.

mod walk;

use std::fmt;

use deku::DekuError;
use walk::Walk;

use crate::{
    Build, Catalog, DecodeError, Fault, Frame, Frames, Sender, field::Escaped, schema::Bits,
};

/// One message of a packet, annotated.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation<'a> {
    /// The message's name, or `"Unknown"`.
    pub message: &'static str,
    /// All that is on the wire, in order, up to the error if there is one.
    pub fields: Vec<Annotation<'a>>,
    /// Why reading stopped early.
    pub error: Option<DecodeError>,
}

/// One field on the wire.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Annotation<'a> {
    /// Its name, such as `items[0].slot` or `len(items)`.
    pub path: String,
    /// Where it starts, or its bit word does, in bytes from the start of the packet.
    pub offset: usize,
    /// How many bytes it takes, or its bit word does.
    pub size: usize,
    /// Its place in that word, if it has only part of it.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub bits: Option<Bits>,
    /// What was sent, before any conversion.
    pub value: Raw<'a>,
    /// The name of that value, in an enumeration that has one for it.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub name: Option<&'static str>,
    /// Whether it is a text that stopped after its zero, short of its width.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "std::ops::Not::not"))]
    pub cut_short: bool,
}

/// A value as it was sent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Raw<'a> {
    /// An integer.
    Int(i128),
    /// A byte or bit that means no if it is zero, otherwise yes.
    YesNo(i128),
    /// An `f32`.
    F32(f32),
    /// An `f64`.
    F64(f64),
    /// A text, up to its first zero.
    Text(&'a [u8]),
    /// Bytes with no known structure.
    Bytes(&'a [u8]),
}

impl fmt::Display for Raw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(value) | Self::YesNo(value) => write!(f, "{value}"),
            Self::F32(value) => write!(f, "{value:?}"),
            Self::F64(value) => write!(f, "{value:?}"),
            Self::Text(text) => write!(f, "{}", Escaped(text)),
            Self::Bytes(bytes) => write!(f, "{} byte(s)", bytes.len()),
        }
    }
}

/// A number that belongs to a batch and not to a message in it.
pub(crate) struct Note {
    pub name: &'static str,
    pub offset: usize,
    pub size: usize,
    pub bits: Option<Bits>,
    pub value: i128,
}

/// Annotates each message of `packet`.
///
/// ```
/// use rift_wire::{Packet, Raw, Sender, build, explain, layout};
///
/// #[layout(command = 7)]
/// struct Score {
///     kills: u16,
///     deaths: u16,
/// }
///
/// let cut = &explain(Score::CATALOG, &[7, 0, 0, 0, 0, 3, 0, 1], build!("4.20"), Sender::Server)[0];
/// let kills = &cut.fields[2];
/// assert_eq!((&*kills.path, kills.offset, kills.value), ("kills", 5, Raw::Int(3)));
/// assert_eq!(cut.error.as_ref().map(|error| error.path()), Some("deaths"));
/// ```
#[must_use]
pub fn explain(
    catalog: Catalog,
    packet: &[u8],
    build: Build,
    sender: Sender,
) -> Vec<Explanation<'_>> {
    if !Frames::is_batch(packet, build) {
        let mut walk = Walk::new(packet, 0, build, sender, Some(Vec::new()));
        let outcome = walk.packet(catalog);
        return vec![walk.finish(outcome)];
    }
    let (mut frames, mut explanations) = (Frames::new(packet, build, sender), Vec::new());
    loop {
        let mut fields = Vec::new();
        let next = frames.next_noting(&mut |Note { name, offset, size, bits, value }| {
            let (path, value) = (name.to_owned(), Raw::Int(value));
            fields.push(Annotation {
                path,
                offset,
                size,
                bits,
                value,
                name: None,
                cut_short: false,
            });
        });
        explanations.push(match next {
            None => return explanations,
            Some(Err(error)) => {
                Explanation { message: error.message(), fields, error: Some(error) }
            }
            Some(Ok(frame)) => {
                let mut walk = Walk::new(frame.body, frame.offset, build, sender, Some(fields));
                let outcome = walk.body(catalog, frame.header);
                walk.finish(outcome)
            }
        });
    }
}

/// Says where and why the codec refused `frame`.
#[cold]
pub(crate) fn locate(catalog: Catalog, frame: &Frame<'_>, refusal: &DekuError) -> DecodeError {
    let mut walk = Walk::new(frame.body, frame.offset, frame.build, frame.sender, None);
    let outcome = walk.body(catalog, frame.header);
    let Explanation { message, error, .. } = walk.finish(outcome);
    // A hand-written encoding may refuse bytes that fit its shape.
    let unplaced = || Fault::Custom(refusal.to_string());
    error.unwrap_or_else(|| DecodeError::new(frame.build, message, "", frame.offset, unplaced()))
}

/// Says where a packet that is shorter than its header stops.
#[cold]
pub(crate) fn header_error(packet: &[u8], build: Build) -> DecodeError {
    let mut walk = Walk::new(packet, 0, build, Sender::Server, None);
    let outcome = walk.packet(Catalog::Unknown);
    walk.finish(outcome).error.expect("the header's fields add up to its length")
}
