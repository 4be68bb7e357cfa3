//! The bodies of fuzz targets, for any message or set. Each panics when a promise breaks.
//!
//! ```ignore
//! libfuzzer_sys::fuzz_target!(|input: &[u8]| rift_wire::testing::fuzz::packet::<MyMessage>(input));
//! ```
//!
//! An input starts with two bytes: the first picks a build and, by its top bit, a sender; the
//! second picks the other build for [`convert`]. [`seeds`] makes inputs to start a corpus with.
#![expect(clippy::missing_panics_doc, reason = "panicking is what they are for")]

use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};

use super::{
    Style,
    oracle::{self, Verdict, require},
    packets,
};
use crate::{Batch, Build, Frames, Packet, Sender};

/// An input, taken apart.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    /// The build to read it as.
    pub build: Build,
    /// Who sent it.
    pub sender: Sender,
    /// The build to convert it to.
    pub other: Build,
    /// The rest.
    pub bytes: &'a [u8],
}

impl<'a> Input<'a> {
    /// `None` if the input is under two bytes.
    #[must_use]
    pub fn parse(input: &'a [u8]) -> Option<Self> {
        let (&[first, second], bytes) = input.split_first_chunk()?;
        let build = |byte: u8| Build::all().nth(usize::from(byte & 0x7f) % Build::COUNT);
        let sender = if first < 0x80 { Sender::Server } else { Sender::Client };
        Some(Self { build: build(first)?, sender, other: build(second)?, bytes })
    }

    /// The inverse of [`parse`](Self::parse).
    #[must_use]
    pub fn to_vec(self) -> Vec<u8> {
        let index = |build: Build| build.index().to_le_bytes()[0];
        [
            &[index(self.build) | u8::from(self.sender == Sender::Client) << 7, index(self.other)],
            self.bytes,
        ]
        .concat()
    }
}

fn run(input: &[u8], test: impl FnOnce(Input<'_>) -> Verdict) {
    if let Some(input) = Input::parse(input)
        && let Err(why) = test(input)
    {
        panic!("{why}\n  build: {}\n  bytes: {}", input.build, const_hex::display(input.bytes));
    }
}

/// Any bytes on any build: no panic, and what decodes comes back exactly.
pub fn packet<P: Packet>(input: &[u8]) {
    run(input, |Input { build, sender, bytes, .. }| {
        if Frames::is_batch(bytes, build) {
            Ok(())
        } else {
            oracle::any_bytes::<P>(bytes, build, sender)
        }
    });
}

/// Batches: `explain` agrees with decoding, and the messages survive being batched again.
pub fn batch<P: Packet>(input: &[u8]) {
    run(input, |Input { build, sender, bytes, .. }| {
        let read = |bytes| {
            Frames::new(bytes, build, sender).map(|frame| P::decode_frame(&frame?)).collect()
        };
        let decoded: Result<Vec<P>, _> = read(bytes);
        let explained = crate::explain(P::CATALOG, bytes, build, sender);
        let is_clear = explained.iter().all(|explanation| explanation.error.is_none());
        require!(is_clear == decoded.is_ok(), "explain disagrees with {decoded:?}");

        let (Ok(mut messages), Ok(mut again)) = (decoded, Batch::new(build)) else { return Ok(()) };
        messages.retain(|message| again.push(message).is_ok());
        let hex = const_hex::display(again.as_bytes());
        require!(
            messages.is_empty() || read(again.as_bytes()) == Ok(messages),
            "batched again, {hex} reads otherwise"
        );
        Ok(())
    });
}

/// JSON: no panic, and what is accepted and encodes is a packet that comes back exactly.
#[cfg(feature = "serde")]
pub fn json<P: Packet>(input: &[u8]) {
    run(input, |Input { build, bytes, .. }| {
        let Ok(crate::json::Json::<P>(value)) = serde_json::from_slice(bytes) else {
            return Ok(());
        };
        let Ok(encoded) = value.encode(build) else { return Ok(()) };
        oracle::through_json(&value, &encoded, build)?;
        let sender = value.schema().map_or(Sender::Server, |message| message.sender);
        // An unknown message is any bytes at all, so only one without any is sure to decode.
        let has_unknown = serde_json::to_string(&crate::json::Json(&value))
            .is_ok_and(|json| json.contains("Unknown"));
        let decoded = P::decode_from(&encoded, build, sender);
        require!(
            has_unknown || decoded.is_ok(),
            "it encodes to bytes that do not decode: {decoded:?}"
        );
        oracle::any_bytes::<P>(&encoded, build, sender)
    });
}

/// Moving a value between builds: nothing is lost without a word, and no junk crosses.
pub fn convert<P: Packet>(input: &[u8]) {
    run(input, |Input { build, sender, other, bytes }| {
        P::decode_from(bytes, build, sender)
            .map_or(Ok(()), |value| oracle::moved(&value, sender, build, other))
    });
}

/// Inputs for [`packet`] and [`convert`]: a clean and a messy packet of each variant of each
/// message. They are the same on every call.
#[must_use]
pub fn seeds<P: Packet>() -> Vec<Vec<u8>> {
    let (mut runner, mut seeds) = (TestRunner::deterministic(), Vec::new());
    for message in P::CATALOG.messages() {
        for build in message.eras().iter().filter_map(|era| era.first()) {
            let other = Build::all().nth(build.index().saturating_sub(1)).unwrap_or(build);
            for style in [Style::Clean, Style::Messy] {
                let tree = packets(message, build, style).new_tree(&mut runner);
                let bytes = &tree.expect("the strategy gives values").current();
                seeds.push(Input { build, sender: message.sender, other, bytes }.to_vec());
            }
        }
    }
    seeds
}
