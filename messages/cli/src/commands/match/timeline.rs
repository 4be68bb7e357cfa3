//! The kills, structures and large monsters, for a terminal.

use std::io;

use rift_messages::{
    NetId, Side,
    history::{Happening, Match},
};
use unicode_width::UnicodeWidthStr;

use super::{
    scoreboard::{CHAMPION_WIDTH, NAME_WIDTH, colour, fitted},
    words,
};
use crate::output::{FAINT, NAME, Output};

/// How many columns are left of a hundred, after the time and the side.
const ROOM: usize = 83;

/// What happened, and who had a hand in it.
struct Deed<'a> {
    text: String,
    killer: Option<NetId>,
    assists: &'a [NetId],
}

/// `Name (Annie)`, or `a turret`.
fn who(game: &Match, id: NetId) -> String {
    match (game.player(id), game.unit(id)) {
        (Some(player), _) => {
            let name = fitted(&player.name, NAME_WIDTH);
            format!("{name} ({})", fitted(&player.champion, CHAMPION_WIDTH))
        }
        (None, Some(unit)) => format!("A {}", words::kind(unit)),
        (None, None) => "Something unseen".into(),
    }
}

fn deed<'a>(game: &Match, what: &'a Happening) -> Option<Deed<'a>> {
    let told = |killer: Option<NetId>, did: &str, object: &str, alone: String| {
        killer.map_or(alone, |killer| format!("{} {did} {object}", who(game, killer)))
    };
    Some(match what {
        Happening::Kill { victim, killer, assists } => {
            let (killer, victim) = (killer.filter(|killer| killer != victim), who(game, *victim));
            Deed {
                text: told(killer, "killed", &victim, format!("{victim} died")),
                killer,
                assists,
            }
        }
        Happening::Structure { structure, killer, assists } => {
            let structure = words::structure(game, *structure);
            let text = told(*killer, "destroyed", &structure, format!("{structure} fell"));
            Deed { text, killer: *killer, assists }
        }
        Happening::Monster { monster, killer } => {
            let text =
                told(*killer, "took the", &monster.to_string(), format!("The {monster} died"));
            Deed { text, killer: *killer, assists: &[] }
        }
        _ => return None,
    })
}

/// The helpers by champion if there is `room` for that, and otherwise their number.
fn help(game: &Match, assists: &[NetId], room: usize) -> String {
    let helpers = assists.iter().filter_map(|id| game.player(*id));
    let helpers: Vec<_> = helpers.map(|it| fitted(&it.champion, CHAMPION_WIDTH)).collect();
    match format!(" with {}", helpers.join(", ")) {
        _ if helpers.is_empty() => String::new(),
        named if named.width() <= room => named,
        _ => format!(" with {}", helpers.len()),
    }
}

pub fn print(game: &Match, output: &Output) -> io::Result<()> {
    output.line(format_args!("\n{}", output.paint(NAME, "Timeline")))?;
    let timeline = game.timeline().iter();
    let mut deeds = timeline.filter_map(|it| Some((it.time, deed(game, &it.what)?))).peekable();
    if deeds.peek().is_none() {
        return output.line("  The file has no kill, fallen structure or large monster.");
    }
    deeds.try_for_each(|(time, Deed { text, killer, assists })| {
        let time = time.map_or("-".into(), |time| words::clock(game, time));
        let side: Option<Side> = killer.and_then(|killer| game.unit(killer)?.side);
        let help = help(game, assists, ROOM.saturating_sub(text.width()));
        let side = output.paint(colour(side), format!("{:5}", side.map_or("", words::side)));
        let help = output.paint(FAINT, help);
        output.line(format_args!("  {time:>6}  {side}  {text}{help}"))
    })
}
