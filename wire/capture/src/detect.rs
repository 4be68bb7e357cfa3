//! Deciding whether a file's build is beyond doubt.

use rift_wire::{Build, Builds, Detector, Frames, Packet};

use crate::{error::Flaw, payload::Payload};

/// The build that a file is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Detected {
    /// The build.
    pub build: Build,
    /// If it was found from the packets: all the builds that fit them as well and read them alike.
    /// `build` is the newest of these. It is `None` if the options or the file named the build.
    pub alike: Option<Builds>,
}

/// The builds that fit `payloads` best, provided that they all give the same messages.
pub(crate) fn detect<'a, P: Packet>(
    payloads: impl Iterator<Item = Payload<'a>> + Clone,
) -> Result<(Detected, Rivals), Flaw> {
    let mut detector = Detector::default();
    payloads.clone().for_each(|it| detector.add_from(it.bytes, it.sender, it.channel));
    let ranking = detector.rank::<P>();
    let builds = ranking.first().filter(|fit| fit.is_telling()).ok_or(Flaw::NoBuild)?.builds;
    let build =
        builds.iter().rfind(|it| !it.is_placeholder()).or(builds.last()).ok_or(Flaw::NoBuild)?;
    let rivals =
        Rivals { build, others: builds.difference(Builds::only(build)), find: dissenter::<P> };
    if payloads.into_iter().any(|payload| rivals.dissenter(&payload).is_some()) {
        return Err(Flaw::SeveralBuilds(builds));
    }
    Ok((Detected { build, alike: Some(builds) }, rivals))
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
        !ours.iter().all(|message| theirs.next().as_ref() == Some(message))
            || theirs.next().is_some()
    })
}
