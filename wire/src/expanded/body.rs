//! The codec of a struct, and what it shares between its variants.

use std::mem::take;

use crate::{
    base::{Build, Fault, Loss, NetId},
    codec::{Input, Out, Read, input::Refused},
    decl::{Bound, Layout, Presence, Watch},
    types::Plain,
    value::{Record, View, compare},
};

/// A struct's fields on the wire, in the encoding `As` and given deku's context `Args`.
pub trait Body<As = Plain, Args = ()>: Record + Default {
    const LAYOUT: &'static Layout;
    /// Whether it gives `read_over`, and not `read`.
    const IN_PLACE: bool = false;

    /// Reads a value, which may take the memory of `spare`. `subject` is the net id in a message's
    /// header.
    ///
    /// A struct with expressions gives this, so that they never see a field of an earlier value.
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

    /// Reads over an earlier value, which after a refusal is any value.
    ///
    /// Any other struct gives this, so that it is not moved once for each struct around it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_over(&mut self, input: &mut Input<'_>, subject: NetId, args: Args) -> Read<()> {
        let Ok(value) = Self::read(input, subject, args, Some(self)) else { return Err(Refused) };
        *self = value;
        Ok(())
    }

    fn write(&self, args: Args, bytes: &mut Vec<u8>, out: Out<'_>);
}

/// Reads a record while someone watches, and says whether there is one.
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

/// Reports a field that this build lacks, unless nothing is lost with it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn lacks<T: Record + Default>(record: &T, index: usize, out: Out<'_>) {
    #[cold]
    fn judge<T: Record + Default>(record: &T, index: usize, out: Out<'_>) {
        report(record, &T::default(), index, out);
    }

    fn report(record: &dyn Record, default: &dyn Record, index: usize, out: Out<'_>) {
        if !is_only_filled_in(record, default, index, out.other_source()) {
            out.lose_field(record.layout().fields[index].name, Loss::NoField);
        }
    }

    if !record.is_default(index) {
        judge(record, index, out);
    }
}

/// Whether a field differs from its default only by being absent, or by what a build fills in where
/// it cannot leave a value or an entry out.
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
                // Only a header's field has no slot, and there zero is not the same as absent.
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
