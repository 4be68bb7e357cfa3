use rift_wire::Catalog;
use serde_json::json;

use crate::{
    args::Diff,
    names,
    output::{NAME, Output},
    stop::Stop,
};

pub fn run(
    &Diff { from, to, ref system, filter, json }: &Diff,
    catalog: Catalog,
    output: &Output,
) -> Result<(), Stop> {
    let system = names::systems(system, catalog)?;
    let is_wanted = filter.on(from.max(to))?;
    let mut differences = rift_wire::schema::diff(catalog, from, to);
    differences.retain(|(message, _)| {
        (system.is_empty() || system.contains(&message.system()))
            && [from, to].into_iter().filter_map(|build| message.sent(build)).any(&is_wanted)
    });
    if json {
        let messages = differences
            .iter()
            .map(|(message, changes)| {
            json!({ "message": message.name(), "system": message.system(), "changes": changes })
        });
        return Ok(output
            .json(&json!({ "from": from, "to": to, "messages": messages.collect::<Vec<_>>() }))?);
    }
    if differences.is_empty() {
        output.line(format_args!("No message differs between {from} and {to}."))?;
    }
    for (message, changes) in differences {
        output.line(output.paint(NAME, message.name()))?;
        changes.iter().try_for_each(|change| output.line(format_args!("  {change}")))?;
    }
    Ok(())
}
