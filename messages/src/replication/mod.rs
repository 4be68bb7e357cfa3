//! A unit's figures: health, gold, levels, bars and the scoreboard.
//!
//! Most figures reach a client in [`Replication`], as the values that have changed. The other
//! messages here announce a gain, change how a bar looks, or keep the score.
//!
//! # Values by name
//!
//! A `Replication` holds bare numbers at numbered bits, and keeps them exactly as they came. What
//! they are depends on the build and on the [`UnitKind`]. Those two pick a [`ValueTable`], which
//! turns each [`ReplicatedUnit`] into [`UnitValues`] and back. The keys are in [`value`].
//!
//! A server keeps what it last sent, and writes the difference:
//!
//! ```
//! use rift_messages::{NetId, Packet, Replication, UnitKind, UnitValues, ValueTable, build, value};
//!
//! let table = ValueTable::new(UnitKind::Champion, build!("4.20"))?;
//! let sent = UnitValues::new().with(value::HEALTH, 540.0).with(value::LEVEL, 1);
//! let mut now = sent.clone();
//! now.set(value::LEVEL, 2);
//! now.set(value::SPELL_COST[0], 60.0);
//!
//! let mut unit = table.write(NetId(0x4000_0019), &now.changed_since(&sent))?;
//! assert_eq!(table.read(&unit)?.get(value::HEALTH), None);
//!
//! // One value can also be changed in place, as a proxy would.
//! table.set(&mut unit, value::GOLD, 475.0)?;
//! let message = Replication { sync_id: 1, units: vec![unit], ..Default::default() };
//! assert_eq!(message.encode(table.build())?.len(), 34);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A replay tool notes each unit's kind as it is created, and merges every update into what it
//! knows. Reading and merging allocate nothing.
//!
//! ```
//! use std::collections::HashMap;
//!
//! use rift_messages::{Message, UnitKind, UnitValues, ValueTable, build, value};
//! # use rift_messages::{CreateChampion, NetId, Replication, ValueError};
//!
//! let build = build!("4.12");
//! # let champion = NetId(0x4000_0019);
//! # let update = |health| {
//! #     let values = UnitValues::new().with(value::HEALTH, health).with(value::LEVEL, 1);
//! #     let unit = ValueTable::new(UnitKind::Champion, build)?.write(champion, &values)?;
//! #     Ok::<_, ValueError>(Replication { units: vec![unit], ..Default::default() })
//! # };
//! # let created = CreateChampion { champion, ..Default::default() };
//! # let messages: [Message; 3] = [created.into(), update(540.0)?.into(), update(498.5)?.into()];
//! let (mut kinds, mut known, mut log) = (HashMap::new(), HashMap::new(), Vec::new());
//! for message in messages.iter().flat_map(|it| it.carried().iter().chain([it])) {
//!     kinds.extend(UnitKind::created_by(message));
//!     let Message::Replication(replication) = message else { continue };
//!     for update in &replication.units {
//!         let id = update.unit;
//!         let Some(kind) = kinds.get(&id).copied().or(UnitKind::of_id(id)) else { continue };
//!         let update = ValueTable::new(kind, build)?.read(update)?;
//!         let changed = known.entry(id).or_insert_with(UnitValues::new).merge(&update);
//!         log.extend(changed.map(|name| name.as_str()));
//!     }
//! }
//! assert_eq!(log, ["health", "level", "health"]);
//! assert_eq!(known[&champion].get(value::HEALTH), Some(498.5));
//! # Ok::<(), rift_messages::ValueError>(())
//! ```
//!
//! Real servers sometimes replicate a minion before the client has had its create message, so
//! expect updates whose unit is not known yet.
//!
//! Updates travel unreliably. A client ignores a group that comes with a lower or equal
//! [`sync_id`](Replication::sync_id) than the last that it took, so do the same with live traffic.
//!
//! On 4.1 and later, give a champion's first update its armour, magic resistance, ability power and
//! move speed. A client shows zero for each until it has been sent.
//!
//! # Builds with a table
//!
//! | Builds | Props too | Checked against real traffic |
//! |---|---|---|
//! | 0.9.25.24 | no | no |
//! | 1.0.0.25 to 1.0.0.58 | no | no |
//! | 1.0.0.96 to 1.0.0.126 | on 1.0.0.126 | no |
//! | 1.0.0.136 | no | worked out from it |
//! | 1.0.0.140 | yes | no |
//! | 3.8.0.154 and 3.10 | yes | on 3.8.0.154 |
//! | 4.1 to 4.17 | yes, with health on 4.17 | on 4.12 |
//! | 4.18 to 4.20 | yes, with health on 4.20 | no |
//!
//! On any other build [`ValueTable::new`] fails, since the tables changed in ways that nobody has
//! recorded. That includes 0.8.13.26, whose values travel in [`ValueGroup0`] to [`ValueGroup3`].
//! For 4.1 to 4.16 the record is partial, and the rest of the table is in the order that 3.10, 4.12
//! and 4.17 share. No capture has a prop's values.

mod bars;
mod gold;
mod levels;
mod named;
mod scoreboard;
mod updates;
mod value_groups;

pub use self::{bars::*, gold::*, levels::*, named::*, scoreboard::*, updates::*, value_groups::*};
