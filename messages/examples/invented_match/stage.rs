//! Moves units about, and prints the packets that a spectator would get.

use std::io::{Write, stdout};

use rift_messages::{
    Build, EnterTeamSight, LeaveTeamSight, Message, NetId, Packet, Replication, SideIndex,
    UnitKind, UnitValues, ValueTable, Vec2, build, movement::Path, value,
};

use crate::story::Place;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const BUILD: Build = build!("4.20");
const SPEED: f32 = 400.0;
const SIGHT: f32 = 1500.0;

struct Actor {
    id: NetId,
    side: usize,
    /// Where it is, and then where it is going.
    path: Vec<Vec2>,
    /// What was last said of whether the other side sees it.
    is_seen: Option<bool>,
}

#[derive(Default)]
pub struct Stage {
    pub second: u16,
    /// The living units of both sides.
    actors: Vec<Actor>,
    ids: u32,
    sync_id: u32,
}

impl Stage {
    pub fn send(&self, message: impl Into<Message>) -> Outcome {
        let bytes = message.into().encode(BUILD)?;
        let hex: Vec<_> = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        let (time, hex) = (u32::from(self.second) * 1000, hex.concat());
        Ok(writeln!(stdout(), r#"{{"Time":{time},"Channel":3,"Flags":128,"hex":"{hex}"}}"#)?)
    }

    pub fn new_id(&mut self) -> NetId {
        self.ids += 1;
        NetId(0x4000_0000 + self.ids)
    }

    pub fn replicate(&mut self, unit: NetId, kind: UnitKind, values: UnitValues) -> Outcome {
        self.sync_id += 1;
        let values = values.with(value::MOVE_SPEED, SPEED);
        let units = vec![ValueTable::new(kind, BUILD)?.write(unit, &values)?];
        self.send(Replication { sync_id: self.sync_id, units, ..Default::default() })
    }

    /// Puts a unit at the first of `places`, and has it walk through the rest.
    pub fn walk(&mut self, id: NetId, side: usize, places: &[Place]) -> Outcome {
        let path: Vec<_> = places.iter().map(|(x, z)| Vec2::new(x * 100.0, z * 100.0)).collect();
        self.send(Path { unit: id, points: path.clone(), ..Default::default() })?;
        self.remove(id);
        self.actors.push(Actor { id, side, path, is_seen: None });
        Ok(())
    }

    pub fn remove(&mut self, id: NetId) {
        self.actors.retain(|actor| actor.id != id);
    }

    /// Lets time pass, and says who comes into the other side's sight and who leaves it.
    pub fn wait(&mut self, seconds: u16) -> Outcome {
        for _ in 0..seconds {
            for at in 0..self.actors.len() {
                let Actor { id: unit, side, ref path, is_seen } = self.actors[at];
                let sees = |it: &Actor| it.side != side && it.path[0].distance(path[0]) < SIGHT;
                let side = [SideIndex::CHAOS, SideIndex::ORDER][side];
                let now = self.actors.iter().any(sees);
                match now {
                    _ if is_seen == Some(now) => {}
                    true => self.send(EnterTeamSight { unit, side, ..Default::default() })?,
                    false => self.send(LeaveTeamSight { unit, side, ..Default::default() })?,
                }
                self.actors[at].is_seen = Some(now);
            }
            self.actors.iter_mut().for_each(|actor| advance(&mut actor.path));
            self.second += 1;
        }
        Ok(())
    }
}

/// Moves the start of a path on by a second's walk.
fn advance(path: &mut Vec<Vec2>) {
    let mut left = SPEED;
    while let [from, to, ..] = path[..] {
        let share = left / from.distance(to);
        if share < 1.0 {
            path[0] = from.lerp(to, share);
            return;
        }
        left -= from.distance(to);
        path.remove(0);
    }
}
