use std::{
    fmt::{self, Display},
    io::Write,
};

use rift_capture::Place;
use rift_wire::{Build, Catalog, Frames, Header, Route};

use crate::{
    args::Decode,
    names::{self, Pick},
    output::{FAINT, Output, Travel},
    session::{Outcome, Session},
    set::{Member, Set},
    stop::Stop,
    tally::Good,
};

pub fn run(args: &Decode, set: &mut dyn Set, output: &Output) -> Result<(), Stop> {
    let (traffic, catalog) = (&args.traffic, set.catalog());
    let picks = picks(args, catalog)?;
    let mut session = Session::open(&traffic.source, traffic.build, args.keyframes, output)?;
    session.note_idle_route(traffic.source.hex);
    let build = session.build(set, "--build")?;
    let is_wanted = |header, sender, message: &dyn Member| {
        let is_picked = picks.is_empty()
            || picks.iter().any(|pick| pick.is(header, message.schema()))
            || carries(message, &picks, catalog, build, Route::game(sender));
        is_picked && (args.net_id.is_empty() || args.net_id.iter().any(|id| message.mentions(*id)))
    };
    session.print(set, build, |set, origin, packet, pile| {
        let sender = origin.route.sender;
        for frame in Frames::new(packet, build, origin.route) {
            let decoded = match frame {
                Ok(ref frame) => set.decode(frame).map(|message| (frame.header, message)),
                Err(error) => Err(error),
            };
            let (header, message) = match decoded {
                Ok(decoded) => decoded,
                Err(error) => {
                    pile.push(Outcome::Undecoded(origin.place, sender, error));
                    continue;
                }
            };
            match (is_wanted(header, sender, message), traffic.json) {
                (false, _) => {}
                (true, true) => message.write_json(origin.envelope, &mut pile.bytes)?,
                (true, false) => {
                    let place = format_args!("{} {}", Short(origin.place), Travel(origin.envelope));
                    let brief = message.brief().whole(args.full).coloured(output.has_colour());
                    writeln!(pile.bytes, "{}{brief}", output.paint(FAINT, place))?;
                }
            }
            pile.push(Outcome::Good(Good::of(message, sender)));
        }
        Ok(())
    })?;
    session.close()
}

fn picks(args: &Decode, catalog: Catalog) -> Result<Vec<Pick>, String> {
    let systems = names::systems(&args.system, catalog)?.into_iter().map(|it| Ok(Pick::System(it)));
    args.message.iter().map(|typed| names::pick(typed, catalog)).chain(systems).collect()
}

fn carries(message: &dyn Member, picks: &[Pick], set: Catalog, build: Build, route: Route) -> bool {
    let mut is_found = false;
    message.for_each_carried(build, &mut |header: Header, _| {
        let carried = set.find(build, route, header.command);
        is_found |= picks.iter().any(|pick| pick.is(header, carried));
    });
    is_found
}

/// A place as the first column of a line.
struct Short(Place);

impl Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Place::Chunk { id, packet } => write!(f, "{id:>3}:{packet:<5}"),
            Place::Keyframe { id, packet } => write!(f, "keyframe {id}:{packet:<5}"),
            other => write!(f, "{:>5}", other.number()),
        }
    }
}
