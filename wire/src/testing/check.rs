//! The one-line property check.

use std::{cell::RefCell, fmt};

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed, TestError, TestRunner},
};

use super::{
    leaves::Style,
    oracle::{self, Verdict, require},
    strategy::{packets, route_in},
};
use crate::{
    base::{Build, Builds, Route},
    decl::Message,
    packet::{Packet, decoder::Decoder},
};

/// Checks a message, or each message of a set, on every one of its variants.
///
/// For generated packets, clean and messy, it checks that:
///
/// - the bytes decode, and the value encodes to the same bytes and decodes to an equal value;
/// - a [`Decoder`] that reads them over the last case's value gets the same;
/// - `explain` accounts for exactly those bytes;
/// - every truncation (of a packet over 600 bytes, some thirty) is either refused with a located
///   error or comes back exactly;
/// - on the builds of the neighbouring variants, whatever is not reported as lost keeps its value.
///
/// With the `serde` feature each also goes through JSON. The run is seeded; see [`Check`] for
/// more cases or another seed.
///
/// # Panics
/// On the first failure, after shrinking it, with its build, value and bytes.
#[track_caller]
pub fn check<P: Packet>() {
    if let Err(failure) = Check::default().run::<P>() {
        panic!("{failure}");
    }
}

/// The longest packet that is cut at every length.
const EVERY_CUT: usize = 600;

/// The settings of [`check`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Check {
    /// How many packets to try on each variant. The default is 32.
    pub cases: u32,
    /// The same seed gives the same packets.
    pub seed: u64,
}

impl Default for Check {
    fn default() -> Self {
        Self { cases: 32, seed: 0 }
    }
}

/// The smallest packet found that breaks a promise.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Failure {
    /// The message's name.
    pub message: &'static str,
    /// The build.
    pub build: Build,
    /// The packet.
    pub bytes: Vec<u8>,
    /// What it decodes to, as `Debug` shows it.
    pub value: String,
    /// What went wrong.
    pub reason: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { message, build, bytes, value, reason } = self;
        write!(
            f,
            "{message}: {reason}\n  build: {build}\n  value: {value}\n  bytes: {}",
            const_hex::display(bytes)
        )
    }
}

impl Check {
    /// Runs the check.
    ///
    /// # Errors
    /// With the first failure, shrunk.
    pub fn run<P: Packet>(self) -> Result<(), Failure> {
        let decoder = RefCell::<Decoder<P>>::default();
        P::CATALOG.messages().into_iter().try_for_each(|message| self.variants(message, &decoder))
    }

    /// Runs the check on one of the [`messages`](crate::Catalog::messages) of a set, with the
    /// packets that [`run`](Self::run) gives it. A large set can be shared out among threads so.
    ///
    /// # Errors
    /// With the first failure, shrunk.
    ///
    /// # Panics
    /// If the set has no message of that name.
    #[track_caller]
    pub fn run_one<P: Packet>(self, name: &str) -> Result<(), Failure> {
        let Some(message) = P::CATALOG.named(name) else { panic!("there is no message {name:?}") };
        self.variants(message, &RefCell::<Decoder<P>>::default())
    }

    fn variants<P: Packet>(
        self,
        message: &'static Message,
        decoder: &RefCell<Decoder<P>>,
    ) -> Result<(), Failure> {
        let config = Config {
            cases: self.cases.div_ceil(2),
            rng_seed: RngSeed::Fixed(self.seed),
            failure_persistence: None,
            // No limit. proptest would take `u32::MAX` itself to mean four times the cases.
            max_shrink_iters: u32::MAX - 1,
            ..Config::default()
        };
        let mut seeds = TestRunner::new(config.clone());
        let route = |build| route_in(P::CATALOG, message, build);
        let own: Builds = message.builds().iter().filter(|at| route(*at).is_some()).collect();
        let eras = message.eras().into_iter().map(|era| era.intersection(own));
        let eras: Vec<_> = eras.filter_map(|era| era.first().zip(era.last())).collect();
        for (index, &(first, last)) in eras.iter().enumerate() {
            let before = index.checked_sub(1).map(|index| eras[index].1);
            let neighbours: Vec<_> =
                before.into_iter().chain(eras.get(index + 1).map(|era| era.0)).collect();
            for (build, style) in [(first, Style::Clean), (last, Style::Messy)] {
                let Some(route) = route(build) else { continue };
                let mut runner = TestRunner::new_with_rng(config.clone(), seeds.new_rng());
                let test = |bytes: Vec<u8>| {
                    case(decoder, message, &bytes, (build, route), &neighbours)
                        .map_err(TestCaseError::fail)
                };
                let outcome = runner.run(&packets(message, build, style), test);
                outcome.map_err(|error| failure::<P>(message, build, route, error))?;
            }
        }
        Ok(())
    }
}

fn case<P: Packet>(
    decoder: &RefCell<Decoder<P>>,
    message: &Message,
    bytes: &[u8],
    (build, route): (Build, Route),
    neighbours: &[Build],
) -> Verdict {
    let value = P::decode_on(bytes, build, route).map_err(|error| error.to_string())?;
    require!(value.name() == message.name(), "it decodes as {}", value.name());
    oracle::any_bytes::<P>(bytes, build, route)?;
    oracle::read_over(&mut decoder.borrow_mut(), &value, bytes, build, route)?;
    // Each cut costs a decode, so all the cuts of a long list would take too long.
    let stride = if bytes.len() <= EVERY_CUT { 1 } else { bytes.len() / 32 };
    for len in (0..bytes.len()).step_by(stride) {
        let cut = &bytes[..len];
        let verdict = match P::decode_on(cut, build, route) {
            Ok(_) => oracle::any_bytes::<P>(cut, build, route),
            Err(error) if error.offset() <= len && !error.path().is_empty() => Ok(()),
            Err(error) => Err(format!("the error is not located: {error}")),
        };
        verdict.map_err(|why| format!("cut to {len} bytes, {why}"))?;
    }
    neighbours.iter().try_for_each(|to| oracle::moved(&value, route, build, *to))
}

fn failure<P: Packet>(
    message: &'static Message,
    build: Build,
    route: Route,
    error: TestError<Vec<u8>>,
) -> Failure {
    let (reason, bytes) = match error {
        TestError::Fail(reason, bytes) => (reason, bytes),
        TestError::Abort(reason) => (reason, Vec::new()),
    };
    // The failure may have been a panic in a hand-written type.
    let shown = || P::decode_on(&bytes, build, route).ok().map(|value| format!("{value:?}"));
    let value = std::panic::catch_unwind(shown).ok().flatten().unwrap_or_else(|| "none".into());
    Failure { message: message.name(), build, bytes, value, reason: reason.message().into() }
}
