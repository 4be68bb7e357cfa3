//! `match`: follows a file with the match model, and prints what it gives.

mod csv;
mod json;
mod read;
mod scoreboard;
mod timeline;
mod words;

use crate::{args::Follow, output::Output, stop::Stop};

pub fn run(args: &Follow, output: &Output) -> Result<(), Stop> {
    let Some(game) = read::follow(args, output)? else { return Ok(()) };
    if args.json {
        output.json(&json::Report::new(&game))?;
    } else if args.csv {
        csv::print(&game, output)?;
    } else {
        scoreboard::print(&game, output)?;
        timeline::print(&game, output)?;
    }
    output.flush()?;
    for caveat in words::caveats(&game, args.json || args.csv) {
        output.note(format_args!("note: {caveat}"));
    }
    Ok(())
}
