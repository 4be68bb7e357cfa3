//! The rows of the scoreboard.

use std::fmt;

use rift_messages::{
    ItemId,
    history::{Match, Player},
};

use super::{super::words, marks::Team};

/// A count, which prints with its thousands set apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count(u64);

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0 / 1000, self.0 % 1000) {
            (0, rest) => write!(f, "{rest}"),
            (thousands, rest) => write!(f, "{},{rest:03}", Self(thousands)),
        }
    }
}

/// The figures of one player, or the sums of several.
pub struct Figures {
    pub kills: Option<Count>,
    pub deaths: Option<Count>,
    pub assists: Option<Count>,
    pub gold: Option<Count>,
    pub experience: Option<Count>,
    pub minions: Option<Count>,
    pub monsters: Option<Count>,
    pub turrets: Option<Count>,
    pub inhibitors: Option<Count>,
    pub damage: Option<Count>,
}

impl Figures {
    /// A sum is absent if any of its parts is.
    fn of(players: &[&Player]) -> Self {
        let sum = |figure: fn(&Player) -> Option<u32>| {
            players.iter().map(|it| figure(it).map(u64::from)).sum::<Option<_>>().map(Count)
        };
        Self {
            kills: sum(|it| it.kills),
            deaths: sum(|it| it.deaths),
            assists: sum(|it| it.assists),
            gold: sum(|it| it.gold_earned),
            experience: sum(|it| it.experience),
            minions: sum(|it| it.minions),
            monsters: sum(|it| it.monsters),
            turrets: sum(|it| it.turrets),
            inhibitors: sum(|it| it.inhibitors),
            damage: sum(|it| it.damage_to_champions),
        }
    }
}

pub struct PlayerRow<'a> {
    pub name: String,
    pub champion: String,
    pub level: Option<u32>,
    pub figures: Figures,
    pub items: Option<&'a [ItemId]>,
}

impl<'a> PlayerRow<'a> {
    fn new(player: &'a Player) -> Self {
        Self {
            name: words::inert(&player.name),
            champion: words::inert(&player.champion),
            level: player.level,
            figures: Figures::of(&[player]),
            items: player.items.as_deref(),
        }
    }
}

pub struct TeamRows<'a> {
    pub team: Team,
    pub has_won: bool,
    pub totals: Figures,
    pub players: Vec<PlayerRow<'a>>,
}

pub struct Scoreboard<'a> {
    /// Those that have players.
    pub teams: Vec<TeamRows<'a>>,
    most_damage: u64,
}

impl<'a> Scoreboard<'a> {
    pub fn new(game: &'a Match) -> Self {
        let rows = |team| {
            let players = game.players().iter().filter(|it| Team::of(Some(it.side)) == team);
            let players: Vec<_> = players.collect();
            Some(TeamRows {
                team,
                has_won: players.first()?.won == Some(true),
                totals: Figures::of(&players),
                players: players.into_iter().map(PlayerRow::new).collect(),
            })
        };
        let most_damage = game.players().iter().filter_map(|it| it.damage_to_champions).max();
        Self {
            teams: [Team::Order, Team::Chaos, Team::Neutral].into_iter().filter_map(rows).collect(),
            most_damage: most_damage.unwrap_or_default().into(),
        }
    }

    /// Order's kills and Chaos's, if both are known.
    pub fn kills(&self) -> Option<[Count; 2]> {
        let kills = |team| self.teams.iter().find(|rows| rows.team == team)?.totals.kills;
        Some([kills(Team::Order)?, kills(Team::Chaos)?])
    }

    /// `damage` as a percentage of the most that any player did.
    pub fn share_of_most(&self, damage: Option<&Count>) -> u64 {
        damage.and_then(|it| (it.0 * 100).checked_div(self.most_damage)).unwrap_or(0).min(100)
    }
}
