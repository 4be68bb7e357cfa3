//! The dictionary between a case's fields, which name what is on the wire, and ours.
//!
//! Each side becomes a map from a path such as `.cast.hits[0].unit` to a number or a text. Every
//! path on either side must find its partner.

use std::collections::BTreeMap;

use heck::ToSnakeCase;
use rift_messages::{Build, Message, Packet, builds};
use serde_json::{Map, Value, json};

use crate::conformance::names::{Flat, put, resolve_steps};

/// Entries of `key=name` or `parent.key=name`, for the messages named first or for all. A name may
/// be a path. It is empty for a record that only groups, and `-` for what the other side lacks.
type Dictionary = [(&'static str, &'static str)];

const EVENTS: &str = "ClientEvent WorldEvent DeathHistory";

#[rustfmt::skip]
const THEIRS: &Dictionary = &[
    ("Register Registered", "player_id=player"),
    ("Chat", "client_id=speaker localized=is_key params=-"),
    ("Roster", "side=order other_side=chaos side_room=order_room other_side_room=chaos_room"),
    ("VersionSync", "net_id=subject agreement=verdict build_matches=verdict reporting= on= \
        build=server_build matched=matchmade cosmetic=cosmetic_effect reporting_ready=reports_to_hosts \
        team_name=team.name team_tag=team.tag other_team_name=other_team.name other_team_tag=other_team.tag \
        metrics_host=metrics.host metrics_path=metrics.path metrics_port=metrics.port \
        reporting_host=reporting.host reporting_path=reporting.path reporting_port=reporting.port \
        alt_reporting_host=test_reporting.host alt_reporting_path=test_reporting.path \
        alt_reporting_port=test_reporting.port reporting_messages=reports \
        tip=tip.number tip_colour=tip.colour tip_duration=tip.duration tip_flags=tip \
        loading_tips=tip.while_loading playing_tips=tip.while_playing replay=in_replay \
        loading_screen=while_loading in_game=while_playing cycle=cycles \
        summoner=summoner_spell other_summoner=other_summoner_spell bot_asset=bot_character text= standing=tier"),
    ("MoveOrder", "target_x=at.x target_y=at.y target_z=at.z header=- path= points=path"),
    ("SpellCastAnswer", "how= end_charge=ends_charge cast.cast=id override_cast_position=overrides_aim \
        ammo_used=charges_used ammo_recharge=recharge_time apply_recharge=applies_recharge"),
    ("Replication", "net_id=subject present=- values=words"),
    ("ChampionStats", "net_id=champion gold_total=gold_earned values=tallies"),
    ("HealthBar", "flags= show=shown change_type=changes_kind bar_type=kind"),
    ("ClientEvent", "other=third_party"),
    ("WorldEvent", "net_id=subject inhibitor_gold=gold inhibitor_assists=helpers"),
    ("DeathHistory", "entries=events time=happened_at source_type=killer_kind"),
    (EVENTS, "subject=counterpart event=- appended= damage= heal= effect= buff= assist= kill= monster= \
        earned= callout= votes= alert= substitution= undo= spent=value critical=value spree=value map=number \
        true=true_damage source_kind=kind by_parent=credits_parent source_object=source_unit \
        parent_script=parent.script parent_caster=parent.caster parent_source=parent.kind \
        effect.spell_level=parent.spell_level heal.spell_level=parent.spell_level \
        parent.source=kind parent.side=caster_side category=caster_kind buff_type=buff_kind \
        last_hit=last_hit_at credited=killer assists=helpers skin_hash=model stage_extra=extra \
        refund=gold callout.first=- callout.second=-"),
    // Exact round trips cover these.
    ("", "net_id=unit echo=- command=- padding=- extended_command=- size=- length=- capacity=- \
        terminator=- text_length=- params_length=- blob_length=- entry_count=- hit_count=- unit_count=- list=-"),
];

#[rustfmt::skip]
const OURS: &Dictionary = &[
    ("Chat", "argument=-"),
    ("MoveOrder", "grid= world="),
    ("Replication", "packed=words"),
    (EVENTS, "event= bounty= slayer= cause= effect= map=number stage.number= cause.unit=source_unit \
        crowd_control.kind=buff_kind item_bought.item=value consumable_bought.item=value \
        name=- bracketed_name=-"),
    ("", "message=- residue=-"),
];

/// The number of each named value of an enumeration.
const NUMBERS: &str = "none=0 order=100 chaos=200 neutral=300 everyone=0 team=1 move=2 attack=3 stop=10 \
    beginner=0 intermediate=1 advanced=2 top=3 tutorial=4 intro=5 unit=1 kind.champion=2 named=0 same=0 \
    spell=0 item=1 buff=2 passive=3 basic_attack=4 cheat=5 kind.unknown=6 \
    champion=0 minion=1 turret=2 pet=3 clone=4 unknown=5 refused=0 accepted=1 off=0 on=1";

/// The subjects of reports, in the order of 4.17. Builds before 4.12 start at the third.
const REPORTS: &str = "game_start game_end pings chat_filter damage active_items network hardware \
    server_debug client_debug shop injected_modules suspicious_behaviour skin_swaps failed_connection \
    traceroute network_instrumentation peer_network_instrumentation block_builder_log";

/// Their tables of a fixed size, each with the field that says how much of it is in use.
const TAKEN: [(&str, &str); 5] = [
    ("side", "sideTaken"),
    ("otherSide", "otherSideTaken"),
    ("variants", "variantCount"),
    ("assists", "assistCount"),
    ("inhibitorAssists", "inhibitorAssistCount"),
];

pub fn assert_same(message: &Message, build: Build, fields: &Value) {
    let side = |dictionary, prepare, value: &Value| {
        let mut side =
            Side { message: message.name(), build, dictionary, prepare, flat: Flat::new() };
        side.walk("", "", value.clone());
        side.flat
    };
    let theirs = side(THEIRS, prepare_theirs as Prepare, fields);
    let mut ours = side(OURS, prepare_ours, &serde_json::to_value(message).unwrap());
    // JSON has a record's fields by build, and on early builds only damage sends these.
    ours.retain(|path, value| {
        !path.contains(".parent.caster") || value != "0" || theirs.contains_key(path)
    });
    let only = |one: &Flat, other: &Flat| -> BTreeMap<_, _> {
        one.clone().into_iter().filter(|(path, value)| other.get(path) != Some(value)).collect()
    };
    assert_eq!(only(&ours, &theirs), only(&theirs, &ours), "{} on {build}", message.name());
}

fn look_up(entries: &'static str, parent: &str, key: &str) -> Option<&'static str> {
    let find = |key: &str| {
        entries.split_whitespace().find_map(|entry| entry.strip_prefix(key)?.strip_prefix('='))
    };
    find(&format!("{parent}.{key}")).or_else(|| find(key))
}

/// Changes the form of an object's values, where a name alone does not bring the sides together.
type Prepare = fn(&mut Map<String, Value>, Build);

struct Side {
    message: &'static str,
    build: Build,
    dictionary: &'static Dictionary,
    prepare: Prepare,
    flat: Flat,
}

impl Side {
    fn walk(&mut self, path: &str, key: &str, value: Value) {
        match value {
            Value::Null => {}
            Value::Array(entries) => {
                for (index, entry) in entries.into_iter().enumerate() {
                    self.walk(&format!("{path}[{index}]"), key, entry);
                }
            }
            Value::Object(mut object) => {
                (self.prepare)(&mut object, self.build);
                for (inner, value) in object {
                    let inner = inner.to_snake_case();
                    match &*self.name(key, &inner, &value) {
                        "-" => {}
                        "" => self.walk(path, &inner, value),
                        name => self.walk(&format!("{path}.{name}"), &inner, value),
                    }
                }
            }
            leaf => {
                let number = leaf.as_str().and_then(|name| look_up(NUMBERS, key, name));
                put(&mut self.flat, path.into(), &number.map_or(leaf, Value::from));
            }
        }
    }

    fn name(&self, parent: &str, key: &str, value: &Value) -> String {
        let mut rows = self.dictionary.iter().filter(|(messages, _)| {
            messages.is_empty() || messages.split(' ').any(|message| message == self.message)
        });
        match (key, value) {
            // An arm of the union: its payload's fields, or a bare number.
            (_, Value::Object(_)) if parent == "event" => String::new(),
            _ if parent == "event" => "value".into(),
            ("agreement", Value::Object(_)) => String::new(),
            _ if ["unused", "unread", "kept"].iter().any(|start| key.starts_with(start)) => {
                "-".into()
            }
            _ => match (rows.find_map(|row| look_up(row.1, parent, key)), key.rsplit_once('_')) {
                (Some(name), _) => name.into(),
                (None, Some((point, axis @ ("x" | "y" | "z")))) => format!("{point}.{axis}"),
                _ => key.into(),
            },
        }
    }
}

fn prepare_theirs(object: &mut Map<String, Value>, build: Build) {
    if object.get("firstX").is_some_and(Value::is_null) {
        object.remove("steps");
    }
    resolve_steps(object);
    // A health bar that keeps its kind. Its other fields are then at their defaults.
    if object.get("flags").is_some_and(|flags| flags["changeType"] == 0) {
        object.insert("side".into(), 0.into());
        if builds!("..4.20").contains(build) {
            object.insert("barType".into(), 0.into());
        }
    }
    for (list, taken) in TAKEN {
        if let Some(taken) = object.remove(taken).and_then(|taken| taken.as_u64()) {
            object[list].as_array_mut().unwrap().truncate(taken.try_into().unwrap());
        }
    }
    if object.contains_key("summoner")
        && let Some(flags) = object.remove("flags").and_then(|flags| flags.as_u64())
    {
        object.extend([
            ("bot".into(), json!(flags & 1)),
            ("vintageArt".into(), json!(flags >> 1 & 1)),
        ]);
    }
    for (key, value) in object {
        match (&**key, &mut *value) {
            ("seats", Value::Array(seats)) => cut_end(seats, |seat| {
                seat["player"].as_i64().unwrap() < 0 && seat["flags"].as_u64().unwrap_or(0) & 1 == 0
            }),
            ("disabledItems" | "parts", Value::Array(items)) => cut_end(items, |item| item == 0),
            ("reportingMessages", Value::Array(switches)) => {
                let subjects = REPORTS.split_whitespace().map(String::from);
                let skipped = if builds!("..4.12").contains(build) { 2 } else { 0 };
                *value = Value::Object(subjects.skip(skipped).zip(switches.clone()).collect());
            }
            ("values", Value::Array(words)) => words.iter_mut().for_each(|word| {
                *word =
                    u32::from_str_radix(word.as_str().unwrap(), 16).unwrap().swap_bytes().into();
            }),
            ("proof", Value::String(proof)) => *value = rift_tests::hex(proof).into(),
            ("sourceType", kind) => *kind = (kind.as_u64().unwrap() & 15).into(),
            _ => {}
        }
    }
}

fn prepare_ours(object: &mut Map<String, Value>, build: Build) {
    // An event without a payload. `facts` checks the names of events.
    if object.get("event").is_some_and(|event| !event.is_object()) {
        object.remove("event");
    }
    if object.contains_key("movement") && builds!("1.0.0.141..").contains(build) {
        assert_eq!(object["at"].as_object_mut().unwrap().remove("y"), Some(json!(0.0)));
    }
}

fn cut_end(list: &mut Vec<Value>, is_empty: impl Fn(&Value) -> bool) {
    while list.pop_if(|entry| is_empty(entry)).is_some() {}
}
