//! Effects and tooltips of several units in one message.

use rift_wire::{NetId, Packet};

use super::{Deliveries, Server, ServerError, secrecy::Censor};
use crate::{Message, audience::Hearers};

impl Server {
    /// Sends each client the entries that it may know. A build without the group gets them singly.
    pub(super) fn tell_group(&mut self, message: &Message) -> Result<Deliveries, ServerError> {
        let (mut sent, is_tooltips) = (Vec::new(), matches!(message, Message::SpellNumbers(_)));
        let hearers = if is_tooltips { Hearers::Owner } else { Hearers::Seers };
        let mut parts = message.parts();
        for &(unit, _) in &parts {
            self.field.check_unit(unit)?;
        }
        if message.header(self.build()).is_err() && !is_tooltips {
            for (_, part) in &parts {
                self.fit(part)?;
            }
            for (_, part) in parts {
                sent.append(&mut self.pass_on(part)?);
            }
            return Ok(sent);
        }

        let Some(message) = self.fit(message)? else { return Ok(sent) };
        parts = message.parts();
        for seat in &self.seats {
            let mut part = message.clone();
            if cut(&mut part, &|unit| seat.hears(hearers, &self.field.units[&unit])) {
                sent.push(Censor { seat, field: &self.field }.delivery(part));
            }
        }
        for (unit, part) in &parts {
            self.remember(*unit, hearers, part.trace(&self.field.rules), part);
        }
        Ok(sent)
    }
}

/// Leaves the entries of the units that `keeps` accepts, and says whether there are any.
fn cut(message: &mut Message, keeps: &dyn Fn(NetId) -> bool) -> bool {
    macro_rules! cut {
        ($($group:ident),*) => {
            match message {
                $(Message::$group(group) => {
                    group.entries.retain(|entry| keeps(entry.unit));
                    !group.entries.is_empty()
                })*
                _ => false,
            }
        };
    }
    cut!(EffectAddedGroup, EffectCountGroup, EffectReplacedGroup, EffectRemovedGroup, SpellNumbers)
}
