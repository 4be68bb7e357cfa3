//! Rewriting a packet for another build.

use crate::{
    base::{Build, DecodeError, EncodeError, Loss, Sender},
    codec::{Header, Target},
    decl::{Part, Shape},
    packet::{Frame, Packet, traits::encode},
    value::{AnyPacket, Edit, Entries, Held, HeldMut, Unknown, View, walk},
};

/// What [`convert`] made of one packet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Converted {
    /// One packet for each message. A batch is unwrapped, and so are carried messages that the
    /// other build has no room for in their carrier.
    pub packets: Vec<Vec<u8>>,
    /// What was left out: trailing bytes, and whatever a [lossy](Target::lossy) target allows.
    pub dropped: Vec<EncodeError>,
}

/// Why [`convert`] failed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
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
    source_of_stored(&message.view()).and_then(reread).transpose()
}

/// The build and sender of the first unknown message in `view` that need not be unknown.
fn source_of_stored(view: &View<'_>) -> Option<(Build, Sender)> {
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

/// A message, encoded for a target with all that the target's build has no place for left out.
struct Draft {
    bytes: Vec<u8>,
    /// What was left out, or else the first loss that cannot be.
    outcome: Result<Vec<EncodeError>, EncodeError>,
}

impl Draft {
    fn new(message: &dyn AnyPacket, to: Target) -> Self {
        let mut bytes = Vec::with_capacity(64);
        let outcome = encode(message, to.lossy(), &mut bytes);
        Self { bytes, outcome }
    }

    fn losses(&self) -> &[EncodeError] {
        self.outcome.as_ref().map_or_else(std::slice::from_ref, Vec::as_slice)
    }
}

impl Converted {
    /// Adds the packets that say `message` on another build. A stored [`Unknown`] that stands in the
    /// way is [reopened](reopen), and so converts as its packet would.
    ///
    /// # Errors
    /// If it cannot be written as the target asks. Nothing is added then. Of several losses, the
    /// error is one that cannot be dropped, if there is such a one.
    pub fn push(&mut self, message: impl Packet, to: Target) -> Result<(), EncodeError> {
        let draft = Draft::new(&message, to);
        self.push_drafted(message, draft, to)
    }

    /// [`push`](Self::push) for a message that is only lent, as a [`Decoder`](crate::Decoder)'s
    /// is. It is cloned only if some of it does not fit.
    ///
    /// # Errors
    /// As `push`.
    pub fn push_ref<P: Packet + Clone>(
        &mut self,
        message: &P,
        to: Target,
    ) -> Result<(), EncodeError> {
        let draft = Draft::new(message, to);
        if draft.losses().is_empty() {
            self.accept(message, draft, to)
        } else {
            self.push_drafted(message.clone(), draft, to)
        }
    }

    fn push_drafted(
        &mut self,
        mut message: impl Packet,
        mut draft: Draft,
        to: Target,
    ) -> Result<(), EncodeError> {
        if !draft.losses().is_empty()
            && source_of_stored(&message.view()).is_some_and(|(from, _)| from != to.build())
        {
            match reopen(&message) {
                Ok(None) => {}
                Ok(Some(reopened)) => (draft, message) = (Draft::new(&reopened, to), reopened),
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
        self.add(&mut message, draft, to).inspect_err(|_| {
            self.packets.truncate(before.0);
            self.dropped.truncate(before.1);
        })
    }

    /// Adds `message`. If it has no room for the messages that it carries, they go before it as
    /// packets of their own, since a client acts on them before it acts on their carrier.
    fn add(
        &mut self,
        message: &mut dyn AnyPacket,
        mut draft: Draft,
        to: Target,
    ) -> Result<(), EncodeError> {
        if let Some(carried) = unplaced(message, draft.losses()) {
            for place in 0..carried.count() {
                if let Some(Edit::Packet(inner)) = carried.entry_mut(place).map(|it| it.edit()) {
                    let draft = Draft::new(inner, to);
                    self.add(inner, draft, to)?;
                }
            }
            carried.cut(0);
            draft = Draft::new(message, to);
        }
        self.accept(message, draft, to)
    }

    /// Adds the `draft` of `message`, if the target allows its losses.
    fn accept(
        &mut self,
        message: &dyn AnyPacket,
        Draft { bytes, outcome }: Draft,
        to: Target,
    ) -> Result<(), EncodeError> {
        match outcome {
            Ok(dropped) if to.is_lossy() => self.dropped.extend(dropped),
            Ok(dropped) => dropped.into_iter().next().map_or(Ok(()), Err)?,
            // A union's arms are as different as messages are, as with the kinds of event. So where
            // the build lacks the arm, the whole message is dropped.
            Err(error) if to.is_lossy() && lacks_arm(message, error.loss()) => {
                self.dropped.push(error);
            }
            Err(error) => return Err(error),
        }
        if !bytes.is_empty() {
            self.count_trailing(&View::Packet(message), to.build());
            self.packets.push(bytes);
        }
        Ok(())
    }

    /// Lists the trailing bytes that a message, and those it carries, leave behind.
    fn count_trailing(&mut self, view: &View<'_>, to: Build) {
        if let View::Packet(packet) = view
            && let held @ Held::Message(_, record) = packet.held()
            && let len @ 1.. = held.trailing().len()
            && record.residue().build() != Some(to)
        {
            self.dropped.push(EncodeError::new(
                to,
                held.name(),
                String::new(),
                Loss::Trailing(len),
            ));
        }
        walk::children(view, |child| {
            if may_hold_message(child) {
                self.count_trailing(child, to);
            }
        });
    }
}

/// Whether there may be a message somewhere in `view`.
fn may_hold_message(view: &View<'_>) -> bool {
    match view {
        // The entries of a list are all of one kind.
        View::List(entries) => entries.entry(0).is_some_and(|first| {
            let first = first.view();
            matches!(first, View::List(_) | View::Optional(_)) || may_hold_message(&first)
        }),
        View::Optional(_)
        | View::Record(_)
        | View::Choice(_)
        | View::Packet(_)
        | View::Keeper(_) => true,
        _ => false,
    }
}

/// The list of messages that `carrier` carries, if `losses` take that list or the whole carrier.
fn unplaced<'a>(
    carrier: &'a mut dyn AnyPacket,
    losses: &[EncodeError],
) -> Option<&'a mut dyn Entries> {
    let (false, HeldMut::Message(record)) = (losses.is_empty(), carrier.held_mut()) else {
        return None;
    };
    let layout = record.layout();
    let mut parts = layout.variants.iter().flat_map(|variant| variant.parts);
    let name = parts.find_map(|part| match *part {
        Part::Field { name, shape: Shape::List(Shape::Carried(_)), .. } => Some(name),
        _ => None,
    })?;
    let is_lost = losses.iter().any(|loss| loss.path() == name || loss.path().is_empty());
    let index = layout.fields.iter().position(|field| field.name == name)?;
    match record.field_mut(index)?.edit() {
        Edit::List(carried) if is_lost => Some(carried),
        _ => None,
    }
}

/// Whether `loss` is of the arm that a union among the fields of `message` is in.
fn lacks_arm(message: &dyn AnyPacket, loss: &Loss) -> bool {
    fn search(view: &View<'_>, loss: &Loss) -> bool {
        match *view {
            View::Choice(choice) => {
                let arms = choice.schema().arms;
                let is_lost = match (choice.arm(), loss) {
                    (Ok(arm), Loss::NoValue(name)) => arms[arm].name == *name,
                    (Err(number), Loss::Unnamed { value, .. }) => number == *value,
                    _ => false,
                };
                is_lost && arms.iter().any(|arm| arm.payload.is_some())
            }
            View::Packet(_) => false,
            _ => {
                let mut is_found = false;
                walk::children(view, |child| is_found |= search(child, loss));
                is_found
            }
        }
    }

    matches!(message.held(), Held::Message(_, record) if search(&View::Record(record), loss))
}
