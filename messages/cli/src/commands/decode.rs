use std::io::Write;

use rift_messages::{Message, Packet};

use crate::{
    Stop,
    args::Decode,
    envelope::{Envelope, Enveloped},
    output::{FAINT, NAME, Output},
    session::Session,
};

pub fn run(args: &Decode, output: &Output) -> Result<(), Stop> {
    let mut session = Session::new(output);
    let mut text = Vec::new();
    session.messages(&args.traffic.source, args.traffic.build, |_, packet, _, message| {
        let is_named = args.message.is_empty() || is_or_carries(message, &args.message);
        let is_mentioned =
            args.net_id.is_empty() || args.net_id.iter().any(|id| message.mentions(*id));
        match (is_named && is_mentioned, args.traffic.json) {
            (false, _) => Ok(()),
            (true, true) if packet.envelope == Envelope::default() => output.json(message),
            (true, true) => output.json(&Enveloped { content: message, envelope: packet.envelope }),
            (true, false) => output.with(|out| {
                text.clear();
                writeln!(text, "{message:?}")?;
                let place = format_args!("{:>5} {}", packet.place.number(), packet.envelope);
                write!(
                    out,
                    "{}{}",
                    output.paint(FAINT, place),
                    output.paint(NAME, message.name())
                )?;
                out.write_all(&text[message.name().len()..])
            }),
        }
    })?;
    session.close()
}

fn is_or_carries(message: &Message, names: &[&str]) -> bool {
    names.contains(&message.name())
        || message.carried().iter().any(|inner| is_or_carries(inner, names))
}
