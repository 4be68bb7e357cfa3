//! `--html`: the match as one page that needs nothing else. Its sources are in `templates`.

mod assets;
mod destination;
mod field;
mod heading;
mod marks;
mod scoreboard;
mod series;
mod timeline;
mod track;

use std::path::Path;

use askama::Template;
pub use destination::Destination;
use rift_messages::history::Match;

use self::{assets::Asset, field::Field, heading::Heading, scoreboard::Scoreboard, timeline::Deed};

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    style: Asset,
    script: Asset,
    heading: Heading,
    scoreboard: Scoreboard<'a>,
    deeds: &'a [Deed<'a>],
    field: Field,
}

/// The page of `game`, which was read from `file`.
pub fn page(game: &Match, file: Option<&Path>) -> String {
    let deeds = timeline::deeds(game);
    let page = Page {
        style: Asset::style(),
        script: Asset::script(),
        heading: Heading::new(game, file),
        scoreboard: Scoreboard::new(game),
        deeds: &deeds,
        field: Field::new(game, &deeds),
    };
    page.render().expect("the page's parts are only text and numbers")
}
