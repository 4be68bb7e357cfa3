//! Rewriting a packet for another build.

use crate::{
    base::{Build, DecodeError, EncodeError, Loss, Sender},
    codec::{Header, Target},
    decl::{Part, Shape},
    packet::{Frame, Packet, traits::encode},
    value::{AnyPacket, Edit, Held, HeldMut, Unknown, View, walk},
};

/// What [`convert`] made of one packet.
#[derive(Clone, Debug, Default)]
pub struct Converted {
    /// One packet for each message. A batch is unwrapped, and so are carried messages that the
    /// other build has no room for in their carrier.
    pub packets: Vec<Vec<u8>>,
    /// What was left out: trailing bytes, and whatever a [lossy](Target::lossy) target allows.
    pub dropped: Vec<EncodeError>,
}

/// Why [`convert`] failed.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ConvertError {
    /// The packet is not valid on the build it is from.
    #[error(transparent)]
    Decode(#[from] DecodeError),
    /// The other build cannot carry it.
    #[error(transparent)]
    Encode(#[from] EncodeError),
}

/// Rewrites a packet of build `from` for `to`, which is a [`Build`] or a [`Target`]. For one that
/// came by another route than [`Packet::decode`] assumes, decode it and use [`Converted::push`].
///
/// # Errors
/// If any message of the packet cannot be read, or cannot be written as the target asks.
pub fn convert<P: Packet>(
    packet: &[u8],
    from: Build,
    to: impl Into<Target>,
) -> Result<Converted, ConvertError> {
    let (target, mut converted) = (to.into(), Converted::default());
    for message in P::decode_all(packet, from) {
        converted.push(message?, target)?;
    }
    Ok(converted)
}

/// Reads `message` again if it is, or carries, an [`Unknown`] whose command has a layout in `P`, as
/// one may that was stored before the layout was declared. `None` if there is no such part, or if
/// the message no longer encodes on the build that the part was read on.
///
/// ```
/// use rift_wire::{Packet, Unknown, build, layout, reopen};
///
/// #[layout(command = 7)]
/// struct Score {
///     kills: u8,
/// }
///
/// #[layout(set)]
/// enum Message {
///     Score,
/// }
///
/// let stored = Message::from(Unknown::decode(&[7, 0, 0, 0, 0, 3], build!("4.20"))?);
/// assert_eq!(reopen(&stored)?, Some(Score { kills: 3, ..Default::default() }.into()));
/// # Ok::<(), rift_wire::DecodeError>(())
/// ```
///
/// # Errors
/// If the bytes do not fit that layout.
pub fn reopen<P: Packet>(message: &P) -> Result<Option<P>, DecodeError> {
    let reread = |(build, sender)| {
        let (family, bytes) = (message.header(build).ok()?.family, message.encode(build).ok()?);
        let (header, body) = Header::split(&bytes, family, build)?;
        let offset = bytes.len() - body.len();
        Some(P::decode_frame(&Frame { build, sender, header, body, offset }))
    };
    source_of_stored(message.view()).and_then(reread).transpose()
}

/// The build and sender of the first unknown message in `view` that need not be unknown.
fn source_of_stored(view: View<'_>) -> Option<(Build, Sender)> {
    if let View::Packet(packet) = view
        && let Held::Unknown(&Unknown { build, sender, family, command, .. }) = packet.held()
    {
        return packet
            .catalog()
            .under(build?, sender, (family, command))
            .and(Some((build?, sender)));
    }
    let mut source = None;
    walk::children(view, |child| source = source.or_else(|| source_of_stored(child)));
    source
}

impl Converted {
    /// Adds the packets that say `message` on another build. A stored [`Unknown`] that stands in the
    /// way is [reopened](reopen), and so converts as its packet would.
    ///
    /// # Errors
    /// If it cannot be written as the target asks. Nothing is added then.
    pub fn push(&mut self, mut message: impl Packet, to: Target) -> Result<(), EncodeError> {
        if source_of_stored(message.view()).is_some_and(|(from, _)| from != to.build()) {
            match reopen(&message) {
                Ok(reopened) => message = reopened.unwrap_or(message),
                Err(cause) => {
                    let loss = Loss::Misfit(cause);
                    let error = EncodeError::new(to.build(), message.name(), String::new(), loss);
                    if !to.is_lossy() {
                        return Err(error);
                    }
                    self.dropped.push(error);
                    return Ok(());
                }
            }
        }
        let before = (self.packets.len(), self.dropped.len());
        self.add(&mut message, to).inspect_err(|_| {
            self.packets.truncate(before.0);
            self.dropped.truncate(before.1);
        })
    }

    fn add(&mut self, message: &mut dyn AnyPacket, to: Target) -> Result<(), EncodeError> {
        let mut bytes = Vec::with_capacity(64);
        let mut outcome = encode(message, to, &mut bytes);
        let losses = outcome.as_ref().map_or_else(std::slice::from_ref, Vec::as_slice);
        if !losses.is_empty() && self.unload(message, to)? {
            bytes.clear();
            outcome = encode(message, to, &mut bytes);
        }
        self.dropped.extend(match outcome {
            Err(error) if to.is_lossy() && lacks_arm(message, &error, to.build()) => vec![error],
            outcome => outcome?,
        });
        if !bytes.is_empty() {
            self.count_trailing(View::Packet(message), to.build());
            self.packets.push(bytes);
        }
        Ok(())
    }

    /// Adds, as packets of their own, the carried messages that do not fit in `carrier`, and takes
    /// them out of it. A client acts on carried messages first, as if each had come alone.
    fn unload(&mut self, carrier: &mut dyn AnyPacket, to: Target) -> Result<bool, EncodeError> {
        let Some(layout) = carrier.held().schema().map(|message| message.layout) else {
            return Ok(false);
        };
        let mut parts = layout.variants.iter().flat_map(|variant| variant.parts);
        let Some(name) = parts.find_map(|part| match *part {
            Part::Field { name, shape: Shape::List(Shape::Carried(_)), .. } => Some(name),
            _ => None,
        }) else {
            return Ok(false);
        };
        let outcome = encode(carrier, to.lossy(), &mut Vec::new());
        let losses = outcome.as_ref().map_or_else(std::slice::from_ref, Vec::as_slice);
        let is_about_it = |loss: &EncodeError| loss.path() == name || loss.path().is_empty();
        let index = layout.fields.iter().position(|field| field.name == name);
        let (true, Some(index), HeldMut::Message(record)) =
            (losses.iter().any(is_about_it), index, carrier.held_mut())
        else {
            return Ok(false);
        };
        let Some(Edit::List(carried)) = record.field_mut(index).map(|list| list.edit()) else {
            return Ok(false);
        };
        for place in 0..carried.count() {
            if let Some(Edit::Packet(message)) = carried.entry_mut(place).map(|it| it.edit()) {
                self.add(message, to)?;
            }
        }
        carried.cut(0);
        Ok(true)
    }

    /// Lists the trailing bytes that a message, and those it carries, leave behind.
    fn count_trailing(&mut self, view: View<'_>, to: Build) {
        if let View::Packet(packet) = view
            && let held @ Held::Message(_, record) = packet.held()
            && !held.trailing().is_empty()
            && record.residue().build() != Some(to)
        {
            let loss = Loss::Trailing(held.trailing().len());
            self.dropped.push(EncodeError::new(to, held.name(), String::new(), loss));
        }
        walk::children(view, |child| self.count_trailing(child, to));
    }
}

/// Whether `error` is about an arm of a union that `build` has no number for. An event is as good
/// as a message, so its carrier is dropped as one that the build lacks would be.
fn lacks_arm(message: &dyn AnyPacket, error: &EncodeError, build: Build) -> bool {
    fn field<'a>(shape: &'a Shape, step: &str, build: Build) -> Option<&'a Shape> {
        match shape {
            Shape::List(entry) => field(entry, step, build),
            Shape::Record(layout) => Some(layout.slot(step.split('[').next()?, build)?.0),
            _ => None,
        }
    }

    let body = message.held().schema().map(|message| Shape::Record(message.layout));
    let mut steps = error.path().split('.');
    let found =
        body.as_ref().and_then(|body| steps.try_fold(body, |it, step| field(it, step, build)));
    matches!(error.loss(), Loss::NoValue(_) | Loss::Unnamed { .. })
        && matches!(found, Some(Shape::Union(_)))
}
