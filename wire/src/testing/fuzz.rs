//! The bodies of fuzz targets, for any message or set. Each panics when a promise breaks.
//!
//! ```ignore
//! libfuzzer_sys::fuzz_target!(|input: &[u8]| rift_wire::testing::fuzz::packet::<MyMessage>(input));
//! ```
//!
//! An input starts with five bytes: two pick a build, two the other build for [`convert`], and one
//! the route. [`seeds`] makes inputs to start a corpus with.
#![expect(clippy::missing_panics_doc, reason = "panicking is what they are for")]

use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};

use super::{
    leaves::Style,
    oracle::{self, Verdict, require},
    strategy::{packets, route_in},
};
use crate::{
    base::{Build, Channel, Route, Sender},
    inspect::explain::explain,
    packet::{Frames, Packet, batch::Batch, frame::is_batch_on},
};

/// An input, taken apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input<'a> {
    /// The build to read it as.
    pub build: Build,
    /// How it came.
    pub route: Route,
    /// The build to convert it to.
    pub other: Build,
    /// The rest.
    pub bytes: &'a [u8],
}

impl<'a> Input<'a> {
    /// `None` if the input is under five bytes.
    #[must_use]
    pub fn parse(input: &'a [u8]) -> Option<Self> {
        let (&[a, b, c, d, route], bytes) = input.split_first_chunk()?;
        let build = |index| Build::all().nth(usize::from(u16::from_le_bytes(index)) % Build::COUNT);
        let sender = Sender::ALL[usize::from(route & 1)];
        let route = Route::new(sender, Channel::ALL[usize::from(route >> 1) % Channel::ALL.len()]);
        Some(Self { build: build([a, b])?, route, other: build([c, d])?, bytes })
    }

    /// The inverse of [`parse`](Self::parse).
    #[must_use]
    pub fn to_vec(self) -> Vec<u8> {
        let [build, other] = [self.build, self.other].map(|build| build.index().to_le_bytes());
        let route = (self.route.channel as u8) << 1 | self.route.sender as u8;
        [&build[..2], &other[..2], &[route], self.bytes].concat()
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
    run(input, |Input { build, route, bytes, .. }| {
        if is_batch_on(bytes, build, route) {
            Ok(())
        } else {
            oracle::any_bytes::<P>(bytes, build, route)
        }
    });
}

/// Batches: `explain` agrees with decoding, and the messages survive being batched again.
pub fn batch<P: Packet>(input: &[u8]) {
    run(input, |Input { build, route, bytes, .. }| {
        let read = |bytes| {
            Frames::new(bytes, build, route).map(|frame| P::decode_frame(&frame?)).collect()
        };
        let decoded: Result<Vec<P>, _> = read(bytes);
        let explained = explain(P::CATALOG, bytes, build, route);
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
        use crate::{
            decl::Catalog,
            json::{Shown, Whole},
            value::Held,
        };

        let Ok(Whole::<P>(value)) = serde_json::from_slice(bytes) else {
            return Ok(());
        };
        let Ok(encoded) = value.encode(build) else { return Ok(()) };
        oracle::through_json(&value, &encoded, build)?;
        let route = match value.held() {
            Held::Message(message, _) => Catalog::Message(message).usual_route(build),
            // An unknown message may hold any bytes, which need not decode.
            Held::Unknown(_) => return Ok(()),
        };
        // The same goes for a message that carries an unknown one.
        let has_unknown =
            serde_json::to_string(&Shown(&value.view())).is_ok_and(|json| json.contains("Unknown"));
        let decoded = P::decode_on(&encoded, build, route);
        require!(
            has_unknown || decoded.is_ok(),
            "it encodes to bytes that do not decode: {decoded:?}"
        );
        oracle::any_bytes::<P>(&encoded, build, route)
    });
}

/// Moving a value between builds: nothing is lost without a word, and no junk crosses.
pub fn convert<P: Packet>(input: &[u8]) {
    run(input, |Input { build, route, other, bytes }| {
        P::decode_on(bytes, build, route)
            .map_or(Ok(()), |value| oracle::moved(&value, route, build, other))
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
            let Some(route) = route_in(P::CATALOG, message, build) else { continue };
            for style in [Style::Clean, Style::Messy] {
                let tree = packets(message, build, style).new_tree(&mut runner);
                let bytes = &tree.expect("the strategy gives values").current();
                seeds.push(Input { build, route, other, bytes }.to_vec());
            }
        }
    }
    seeds
}
