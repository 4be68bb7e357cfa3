//! The rules: champions stand on an open field, walk where they are told to, and see what is near.
//!
//! The [`Host`] does the rest: joining, the clock, chat, pauses, and coming back after a drop.

use std::{collections::BTreeMap, error::Error, mem, time::Duration};

use rift_messages::{
    ActionState, Build, CreateChampion, Loadout, Message, MoveOrder, NameHash, NetId, OrderKind,
    PlayerId, Side, Target, UnitValues, Vec2,
    live::{Cipher, Host, HostEvent, HostLink, Lineup, Network, Player},
    map,
    server::{Server, ServerError, Unit},
    value,
};

/// The time between two steps of the game.
const STEP: Duration = Duration::from_millis(33);
/// The field is a square of this many world units a side.
const SIZE: f32 = 14_000.0;
/// How far a champion sees, and how far it walks in a second.
const SIGHT: f32 = 1200.0;
const SPEED: f32 = 325.0;

pub struct Arena {
    pub link: HostLink,
    /// Each champion's latest order. A flood of them comes to one path in each step.
    orders: BTreeMap<NetId, MoveOrder>,
    next_step: Duration,
}

impl Arena {
    /// A match on the first map, for the players whose ids are 1 to `players`.
    pub fn new(build: Build, cipher: Cipher, players: u8) -> Result<Self, Box<dyn Error>> {
        let mut lineup = Lineup::new(1, []);
        for id in 1..=players {
            let side = if id % 2 == 1 { Side::Order } else { Side::Chaos };
            let name = format!("Player {id}");
            lineup.players.push(Player::new(PlayerId(id.into()), side, &name, "Annie")?);
        }

        // A lossy target leaves out what a build lacks, so that one game serves them all.
        let origin = map::origin(1).ok_or("the map is not on record")?;
        let server = Server::new(Target::new(build).lossy().with_origin(origin));
        let mut host = Host::new(server, cipher, lineup)?;
        for champion in host.lineup().champions(NetId(0x4000_0001)) {
            spawn(&mut host, champion)?;
        }
        Ok(Self { link: HostLink::new(host), orders: BTreeMap::new(), next_step: Duration::ZERO })
    }

    /// Waits up to `wait` for the clients, and plays on. Returns the events that it had no use for.
    pub fn poll(
        &mut self,
        network: &mut impl Network,
        wait: Duration,
    ) -> Result<Vec<HostEvent>, Box<dyn Error>> {
        self.link.poll(network, wait)?;
        let (host, mut news) = (&mut self.link.host, Vec::new());
        while let Some(event) = host.poll_event() {
            match event {
                HostEvent::Request { champion, message: Message::MoveOrder(order), .. } => {
                    self.orders.insert(champion, order);
                }
                other => news.push(other),
            }
        }

        // The match's clock stands still in a pause, and so does the game.
        if host.clock() >= self.next_step {
            self.next_step = host.clock() + STEP;
            for (champion, order) in mem::take(&mut self.orders) {
                obey(host.server_mut(), champion, &order)?;
            }
            look_around(host)?;
        }
        Ok(news)
    }
}

/// Puts a champion in its side's queue. The two face each other across the middle, out of sight.
fn spawn(host: &mut Host, creation: CreateChampion) -> Result<(), ServerError> {
    let (champion, side) = (creation.champion, creation.side);
    let away = 800.0 + 100.0 * f32::from(creation.spawn_index);
    let offset = if side == Side::Order { -away } else { away };
    let unit = Unit::new(creation, side)?.at(Vec2::new(7000.0 + offset, 7200.0 + offset));
    host.field(|field| field.spawn(unit.known_to_all()))?;

    let spells = ["SummonerHeal", "SummonerFlash"].map(NameHash::of);
    let loadout = Loadout {
        champion,
        summoner_spells: spells,
        summoner_spells_again: spells,
        ..Loadout::default()
    };
    host.field(|field| field.tell(loadout))?;

    let values = UnitValues::new()
        .with(value::HEALTH, 500.0)
        .with(value::MAX_HEALTH, 500.0)
        .with(value::MOVE_SPEED, SPEED)
        .with(value::ACTION_STATE, ActionState::CAN_MOVE);
    host.server_mut().set_values(champion, &values)
}

/// Sets a champion walking in a straight line, or stops it. There is no fighting, so an order to
/// attack is one to walk there.
fn obey(field: &mut Server, champion: NetId, order: &MoveOrder) -> Result<(), ServerError> {
    // The place is whatever the client chose to send.
    let to = Vec2::new(order.at.x.clamp(0.0, SIZE), order.at.z.clamp(0.0, SIZE));
    match (order.kind, field.position(champion)) {
        (OrderKind::Move | OrderKind::Attack, Some(from)) if to.is_finite() => {
            field.walk(champion, &[from, to], SPEED)
        }
        (OrderKind::Stop, _) => field.stop(champion),
        _ => Ok(()),
    }
}

/// Lets each side see the units that are near one of its own.
fn look_around(host: &mut Host) -> Result<(), ServerError> {
    let field = host.server();
    let locate = |unit| Some((unit, field.side(unit)?, field.position(unit)?));
    let units: Vec<_> = field.units().into_iter().filter_map(locate).collect();
    for side in [Side::Order, Side::Chaos] {
        for &(unit, _, at) in &units {
            let is_near = |eye: Vec2| eye.distance(at) <= SIGHT;
            let is_seen = units.iter().any(|&(_, owner, eye)| owner == side && is_near(eye));
            host.field(|field| field.set_side_sight(side, unit, is_seen))?;
        }
    }
    Ok(())
}
