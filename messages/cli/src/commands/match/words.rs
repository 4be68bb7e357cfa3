//! A match in words, for whichever form prints it.

use rift_messages::{
    NetId, Side, UnitKind, ValueTable,
    client::Kind,
    history::{Match, Timing, Unit, Viewpoint},
    map,
};

/// Text from a packet, with whatever a terminal would obey spelled out.
pub fn inert(text: &str) -> String {
    text.escape_debug().to_string().replace("\\'", "'").replace("\\\"", "\"")
}

pub fn side(side: Side) -> &'static str {
    match side {
        Side::Order => "Order",
        Side::Chaos => "Chaos",
        _ => "",
    }
}

/// `12:05`, which is marked if it is an estimate.
pub fn clock(game: &Match, seconds: f64) -> String {
    let mark = if game.timing() == Timing::Estimated { "~" } else { "" };
    format!("{mark}{}:{:02}", (seconds / 60.0).floor(), (seconds % 60.0).floor())
}

pub fn kind(unit: &Unit) -> &'static str {
    match unit.kind {
        Kind::Champion => "champion",
        Kind::Minion => "minion",
        Kind::Unit if unit.ward => "ward",
        Kind::Monster => "monster",
        Kind::Pet => "pet",
        Kind::Turret => "turret",
        Kind::Inhibitor => "inhibitor",
        Kind::Nexus => "nexus",
        _ => "unit",
    }
}

/// `Chaos's top turret`.
pub fn structure(game: &Match, id: NetId) -> String {
    let Some(unit) = game.unit(id) else { return "a structure".into() };
    let owner = unit.side.map(side).filter(|side| !side.is_empty());
    let owner = owner.map_or("a".into(), |side| format!("{side}'s"));
    let lane = unit.lane.map(|lane| format!("{lane} ")).unwrap_or_default();
    format!("{owner} {lane}{}", kind(unit))
}

/// Why figures are absent or rough. Those about positions come only `with_positions`.
pub fn caveats(game: &Match, with_positions: bool) -> Vec<String> {
    let mut caveats = Vec::new();
    let mut add = |holds: bool, caveat: &str| caveats.extend(holds.then(|| caveat.to_owned()));
    add(
        !game.is_whole(),
        "part of the match is missing from the file, so kills and the other counts are absent",
    );
    let lost = game.lost_messages().collect::<Vec<_>>().join(", ");
    add(
        !lost.is_empty(),
        &format!("not every {lost} could be read, so what those may have told is absent"),
    );
    add(
        game.stray_times() > 0,
        &format!(
            "{} time(s) or clock reading(s) are at odds with the rest, and were passed over",
            game.stray_times()
        ),
    );
    add(
        game.viewpoint() != Viewpoint::Spectator,
        "these are one player's packets, so what that player was not told is absent",
    );
    add(
        ValueTable::new(UnitKind::Champion, game.build()).is_err(),
        &format!(
            "no table of values is on record for {}, so levels, gold and speeds are absent",
            game.build()
        ),
    );
    add(
        game.unread_updates() > 0,
        &format!(
            "{} update(s) of values do not fit the tables of {}, and were left out",
            game.unread_updates(),
            game.build()
        ),
    );
    add(
        game.timing() == Timing::Estimated,
        "the file has no times, so they are estimated, to ten seconds, from the clock's messages",
    );
    add(
        game.timing() == Timing::Relative,
        "no packet sets the match's clock, so times count from the first packet",
    );
    add(game.timing() == Timing::Untimed, "the file has no times");
    add(
        with_positions && game.map().and_then(map::origin).is_none(),
        "the map is unknown, so most positions are absent; give it with --map",
    );
    add(game.is_followed_by_another(), "the file goes on into another match, which was left out");
    caveats
}
