//! Writes the timeline as the messages come.

use rift_wire::NetId;
use rustc_hash::FxHashMap;

use super::{
    census::Census,
    log::Tick,
    names::Monster,
    timeline::{Entry, Happening},
};
use crate::{Bounty, Event, ItemId, SpellCastAnswer, client::Kind};

/// Seconds within which a second notice of a death is about the same one.
const SAME_DEATH: f64 = 3.0;
/// Seconds within which the items that leave and the one that comes are one purchase.
const SAME_TRADE: f64 = 0.05;
/// From this slot on, spells are cast by other spells.
const FIRST_SCRIPTED_SLOT: u8 = 41;
/// The most helpers that a death can have.
const MOST_ASSISTS: usize = 12;

/// When a message came.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct When {
    pub tick: Tick,
    /// Seconds of play, if the file has times.
    pub seconds: Option<f64>,
    /// How many updates of values have come, which tells one step of the server from the next.
    pub step: u64,
}

impl When {
    fn is_within(self, limit: f64, earlier: Self) -> Option<bool> {
        Some((self.seconds? - earlier.seconds?).abs() <= limit)
    }
}

/// The messages that tell of a death. A server may send several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notice {
    ClientEvent,
    WorldEvent,
    Death,
}

/// Whose death a notice is about. Notices of the same one, close in time, make one entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Mortal {
    Unit(NetId),
    Epic(Monster),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Chronicle {
    /// A sale is struck out if its item turns out to be part of a purchase.
    entries: Vec<(Tick, Option<Happening>)>,
    /// The first notice of each latest death.
    deaths: FxHashMap<Mortal, (When, Notice)>,
    /// Who has helped towards a death that is still to be announced.
    helpers: FxHashMap<NetId, Vec<NetId>>,
    /// The sales of each champion since its last purchase.
    sales: FxHashMap<NetId, Vec<(When, usize)>>,
    /// Whether a champion's death has come without a list of helpers, who then each have an event.
    pub has_unlisted_helpers: bool,
}

fn named(id: NetId) -> Option<NetId> {
    (id != NetId::NONE).then_some(id)
}

impl Chronicle {
    fn write(&mut self, when: When, what: Happening) {
        self.entries.push((when.tick, Some(what)));
    }

    /// Whether this is the first notice of a death.
    fn is_news(&mut self, when: When, mortal: Mortal, notice: Notice) -> bool {
        let is_repeat = self.deaths.get(&mortal).is_some_and(|(earlier, first)| {
            when.is_within(SAME_DEATH, *earlier).unwrap_or(*first != notice)
        });
        if !is_repeat {
            self.deaths.insert(mortal, (when, notice));
        }
        !is_repeat
    }

    /// A champion is back, so that any further notice is of another death.
    pub(super) fn revived(&mut self, champion: NetId) {
        self.deaths.remove(&Mortal::Unit(champion));
    }

    /// `unit` and `other` are the two ids that come with `event`.
    pub(super) fn event(
        &mut self,
        when: When,
        census: &mut Census,
        notice: Notice,
        (unit, other): (NetId, NetId),
        event: &Event,
    ) {
        let mut epic = |monster| {
            let killer = [unit, other].into_iter().find(|id| census.is_champion(*id));
            self.monster(when, notice, monster, killer);
        };
        let bounty = match event {
            Event::ChampionDied(death) => death.bounty.as_ref(),
            Event::InhibitorDied(death) => death.bounty.as_ref(),
            Event::TurretDied(death) => Some(&death.bounty),
            Event::DragonKilled(_) | Event::DragonKilledWatched(_) | Event::DragonStolen(_) => {
                return epic(Monster::Dragon);
            }
            Event::BaronKilled(_) | Event::BaronKilledWatched(_) | Event::BaronStolen(_) => {
                return epic(Monster::Baron);
            }
            Event::SpiderKilled(_) | Event::SpiderKilledWatched(_) => {
                return epic(Monster::Vilemaw);
            }
            Event::DeathAssist(_) if census.is_champion(unit) => {
                let helpers = self.helpers.entry(other).or_default();
                if helpers.len() < MOST_ASSISTS && !helpers.contains(&unit) {
                    helpers.push(unit);
                }
                return;
            }
            _ => return,
        };
        let bounty = bounty.filter(|bounty| **bounty != Bounty::default());
        self.has_unlisted_helpers |= bounty.is_none() && matches!(event, Event::ChampionDied(_));
        let assists = self.assists(census, unit, bounty);
        let (unit, killer) = (census.meet(when.tick, unit).map_or(unit, |it| it.id), named(other));
        if self.is_news(when, Mortal::Unit(unit), notice) {
            let what = if let Event::ChampionDied(_) = event {
                Happening::Kill { victim: unit, killer, assists }
            } else {
                Happening::Structure { structure: unit, killer, assists }
            };
            self.write(when, what);
        }
    }

    /// Older builds have no list of helpers, and only announce each in turn.
    fn assists(&mut self, census: &Census, victim: NetId, bounty: Option<&Bounty>) -> Vec<NetId> {
        let announced = self.helpers.remove(&victim).unwrap_or_default();
        let Some(listed) = bounty else { return announced };
        listed.helpers.iter().copied().filter(|id| census.is_champion(*id)).collect()
    }

    /// The other structures are announced by an event.
    pub(super) fn building_died(&mut self, when: When, census: &Census, id: NetId, killer: NetId) {
        if census.get(id).is_some_and(|unit| unit.kind == Kind::Nexus)
            && self.is_news(when, Mortal::Unit(id), Notice::Death)
        {
            let killer = named(killer);
            self.write(when, Happening::Structure { structure: id, killer, assists: Vec::new() });
        }
    }

    pub(super) fn monster(
        &mut self,
        when: When,
        notice: Notice,
        monster: Monster,
        killer: Option<NetId>,
    ) {
        if !monster.is_epic() || self.is_news(when, Mortal::Epic(monster), notice) {
            self.write(when, Happening::Monster { monster, killer });
        }
    }

    pub(super) fn sold(&mut self, when: When, champion: NetId, item: Option<ItemId>) {
        self.sales.entry(champion).or_default().push((when, self.entries.len()));
        self.write(when, Happening::Sale { champion, item });
    }

    pub(super) fn bought(&mut self, when: When, champion: NetId, item: ItemId) {
        for (sold, index) in self.sales.remove(&champion).unwrap_or_default() {
            if when.is_within(SAME_TRADE, sold).unwrap_or(when.step == sold.step) {
                self.entries[index].1 = None;
            }
        }
        self.write(when, Happening::Purchase { champion, item });
    }

    pub(super) fn cast(&mut self, when: When, census: &Census, message: &SpellCastAnswer) {
        let cast = &message.cast;
        if cast.basic_attack || cast.slot >= FIRST_SCRIPTED_SLOT {
            return;
        }
        if let Some(unit) = census.get(message.unit).filter(|unit| unit.is_champion()) {
            let (champion, spell, slot) = (unit.id, cast.spell, cast.slot);
            let summoner = spell.0 != 0 && unit.tally.summoner_spells.contains(&spell);
            let target = cast.target.ground();
            self.write(when, Happening::Cast { champion, spell, slot, summoner, target });
        }
    }

    /// The entries of the ticks that have a place in `times`.
    pub(super) fn finish(self, times: &[f64], is_timed: bool) -> Vec<Entry> {
        let entry = |(tick, what): (Tick, Option<Happening>)| {
            Some(Entry { time: is_timed.then_some(*times.get(tick as usize)?), what: what? })
        };
        self.entries.into_iter().filter_map(entry).collect()
    }
}
