use rift_wire::{Build, Detector};
use serde_json::json;

use crate::{
    args::Detect,
    output::{NAME, Output},
    session::Session,
    set::Set,
    stop::Stop,
};

/// How many groups of builds the evidence shows.
const SHOWN: usize = 5;

pub fn run(args: &Detect, set: &dyn Set, output: &Output) -> Result<(), Stop> {
    let mut session = Session::open(&args.source, None, args.keyframes, output)?;
    session.note_idle_route(args.source.hex);
    let (recorded, mut detector) = (session.capture.build(), Detector::default());
    session.payloads(|_, payload| {
        detector.add_from(payload.bytes, payload.sender, payload.channel);
        Ok(())
    })?;
    let mut ranking = set.rank(&detector);
    ranking.truncate(SHOWN);
    let best = ranking.first().filter(|fit| fit.is_telling());
    if args.json {
        let fitting = best.iter().flat_map(|fit| fit.builds.iter());
        let fitting = fitting.filter(|build| !build.is_placeholder());
        let builds: Vec<Build> = recorded.map_or_else(|| fitting.collect(), |build| vec![build]);
        return Ok(
            output.json(&json!({ "builds": builds, "recorded": recorded, "ranking": ranking }))?
        );
    }
    if let Some(build) = recorded {
        output.line(format_args!("The replay names its build: {}", output.paint(NAME, build)))?;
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
