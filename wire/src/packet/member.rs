//! One declared message as a packet.
//!
//! The generic functions here are compiled once for every message of a set, in the set's own crate.
//! To keep that build short they are small and avoid closures and `?`, each of which would add a
//! function for every message. Whatever is rare goes to functions that are not generic.

use std::mem::ManuallyDrop;

use super::{
    Frame, Packet,
    dispatch::{Entry, Holds, Member, replace},
    trace::{Stop, Trace},
    traits::{Reread, header_of},
};
use crate::{
    base::{Build, DecodeError, Family, Fault, NetId},
    codec::{Header, Input, Out, Read, header::Quirks, input::Refused},
    decl::{Catalog, Event, Message, Raw, Watch, Watcher},
    expanded::body::Body,
    value::{AnyPacket, Held, HeldMut, Kept, Record, Value, residue::Spilled, walk::unnamed_arm},
};

/// A struct with a command.
pub trait Declared: Body + Value + PartialEq {
    /// Its declaration.
    const SCHEMA: &'static Message;

    /// The net id for its header.
    fn subject(&self, build: Build) -> NetId;
}

#[diagnostic::do_not_recommend]
impl<M: Declared> AnyPacket for M {
    #[inline]
    fn held(&self) -> Held<'_> {
        Held::Message(M::SCHEMA, self)
    }

    #[inline]
    fn held_mut(&mut self) -> HeldMut<'_> {
        HeldMut::Message(self)
    }

    fn catalog(&self) -> Catalog {
        Self::CATALOG
    }

    fn select(&mut self, name: &str) -> bool {
        self.reset();
        name == M::SCHEMA.name()
    }

    #[inline]
    fn subject_on(&self, build: Build) -> NetId {
        self.subject(build)
    }

    #[inline(never)]
    fn write_packet(&self, bytes: &mut Vec<u8>, out: Out<'_>) {
        if write_header(M::SCHEMA, self.residue(), self.subject(out.build()), bytes, out) {
            self.write((), bytes, out);
            if self.residue().has_spilled() {
                write_trailing(self, bytes, out);
            }
        }
    }
}

/// Writes the header and returns `true`, or reports a loss if the message cannot be sent on this
/// build. The usual header is written inline, and any other by a call.
#[cfg_attr(not(debug_assertions), inline(always))]
fn write_header(
    message: &Message,
    residue: &dyn Kept,
    subject: NetId,
    bytes: &mut Vec<u8>,
    out: Out<'_>,
) -> bool {
    let build = out.build();
    if let Some((command, sent)) = message.on(build)
        && Header::is_usual(command, sent.family, build)
        && !residue.has_spilled()
        && !matches!(residue.build(), Some(from) if from != build && message.local.contains(from))
    {
        out.admit(Family::Game, sent.senders);
        let ([command, _], [a, b, c, d]) = (command.to_le_bytes(), subject.0.to_le_bytes());
        bytes.extend_from_slice(&[command, a, b, c, d]);
        return true;
    }
    write_any_header(message, residue, subject, bytes, out)
}

#[cold]
fn write_any_header(
    message: &Message,
    residue: &dyn Kept,
    subject: NetId,
    bytes: &mut Vec<u8>,
    out: Out<'_>,
) -> bool {
    match header_of(message, residue, subject, out.build()) {
        Ok(header) => {
            out.admit(header.family, message.sent(out.build()).map_or(&[], |sent| sent.senders));
            header.write(bytes, out);
            true
        }
        Err(loss) => {
            out.lose(loss);
            false
        }
    }
}

/// Writes the bytes that followed the last field, if the message was read on this build. They are
/// left out if it has since been changed so that they would be read back as something else: as an
/// optional last field, or as the payload of another union arm.
#[cold]
fn write_trailing(message: &dyn Record, bytes: &mut Vec<u8>, out: Out<'_>) {
    let (residue, spilled) = (message.residue(), message.residue().spilled());
    let is_on_source = residue.build() == Some(out.build());
    if is_on_source && !out.has_ended() && spilled.arm == unnamed_arm(message) {
        bytes.extend_from_slice(spilled.trailing);
    }
}

#[diagnostic::do_not_recommend]
impl<M: Declared> Packet for M {
    const CATALOG: Catalog = Catalog::Message(M::SCHEMA);

    #[inline]
    fn read_frame(frame: &Frame<'_>, depth: u8) -> Result<Self, DecodeError> {
        check_command(M::SCHEMA, frame)?;
        read::<M, M>(frame.body, frame, depth)
    }

    #[inline]
    fn rereader(_: &Frame<'_>) -> (usize, Reread<Self>) {
        (0, |message, body, frame, depth| {
            check_command(M::SCHEMA, frame)?;
            reread::<M, M>(message, body, frame, depth)
        })
    }
}

impl<M: Declared, P: Packet + Holds<M>> Member<P> for M {
    const ENTRY: Entry<P> =
        Entry { read: read::<M, P>, reread: reread::<M, P>, blank: blank::<M, P> };
}

#[inline(never)]
fn reread<M: Declared, P: Packet + Holds<M>>(
    set: &mut P,
    body: &[u8],
    frame: &Frame<'_>,
    depth: u8,
) -> Result<(), DecodeError> {
    let Some(message) = set.member() else { return replace(set, blank::<M, P>, frame, depth) };
    let mut input = frame.input(body, depth);
    match message.read_over(&mut input, frame.header.subject, ()) {
        Ok(()) if frame.is_clean(&input) => Ok(()),
        Ok(()) => add_junk(M::SCHEMA, message, frame, input.rest, depth),
        Err(Refused) => Err(locate(M::SCHEMA, frame, depth)),
    }
}

#[inline(never)]
fn read<M: Declared, P: Packet + From<M>>(
    body: &[u8],
    frame: &Frame<'_>,
    depth: u8,
) -> Result<P, DecodeError> {
    let (mut input, subject) = (frame.input(body, depth), frame.header.subject);
    // `M::read` alone would be correct, but for a struct that is read in place it moves the value
    // twice more. `ManuallyDrop` lets the value stay in registers: without it, the value would have
    // to be in memory for a panic to drop it.
    let mut message = ManuallyDrop::new(if const { M::IN_PLACE } {
        M::default()
    } else if let Ok(message) = M::read(&mut input, subject, (), None) {
        message
    } else {
        return Err(locate(M::SCHEMA, frame, depth));
    });
    if const { M::IN_PLACE } && message.read_over(&mut input, subject, ()).is_err() {
        drop(ManuallyDrop::into_inner(message));
        return Err(locate(M::SCHEMA, frame, depth));
    }
    // Keeping junk needs a reference to the message, which would force it onto the stack. So only
    // that branch takes one, and a clean message is built straight in the caller's value.
    if frame.is_clean(&input) {
        Ok(P::from(ManuallyDrop::into_inner(message)))
    } else {
        with_junk(P::from(ManuallyDrop::into_inner(message)), frame, input.rest, depth)
    }
}

fn blank<M: Declared, P: From<M>>(set: &mut P, _: &str) {
    *set = P::from(M::default());
}

/// [`add_junk`] for a packet that has just been read from `frame`.
#[cold]
#[inline(never)]
fn with_junk<P: Packet>(
    mut packet: P,
    frame: &Frame<'_>,
    rest: &[u8],
    depth: u8,
) -> Result<P, DecodeError> {
    if let (Some(schema), HeldMut::Message(message)) = (packet.schema(), packet.held_mut()) {
        add_junk(schema, message, frame, rest, depth)?;
    }
    Ok(packet)
}

/// Stores the frame's junk in `message`: its header's quirks, and the `rest` after the last field.
#[cold]
#[inline(never)]
fn add_junk(
    schema: &Message,
    message: &mut dyn Record,
    frame: &Frame<'_>,
    rest: &[u8],
    depth: u8,
) -> Result<(), DecodeError> {
    keep_junk(message, frame.input(rest, depth), frame.header.quirks)
        .map_err(|Refused| locate(schema, frame, depth))
}

/// Stores a header's quirks and what is left of `input` in the residue of `message`. It fails only
/// if a `Copy` struct has no room for them.
#[cold]
fn keep_junk(message: &mut dyn Record, input: Input<'_>, header: Quirks) -> Read<()> {
    let (rest, scope) = (input.rest, input.scope);
    let is_prefix = scope.depth == 0 && scope.watcher.is_some_and(Watcher::is_prefix);
    let trailing = if is_prefix { &rest[..0] } else { rest };
    if !trailing.is_empty() {
        label_rest(input, "trailing");
    }
    let arm = if trailing.is_empty() { None } else { unnamed_arm(message) };
    let padding = message.residue().spilled().padding.to_vec();
    let kept = message.residue_mut().spill(Spilled { header, padding: &padding, trailing, arm });
    kept.or_else(|fault| input.reject(trailing, "trailing", fault))?;
    // Carried messages report this too. The outermost one reports it last, so its end is the one
    // that the watcher keeps.
    input.done();
    Ok(())
}

/// Reads a message's body under a watcher, and returns whether that succeeded.
#[cold]
#[must_use]
pub fn run_message<M: Body>(watch: &Watch<'_>) -> bool {
    let mut input = Input::watched(watch);
    match M::read(&mut input, watch.subject, (), None) {
        Ok(ref mut message) => keep_junk(message, input, 0).is_ok(),
        Err(Refused) => false,
    }
}

/// Reads the body of `frame` under `watcher`, as whichever message of `catalog` has its command.
/// `depth` is how many messages carry it.
#[cold]
pub(crate) fn watch(
    catalog: Catalog,
    frame: &Frame<'_>,
    depth: u8,
    watcher: &dyn Watcher,
) -> Read<()> {
    let Frame { build, sender, header, body, .. } = *frame;
    let watch = Watch { body, build, sender, subject: header.subject, depth, watcher };
    let input = Input::watched(&watch);
    match catalog.under(build, sender, header.key()).and_then(|message| message.layout.run) {
        Some(run) => run(&watch).then_some(()).ok_or(Refused),
        None if catalog.keeps_unknown() => {
            // With no layout to say where it ends, it takes all that there is.
            if input.has_more() {
                label_rest(input, "body");
            }
            input.see_at(&body[body.len()..], || Event::Done);
            Ok(())
        }
        None => input.reject(body, "command", Fault::OtherCommand(header.command)),
    }
}

/// Tells the watcher that all of `input` is bytes called `name`.
fn label_rest(input: Input<'_>, name: &str) {
    input.enter(name);
    input.see(|| Event::Leaf(input.rest.len(), None, Raw::Bytes(input.rest)));
    input.leave();
}

/// Refuses a frame that is some other message than this one.
#[inline]
pub(crate) fn check_command(message: &Message, frame: &Frame<'_>) -> Result<(), DecodeError> {
    if message.answers_to(frame.build, frame.sender, frame.header.key()) {
        return Ok(());
    }
    let fault = Fault::OtherCommand(frame.header.command);
    Err(DecodeError::new(frame.build, message.name(), "command", 0, fault))
}

/// The error for a frame whose read has failed, found by reading it again under a watcher. A
/// carried message is not read again: its error is thrown away, and the outermost message, which
/// knows the whole path, finds the cause.
#[cold]
#[inline(never)]
fn locate(message: &Message, frame: &Frame<'_>, depth: u8) -> DecodeError {
    let Frame { build, sender, header, body, offset } = *frame;
    let trace = Trace::new(body, offset, build, None);
    if let Some(run) = message.layout.run.filter(|_| depth == 0) {
        run(&Watch { body, build, sender, subject: header.subject, depth, watcher: &trace });
    }
    let unplaced = || {
        let fault = Fault::Custom("a field refused its bytes".into());
        Stop { path: String::new(), offset, fault }
    };
    trace.into_notes().stop.unwrap_or_else(unplaced).into_error(build, message.name())
}
