use rift_messages::{Build, Message, Sender};
use rift_wire::{Detector, Family, Fit, Route};
use serde_json::json;

use crate::{
    Stop,
    args::{Detect, Source},
    input::Format,
    output::{NAME, Output},
    session::Session,
};

/// How many groups of builds the evidence shows.
const SHOWN: usize = 5;

/// Whether the detector can use what came by `route`.
fn is_telling(route: Route) -> bool {
    route.sender == Sender::Server && route.channel.family(Build::NEWEST) == Family::Game
}

/// The builds by how well `source` fits them.
pub fn rank(source: &Source, session: &mut Session<'_>) -> Result<Vec<Fit>, Stop> {
    if source.format() == Format::Hex && !is_telling(source.hex.on(Build::NEWEST)?) {
        session.output.note("note: a build shows only in what the server sends on channels 1 to 4");
    }
    let mut detector = Detector::default();
    session.packets(source, None, |_, packet| {
        if is_telling(packet.route) {
            detector.add(packet.bytes);
        }
        Ok(())
    })?;
    Ok(detector.rank::<Message>())
}

pub fn run(args: &Detect, output: &Output) -> Result<(), Stop> {
    let mut ranking = rank(&args.source, &mut Session::new(output, args.source.hex))?;
    ranking.truncate(SHOWN);
    let best = ranking.first().filter(|fit| fit.is_telling());
    if args.json {
        let builds = best.iter().flat_map(|fit| fit.builds.iter());
        let builds: Vec<Build> = builds.filter(|build| !build.is_placeholder()).collect();
        return Ok(output.json(&json!({ "builds": builds, "ranking": ranking }))?);
    }
    let Some(best) = best else {
        return Ok(output.line(
            "There is too little to tell: too few packets fit the layouts of any one build.",
        )?);
    };
    let next = best.builds.iter().last().and_then(|last| Build::all().nth(last.index() + 1));
    let unlisted =
        next.map(|next| format!(", and any unlisted build after that and before {next}"));
    output.line(format_args!(
        "Best fit: {}{}",
        output.paint(NAME, best.builds),
        unlisted.unwrap_or_default()
    ))?;
    output.line(format_args!(
        "Messages that fit: {}\n",
        best.messages.iter().copied().collect::<Vec<_>>().join(", ")
    ))?;

    let mut rows =
        vec![["score", "exact", "trailing", "failed", "unknown", "builds"].map(String::from)];
    rows.extend(ranking.iter().map(|fit| {
        let [exact, trailing, failed, unknown] =
            [fit.exact, fit.trailing, fit.failed, fit.unknown].map(|n| n.to_string());
        [fit.score.to_string(), exact, trailing, failed, unknown, fit.builds.to_string()]
    }));
    output.table("", &rows)?;
    Ok(output
        .line("\nThe counts are of a sample: up to three packets of each command and length.")?)
}
