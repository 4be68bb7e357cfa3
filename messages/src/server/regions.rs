//! Adding, moving and removing regions.

use rift_wire::{NetId, RegionId};

use super::{
    Deliveries, Delivery, Server, ServerError,
    region::{self, Region},
};
use crate::{Message, RegionMoved, RegionRemoved};

/// A region with fewer seconds left is not moved. The message could arrive after the region's end,
/// which makes some clients fail.
const LAST_MOMENT: f64 = 1.0;

impl Server {
    pub(super) fn add_region(&mut self, message: &Message) -> Result<Deliveries, ServerError> {
        let mut sent = Vec::new();
        let Some(mut message) = self.fit(message)? else { return Ok(sent) };
        let Some((&mut id, &mut lifetime, unit)) = region::parts(&mut message) else {
            return Ok(sent);
        };
        let carrier = (unit != NetId::NONE).then(|| self.field.get(unit)).transpose()?;
        self.rehearse(carrier.map(|it| &it.unit), Some(&message))?;

        let rules = &self.field.rules;
        let new = Region {
            serial: self.field.changes + 1,
            id: Some(id).filter(|id| rules.regions.anonymous != Some(id.0)),
            unit,
            ends_at: if lifetime > 0.0 {
                self.field.now + f64::from(lifetime)
            } else {
                f64::INFINITY
            },
            message,
        };
        let merges = rules.regions.merges == Some(true);
        let clash =
            self.field.regions.iter().position(|old| {
                new.id.is_some() && old.id == new.id || merges && old.is_like(&new)
            });
        if let Some(place) = clash {
            // Before 4.1, sending the same region again only gives it a new lifetime.
            let old = &self.field.regions[place];
            if rules.regions.audience_is_side.is_none() || old.id != new.id || !old.is_like(&new) {
                return Err(ServerError::RegionTaken(id));
            }
            let serial = self.field.regions.remove(place).serial;
            for seat in self.seats.iter_mut().filter(|seat| seat.is_present()) {
                seat.regions.retain(|held| held.0 != serial);
            }
        }
        self.field.next_change();
        self.field.regions.push(new);
        for seat in &mut self.seats {
            seat.catch_up_regions(&self.field, &mut sent);
        }
        Ok(sent)
    }

    pub(super) fn move_region(&mut self, moved: &RegionMoved) -> Result<Deliveries, ServerError> {
        let (place, mut sent) = (self.region_place(moved.region)?, Vec::new());
        let Some(message) = self.fit(&moved.clone().into())? else { return Ok(sent) };
        let region = &mut self.field.regions[place];
        if region.ends_at - self.field.now < LAST_MOMENT {
            return Ok(sent);
        }
        if let Message::RegionAdded(added) = &mut region.message {
            (added.at.x, added.at.z) = (moved.to.x, moved.to.z);
        }
        for seat in self.seats.iter().filter(|seat| seat.is_present()) {
            if seat.regions.iter().any(|held| held.0 == region.serial) {
                sent.push(Delivery { to: seat.client, message: message.clone() });
            }
        }
        Ok(sent)
    }

    pub(super) fn remove_region(&mut self, id: RegionId) -> Result<Deliveries, ServerError> {
        self.region_place(id)?;
        let mut sent = Vec::new();
        self.end_regions(&|region| region.id == Some(id), &mut sent);
        Ok(sent)
    }

    fn region_place(&self, id: RegionId) -> Result<usize, ServerError> {
        let place = self.field.regions.iter().position(|region| region.id == Some(id));
        place.ok_or(ServerError::NoRegion(id))
    }

    /// Removes the regions that `is_over` picks, here and on each client.
    pub(super) fn end_regions(&mut self, is_over: &dyn Fn(&Region) -> bool, sent: &mut Deliveries) {
        while let Some(place) = self.field.regions.iter().position(is_over) {
            let Region { serial, id, .. } = self.field.regions.remove(place);
            for seat in &mut self.seats {
                let Some(held) = seat.regions.iter().position(|held| held.0 == serial) else {
                    continue;
                };
                seat.regions.remove(held);
                let Some(region) = id else { continue };
                let message = Message::from(RegionRemoved { region, ..RegionRemoved::default() });
                if seat.is_present() {
                    sent.push(Delivery { to: seat.client, message: message.clone() });
                }
                seat.keep_ending(message);
            }
        }
    }

    /// Forgets the regions whose time is up. Clients end those by themselves.
    pub(super) fn expire_regions(&mut self) {
        let now = self.field.now;
        while let Some(place) = self.field.regions.iter().position(|it| it.ends_at <= now) {
            let serial = self.field.regions.remove(place).serial;
            for seat in &mut self.seats {
                seat.regions.retain(|held| held.0 != serial);
            }
        }
    }
}
