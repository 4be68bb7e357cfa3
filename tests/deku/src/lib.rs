//! Feeds the same bytes to a struct under plain deku and to its twin with `#[layout]` added.
//!
//! The twins must take the same bodies, read the same values and write the same bytes. They differ
//! on purpose in padding: ours keeps its junk, refuses a body that ends inside it, and takes the
//! spare bits of a last byte as padding.
#![expect(clippy::missing_panics_doc, reason = "a test fails by panicking")]

use std::{fmt::Debug, panic};

use deku::{DekuContainerRead, DekuContainerWrite};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed, TestCaseResult, TestRunner},
};
use rift_wire::{Build, EncodeError, Fault, Packet, Sender, Target, build, explain, testing};
use serde::{Serialize, de::DeserializeOwned};

/// The build that the tests read on.
pub const BUILD: Build = build!("4.20");
/// A build with the same layouts, for which no junk is written.
const NEIGHBOUR: Build = build!("4.19");
/// Every test message has command 7.
const HEADER: [u8; 5] = [7, 0, 0, 0, 0];

/// Declares each group of structs twice, as `plain` and as `ours`, and tests that the two `Case`s
/// agree. `plain` lacks each struct's first attribute. The strings are valid bodies in hex.
#[macro_export]
macro_rules! twins {
    ($($name:ident [$($valid:literal),+ $(,)?] { $(#[$layout:meta] $item:item)+ })+) => {$(
        mod $name {
            pub mod plain {
                use super::super::*;
                $($item)+
            }

            pub mod ours {
                use super::super::*;
                $(#[$layout] $item)+
            }

            #[test]
            fn agrees_with_deku() {
                $crate::compare::<plain::Case, ours::Case>(&[$($valid),+]);
            }

            #[test]
            fn keeps_the_promises() {
                rift_wire::testing::check::<ours::Case>();
            }
        }
    )+};
}

/// A struct with deku's two derives.
pub trait Deku: for<'a> DekuContainerRead<'a> + DekuContainerWrite + Debug {}

impl<T: for<'a> DekuContainerRead<'a> + DekuContainerWrite + Debug> Deku for T {}

/// A message or a set.
pub trait Ours: Packet + Debug + Serialize + DeserializeOwned {}

impl<T: Packet + Debug + Serialize + DeserializeOwned> Ours for T {}

/// Bytes from hex, in which spaces are free.
#[must_use]
pub fn hex(text: &str) -> Vec<u8> {
    const_hex::decode(text.replace(' ', "")).unwrap()
}

/// The packet that has this body.
#[must_use]
pub fn packet(body: &str) -> Vec<u8> {
    [&HEADER[..], &hex(body)].concat()
}

/// The message that has this body, which must come back exactly, through JSON too.
#[must_use]
#[track_caller]
pub fn read<P: Ours>(body: &str) -> P {
    let message = P::decode(&packet(body), BUILD).unwrap();
    comes_back(&message, &packet(body)).unwrap();
    message
}

/// Where in its body, and why, a message is refused.
#[must_use]
#[track_caller]
pub fn refusal<P: Ours>(body: &str) -> (String, usize, Fault) {
    let error = P::decode(&packet(body), BUILD).unwrap_err();
    (error.path().to_owned(), error.offset() - HEADER.len(), error.fault().clone())
}

/// The body of a message.
///
/// # Errors
/// If it cannot be written.
pub fn written(message: &impl Packet) -> Result<Vec<u8>, EncodeError> {
    message.encode(BUILD).map(|mut packet| packet.split_off(HEADER.len()))
}

/// Compares twins, through [`Packet`] and through the methods that deku's derives give both.
#[track_caller]
pub fn compare<Plain: Deku, P: Ours + Deku>(valid: &[&str]) {
    for_bodies::<Plain>(valid, |body| {
        as_packet::<Plain, P>(body)?;
        as_deku::<Plain, P>(body)
    });
}

/// Compares a message with a deku struct that says the same in other words, and checks its promises.
#[track_caller]
pub fn compare_packet<Plain: Deku, P: Ours>(valid: &[&str]) {
    for_bodies::<Plain>(valid, as_packet::<Plain, P>);
    testing::check::<P>();
}

/// Runs `test` on the valid bodies, on damaged copies of them, and on noise.
#[track_caller]
fn for_bodies<Plain: Deku>(valid: &[&str], test: impl Fn(&[u8]) -> TestCaseResult) {
    let valid: Vec<_> = valid.iter().copied().map(hex).collect();
    for body in &valid {
        let shown = const_hex::display(body);
        assert!(plainly::<Plain>(body).is_some(), "deku refuses the sample {shown}");
        test(body).unwrap_or_else(|error| panic!("{error}\nbody: {shown}"));
    }
    // Small numbers make counts that can be met, and conditions that hold.
    let byte = || prop_oneof![0..4_u8, any::<u8>()];
    let edits = vec((0..4_u8, any::<Index>(), byte()), 1..4);
    let damaged = (select(valid), edits).prop_map(|(body, edits)| edits.iter().fold(body, edited));
    let config = Config {
        cases: 400,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..Config::default()
    };
    let bodies = prop_oneof![damaged, vec(byte(), 0..32)];
    TestRunner::new(config).run(&bodies, |body| test(&body)).unwrap_or_else(|it| panic!("{it}"));
}

fn edited(mut body: Vec<u8>, &(kind, place, byte): &(u8, Index, u8)) -> Vec<u8> {
    let at = place.index(body.len() + 1);
    match (kind, body.get_mut(at)) {
        (0, Some(old)) => *old = byte,
        (1, Some(old)) => *old ^= 1 << (byte % 8),
        (2, Some(_)) => body.truncate(at),
        _ => body.insert(at, byte),
    }
    body
}

/// What plain deku reads, and how many bits it leaves. Its arithmetic panics on some bodies, which
/// counts as refusing them.
fn plainly<Plain: Deku>(body: &[u8]) -> Option<(Plain, usize)> {
    let ((rest, bit), value) = panic::catch_unwind(|| Plain::from_bytes((body, 0))).ok()?.ok()?;
    Some((value, 8 * rest.len() - bit))
}

/// Whether deku has skipped padding that the body does not have.
fn ends_early(plain: &impl Deku, body: &[u8]) -> bool {
    plain.to_bytes().is_ok_and(|bytes| bytes.len() > body.len())
}

/// `Debug` without the field that `#[layout]` adds for the header.
fn shown(value: &impl Debug) -> String {
    let subject = format!("subject: {:?}", rift_wire::NetId(0));
    let text = format!("{value:?}").replace(&format!("{subject}, "), "");
    text.replace(&format!(", {subject}"), "").replace(&format!(" {{ {subject} }}"), "")
}

fn as_packet<Plain: Deku, P: Ours>(body: &[u8]) -> TestCaseResult {
    let packet = [&HEADER, body].concat();
    let explained = explain(P::CATALOG, &packet, BUILD, Sender::Server).remove(0);
    let ours = P::decode(&packet, BUILD);
    prop_assert_eq!(explained.error.as_ref(), ours.as_ref().err(), "`explain` disagrees");

    match (plainly::<Plain>(body), ours) {
        (Some((plain, left)), Ok(ours)) => {
            prop_assert_eq!(shown(&ours), shown(&plain));
            prop_assert_eq!(ours.trailing().len(), left / 8, "trailing bytes");
            comes_back(&ours, &packet)?;

            let mut clean = Vec::new();
            ours.encode_with(Target::new(NEIGHBOUR).lossy(), &mut clean)?;
            prop_assert_eq!(&clean[HEADER.len()..], plain.to_bytes()?, "without junk");

            let is_explained = |at| {
                explained.fields.iter().any(|it| (it.offset..it.offset + it.size).contains(&at))
            };
            prop_assert!((0..packet.len()).all(is_explained), "a gap in {:?}", explained.fields);
        }
        (None, Ok(ours)) => prop_assert!(false, "deku refuses what we read as {:?}", ours),
        (plain, Err(error)) => {
            let is_fair = plain.is_none_or(|(plain, _)| ends_early(&plain, body));
            prop_assert!(is_fair, "deku reads it, and we say: {}", error);
            let is_located = !error.path().is_empty() && error.offset() <= packet.len();
            prop_assert!(is_located, "the error has no place: {}", error);
        }
    }
    Ok(())
}

fn as_deku<Plain: Deku, P: Deku>(body: &[u8]) -> TestCaseResult {
    match (plainly::<Plain>(body), P::from_bytes((body, 0))) {
        (Some((plain, left)), Ok(((rest, bit), ours))) => {
            prop_assert_eq!(shown(&ours), shown(&plain), "from_bytes");
            prop_assert_eq!((rest.len(), bit), (left / 8, 0), "what from_bytes leaves");
            let (bytes, with_junk) = (ours.to_bytes()?, &body[..body.len() - left / 8]);
            prop_assert!(bytes == plain.to_bytes()? || bytes == with_junk, "to_bytes: {:?}", bytes);
        }
        (None, Ok((_, ours))) => prop_assert!(false, "only our from_bytes reads {:?}", ours),
        (plain, Err(error)) => {
            let is_fair = plain.is_none_or(|(plain, _)| ends_early(&plain, body));
            prop_assert!(is_fair, "only our from_bytes says: {}", error);
        }
    }
    Ok(())
}

fn comes_back<P: Ours>(message: &P, packet: &[u8]) -> TestCaseResult {
    prop_assert_eq!(message.encode(BUILD)?, packet, "encode");
    let json = serde_json::to_string(message)?;
    let again = serde_json::from_str::<P>(&json).map_err(|error| format!("{json}: {error}"));
    let again = again.map_err(TestCaseError::fail)?;
    prop_assert_eq!(&again, message, "through {}", json);
    prop_assert_eq!(again.encode(BUILD)?, packet, "through {}", json);
    Ok(())
}
