//! From a file to a match.

use rift_capture::{Format, Keyframes};
use rift_messages::{
    Message, Sender,
    history::{Match, Recorder},
};

use crate::{
    args::Follow,
    output::Output,
    session::{Routed, Session},
    set::SetOf,
    stop::Stop,
};

/// The match in the file.
pub fn follow(args: &Follow, output: &Output) -> Result<Match, Stop> {
    let mut session = Session::open(&args.source, args.build, Keyframes::Skip, output)?;
    session.note_idle_route(args.source.hex);
    let build = session.build(&SetOf::<Message>::default(), "--build")?;

    let mut recorder = Recorder::new(build);
    if args.spectator || session.capture.format() == Format::Rofl {
        recorder.set_spectator();
    }
    if args.html.is_none() {
        recorder.skip_minions();
    }
    if let Some(map) = args.map {
        recorder.set_map(map);
    }
    let mut losses = 0;
    session.model_messages(build, |tally, Routed { payload, route }, message| {
        if std::mem::replace(&mut losses, tally.losses()) != losses {
            recorder.note_gap();
        }
        while let Some(name) = tally.next_lost() {
            recorder.note_lost(name);
        }
        if route.sender == Sender::Server {
            recorder.receive(message, payload.time.map(|time| time.as_secs_f64()));
        }
        Ok(())
    })?;
    session.close()?;
    Ok(recorder.finish())
}
