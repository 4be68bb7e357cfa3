//! A field that is in no block.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::{Statements, local_for};
use crate::{
    expand::{at, defaults, handed, number, schema},
    parse::{Derived, Field, Rule, deku::Limit},
    resolve::{Bound, Form, Part, Presence, Reader, Role, Slot},
};

fn count_rule(field: &Field) -> Option<&Rule> {
    if let Some(Limit::Count(rule)) = &field.deku.limit { Some(rule) } else { None }
}

impl Statements<'_> {
    pub(super) fn slot(&mut self, slot: &Slot) {
        let (index, field) = (slot.field, &self.item.fields[slot.field]);
        let (name, peek, mark) = (field.name(), self.peek(), local_for(index, "at"));
        if field.deku.needs_offset() && slot.reader == Reader::Deku {
            self.offsets();
        }
        if self.is_marked(index) {
            self.read.push(quote!(let #mark = #peek.rest();));
        }
        self.read_slot(slot);
        if self.states_size(index) {
            let size = local_for(index, "size");
            self.read.push(quote!(let #size = #peek.since(#mark);));
        }

        let write = self.write_slot(slot, &self.write_value(slot, &self.sink(&name)));
        let hole = local_for(index, "hole");
        self.write.push(if self.has_hole(index) {
            quote!(let first = bytes.len(); #write #hole.fill(#name, first, bytes, out);)
        } else {
            write
        });
    }

    fn is_taken(&self, index: usize) -> bool {
        self.variant.roles().any(|role| *role == Role::Derived(Derived::Taken, index))
    }

    fn follows_ending(&self, slot: &Slot) -> bool {
        let slots = self.variant.parts.iter().filter_map(|part| match part {
            Part::Field(slot) => Some(slot),
            _ => None,
        });
        slots.take_while(|it| it.field != slot.field).any(|it| it.presence == Presence::Ending)
    }

    fn read_slot(&mut self, slot: &Slot) {
        let (index, field) = (slot.field, &self.item.fields[slot.field]);
        let (name, peek, count) = (field.name(), self.peek(), local_for(index, "count"));
        if let Bound::Table(places) = slot.bound {
            let (input, places, table) =
                (self.input(&name), number(places), local_for(index, "table"));
            let pick =
                if self.is_taken(index) { quote!(taken(#count)) } else { quote!(occupied()) };
            let (local, span) = (self.place(index), at(field.ty()));
            self.read.push(
                quote_spanned!(span=> let #table = __rt::Places::read(#input, #name, #places)?;),
            );
            // The table is cut to its taken entries last, since their number may come after it.
            return self.closing.insert(0, quote_spanned!(span=> #local = #table.#pick;));
        }
        let place = self.place(index);
        let set = |value| {
            if field.is_option() {
                quote!(#place = __rt::Some(#value);)
            } else {
                quote!(#place = #value;)
            }
        };
        let read = if slot.reader == Reader::Deku {
            set(self.read_by_deku(slot))
        } else if !self.in_place {
            set(self.read_value(slot))
        } else {
            let own = if field.is_option() {
                quote!(__rt::present(&mut #place))
            } else {
                quote!(&mut #place)
            };
            let read = self.read_over(slot, &own);
            quote!(#read?;)
        };
        let scope = self.reading(&name);
        let (flag, none) = (local_for(index, "has"), quote!(__rt::None));
        let when = |holds, otherwise| quote!(if #holds { #read } else { #place = #otherwise; });
        let statement = match (slot.presence, &field.deku.cond) {
            (Presence::By(_), _) => when(quote!(#flag), none),
            // A list of no entries would take no bytes, and so could not be told from an absent one.
            (Presence::Ending, _) if slot.bound == Bound::By(Derived::Len) => {
                when(quote!(#count != 0 && #peek.has_more()), none)
            }
            (Presence::Ending, _) => when(quote!(#peek.has_more()), none),
            (Presence::If, Some(cond)) => when(scope.eval(cond), self.unsent(&scope, index)),
            _ => read,
        };
        self.read.push(statement);
        self.known.push(index);
    }

    /// An expression that reads the field and gives its value.
    fn read_value(&self, slot: &Slot) -> TokenStream {
        let field = &self.item.fields[slot.field];
        let (name, ty, spare) = (field.name(), field.inner(), self.spare(slot.field));
        if slot.bound != Bound::Shape {
            let read = self.read_over(slot, &quote!(__own));
            return quote_spanned!(at(ty)=> __rt::anew::<#ty>(#spare, |__own| #read)?);
        }
        let (input, encoding) = (self.input(&name), schema::encoding(&slot.encoding));
        quote_spanned!(at(ty)=> __rt::read::<#encoding, #ty>(#input, #name, #spare)?)
    }

    /// A call that reads the field into `own`, which is a `&mut` to an earlier value.
    fn read_over(&self, slot: &Slot, own: &TokenStream) -> TokenStream {
        let field = &self.item.fields[slot.field];
        let (name, ty, count) = (field.name(), field.inner(), local_for(slot.field, "count"));
        let (input, encoding) = (self.input(&name), schema::encoding(&slot.encoding));
        let call = |function: TokenStream, bound: TokenStream| {
            quote_spanned! {at(ty)=>
                __rt::#function::<#encoding, #ty>(#input, #name, #bound #own)
            }
        };
        match (slot.bound, count_rule(field)) {
            (Bound::By(Derived::Size), _) => call(quote!(read_sized), quote!(#count,)),
            (Bound::By(Derived::Tag), _) => call(quote!(read_arm), quote!(#count,)),
            (Bound::By(_), _) => call(quote!(read_list), quote!(#count,)),
            (Bound::Count(count), _) => call(quote!(read_list), quote!(#count,)),
            (Bound::Limit, Some(rule @ Rule { text, .. })) => {
                let (peek, value) = (self.peek(), self.reading(&name).length(rule));
                let read = call(quote!(read_list), quote!(#count,));
                quote!({ let #count = __rt::counted(#peek, #name, #text, #value)?; #read })
            }
            _ => call(quote!(read_over), quote!()),
        }
    }

    fn read_by_deku(&self, slot: &Slot) -> TokenStream {
        let field = &self.item.fields[slot.field];
        let (name, given) = (field.name(), local_for(slot.field, "count"));
        let count = match slot.bound {
            Bound::By(Derived::Len) => Some(quote!(#given)),
            Bound::Count(count) => Some(quote!(#count)),
            _ => None,
        };
        let mut read = handed::read(&self.reading(&name), field, count.as_ref());
        if slot.bound == Bound::By(Derived::Size) {
            read = quote!(from.within(#given, |from| #read));
        }
        quote!(from.field(#name, |from| #read)?)
    }

    /// Wraps `write`, which writes the local `value`, in what decides whether the field is sent.
    fn write_slot(&self, slot: &Slot, write: &TokenStream) -> TokenStream {
        let (index, field) = (slot.field, &self.item.fields[slot.field]);
        let (name, value) = (field.name(), self.value(index));
        let or_refuse = |rule: &str| {
            let refuse = quote! {
                __rt::contradicts(#name, "it is absent, and would be read under", #rule, out)
            };
            quote!(if let __rt::Some(value) = #value { #write } else { #refuse; })
        };
        match (slot.presence, &field.deku.cond) {
            (Presence::Required, _) if slot.reader == Reader::Deku => or_refuse("Option"),
            (Presence::Required, _) => {
                let default = defaults::of(self.item, self.forms, index);
                quote! {
                    let filler;
                    let value = match #value {
                        __rt::Some(value) => value,
                        _ => { filler = __rt::required(layout, #name, #default, out); &filler }
                    };
                    #write
                }
            }
            (Presence::By(_), _) if self.follows_ending(slot) => {
                quote!(if let __rt::Some(value) = __rt::after_end(#name, #value, out) { #write })
            }
            (Presence::By(_), _) => quote!(if let __rt::Some(value) = #value { #write }),
            (Presence::Ending, _) => {
                let place = if self.variant.is_handed() {
                    quote!(to.position())
                } else {
                    quote!(bytes.len())
                };
                let mut close = quote!(__rt::ending(#name, value.is_some(), #place - before, out););
                if slot.bound == Bound::By(Derived::Len) {
                    // Where the count is zero, other bytes may follow an absent list.
                    let stray = local_for(index, "stray");
                    close = quote!(if value.is_some() || #stray != 0 { #close });
                }
                quote! {
                    let (before, value) = (#place, __rt::after_end(#name, #value, out));
                    if let __rt::Some(value) = value { #write }
                    #close
                }
            }
            (Presence::If, Some(cond)) => {
                let (rule, holds) =
                    (format!("cond = {}", cond.text), self.writing(&name).eval(cond));
                let sent = if field.is_option() {
                    or_refuse(&rule)
                } else {
                    quote!(let value = #value; #write)
                };
                let unsent = self.refuse_if_set(index, &rule);
                quote!(if #holds { #sent } else { #unsent })
            }
            _ => quote!(let value = #value; #write),
        }
    }

    /// The statements that write `value` to `sink`.
    fn write_value(&self, slot: &Slot, sink: &TokenStream) -> TokenStream {
        let field = &self.item.fields[slot.field];
        let (name, encoding, ty) = (field.name(), schema::encoding(&slot.encoding), field.inner());
        let is_listed = slot.reader != Reader::Deku || field.entry().is_some();
        let check = count_rule(field).filter(|_| is_listed).map(|rule| {
            let (text, count) =
                (format!("count = {}", rule.text), self.writing(&name).length(rule));
            quote!(__rt::check_count(#name, __rt::Counted::counted(value), #text, #count, out);)
        });
        let call = |function| {
            quote_spanned! {at(ty)=>
                __rt::#function::<#encoding, #ty>(#name, value, #sink, out);
            }
        };
        let write = match slot.bound {
            _ if slot.reader == Reader::Deku => self.write_by_deku(slot),
            Bound::By(Derived::Size) => call(quote!(write_sized)),
            Bound::By(Derived::Tag) => call(quote!(write_arm)),
            Bound::By(_) => call(quote!(write_list)),
            Bound::Limit if check.is_some() => call(quote!(write_list)),
            Bound::Table(places) if self.is_taken(slot.field) => {
                quote!(value.write_taken(#name, #places, #sink, out);)
            }
            Bound::Table(places) => {
                quote_spanned!(at(ty)=> value.write_occupied(#name, #places, #sink, out);)
            }
            Bound::Count(count)
                if Form::slots(self.forms, slot.field)
                    .all(|it| matches!(it.bound, Bound::Count(_))) =>
            {
                let default = match (defaults::entries(field), &field.default) {
                    (Some(entries), _) => entries,
                    (_, Some(default)) if !field.is_option() => {
                        quote!({ let it: #ty = #default; it })
                    }
                    _ => quote!([]),
                };
                quote_spanned! {at(ty)=>
                    __rt::write_padded::<#encoding, _>((#name, #count), value, &#default, #sink,
                        out);
                }
            }
            Bound::Count(count) => {
                quote_spanned! {at(ty)=>
                    __rt::write_exactly::<#encoding, _>((#name, #count), value, #sink, out);
                }
            }
            Bound::Limit | Bound::Shape => call(quote!(write)),
        };
        quote!(#check #write)
    }

    fn write_by_deku(&self, slot: &Slot) -> TokenStream {
        let field = &self.item.fields[slot.field];
        let (name, ty) = (field.name(), field.inner());
        let count = match slot.bound {
            Bound::By(Derived::Len) => Some(quote!(value.len())),
            Bound::Count(count) => Some(quote!(#count)),
            _ => None,
        };
        let scope = self.writing(&name);
        let (read, write) =
            (handed::read(&scope, field, count.as_ref()), handed::write(&scope, field));
        let is_one_way = field.deku.map.is_some() && field.deku.writer.is_none();
        let expected = if is_one_way { quote!(__rt::None) } else { quote!(__rt::Some(value)) };
        let mut checked = quote!(to.checked::<#ty>(#name, #expected, |to| #write, |from| #read););
        if handed::is_plain(field) && !matches!(slot.bound, Bound::Count(_)) {
            let own = if field.entry().is_some() { quote!(write_list) } else { quote!(write) };
            let leaf = field.leaf();
            checked = quote!(if !__rt::probe::Kind::<#leaf>::#own(to, #name, value) { #checked });
        }
        if slot.bound == Bound::By(Derived::Size) {
            return quote!(let outer = __rt::enclose(out); #checked __rt::disclose(outer, out););
        }
        checked
    }

    /// How many bytes the field takes, by a dry run.
    pub(super) fn measure(&self, index: usize) -> TokenStream {
        let Some(slot) = self.variant.slot(index) else { return quote!(0) };
        let (field, value) = (&self.item.fields[index], self.value(index));
        let present = |write: TokenStream| match slot.presence {
            Presence::Always => quote!({ let value = #value; #write }),
            _ if field.is_option() => quote!(if let __rt::Some(value) = #value { #write }),
            _ => self.write_slot(slot, &write),
        };
        if slot.reader == Reader::Deku {
            let write = present(handed::write(&self.writing(&field.name()), field));
            return quote!(to.measure(|to| { #write }));
        }
        let write = self.write_value(slot, &quote!(bytes));
        let write = if slot.presence == Presence::Required {
            self.write_slot(slot, &write)
        } else {
            present(write)
        };
        quote!(out.measure(|bytes, out| { #write }))
    }
}
