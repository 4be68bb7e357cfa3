use std::mem::{Discriminant, discriminant};

use rift_capture::Place;
use rift_wire::{Converted, EncodeError, Loss, Target};
use rustc_hash::FxHashMap;

use crate::{
    args::Convert,
    hex_writer::HexWriter,
    output::Output,
    session::{Routed, Session},
    set::Set,
    stop::Stop,
};

/// How many kinds of dropped thing are listed one by one.
const MAX_KINDS: usize = 10_000;

pub fn run(args: &Convert, set: &mut dyn Set, output: &Output) -> Result<(), Stop> {
    let target = if args.lossy { Target::new(args.to).lossy() } else { Target::new(args.to) };
    let target = args.map.map_or(target, |origin| target.with_origin(origin));
    let mut session = Session::open(&args.source, args.from, args.keyframes, output)?;
    let from = session.build(set, "--from")?;
    let route = args.source.hex.on(from)?;
    let (mut writer, mut dropped) = (HexWriter::new(output, route, from), Dropped::default());
    let (mut converted, mut has_lines) = (Converted::default(), false);

    session.messages(set, from, |tally, Routed { payload, route }, _, message| {
        let envelope = payload.envelope();
        let is_line = writer.takes(*route, &envelope);
        // What only goes into a comment stays as it came, so it can neither fail nor lose anything.
        let target = if is_line { target } else { from.into() };
        if let Err(error) = message.convert(target, &mut converted) {
            let passes_lossy =
                || message.convert(target.lossy(), &mut Converted::default()).is_ok();
            let hint = match error.loss() {
                Loss::PathKind(_) => "; give --map",
                loss if loss.can_be_dropped() || passes_lossy() => "; --lossy drops it",
                _ => "",
            };
            tally.bad(payload.place, format_args!("{error}{hint}"));
        }
        has_lines |= is_line && !converted.packets.is_empty();
        converted.dropped.drain(..).for_each(|loss| dropped.add(payload.place, loss));
        converted.packets.drain(..).try_for_each(|bytes| writer.write(*route, &envelope, &bytes))
    })?;
    writer.close()?;
    let number = route.channel.number(args.to);
    if has_lines && number != args.source.hex.channel {
        output.note(format_args!("note: on {} these packets go on channel {number}", args.to));
    }
    dropped.print(output);
    session.close()
}

/// A message, a path in it, the command of an unknown one, and the cause.
type Kind = (&'static str, String, Option<u16>, Discriminant<Loss>);

/// `path` for any entry of its lists.
fn without_indices(path: &str) -> String {
    path.split(['[', ']']).step_by(2).collect()
}

/// What was left out, by kind: how often, and where first.
#[derive(Default)]
struct Dropped {
    kinds: FxHashMap<Kind, Entry>,
    unlisted: u64,
    trailing_bytes: usize,
}

struct Entry {
    /// How many kinds came before it.
    rank: usize,
    count: u64,
    first: (Place, EncodeError),
}

impl Dropped {
    fn add(&mut self, place: Place, loss: EncodeError) {
        let (name, command) = match *loss.loss() {
            Loss::UnknownMessage { command, .. } => (loss.message(), Some(command)),
            Loss::NoMessage(name) => (name, None),
            _ => (loss.message(), None),
        };
        if let Loss::Trailing(len) = loss.loss() {
            self.trailing_bytes += len;
        }
        let kind = (name, without_indices(loss.path()), command, discriminant(loss.loss()));
        if self.kinds.len() < MAX_KINDS || self.kinds.contains_key(&kind) {
            let new = Entry { rank: self.kinds.len(), count: 0, first: (place, loss) };
            self.kinds.entry(kind).or_insert(new).count += 1;
        } else {
            self.unlisted += 1;
        }
    }

    fn print(self, output: &Output) {
        let mut entries: Vec<_> = self.kinds.into_values().collect();
        entries.sort_by_key(|entry| entry.rank);
        for Entry { count, first: (place, loss), .. } in entries {
            let more = if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
            output.note(format_args!("dropped: {place}{more}: {loss}"));
        }
        if self.unlisted > 0 {
            output.note(format_args!("dropped: {} more, of other kinds", self.unlisted));
        }
        if self.trailing_bytes > 0 {
            output.note(format_args!("dropped: {} trailing byte(s) in all", self.trailing_bytes));
        }
    }
}
