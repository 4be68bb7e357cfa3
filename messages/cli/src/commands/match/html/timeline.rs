//! The rows of the timeline.

use rift_messages::{
    NetId,
    history::{Entry, Happening, Match},
};

use super::{
    super::words,
    marks::{Mark, Team},
};

/// Someone or something in a sentence.
pub struct Party {
    pub text: String,
    pub team: Team,
    /// Whether it is a champion, whose name came from a packet.
    pub is_named: bool,
}

impl Party {
    fn thing(text: String) -> Self {
        Self { text, team: Team::Neutral, is_named: false }
    }

    fn unit(game: &Match, id: NetId) -> Self {
        let Some(player) = game.player(id) else {
            let kind = game.unit(id).map(|unit| format!("A {}", words::kind(unit)));
            return Self::thing(kind.unwrap_or_else(|| "Something unseen".into()));
        };
        let mut text = words::inert(&player.champion);
        let mut alike = game.players().iter().filter(|other| other.champion == player.champion);
        if text.is_empty() || alike.nth(1).is_some() {
            text = format!("{text} ({})", words::inert(&player.name));
        }
        Self { text, team: Team::of(Some(player.side)), is_named: true }
    }
}

/// A kill, a fallen structure or a large monster.
pub struct Deed<'a> {
    pub time: Option<f64>,
    pub clock: Option<String>,
    /// What died.
    pub mark: Mark,
    /// The side that gained by it.
    pub team: Team,
    pub victim: Option<NetId>,
    pub killer: Option<NetId>,
    pub assists: &'a [NetId],

    pub subject: Party,
    pub verb: &'static str,
    pub object: Option<Party>,
    pub helpers: Vec<String>,
}

impl<'a> Deed<'a> {
    fn new(game: &Match, entry: &'a Entry) -> Option<Self> {
        let (mark, victim, killer, assists, target, [did, befell]) = match &entry.what {
            Happening::Kill { victim, killer, assists } => {
                let (killer, target) =
                    (killer.filter(|it| it != victim), Party::unit(game, *victim));
                (Mark::Champion, Some(*victim), killer, &assists[..], target, ["killed", "died"])
            }
            Happening::Structure { structure, killer, assists } => {
                let mark = game.unit(*structure).and_then(Mark::of).filter(|it| it.is_structure());
                let mark = mark.unwrap_or(Mark::Turret);
                let target = Party::thing(words::structure(game, *structure));
                (mark, Some(*structure), *killer, &assists[..], target, ["destroyed", "fell"])
            }
            Happening::Monster { monster, killer } => {
                let target = Party::thing(format!("the {monster}"));
                (Mark::LargeMonster, None, *killer, &[][..], target, ["took", "died"])
            }
            _ => return None,
        };
        let team_of = |id| Team::of(game.unit(id).and_then(|unit| unit.side));
        let team = match victim.map(team_of) {
            Some(Team::Neutral) | None => killer.map_or(Team::Neutral, team_of),
            Some(loser) => loser.opponent(),
        };
        let (subject, verb, object) = match killer {
            Some(killer) => (Party::unit(game, killer), did, Some(target)),
            None => (target, befell, None),
        };
        let helpers = assists.iter().filter_map(|id| game.player(*id));
        Some(Self {
            time: entry.time,
            clock: entry.time.map(|time| words::clock(game, time)),
            mark,
            team,
            victim,
            killer,
            assists,
            subject,
            verb,
            object,
            helpers: helpers.map(|player| words::inert(&player.champion)).collect(),
        })
    }

    /// The id of its shape in `marks.html`.
    pub fn shape(&self) -> String {
        match self.mark {
            Mark::LargeMonster => self.mark.class().into(),
            mark => format!("{}-{}", mark.class(), self.team.class()),
        }
    }
}

pub fn deeds(game: &Match) -> Vec<Deed<'_>> {
    game.timeline().iter().filter_map(|entry| Deed::new(game, entry)).collect()
}
