//! What the client model has found and what it holds, as `check` and `probe` print them.

use std::{collections::BTreeMap, fmt::Display, io};

use rift_messages::{
    Vec2,
    client::{Client, Finding, Kind, Level, Object, Rule},
};
use serde::Serialize;

use crate::output::{BAD, DOUBTFUL, NAME, Output};

/// How many findings of one rule are shown, without `--json`.
const SHOWN: usize = 5;
/// Up to this many dead objects are listed. A whole match leaves thousands.
const SHOWN_DEAD: usize = 50;

/// A line of `--json`.
#[derive(Default, Serialize)]
pub struct Json<'a> {
    pub rule: &'a str,
    pub level: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chunk: Option<u32>,
    pub line: u64,
    pub message: &'a str,
    pub object: u32,
    pub detail: &'a str,
    pub effect: &'a str,
}

pub struct Findings<'a> {
    output: &'a Output,
    as_json: bool,
    /// How many findings each rule has, and the first few.
    by_rule: BTreeMap<Rule, (u64, Vec<Finding>)>,
}

impl<'a> Findings<'a> {
    pub fn new(output: &'a Output, as_json: bool) -> Self {
        Self { output, as_json, by_rule: BTreeMap::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.by_rule.is_empty()
    }

    /// Prints a finding at once as JSON, with its chunk and line, or else keeps it for
    /// [`print`](Self::print).
    pub fn record(&mut self, finding: Finding, chunk: Option<u32>, line: u64) -> io::Result<()> {
        let Finding { rule, message, object, ref detail, effect, .. } = finding;
        if rule.level() == Level::Error {
            self.output.fail();
        }
        if self.as_json {
            return self.output.json(&Json {
                rule: rule.name(),
                level: rule.level().name(),
                chunk,
                line,
                message,
                object: object.0,
                detail,
                effect: effect.unwrap_or("not recorded"),
            });
        }
        let (count, first) = self.by_rule.entry(rule).or_default();
        *count += 1;
        first.extend((first.len() < SHOWN).then_some(finding));
        Ok(())
    }

    /// `place` words a finding's packet number.
    pub fn print<P: Display>(&self, place: impl Fn(u64) -> P) -> io::Result<()> {
        let output = self.output;
        for (rule, (count, first)) in &self.by_rule {
            let style = match rule.level() {
                Level::Error => BAD,
                Level::Warning => DOUBTFUL,
                Level::Advice => NAME,
            };
            let heading = format_args!("{} {}", rule.level().name(), rule.name());
            output.line(format_args!(
                "{} ({count}): {}",
                output.paint(style, heading),
                rule.summary()
            ))?;
            for finding in first {
                output.line(format_args!("  {}: {finding}", place(finding.packet)))?;
            }
            if *count > first.len() as u64 {
                output.line(format_args!(
                    "  and {} more, which --json lists",
                    count - first.len() as u64
                ))?;
            }
            output.line("")?;
        }
        if self.is_empty() { output.line("No findings.\n") } else { Ok(()) }
    }
}

/// Lists what `client` holds. `who` is what to call it.
pub fn print_world(client: &Client, who: &str, output: &Output) -> io::Result<()> {
    let (objects, fog) =
        (client.objects(), if client.is_fog_drawn() { "drawn" } else { "not drawn" });
    output.line(format_args!(
        "At the end, {who} holds {} object(s) and {} region(s); the fog is {fog}.",
        objects.len(),
        client.regions().count()
    ))?;
    let mut rows = vec![
        ["id", "kind", "side", "name", "asset", "place", "owner", "sight", "drawn", ""]
            .map(String::from),
    ];
    let is_corpse = |object: &&Object| object.dead && object.kind != Kind::Champion;
    let unlisted =
        Some(objects.iter().copied().filter(is_corpse).count()).filter(|it| *it > SHOWN_DEAD);
    let listed = objects.into_iter().filter(|object| unlisted.is_none() || !is_corpse(object));
    rows.extend(listed.map(|object| row(object, client)));
    if rows.len() > 1 {
        output.table("  ", &rows)?;
    }
    unlisted.map_or(Ok(()), |count| output.line(format_args!("  and {count} dead objects")))
}

fn row(object: &Object, client: &Client) -> [String; 10] {
    let words = |words: &[(bool, &str)]| {
        words.iter().filter(|word| word.0).map(|word| word.1).collect::<Vec<_>>().join(", ")
    };
    let text = |text: &rift_messages::LongText| {
        if text.is_empty() { String::new() } else { format!("{text:?}") }
    };
    let is_own = client.own_champion().is_some_and(|own| own.id == object.id);
    [
        object.id.to_string(),
        format!("{:?}", object.kind),
        object.side.map(|side| format!("{side:?}")).unwrap_or_default(),
        text(&object.name),
        text(&object.asset),
        place(object),
        object.owner.map(|owner| owner.to_string()).unwrap_or_default(),
        words(&[(object.sight.side, "side"), (object.sight.local, "local")]),
        object.drawn.map_or("not recorded", |drawn| if drawn { "yes" } else { "no" }).into(),
        words(&[(is_own, "own"), (object.dead, "dead"), (object.rival.is_some(), "id shared")]),
    ]
}

/// The model does not move a unit along its path, so this gives both ends.
fn place(object: &Object) -> String {
    let spell = |at: Vec2| format!("{:.0}, {:.0}", at.x, at.z);
    match (object.at.map(spell), object.destination().map(spell)) {
        (Some(from), Some(to)) if from != to => format!("{from} to {to}"),
        (at, _) => at.unwrap_or_default(),
    }
}
