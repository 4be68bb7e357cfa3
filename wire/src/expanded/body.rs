//! The trait of a struct's codec, and the helpers that all of its variants use.

use std::mem::take;

use crate::{
    base::{Build, Fault, Loss, NetId},
    codec::{Input, Out, Read, input::Refused},
    decl::{Bound, Layout, Presence, Watch},
    types::Plain,
    value::{Record, View, compare},
};

/// Reads and writes a struct's fields, in the encoding `As` and given deku's context `Args`.
///
/// An impl has to give either `read` or `read_over`, since each one's default calls the other.
pub trait Body<As = Plain, Args = ()>: Record + Default {
    const LAYOUT: &'static Layout;
    /// Whether the impl gives `read_over`, and not `read`.
    const IN_PLACE: bool = false;

    /// Reads a new value, which may take over the buffers of `spare`, an earlier one. `subject` is
    /// the net id in a message's header.
    ///
    /// A struct with deku's expressions implements this, so that an expression never sees a field
    /// left from an earlier value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(
        input: &mut Input<'_>,
        subject: NetId,
        args: Args,
        spare: Option<&mut Self>,
    ) -> Read<Self> {
        let mut value = if let Some(spare) = spare { take(spare) } else { Self::default() };
        match value.read_over(input, subject, args) {
            Ok(()) => Ok(value),
            Err(Refused) => Err(Refused),
        }
    }

    /// Overwrites every field of `self`, and reuses their buffers. After a failure, `self` is valid
    /// but unspecified.
    ///
    /// Every other struct implements this, so that a nested one is not moved once for each struct
    /// around it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_over(&mut self, input: &mut Input<'_>, subject: NetId, args: Args) -> Read<()> {
        let Ok(value) = Self::read(input, subject, args, Some(self)) else { return Err(Refused) };
        *self = value;
        Ok(())
    }

    fn write(&self, args: Args, bytes: &mut Vec<u8>, out: Out<'_>);
}

/// Reads a record under a watcher, and returns whether that succeeded.
#[cold]
#[must_use]
pub fn run_record<As, T: Body<As>>(watch: &Watch<'_>) -> bool {
    let mut input = Input::watched(watch);
    let is_read = T::read(&mut input, watch.subject, (), None).is_ok();
    if is_read {
        input.done();
    }
    is_read
}

/// Refuses a record on a build that lacks it.
#[cold]
pub fn no_layout<T>(input: &Input<'_>) -> Read<T> {
    input.refuse(|| Fault::Custom("this build has no such record".into()))
}

/// Called if any of the `fields` that the build being written lacks is not at its default. Reports
/// a loss for each whose value someone has set.
#[cold]
pub fn lacks<T: Record + Default>(record: &T, fields: &[usize], out: Out<'_>) {
    fn report(record: &dyn Record, default: &dyn Record, fields: &[usize], out: Out<'_>) {
        for &index in fields.iter().filter(|index| !record.is_default(**index)) {
            if !is_only_filled_in(record, default, index, out.other_source()) {
                out.lose_field(record.layout().fields[index].name, Loss::NoField);
            }
        }
    }

    report(record, &T::default(), fields, out);
}

/// Whether a field that is not at its default still holds nothing. That is so for an absent
/// `Option`, and for the blanks that a build sends where it cannot leave a value or a list's entry
/// out. `source` is the build that the record was read on, if that is another.
fn is_only_filled_in(
    record: &dyn Record,
    default: &dyn Record,
    index: usize,
    source: Option<Build>,
) -> bool {
    let (layout, Some(value), Some(default)) =
        (record.layout(), record.field(index), default.field(index))
    else {
        return false;
    };
    let name = layout.fields[index].name;
    let mut slots = layout.variants.iter().filter_map(|it| layout.slot(name, it.builds.first()?));
    match (value.view(), default.view()) {
        (View::Optional(None), _) => true,
        (View::Optional(Some(value)), View::Optional(None)) => {
            let could_be_absent = match source {
                Some(from) => layout.slot(name, from).is_none_or(|it| it.2 != Presence::Always),
                // A field with no part of its own is in the header, where zero differs from absent.
                None => slots.next().is_none(),
            };
            !could_be_absent && compare::is_blank(value.view())
        }
        (View::List(list), View::List(default)) => {
            let filler = |index| default.entry(index).or_else(|| default.iter().last());
            slots.all(|(_, bound, _)| matches!(bound, Bound::Count(_)))
                && list.iter().enumerate().all(|(index, entry)| match filler(index) {
                    Some(filler) => compare::same(entry.view(), filler.view()),
                    None => compare::is_blank(entry.view()),
                })
        }
        _ => false,
    }
}
