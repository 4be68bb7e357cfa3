//! A row for each champion and second.

use std::{
    fmt::{Display, Write as _},
    io::{self, Write},
};

use rift_messages::{
    AnyValue, Side, UnitKind, ValueName, ValueTable,
    history::{Match, Player, UnitState},
};

use super::{json, words};
use crate::{output::Output, stop::Stop};

/// The columns before the values.
const HEADING: [&str; 9] =
    ["time", "name", "champion", "side", "alive", "x", "z", "seen_by_order", "seen_by_chaos"];

/// Text from a packet, in a form that a spreadsheet takes for no formula, number or truth value.
fn as_text(text: &str) -> String {
    let text = words::inert(text);
    let is_truth = ["true", "false"].iter().any(|word| text.trim().eq_ignore_ascii_case(word));
    let is_word = text.chars().next().is_none_or(char::is_alphabetic) && !is_truth;
    if is_word { text } else { format!("'{text}") }
}

/// Standard output, for a writer that wants one.
struct Sink<'a>(&'a Output);

impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.with(|pending| pending.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

struct Sheet<'a> {
    writer: csv::Writer<Sink<'a>>,
    cell: String,
}

/// One value of one champion, with its text. Few change in a second, and floats are slow to print.
#[derive(Clone, Default)]
struct Printed {
    value: Option<AnyValue>,
    text: String,
}

impl Printed {
    fn text(&mut self, value: Option<AnyValue>) -> &str {
        let is_same = match (self.value, value) {
            // The two zeros are equal, and print differently.
            (Some(AnyValue::Float(old)), Some(AnyValue::Float(new))) => {
                old.to_bits() == new.to_bits()
            }
            (old, new) => old == new,
        };
        if !is_same {
            // A spreadsheet takes `-inf` for a formula.
            let is_number = |value: &_| !matches!(value, AnyValue::Float(it) if !it.is_finite());
            let text = value.filter(is_number).map(|value| value.to_string()).unwrap_or_default();
            *self = Self { value, text };
        }
        &self.text
    }
}

impl Sheet<'_> {
    /// What is absent leaves its cell empty.
    fn cell(&mut self, value: Option<impl Display>) -> csv::Result<()> {
        self.cell.clear();
        if let Some(value) = value {
            write!(self.cell, "{value}").map_err(io::Error::other)?;
        }
        self.writer.write_field(&self.cell)
    }

    fn state(
        &mut self,
        state: UnitState<'_>,
        columns: &mut [(ValueName, Printed)],
    ) -> csv::Result<()> {
        self.cell(state.side().and_then(json::side))?;
        self.cell(state.is_alive())?;
        let at = state.position();
        for axis in [at.map(|at| at.x), at.map(|at| at.z)] {
            self.cell(axis.map(|axis| (axis * 10.0).round() / 10.0))?;
        }
        for side in [Side::Order, Side::Chaos] {
            self.cell(state.is_seen_by(side))?;
        }
        let values = state.values();
        for (name, printed) in columns {
            self.writer.write_field(printed.text(values.get_any(*name)))?;
        }
        Ok(())
    }

    fn fill(&mut self, game: &Match) -> csv::Result<()> {
        let table = ValueTable::new(UnitKind::Champion, game.build());
        let names: Vec<_> = table.into_iter().flat_map(ValueTable::names).collect();
        self.writer.write_record(HEADING.into_iter().chain(names.iter().map(|it| it.as_str())))?;

        let columns: Vec<_> = names.into_iter().map(|name| (name, Printed::default())).collect();
        let row =
            |it: &Player| (it.unit, [as_text(&it.name), as_text(&it.champion)], columns.clone());
        let mut players: Vec<_> = game.players().iter().map(row).collect();
        for second in game.seconds() {
            let moment = game.at(second.into());
            for (unit, texts, columns) in &mut players {
                let Some(state) = moment.unit(*unit) else { continue };
                self.cell(Some(second))?;
                texts.iter().try_for_each(|text| self.writer.write_field(text))?;
                self.state(state, columns)?;
                self.writer.write_record(None::<&[u8]>)?;
            }
        }
        Ok(self.writer.flush()?)
    }
}

pub fn print(game: &Match, output: &Output) -> Result<(), Stop> {
    if game.span().is_none() {
        return Err(Stop::Usage(
            "--csv has a row for each second, and the file has no times".into(),
        ));
    }
    let mut sheet = Sheet { writer: csv::Writer::from_writer(Sink(output)), cell: String::new() };
    // The error's own kind tells a closed pipe from a failure.
    sheet.fill(game).map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error.into(),
        other => io::Error::other(format!("{other:?}")).into(),
    })
}
