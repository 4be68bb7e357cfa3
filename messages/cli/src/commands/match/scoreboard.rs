//! The scoreboard, for a terminal.

use std::{fmt::Display, io};

use anstyle::{AnsiColor, Style};
use rift_messages::{
    Side,
    history::{Match, Player, Viewpoint},
};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::words;
use crate::output::{FAINT, NAME, Output};

/// How many columns a player's name and a champion's may take. The game allows no longer ones.
pub const NAME_WIDTH: usize = 16;
pub const CHAMPION_WIDTH: usize = 12;

const HEADING: [&str; 10] = [
    "player", "champion", "lvl", "k/d/a", "minions", "monsters", "turrets", "inhibs", "gold",
    "damage",
];
/// How many cells at the start of a row are text, and so are set to the left.
const TEXTS: usize = 2;

type Row = [String; HEADING.len()];

pub fn colour(side: Option<Side>) -> Style {
    match side {
        Some(Side::Order) => AnsiColor::Blue.on_default().bold(),
        Some(Side::Chaos) => AnsiColor::Magenta.on_default().bold(),
        _ => Style::new(),
    }
}

/// Text from a packet, made safe and cut to `width` columns.
pub fn fitted(text: &str, width: usize) -> String {
    let text = words::inert(text);
    if text.width() <= width {
        return text;
    }
    let mut taken = 0;
    let fits = |c: &char| {
        taken += c.width().unwrap_or_default();
        taken < width
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

fn figure(figure: Option<impl Display>) -> String {
    figure.map_or("-".into(), |figure| figure.to_string())
}

fn row(player: &Player) -> Row {
    [
        fitted(&player.name, NAME_WIDTH),
        fitted(&player.champion, CHAMPION_WIDTH),
        figure(player.level),
        [player.kills, player.deaths, player.assists].map(figure).join("/"),
        figure(player.minions),
        figure(player.monsters),
        figure(player.turrets),
        figure(player.inhibitors),
        figure(player.gold_earned),
        figure(player.damage_to_champions),
    ]
}

fn laid_out(cells: &[String], widths: &[usize]) -> String {
    let padded = cells.iter().zip(widths).enumerate().map(|(column, (cell, width))| {
        let padding = " ".repeat(width.saturating_sub(cell.width()));
        if column < TEXTS { format!("  {cell}{padding}") } else { format!("  {padding}{cell}") }
    });
    padded.collect()
}

fn headline(game: &Match) -> String {
    let time = game.span().map(|span| words::clock(game, *span.end()));
    match (game.winner().map(words::side), time) {
        (Some(winner), Some(time)) => format!("{winner} won after {time}"),
        (Some(winner), None) => format!("{winner} won"),
        (None, Some(time)) => format!("The match at {time}, where the file ends"),
        (None, None) => "The match where the file ends".into(),
    }
}

fn setting(game: &Match) -> String {
    let viewer = match game.viewpoint() {
        Viewpoint::Spectator => "a spectator".into(),
        Viewpoint::Player { champion, .. } => champion
            .and_then(|champion| game.player(champion))
            .map_or("one player".into(), |player| fitted(&player.name, NAME_WIDTH)),
    };
    let map = game.map().map(|map| format!(", map {map}")).unwrap_or_default();
    format!("Build {}{map}, as {viewer} saw it", game.build())
}

/// `21 kills, 35012 gold`, without the totals that some player's figure is absent from.
fn totals(players: &[&Player]) -> String {
    let total = |figure: fn(&Player) -> Option<u32>, one: &str, many: &str| {
        let sum: u64 = players.iter().map(|it| figure(it).map(u64::from)).sum::<Option<_>>()?;
        Some(format!("{sum} {}", if sum == 1 { one } else { many }))
    };
    let totals =
        [total(|it| it.kills, "kill", "kills"), total(|it| it.gold_earned, "gold", "gold")];
    totals.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn items(player: &Player) -> String {
    let Some(items) = &player.items else { return "-".into() };
    let slots = items.iter().map(|item| match item.0 {
        0 => "   .".into(),
        id => format!("{id:4}"),
    });
    slots.collect::<Vec<_>>().join(" ")
}

pub fn print(game: &Match, output: &Output) -> io::Result<()> {
    output.line(output.paint(NAME, headline(game)))?;
    output.line(output.paint(FAINT, setting(game)))?;

    let heading = HEADING.map(String::from);
    let mut widths = HEADING.map(str::len);
    for row in game.players().iter().map(row) {
        widths.iter_mut().zip(row).for_each(|(width, cell)| *width = cell.width().max(*width));
    }
    let sides = [Side::Order, Side::Chaos].map(|side| {
        (side, game.players().iter().filter(|player| player.side == side).collect::<Vec<_>>())
    });
    for (side, players) in sides.iter().filter(|(_, players)| !players.is_empty()) {
        let name = output.paint(colour(Some(*side)), words::side(*side));
        output.line(format!("\n{name}  {}", totals(players)).trim_end())?;
        output.line(output.paint(FAINT, laid_out(&heading, &widths)))?;
        players.iter().try_for_each(|player| output.line(laid_out(&row(player), &widths)))?;
    }

    output.line(format_args!("\n{}", output.paint(NAME, "Items")))?;
    for player in sides.iter().flat_map(|(_, players)| players) {
        output.line(format_args!(
            "{}  {}",
            laid_out(&row(player)[..TEXTS], &widths),
            items(player)
        ))?;
    }
    Ok(())
}
