//! Deciding whether a file's build is beyond doubt.

use rift_wire::{
    Build, Builds, Channel, Detector, Frames, Packet, Sender,
    json::{Envelope, Enveloped},
};
use serde_json::Value;

use crate::{ahead::Ahead, error::Flaw, payload::Payload};

/// The build that a file is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Detected {
    /// The build.
    pub build: Build,
    /// If it was found from the packets: all the builds that fit them as well, `build` among them.
    /// None of these gives a packet another meaning, though one may lack the name of a value. It is
    /// `None` if the options or the file named the build.
    pub alike: Option<Builds>,
}

/// The builds that fit the payloads `ahead` best, provided that one reading covers them all.
pub(crate) fn detect<P: Packet>(ahead: &Ahead) -> Result<(Detected, Rivals), Flaw> {
    let mut detector = Detector::default();
    ahead.payloads().for_each(|it| detector.add_from(it.bytes, it.sender, it.channel));
    let ranking = detector.rank::<P>();
    let builds = ranking.first().filter(|fit| fit.is_telling()).ok_or(Flaw::NoBuild)?.builds;
    let named = ahead.payloads().find_map(|it| named_build(&it)).filter(|it| builds.contains(*it));
    let builds = named.map_or(builds, Builds::only);
    // A build is ruled out by a packet that another reads differently. Such packets are tried first
    // on the next build.
    let mut telltales = Vec::new();
    let (placeholders, real): (Vec<_>, Vec<_>) =
        builds.iter().rev().partition(|it| it.is_placeholder());
    for build in real.into_iter().chain(placeholders) {
        let others = builds.difference(Builds::only(build));
        let rivals = Rivals { build, others, find: dissenter::<P> };
        let is_telltale = |payload: &Payload<'_>| rivals.dissenter(payload).is_some();
        if telltales.iter().any(is_telltale) {
            continue;
        }
        match ahead.payloads().find(is_telltale) {
            Some(payload) => telltales.push(payload),
            None => return Ok((Detected { build, alike: Some(builds) }, rivals)),
        }
    }
    Err(Flaw::SeveralBuilds(builds))
}

/// The build in a client's `Version 4.20.0.315 [PUBLIC]`, which it sends as it joins.
fn named_build(payload: &Payload<'_>) -> Option<Build> {
    const WORD: &[u8] = b"Version ";
    let request = Channel::Requests.number(Build::NEWEST);
    if (payload.sender, payload.channel) != (Sender::Client, request) {
        return None;
    }
    let rest = &payload.bytes[memchr::memmem::find(payload.bytes, WORD)? + WORD.len()..];
    let number = rest.split(|byte| !byte.is_ascii_digit() && *byte != b'.').next()?;
    str::from_utf8(number).ok()?.parse().ok()
}

/// The builds that fit as well as the chosen one, and so far have read every packet as it does.
pub(crate) struct Rivals {
    build: Build,
    others: Builds,
    /// [`dissenter`] for the caller's set of messages.
    find: fn(&Payload<'_>, Build, Builds) -> Option<Build>,
}

impl Rivals {
    fn dissenter(&self, payload: &Payload<'_>) -> Option<Build> {
        if self.others.is_empty() { None } else { (self.find)(payload, self.build, self.others) }
    }

    /// Checks a payload that the choice was not based on.
    pub(crate) fn check(&self, payload: &Payload<'_>) -> Result<(), Flaw> {
        self.dissenter(payload)
            .map_or(Ok(()), |other| Err(Flaw::BuildInDoubt { taken: self.build, other }))
    }
}

/// The first of `others` that reads `payload` otherwise than `build` does.
fn dissenter<P: Packet>(payload: &Payload<'_>, build: Build, others: Builds) -> Option<Build> {
    // Two builds that both have no layout for a message, or both refuse it, do not disagree.
    let read = |build| {
        let frames = payload.route(build).map(|route| Frames::new(payload.bytes, build, route));
        let messages = frames.into_iter().flatten().map(|frame| P::decode_frame(&frame.ok()?).ok());
        messages.map(|message| message.filter(|it| it.schema().is_some()))
    };
    let ours: Vec<_> = read(build).collect();
    others.iter().find(|other| {
        let mut theirs = read(*other);
        let agrees = |ours: &Option<P>| match (ours, theirs.next()) {
            (Some(ours), Some(Some(theirs))) => *ours == theirs || only_lacks_names(ours, &theirs),
            (ours, theirs) => ours.is_none() && matches!(theirs, Some(None)),
        };
        !ours.iter().all(agrees) || theirs.next().is_some()
    })
}

/// Whether `theirs` differs only by a bare number where `ours` has a name, which is no second meaning.
#[cold]
fn only_lacks_names<P: Packet>(ours: &P, theirs: &P) -> bool {
    let json = |message| serde_json::to_value(Enveloped { message, envelope: Envelope::default() });
    json(ours).is_ok_and(|ours| json(theirs).is_ok_and(|theirs| covers(&ours, &theirs)))
}

fn covers(ours: &Value, theirs: &Value) -> bool {
    match (ours, theirs) {
        (Value::String(_), Value::Number(_)) => true,
        (Value::Array(ours), Value::Array(theirs)) => {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| covers(a, b))
        }
        // A residue is no part of the meaning, and names its build.
        (Value::Object(a), Value::Object(b)) => a
            .keys()
            .chain(b.keys().filter(|key| !a.contains_key(*key)))
            .all(|key| key == "residue" || covers(&ours[key], &theirs[key])),
        _ => ours == theirs,
    }
}
