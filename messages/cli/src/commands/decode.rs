use rift_messages::{Message, Packet};
use rift_wire::{Brief, json::Enveloped};

use crate::{
    Stop,
    args::Decode,
    output::{FAINT, Output, Travel},
    session::Session,
};

pub fn run(args: &Decode, output: &Output) -> Result<(), Stop> {
    let mut session = Session::new(output, args.traffic.source.hex);
    let takes_all = args.message.is_empty() && args.system.is_empty();
    session.messages(&args.traffic.source, args.traffic.build, |_, packet, _, message| {
        let is_named = takes_all || is_or_carries_picked(message, args);
        let is_mentioned =
            args.net_id.is_empty() || args.net_id.iter().any(|id| message.mentions(*id));
        match (is_named && is_mentioned, args.traffic.json) {
            (false, _) => Ok(()),
            (true, true) => output.json(&Enveloped { message, envelope: packet.envelope }),
            (true, false) => {
                let place =
                    format_args!("{:>5} {}", packet.place.number(), Travel(packet.envelope));
                let brief = Brief::new(message).whole(args.full).coloured(output.has_colour());
                output.line(format_args!("{}{brief}", output.paint(FAINT, place)))
            }
        }
    })?;
    session.close()
}

fn is_or_carries_picked(message: &Message, args: &Decode) -> bool {
    args.message.iter().any(|pick| pick.is(message, args.traffic.build))
        || args
            .system
            .iter()
            .any(|system| message.schema().is_some_and(|it| it.system() == *system))
        || message.carried().iter().any(|inner| is_or_carries_picked(inner, args))
}
