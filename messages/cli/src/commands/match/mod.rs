//! `match`: follows a file with the match model, and prints what it gives.

mod csv;
mod html;
mod json;
mod read;
mod scoreboard;
mod timeline;
mod words;

use std::mem::ManuallyDrop;

use crate::{args::Follow, output::Output, stop::Stop};

/// The most champions that a match may have. The game has room for twelve.
const MOST_PLAYERS: usize = 32;

pub fn run(args: &Follow, output: &Output) -> Result<(), Stop> {
    let file = args.source.file.as_deref();
    let page = args.html.as_deref().map(|path| html::Destination::new(path, file)).transpose()?;
    // The program ends after this, which frees a match's many small lists at no cost.
    let game = ManuallyDrop::new(read::follow(args, output)?);
    if game.players().len() > MOST_PLAYERS {
        output.error(format_args!(
            "the file creates {} champions, which is over the limit of {MOST_PLAYERS}",
            game.players().len()
        ));
        return Ok(());
    }
    if let Some(page) = page {
        page.write(&html::page(&game, file))?;
    }
    if game.players().is_empty() {
        output.error(
            "no packet creates a champion, so there is no match to follow; \
             a recording must begin before its client joins",
        );
        return Ok(());
    }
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
