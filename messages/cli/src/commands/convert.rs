use std::collections::HashMap;

use rift_messages::{EncodeError, Packet, Sender, Target};
use rift_wire::Loss;

use super::write_packet;
use crate::{Stop, args::Convert, input::Place, output::Output, session::Session};

/// How many kinds of dropped thing are listed one by one.
const MAX_KINDS: usize = 10_000;

pub fn run(args: &Convert, output: &Output) -> Result<(), Stop> {
    let target = if args.lossy { Target::new(args.to).lossy() } else { Target::new(args.to) };
    let target = args.map.map_or(target, |origin| target.with_origin(origin));
    let (mut session, mut bytes, mut dropped) =
        (Session::new(output), Vec::new(), Dropped::default());

    session.messages(&args.source, args.from, |session, packet, _, message| {
        bytes.clear();
        // A client's packet has no layout here, and only goes into a comment.
        let target =
            if packet.envelope.sender() == Sender::Client { args.from.into() } else { target };
        match message.encode_with(target, &mut bytes) {
            Ok(losses) => losses.into_iter().for_each(|loss| dropped.add(packet.place, loss)),
            Err(error) => {
                let hint = match error.loss() {
                    Loss::PathKind(_) => "; give --map",
                    loss if loss.can_be_dropped() => "; --lossy drops it",
                    _ => "",
                };
                session.bad(packet.place, format_args!("{error}{hint}"));
            }
        }
        if bytes.is_empty() {
            Ok(())
        } else {
            write_packet(output, packet.envelope.sender(), &bytes)
        }
    })?;
    output.flush()?;
    dropped.print(output);
    session.close()
}

/// A message, a path in it, and the command of an unknown one.
type Kind = (&'static str, String, Option<u16>);

/// What `--lossy` left out, by kind: how often, and where first.
#[derive(Default)]
struct Dropped {
    kinds: HashMap<Kind, (u64, Place, EncodeError)>,
    unlisted: u64,
}

impl Dropped {
    fn add(&mut self, place: Place, loss: EncodeError) {
        let (name, command) = match *loss.loss() {
            Loss::UnknownMessage { command, .. } => (loss.message(), Some(command)),
            Loss::NoMessage(name) => (name, None),
            _ => (loss.message(), None),
        };
        let kind = (name, loss.path().to_owned(), command);
        if self.kinds.len() < MAX_KINDS || self.kinds.contains_key(&kind) {
            self.kinds.entry(kind).or_insert((0, place, loss)).0 += 1;
        } else {
            self.unlisted += 1;
        }
    }

    fn print(self, output: &Output) {
        let mut kinds: Vec<_> = self.kinds.into_iter().collect();
        kinds.sort_by(|(a, (_, at_a, _)), (b, (_, at_b, _))| {
            (at_a.number(), a).cmp(&(at_b.number(), b))
        });
        for (_, (count, place, loss)) in kinds {
            let more = if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
            output.note(format_args!("dropped: {place}{more}: {loss}"));
        }
        if self.unlisted > 0 {
            output.note(format_args!("dropped: {} more, of other kinds", self.unlisted));
        }
    }
}
