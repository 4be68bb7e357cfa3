//! The top of the page: how the match ended, and what the file is.

use std::path::Path;

use rift_messages::history::{Match, Viewpoint};

use super::{super::words, marks::Team};

pub struct Heading {
    pub title: String,
    pub winner: Option<Team>,
    /// The headline, or what follows the winner in it.
    pub outcome: String,
    pub facts: Vec<String>,
    pub caveats: Vec<String>,
}

impl Heading {
    pub fn new(game: &Match, file: Option<&Path>) -> Self {
        let winner = game.winner().map(|side| Team::of(Some(side)));
        let end = game.span().map(|span| words::clock(game, *span.end()));
        let outcome = match (winner, end) {
            (Some(_), Some(end)) => format!(" won after {end}"),
            (Some(_), None) => " won".into(),
            (None, Some(end)) => format!("The match up to {end}"),
            (None, None) => "The match, as far as it is recorded".into(),
        };
        let viewer = match game.viewpoint() {
            Viewpoint::Spectator => "a spectator".into(),
            Viewpoint::Player { champion, .. } => champion
                .and_then(|champion| game.player(champion))
                .map_or("one player".into(), |player| words::inert(&player.name)),
        };
        let facts = [
            // The folders would tell whoever gets the page about the user's machine.
            file.and_then(Path::file_name).map(|name| words::inert(&name.to_string_lossy())),
            Some(format!("Build {}", game.build())),
            game.map().map(|map| format!("Map {map}")),
            Some(format!("Recorded by {viewer}")),
        ];
        Self {
            title: format!("{}{outcome}", winner.map_or("", Team::name)),
            winner,
            outcome,
            facts: facts.into_iter().flatten().filter(|fact| fact != "-").collect(),
            caveats: words::caveats(game, true),
        }
    }
}
