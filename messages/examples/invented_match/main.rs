//! Plays out an invented match and prints it as an unpacked replay, on which to try `riftwire match`.
//!
//! ```sh
//! cargo run -p rift-messages --example invented_match > invented.rlp.json
//! riftwire match invented.rlp.json --html invented.html
//! ```

mod stage;
mod story;

use rift_messages::{
    Bounty, ChampionDeath, ChampionDied, ClientEvent, ClientId, ClockSync, CreateChampion,
    CreateNeutral, CreateTurret, Damage, Death, Event, GameEnded, ItemAdded, ItemId, NetId,
    Revived, Side, SpawnFromBarracks, SpawnUnit, TurretDeath, UnitDied, UnitKind, UnitValues, Vec3,
    VersionSync, Winner, map, value,
};
use stage::{Outcome, Stage};
use story::{CAMPS, CAST, FIGHTS, HOME, LAIR, LANES, Place, Prize, TURRETS, WAYS};

const SIDES: [Side; 2] = [Side::Order, Side::Chaos];

#[derive(Clone, Copy, Default)]
struct Champion {
    id: NetId,
    bounties: f32,
    wounds: f32,
}

#[derive(Default)]
struct Play {
    stage: Stage,
    champions: [[Champion; 5]; 2],
    turrets: [Vec<NetId>; 2],
    dragon: Option<NetId>,
}

fn main() -> Outcome {
    let mut play = Play::default();
    play.set_up()?;
    for (minute, (place, winner, kills, prize)) in (0..).zip(FIGHTS) {
        let minions = play.set_out(minute, place)?;
        play.stage.wait(46)?;
        play.fight(minute.into(), winner, kills)?;
        play.take(&prize, winner, play.champions[winner][usize::from(minute) % 5].id)?;
        for (at, (side, minion)) in minions.into_iter().enumerate() {
            play.kill(minion, play.champions[1 - side][(at + usize::from(minute)) % 7 % 5].id)?;
        }
        play.stage.wait(60 - play.stage.second % 60)?;
    }
    play.stage.send(GameEnded { winner: Winner::Order, ..Default::default() })
}

/// One of Order's places, or its counterpart for Chaos.
fn facing(side: usize, (x, z): Place) -> Place {
    if side == 0 { (x, z) } else { (140.0 - x, 140.0 - z) }
}

fn world((x, z): Place) -> Vec3 {
    Vec3::new(x * 100.0, 0.0, z * 100.0)
}

impl Play {
    fn set_up(&mut self) -> Outcome {
        self.stage.send(VersionSync { map: 1, ..Default::default() })?;
        self.stage.send(ClockSync::default())?;
        for side in 0..2 {
            for (seat, (asset, name)) in CAST[side].into_iter().enumerate() {
                let champion = self.stage.new_id();
                self.champions[side][seat].id = champion;
                self.stage.send(CreateChampion {
                    champion,
                    client_id: ClientId((side * 5 + seat).try_into()?),
                    side: SIDES[side],
                    name: name.parse()?,
                    asset: asset.parse()?,
                    ..Default::default()
                })?;
            }
            for (name, place) in TURRETS {
                let (turret, name) =
                    (self.stage.new_id(), format!("Turret_T{}_{name}_A", side + 1));
                self.stage.send(CreateTurret {
                    turret,
                    name: name.parse()?,
                    ..Default::default()
                })?;
                self.stage.walk(turret, side, &[facing(side, place)])?;
                self.turrets[side].push(turret);
            }
            for camp in CAMPS {
                self.monster("Toad", facing(side, camp))?;
            }
        }
        Ok(())
    }

    fn monster(&mut self, asset: &str, place: Place) -> Outcome<NetId> {
        let (unit, at, asset) = (self.stage.new_id(), world(place), asset.parse()?);
        self.stage.send(CreateNeutral {
            unit,
            at,
            asset,
            side: Side::Neutral,
            ..Default::default()
        })?;
        Ok(unit)
    }

    /// Sends everyone from home to a fight at `(x, z)`, and gives the new minions with their sides.
    fn set_out(&mut self, minute: u8, (x, z): Place) -> Outcome<Vec<(usize, NetId)>> {
        if self.dragon.is_none() && minute % 5 == 1 {
            self.dragon = Some(self.monster("Dragon", LAIR)?);
        }
        self.champions.as_flattened_mut().iter_mut().for_each(|champion| champion.wounds = 0.0);
        self.show()?;
        let mut minions = Vec::new();
        for side in 0..2 {
            for seat in 0..5_u8 {
                let (unit, home) = (self.champions[side][usize::from(seat)].id, facing(side, HOME));
                self.stage.send(Revived {
                    champion: unit,
                    at: world(home),
                    ..Default::default()
                })?;
                let (slot, item) = (minute / 2, ItemId(u32::from(100 + seat * 10 + minute)));
                self.stage.send(ItemAdded {
                    unit,
                    item,
                    slot,
                    in_slot: 1,
                    ..Default::default()
                })?;

                // Nobody takes quite the same steps twice.
                let (sin, cos) = (f32::from(seat) * 1.3 + f32::from(minute) * 2.1).sin_cos();
                let way =
                    WAYS[usize::from(seat)].iter().map(|(x, z)| (x + sin * 1.5, z + cos * 1.5));
                let mut path: Vec<_> =
                    [HOME].into_iter().chain(way).map(|at| facing(side, at)).collect();
                let reach = [-7.0, 7.0][side];
                path.push((x + reach * (0.6 + cos * 0.7), z + reach * (0.6 + sin * 0.7)));
                self.stage.walk(unit, side, &path)?;
            }
            let barracks = format!("__P_{}_Spawn_Barracks__C01", ["Order", "Chaos"][side]);
            for (lane, rank) in
                LANES.into_iter().flat_map(|it| [0.0, 1.8, 3.6].map(|rank| (it, rank)))
            {
                let (unit, barracks) = (self.stage.new_id(), map::object_id(&barracks));
                self.stage.send(SpawnFromBarracks { unit, barracks, ..Default::default() })?;
                self.stage.replicate(unit, UnitKind::Minion, UnitValues::new())?;
                let path: Vec<_> =
                    lane.iter().map(|(x, z)| facing(side, (x - rank, z - rank))).collect();
                self.stage.walk(unit, side, &path)?;
                minions.push((side, unit));
            }
            if minute % 4 == 1 {
                let (unit, place) = (self.stage.new_id(), facing(side, (x - 14.0, z + 8.0)));
                let (at, asset) = (world(place), "Ward".parse()?);
                self.stage.send(SpawnUnit {
                    unit,
                    at,
                    asset,
                    side: SIDES[side],
                    ward: true,
                    ..Default::default()
                })?;
                self.stage.walk(unit, side, &[place])?;
            }
        }
        Ok(minions)
    }

    /// Sends the champions' values, which grow with time and with their bounties.
    fn show(&mut self) -> Outcome {
        let seconds = f32::from(self.stage.second);
        for champion in self.champions.as_flattened() {
            let values = UnitValues::new()
                .with(value::GOLD_EARNED, 475.0 + seconds * 4.3 + champion.bounties)
                .with(value::EXPERIENCE, seconds * 9.0 + champion.bounties)
                .with(value::LEVEL, u32::from(self.stage.second / 70 + 1))
                .with(value::NEUTRAL_KILLS, 0)
                .with(value::MAX_HEALTH, 1000.0)
                .with(value::HEALTH, 1000.0 - champion.wounds);
            self.stage.replicate(champion.id, UnitKind::Champion, values)?;
        }
        Ok(())
    }

    fn fight(&mut self, minute: usize, winner: usize, kills: usize) -> Outcome {
        for turn in 0..kills {
            let (seat, fallen) = ((minute * 2 + turn * turn) % 5, (minute + turn) % 5);
            let [killer, helper] = [seat, (seat + 2) % 5].map(|it| self.champions[winner][it].id);
            let victim = self.champions[1 - winner][fallen].id;
            for (source, target, amount) in
                [(killer, victim, 730.0), (helper, victim, 270.0), (victim, killer, 560.0)]
            {
                self.stage.send(Damage { source, target, amount, ..Default::default() })?;
            }
            self.champions[winner][seat].bounties += 300.0;
            self.champions[winner][seat].wounds = 560.0;
            self.show()?;

            let bounty =
                Some(Bounty { gold: 300.0, helpers: vec![helper].into(), ..Default::default() });
            self.announce(
                victim,
                killer,
                Event::ChampionDied(ChampionDeath { bounty, ..Default::default() }),
            )?;
            self.stage.send(ChampionDied { champion: victim, killer, ..Default::default() })?;
            self.stage.remove(victim);
            self.stage.wait(2)?;
        }
        Ok(())
    }

    fn take(&mut self, prize: &Prize, side: usize, killer: NetId) -> Outcome {
        let unit = match *prize {
            Prize::Nothing => return Ok(()),
            Prize::Dragon => self.dragon.take().ok_or("the dragon is not back yet")?,
            Prize::Turret(index) => {
                let turret = self.turrets[1 - side][index];
                self.announce(turret, killer, Event::TurretDied(TurretDeath::default()))?;
                turret
            }
        };
        self.champions[side].iter_mut().for_each(|champion| champion.bounties += 125.0);
        self.show()?;
        self.kill(unit, killer)
    }

    fn announce(&self, unit: NetId, counterpart: NetId, event: Event) -> Outcome {
        self.stage.send(ClientEvent { unit, counterpart, event, ..Default::default() })
    }

    fn kill(&mut self, unit: NetId, killer: NetId) -> Outcome {
        self.stage.remove(unit);
        let death = Death { killer, ..Default::default() };
        self.stage.send(UnitDied { unit, death, ..Default::default() })
    }
}
