//! One declared message as a packet.
//!
//! A set calls these for each of its members, so that its `match` is a plain jump and each codec is
//! compiled once, in the set's own crate.

use super::{
    Frame, Packet,
    trace::{Stop, Trace},
};
use crate::{
    base::{Build, DecodeError, Fault, Loss, NetId, Sender},
    codec::{
        Header, Input, Out, Read,
        header::Quirks,
        input::{Refused, Scope},
    },
    decl::{Catalog, Event, Message, Raw, Watcher},
    expanded::body::Body,
    value::{AnyPacket, Held, HeldMut, Record, Value, residue::Spilled, walk::unnamed_arm},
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

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn header_on(&self, build: Build) -> Result<Header, Loss> {
        let Some((command, sent)) = M::SCHEMA.on(build) else {
            return Err(Loss::NoMessage(M::SCHEMA.name()));
        };
        let residue = self.residue();
        let quirks = match residue.build() {
            Some(from) if from == build => residue.spilled().header,
            Some(from) if M::SCHEMA.local.contains(from) && from.index() != build.index() => {
                return Err(Loss::Local { from });
            }
            _ => 0,
        };
        Ok(Header { command, subject: self.subject(build), family: sent.family, quirks })
    }

    #[inline(never)]
    fn write_packet(&self, bytes: &mut Vec<u8>, out: Out<'_>) {
        let header = match self.header_on(out.build()) {
            Ok(header) => header,
            Err(loss) => return out.lose(loss),
        };
        out.admit(header.family, M::SCHEMA.sent(out.build()).map_or(&[], |sent| sent.senders));
        header.write(bytes, out);
        self.write((), bytes, out);
        if !self.residue().spilled().trailing.is_empty() {
            write_trailing(self, bytes, out);
        }
    }
}

/// Writes the trailing bytes, unless an edit would have them read as a field or as another arm's
/// payload.
#[cold]
fn write_trailing(message: &dyn Record, bytes: &mut Vec<u8>, out: Out<'_>) {
    let (residue, spilled) = (message.residue(), message.residue().spilled());
    let is_home = residue.build() == Some(out.build());
    if is_home && !out.has_ended() && spilled.arm == unnamed_arm(message) {
        bytes.extend_from_slice(spilled.trailing);
    }
}

#[diagnostic::do_not_recommend]
impl<M: Declared> Packet for M {
    const CATALOG: Catalog = Catalog::Message(M::SCHEMA);

    #[inline]
    fn read_frame(frame: &Frame<'_>, scope: &Scope<'_>) -> Result<Self, DecodeError> {
        own(M::SCHEMA, frame, scope)?;
        Self::read_member(frame, scope)
    }

    #[inline]
    fn reread(&mut self, frame: &Frame<'_>, scope: &Scope<'_>) -> Result<(), DecodeError> {
        own(M::SCHEMA, frame, scope)?;
        self.reread_member(frame, scope)
    }

    #[inline(never)]
    fn read_member<P: From<Self>>(frame: &Frame<'_>, scope: &Scope<'_>) -> Result<P, DecodeError> {
        // The usual packet is read straight into the caller's value. With a pointer to it, which
        // keeping junk takes, it would be built on the stack and then moved.
        if scope.watcher.is_none() && frame.header.quirks == 0 {
            let mut input = frame.input(Scope { depth: scope.depth, watcher: None });
            match M::read(&mut input, frame.header.subject, (), None) {
                Ok(message) if !input.has_more() => return Ok(message.into()),
                Ok(_) => {}
                Err(Refused) => return Err(locate(M::SCHEMA, frame, scope)),
            }
        }
        read_with_junk::<M>(frame, scope).map(P::from)
    }

    #[inline(never)]
    fn reread_member(&mut self, frame: &Frame<'_>, scope: &Scope<'_>) -> Result<(), DecodeError> {
        if scope.watcher.is_none() && frame.header.quirks == 0 {
            let mut input = frame.input(Scope { depth: scope.depth, watcher: None });
            match self.read_over(&mut input, frame.header.subject, ()) {
                Ok(()) if !input.has_more() => return Ok(()),
                Ok(()) => {}
                Err(Refused) => return Err(locate(M::SCHEMA, frame, scope)),
            }
        }
        reread_with_junk(self, frame, scope)
    }
}

#[cold]
#[inline(never)]
fn reread_with_junk<M: Declared>(
    old: &mut M,
    frame: &Frame<'_>,
    scope: &Scope<'_>,
) -> Result<(), DecodeError> {
    read_with_junk(frame, scope).map(|message| *old = message)
}

#[inline(never)]
fn read_whole<M: Body>(mut input: Input<'_>, subject: NetId, quirks: Quirks) -> Read<M> {
    let mut message = M::read(&mut input, subject, (), None)?;
    keep_junk(&mut message, input, quirks).map(|()| message)
}

#[cold]
fn read_with_junk<M: Declared>(frame: &Frame<'_>, scope: &Scope<'_>) -> Result<M, DecodeError> {
    read_whole(frame.input(*scope), frame.header.subject, frame.header.quirks)
        .map_err(|_| locate(M::SCHEMA, frame, scope))
}

/// Reads a message's body while `watcher` looks on, and throws the value away.
#[cold]
pub fn run_message<M: Body>(
    rest: &[u8],
    build: Build,
    sender: Sender,
    subject: NetId,
    watcher: &dyn Watcher,
) {
    let scope = Scope { depth: 0, watcher: Some(watcher) };
    let _ = read_whole::<M>(Input { rest, build, sender, scope }, subject, 0);
}

/// Keeps what was odd about a message's header, and what is left of `input`.
#[cold]
fn keep_junk(message: &mut dyn Record, input: Input<'_>, header: Quirks) -> Read<()> {
    let Input { rest, scope: Scope { depth, watcher }, .. } = input;
    let is_shared = depth == 0 && watcher.is_some_and(Watcher::is_shared);
    let trailing = if is_shared { &rest[..0] } else { rest };
    if !trailing.is_empty() {
        label_rest(input, "trailing");
    }
    let arm = if trailing.is_empty() { None } else { unnamed_arm(message) };
    let padding = message.residue().spilled().padding.to_vec();
    let kept = message.residue_mut().spill(Spilled { header, padding: &padding, trailing, arm });
    kept.or_else(|fault| input.reject(trailing, "trailing", fault))?;
    // A carried message says so too, but its carrier has the last word.
    input.see(|| Event::Done);
    Ok(())
}

/// Tells the watcher that all of `input` is bytes called `name`.
pub(super) fn label_rest(input: Input<'_>, name: &str) {
    input.enter(name);
    input.see(|| Event::Leaf(input.rest.len(), None, Raw::Bytes(input.rest)));
    input.leave();
}

/// Refuses a frame that is some other message than this one.
#[inline]
fn own(message: &Message, frame: &Frame<'_>, scope: &Scope<'_>) -> Result<(), DecodeError> {
    if message.answers_to(frame.build, frame.sender, frame.header.key()) {
        return Ok(());
    }
    let fault = Fault::OtherCommand(frame.header.command);
    let _ = frame.input(*scope).reject::<()>(frame.body, "command", fault.clone());
    Err(DecodeError::new(frame.build, message.name(), "command", 0, fault))
}

/// Reads a refused frame again, watching, to say where and why. Inside another read that is left to
/// the outermost, which knows the whole path.
#[cold]
fn locate(message: &Message, frame: &Frame<'_>, scope: &Scope<'_>) -> DecodeError {
    let Frame { build, sender, header, body, offset } = *frame;
    let trace = Trace::new(body, offset, build, None);
    if let Some(run) = message.layout.run.filter(|_| scope.depth == 0 && scope.watcher.is_none()) {
        run(body, build, sender, header.subject, &trace);
    }
    let unplaced = || {
        let fault = Fault::Custom("a field refused its bytes".into());
        Stop { path: String::new(), offset, fault }
    };
    trace.into_notes().stop.unwrap_or_else(unplaced).into_error(build, message.name())
}
