//! What a client holds, as lines that can be compared.

use std::collections::BTreeSet;

use rift_messages::{
    client::{Client, Kind, Object},
    *,
};

pub type Picture = BTreeSet<String>;

pub fn assert_same(old: &Picture, new: &Picture, context: &str) {
    let (lost, extra): (Vec<_>, Vec<_>) =
        (old.difference(new).collect(), new.difference(old).collect());
    assert!(old == new, "{context}: only the first has {lost:#?}, and only the second {extra:#?}");
}

/// A unit's lasting state. Another unit that was hidden when it was named stays unnamed, so the
/// others are left out.
pub fn lasting(client: &Client, id: NetId) -> Picture {
    let mut picture = Picture::new();
    let unit = client.object(id).unwrap();
    for mut message in client.lasting(id) {
        if matches!(message, Message::DeathTimer(_)) && !unit.dead {
            continue;
        }
        message.replace_ids(|other| if other == id { id } else { NetId::NONE });
        if let Message::MarkerMoved(it) = &mut message
            && it.speed < 0.0
        {
            it.from = it.to;
        }
        // Only what the build can be told counts.
        let mut bytes = Vec::new();
        message.encode_with(Target::new(client.build()).lossy(), &mut bytes).unwrap();
        let message = Message::decode(&bytes, client.build()).unwrap();
        // Some count each time that they come.
        let mut line = format!("{id} {message:?}");
        while picture.contains(&line) {
            line.push('+');
        }
        picture.insert(line);
    }
    let mut items: Vec<_> = unit.items.iter().map(|item| format!("{item:?}")).collect();
    items.sort();
    // A pet says nothing of this, and the unit that stands in for one says yes.
    let targetable = unit.targetable.unwrap_or(true);
    let Object { side, level, can_shop, dead, zombie, view, prop, .. } = unit;
    picture.insert(format!("{id} items {items:?}"));
    picture.insert(format!("{id} {side:?} level {level:?}, {targetable:?} {can_shop:?} {prop:?}"));
    picture.insert(format!("{id} dead {dead}, zombie {zombie}"));
    let view = view.clone().unwrap_or_default();
    let layers: Vec<_> = view.appearance.iter().map(|it| (it.layer, &it.asset)).collect();
    picture.insert(format!("{id} {:?} {layers:?} looks at {:?}", view.shields, view.look));
    picture
}

/// All that a client has of the objects that it `sees`, and of the match.
pub fn world(client: &Client, sees: impl Fn(NetId) -> bool) -> Picture {
    let mut picture = Picture::new();
    for object in client.objects() {
        let (id, sight) = (object.id, object.sight);
        // What is left on a client of a unit that has died is for the client to remove.
        let is_corpse = object.dead && !object.zombie && !sees(id);
        if !(sees(id) || sight.side && !is_corpse) {
            continue;
        }
        picture.append(&mut lasting(client, id));
        let teams = [SideIndex::ORDER, SideIndex::CHAOS].map(|side| sight.team(side));
        picture.insert(format!("{id} in sight {} {} {teams:?}", sight.side, sight.local));
        picture.insert(format!("{id} {:?} {:?}", object.asset, object.values()));
        if object.kind.walks() {
            picture.insert(format!("{id} bound for {:?}", object.destination()));
        } else if object.kind == Kind::Follower {
            picture.insert(format!("{id} follows {:?}", object.owner));
        }
        if sight.local {
            picture.insert(format!("{id} {:?} {:?}", object.vitals, object.drawn));
        }
    }
    for region in client.regions().filter(|region| region.unit.is_none_or(&sees)) {
        let client::Region { id, at, unit, radius, side, ends_at, .. } = region;
        picture.insert(format!("region {id:?} {at:?} {unit:?} {radius} {side:?} {ends_at:?}"));
    }
    for particle in client.particles().iter().filter(|particle| sees(particle.id)) {
        picture.insert(format!("{particle:?}"));
    }
    for it in client.missiles().iter().filter(|it| sees(it.missile)) {
        picture
            .insert(format!("missile {} {:.0} {:?} {}", it.missile, it.at.x, it.end_at, it.speed));
    }
    for message in client.announced().iter().filter(|it| !it.name().starts_with("Fog")) {
        picture.insert(format!("{message:?}"));
    }
    picture.insert(format!("{:?} fog {}", client.side(), client.is_fog_drawn()));
    picture
}
