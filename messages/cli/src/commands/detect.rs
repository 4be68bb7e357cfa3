use rift_messages::{Build, Message};
use rift_wire::{Detector, Fit, Route};
use serde_json::json;

use crate::{
    Stop,
    args::{Detect, Source},
    output::{NAME, Output},
    session::Session,
};

/// How many groups of builds the evidence shows.
const SHOWN: usize = 5;

/// The builds by how well `source` fits them.
pub fn rank(source: &Source, session: &mut Session<'_>) -> Result<Vec<Fit>, Stop> {
    let mut detector = Detector::default();
    session.packets(source, None, |_, packet| {
        let Route { sender, channel } = packet.route;
        detector.add_from(packet.bytes, sender, channel.number(Build::NEWEST));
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
    output.line(format_args!("{} kind(s) of message fit exactly.\n", best.messages.len()))?;

    let mut rows =
        vec![["score", "exact", "trailing", "failed", "unknown", "builds"].map(String::from)];
    rows.extend(ranking.iter().map(|fit| {
        let [exact, trailing, failed, unknown] =
            [fit.exact, fit.trailing, fit.failed, fit.unknown].map(|n| n.to_string());
        [fit.score.to_string(), exact, trailing, failed, unknown, fit.builds.to_string()]
    }));
    output.table("", &rows)?;
    Ok(output.line("\nThe counts are of a sample: a few packets of each command and length.")?)
}
