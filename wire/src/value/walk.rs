//! Going through a value's parts.

use std::fmt;

use super::{Edit, Held, HeldMut, Plain, Record, Value, View};
use crate::base::NetId;

/// Calls `each` on the parts of a value, one level down. Views are passed by reference, since
/// copying them is slow.
#[inline]
pub(crate) fn children(view: &View<'_>, mut each: impl FnMut(&View<'_>)) {
    match *view {
        View::List(entries) => entries.iter().for_each(|entry| each(&entry.view())),
        View::Optional(value) => value.into_iter().for_each(|value| each(&value.view())),
        View::Choice(choice) => choice.payload().into_iter().for_each(|value| each(&value.view())),
        View::Keeper(keeper) => each(&keeper.inner()),
        View::Record(record) => (0..record.layout().fields.len())
            .filter_map(|index| record.field(index))
            .for_each(|value| each(&value.view())),
        View::Packet(packet) => match packet.held() {
            Held::Message(_, record) => each(&View::Record(record)),
            Held::Unknown(unknown) => each(&View::Id(unknown.subject)),
        },
        _ => {}
    }
}

/// Calls `found` on each net id in a value.
pub(crate) fn net_ids(view: &View<'_>, found: &mut dyn FnMut(NetId)) {
    match *view {
        View::Id(id) => found(id),
        _ => children(view, |child| net_ids(child, found)),
    }
}

/// Replaces each net id in a value with what `replace` returns for it.
pub(crate) fn replace_ids(value: &mut dyn Value, replace: &mut dyn FnMut(NetId) -> NetId) {
    fn within(edit: Edit<'_>, replace: &mut dyn FnMut(NetId) -> NetId) {
        let mut visit = |part: Option<&mut dyn Value>| part.map(|it| replace_ids(it, replace));
        match edit {
            Edit::List(entries) => {
                (0..entries.count()).for_each(|at| _ = visit(entries.entry_mut(at)));
            }
            Edit::Optional(value) => _ = visit(value.set(value.is_present())),
            Edit::Choice(choice) => _ = visit(choice.payload_mut()),
            Edit::Keeper(keeper) => within(keeper.inner_mut(), replace),
            Edit::Record(record) => {
                (0..record.layout().fields.len()).for_each(|at| _ = visit(record.field_mut(at)));
            }
            Edit::Packet(packet) => match packet.held_mut() {
                HeldMut::Message(record) => within(Edit::Record(record), replace),
                HeldMut::Unknown(unknown) => unknown.subject = replace(unknown.subject),
            },
            _ => {}
        }
    }

    match value.view() {
        View::Id(old) => {
            let new = replace(old);
            if new != old
                && let Edit::Integer(number) = value.edit()
            {
                number.set(new.0.into());
            }
        }
        View::List(_)
        | View::Optional(Some(_))
        | View::Choice(_)
        | View::Keeper(_)
        | View::Record(_)
        | View::Packet(_) => within(value.edit(), replace),
        _ => {}
    }
}

/// Calls `each` on every [`Keeper`](super::Keeper) in a field's value. It does not go into nested
/// records, which each see to their own fields.
#[cfg(feature = "serde")]
pub(crate) fn keepers_mut(edit: Edit<'_>, each: &mut dyn FnMut(&mut dyn super::Keeper)) {
    let inner = match edit {
        Edit::Keeper(keeper) => {
            each(keeper);
            return keepers_mut(keeper.inner_mut(), each);
        }
        Edit::List(entries) => {
            for index in 0..entries.count() {
                entries.entry_mut(index).into_iter().for_each(|it| keepers_mut(it.edit(), each));
            }
            None
        }
        Edit::Optional(value) => value.set(value.is_present()),
        Edit::Choice(choice) => choice.payload_mut(),
        _ => None,
    };
    inner.into_iter().for_each(|value| keepers_mut(value.edit(), each));
}

/// The field at `index`, if its type is known only to deku.
pub(crate) fn foreign(record: &dyn Record, index: usize) -> Option<&dyn Plain> {
    record.foreign()?.value(index)
}

/// Whether to leave a field out of `Debug` and JSON: the build that the record was read on lacks
/// it, and nobody has set it since.
#[inline]
pub(crate) fn is_hidden(record: &dyn Record, index: usize) -> bool {
    let (layout, source) = (record.layout(), record.residue().build());
    // Edited JSON may name a build that lacks the whole record, and that must hide nothing.
    let lacks =
        |build| layout.builds.contains(build) && !layout.fields[index].builds.contains(build);
    source.is_some_and(lacks) && record.is_default(index)
}

/// The tag of the last union in `record` whose tag has no name.
///
/// No layout says how long the payload of such an arm is. So the bytes after the message's last
/// field count as that payload, and not as junk.
pub(crate) fn unnamed_arm(record: &dyn Record) -> Option<i128> {
    fn search(view: &View<'_>, last: &mut Option<i128>) {
        match *view {
            View::Choice(choice) if choice.arm().is_err() => {
                if choice.schema().arms.iter().any(|arm| arm.payload.is_some()) {
                    *last = choice.arm().err();
                }
            }
            // A carried message has its own size, and so keeps its own trailing bytes.
            View::Packet(_) => {}
            _ => children(view, |child| search(child, last)),
        }
    }

    let mut last = None;
    search(&View::Record(record), &mut last);
    last
}

/// The payload of a message's [unnamed arm](unnamed_arm), while it still has that arm.
pub(crate) fn payload(record: &dyn Record) -> &[u8] {
    let spilled = record.residue().spilled();
    if spilled.arm.is_some() && spilled.arm == unnamed_arm(record) { spilled.trailing } else { &[] }
}

/// # Errors
/// As `Debug::fmt`.
pub fn debug(record: &dyn Record, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let layout = record.layout();
    let mut shown = f.debug_struct(layout.name);
    for (index, field) in layout.fields.iter().enumerate() {
        match (record.field(index), foreign(record, index)) {
            _ if is_hidden(record, index) => continue,
            (Some(value), _) => shown.field(field.name, &value),
            (_, Some(value)) => shown.field(field.name, &value),
            (None, None) => continue,
        };
    }
    if let payload @ [_, ..] = payload(record) {
        shown.field("payload", &format_args!("[{}]", const_hex::display(payload)));
    }
    shown.finish()
}
