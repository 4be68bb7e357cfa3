//! A packet's bytes, annotated field by field.

use crate::{
    base::{Build, DecodeError, Route},
    decl::{Catalog, Raw, Watcher},
    packet::{
        Frame, Frames,
        entries::Note,
        frame::{header_event, is_batch_on},
        member::{check_command, watch},
        trace::{Annotation, Trace},
    },
    value::unknown,
};

/// One message of a packet, annotated.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation<'a> {
    /// The message's name, or `"Unknown"`.
    pub message: &'static str,
    /// All that is on the wire, in order, up to the error if there is one.
    pub fields: Vec<Annotation<'a>>,
    /// Why reading stopped early.
    pub error: Option<DecodeError>,
}

/// Annotates each message of `packet`, which came by a [`Route`] or from a
/// [`Sender`](crate::Sender) on a game channel. It watches the codec itself read them.
///
/// ```
/// use rift_wire::{Packet, Raw, Sender, build, explain, layout};
///
/// #[layout(command = 7)]
/// struct Score {
///     kills: u16,
///     deaths: u16,
/// }
///
/// let packet = [7, 0, 0, 0, 0, 3, 0, 1];
/// let cut = &explain(Score::CATALOG, &packet, build!("4.20"), Sender::Server)[0];
/// let kills = &cut.fields[2];
/// assert_eq!((&*kills.path, kills.offset, kills.value), ("kills", 5, Raw::Int(3)));
/// assert_eq!(cut.error.as_ref().map(|error| error.path()), Some("deaths"));
/// ```
#[must_use]
pub fn explain(
    catalog: Catalog,
    packet: &[u8],
    build: Build,
    route: impl Into<Route>,
) -> Vec<Explanation<'_>> {
    let route = route.into();
    if !is_batch_on(packet, build, route) {
        let trace = Trace::new(packet, 0, build, Some(Vec::with_capacity(16)));
        let family = route.channel.family(build);
        trace.see(packet, header_event(catalog, packet, build, route.sender, family));
        return vec![match Frame::alone(packet, build, route) {
            Ok(frame) => body(catalog, &frame, trace),
            Err(error) => stopped(trace.into_notes().fields.unwrap_or_default(), error),
        }];
    }
    let (mut frames, mut explanations) = (Frames::new(packet, build, route), Vec::new());
    loop {
        let mut fields = Vec::new();
        let next = frames.next_noting(&mut |Note { name, offset, size, bits, value }| {
            let (path, value, name) = (name.to_owned(), Raw::Int(value), None);
            fields.push(Annotation { path, offset, size, bits, value, name, cut_short: false });
        });
        explanations.push(match next {
            None => return explanations,
            Some(Err(error)) => stopped(fields, error),
            Some(Ok(frame)) => body(catalog, &frame, Trace::new(packet, 0, build, Some(fields))),
        });
    }
}

fn stopped(fields: Vec<Annotation<'_>>, error: DecodeError) -> Explanation<'_> {
    Explanation { message: error.message(), fields, error: Some(error) }
}

/// Goes on with a `trace` that has seen the header of `frame`.
fn body<'a>(catalog: Catalog, frame: &Frame<'a>, trace: Trace<'a>) -> Explanation<'a> {
    let Frame { build, sender, header, .. } = *frame;
    if let Catalog::Message(only) = catalog
        && let Err(error) = check_command(only, frame)
    {
        return stopped(trace.into_notes().fields.unwrap_or_default(), error);
    }
    // The trace has the reason for a refusal.
    let _ = watch(catalog, frame, 0, &trace);
    let found = catalog.under(build, sender, header.key());
    let (message, notes) = (found.map_or(unknown::NAME, |it| it.name()), trace.into_notes());
    let error = notes.stop.map(|stop| stop.into_error(build, message));
    Explanation { message, fields: notes.fields.unwrap_or_default(), error }
}
