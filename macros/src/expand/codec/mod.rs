//! The codec: for each variant, the statements that read it and those that write it.
//!
//! Each run of fixed-width parts is a *block* of bytes, taken apart at constant offsets. A struct
//! is normally read in place, over an earlier value. One with deku's expressions is read into a
//! local for each field, and put together at the end.
//!
//! The statements share these locals:
//!
//! - `input` is read from, and `bytes` is written to. `out` takes the losses of a write.
//! - `from` and `to` stand in for those in a variant that hands a field to deku.
//! - `block` and `word` are the current block, and the current word in it.
//! - `unused` is the struct's junk of a fixed size, which its residue keeps.

mod block;
mod numbers;
mod rules;
mod slot;

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use rift_builds::Builds;
use syn::Ident;

use super::{
    at, defaults, number,
    scope::{Scope, local},
    temps,
};
use crate::{
    parse::{Field, Struct},
    resolve::{Bound, Form, Part, Role, Variant},
};

/// The methods of `Body` for one form.
pub struct Codec {
    pub methods: TokenStream,
    /// Where its unused bits end in the residue.
    pub unused: usize,
}

impl Codec {
    /// `unused` is the offset in the residue at which this form's unused bits start. `body` is the
    /// path of the `Body` trait being implemented, and `ctx` the type of deku's context.
    pub fn new(
        item: &Struct,
        (forms, form): (&[Form], &Form),
        unused: usize,
        (body, ctx): (&TokenStream, &TokenStream),
    ) -> Self {
        let in_place = is_read_in_place(item, form);
        let variants =
            form.variants.iter().map(|it| Statements::new(item, forms, it, unused, in_place));
        let variants: Vec<_> = variants.collect();
        // Whether every build that gets here has a variant. A message's command has been looked up
        // for the build already.
        let is_total = !variants.is_empty() && (item.is_message() || form.builds == Builds::ALL);
        let reads = by_variant(
            variants.iter().map(|code| &code.read),
            (!is_total).then(|| quote!(return __rt::no_layout(input))),
        );
        let writes = by_variant(
            variants.iter().map(|code| &code.write),
            (!is_total).then(|| quote!(out.lose(__rt::Loss::NoMessage(layout.name)))),
        );

        let locals =
            item.fields.iter().enumerate().map(|(index, field)| (local(index), field.ty()));
        let (locals, types): (Vec<_>, Vec<_>) = locals.unzip();
        let (idents, kept): (Vec<_>, Vec<_>) =
            item.kept().map(|(at, it)| (&it.ident, local(at))).unzip();
        // A small record is always inlined: returning it from a call takes longer than reading it.
        let inline = if item.is_message() || is_flat(item, form) {
            quote!(#[cfg_attr(not(debug_assertions), inline(always))])
        } else {
            quote!(#[inline])
        };
        // The residue is made last. If it lived during the read, every early return would need code
        // to drop it.
        let (mut residue, mut spill) = (quote!(__Residue::new(build, unused)), None);
        if form.variants.iter().any(Variant::is_handed) {
            spill = Some(quote!(let mut spill = __rt::Default::default();));
            residue = quote!(__Residue { spill, ..#residue });
        }
        let value = quote!(Self { #(#idents: #kept,)* residue: #residue });
        let value = if variants.is_empty() { value } else { temps::kept(item, value) };
        let given = quote!(input: &mut __rt::Input<'_>, subject: __rt::NetId, __ctx: #ctx);
        let (signature, opening, closing) = if in_place {
            (
                quote!(read_over(&mut self, #given) -> __rt::Read<()>),
                quote!(),
                quote!(self.residue = #residue; __rt::Ok(())),
            )
        } else {
            (
                quote!(read(#given, mut spare: __rt::Spare<'_, Self>) -> __rt::Read<Self>),
                quote!(#(let #locals: #types;)*),
                quote!(__rt::Ok(#value)),
            )
        };
        let in_place = in_place.then(|| {
            quote!(
                const IN_PLACE: bool = true;
            )
        });
        let methods = quote! {
            #in_place

            #inline
            fn #signature {
                let layout = <Self as #body>::LAYOUT;
                let build = input.build();
                let mut unused = [0; __UNUSED];
                #spill
                #opening
                #reads
                #closing
            }

            #inline
            fn write(&self, __ctx: #ctx, bytes: &mut __rt::Buffer, out: __rt::Out<'_>) {
                let layout = <Self as #body>::LAYOUT;
                let build = out.build();
                let out = out.read_on(self.residue.build);
                #writes
            }
        };
        Self { methods, unused: variants.iter().map(|code| code.unused).max().unwrap_or(unused) }
    }
}

/// Runs the statements of the build's variant, or `otherwise` on a build that has none.
fn by_variant<'a>(
    variants: impl Iterator<Item = &'a Vec<TokenStream>>,
    otherwise: Option<TokenStream>,
) -> TokenStream {
    let mut blocks: Vec<_> = variants.map(|statements| quote!({ #(#statements)* })).collect();
    let last = otherwise.or_else(|| blocks.pop());
    if blocks.is_empty() {
        return quote!(#last;);
    }
    let places = (0..blocks.len()).map(number);
    quote!(match layout.place(build) { #(#places => #blocks)* _ => #last })
}

/// Whether to implement `Body::read_over` and not `Body::read`. One of deku's expressions must
/// never see a field left from an earlier value, so a struct that has any is read by value.
fn is_read_in_place(item: &Struct, form: &Form) -> bool {
    !form.variants.iter().flat_map(|variant| &variant.parts).any(Part::is_decided_by_deku)
        && item.fields.iter().all(|field| !field.deku.temp)
}

/// Whether it has no list, option or union of its own.
fn is_flat(item: &Struct, form: &Form) -> bool {
    form.variants.iter().flat_map(|variant| &variant.parts).all(|part| match part {
        Part::Field(slot) => {
            let field = &item.fields[slot.field];
            slot.bound == Bound::Shape && !field.is_option() && field.entry().is_none()
        }
        _ => true,
    })
}

/// The statements of one variant, gathered in wire order.
struct Statements<'a> {
    item: &'a Struct,
    forms: &'a [Form],
    variant: &'a Variant,
    read: Vec<TokenStream>,
    write: Vec<TokenStream>,
    /// Statements that go at the end of the read, because they need fields that may come later.
    closing: Vec<TokenStream>,
    /// The fields that this variant lacks, each with its default.
    lacking: Vec<(usize, TokenStream)>,
    /// The fields that have been read.
    known: Vec<usize>,
    /// Where the next unused bits go in the residue.
    unused: usize,
    /// Whether the read has reached a field that is handed to deku, and so uses `from` in place of
    /// `input`. The write of such a variant uses `to` from its start.
    reads_by_deku: bool,
    /// The read goes into `self`, and not into locals.
    in_place: bool,
}

/// The name of a helper local for the field at `index`, such as `__count3`.
fn local_for(index: usize, what: &str) -> Ident {
    format_ident!("__{what}{index}")
}

impl<'a> Statements<'a> {
    fn new(
        item: &'a Struct,
        forms: &'a [Form],
        variant: &'a Variant,
        unused: usize,
        in_place: bool,
    ) -> Self {
        let (read, write, closing, known) = <_>::default();
        let lacking = (0..item.fields.len()).filter(|index| !variant.sends(*index));
        let mut code = Self {
            lacking: lacking.map(|index| (index, defaults::of(item, forms, index))).collect(),
            item,
            forms,
            variant,
            read,
            write,
            closing,
            known,
            unused,
            reads_by_deku: false,
            in_place,
        };
        code.open();
        let mut place = 0;
        for run in variant.parts.chunk_by(|a, b| a.width().is_some() && b.width().is_some()) {
            if run[0].is_handed() && !std::mem::replace(&mut code.reads_by_deku, true) {
                code.read.push(quote! {
                    let mut reading = __rt::Reading::new(input, start); let from = &mut reading;
                });
            }
            match &run[0] {
                part if part.width().is_some() => code.block(place, run),
                Part::Field(slot) => code.slot(slot),
                Part::Varint(how, field) => code.varint(*how, *field),
                Part::Padding { len, unit } => code.padding(len, unit),
                Part::Check(field, check) => code.check(*field, *check),
                _ => unreachable!("any other part has a width"),
            }
            place += run.len();
        }
        code.close();
        if code.unused > unused {
            code.write.insert(0, quote!(let unused = &self.residue.unused_on(build);));
        }
        code
    }

    /// Starts the read and the write. It also sees to the fields that are not in the body: the
    /// header's, and those that this variant lacks.
    fn open(&mut self) {
        if self.has_span() || self.variant.is_handed() {
            self.read.push(quote!(let start = input.rest();));
            self.write.push(quote!(let start = bytes.len();));
        }
        let places = self.item.kept().enumerate().map(|(place, (index, _))| (index, number(place)));
        let lacking: Vec<_> =
            places.filter(|it| !self.variant.sends(it.0)).map(|it| it.1).collect();
        if !lacking.is_empty() {
            self.write.push(quote! {
                if !(#(__rt::Record::is_default(self, #lacking))&*) {
                    __rt::lacks(self, &[#(#lacking),*], out);
                }
            });
        }
        for (index, field) in self.item.fields.iter().enumerate() {
            let value = if self.variant.header == Some(index) && field.or.is_none() {
                quote_spanned!(at(field.ty())=> subject)
            } else if self.variant.sends(index) {
                continue;
            } else if let Some(entries) = defaults::entries(field).filter(|_| !field.deku.temp) {
                let spare = self.spare(index);
                quote!(__rt::refilled(#spare, &#entries))
            } else {
                defaults::of(self.item, self.forms, index)
            };
            self.assign(index, &value);
        }
        if self.has_span() {
            self.write.push(quote!(let outer = __rt::enclose(out);));
        }
        if self.variant.is_handed() {
            self.write.push(quote! {
                let mut writing = __rt::Writing::new(bytes, self.residue.spilled_on(build), out);
                let to = &mut writing;
            });
        }
    }

    fn close(&mut self) {
        if self.reads_by_deku {
            let lsb =
                self.item.fields.last().is_some_and(|it| it.deku.common.is_lsb() == Some(true));
            let order = if lsb { quote!(Lsb0) } else { quote!(Msb0) };
            self.read.push(quote!(spill = reading.finish(__rt::deku::ctx::Order::#order)?;));
            self.write.push(quote!(writing.finish();));
        }
        if self.has_span() {
            self.read.push(quote!(input.widen(after)?;));
            self.write.push(
                quote!(span.fill("size(self)", start, bytes, out); __rt::disclose(outer, out);),
            );
        }
        self.read.append(&mut self.closing);
        if let Some(index) = self.variant.header
            && let field @ Field { or: Some(or), .. } = &self.item.fields[index]
        {
            let or = self.item.field(or).map(|or| self.place(or));
            self.assign(
                index,
                &quote_spanned!(at(field.ty())=> (subject != #or).then_some(subject)),
            );
        }
    }

    /// Whether the struct starts with its own size, `size(self)`.
    fn has_span(&self) -> bool {
        self.variant.roles().any(|role| *role == Role::Span)
    }

    fn assign(&mut self, index: usize, value: &TokenStream) {
        let place = self.place(index);
        self.read.push(quote!(#place = #value;));
        self.known.push(index);
    }

    /// Where the read puts a field.
    fn place(&self, index: usize) -> TokenStream {
        let (ident, local) = (&self.item.fields[index].ident, local(index));
        if self.in_place { quote!(self.#ident) } else { quote!(#local) }
    }

    /// The field's earlier value, whose memory the read may take.
    fn spare(&self, index: usize) -> TokenStream {
        let field @ Field { ident, .. } = &self.item.fields[index];
        match (self.in_place, field.is_option()) {
            _ if field.deku.temp => quote!(__rt::None),
            (true, true) => quote!(self.#ident.as_mut()),
            (true, false) => quote!(__rt::Some(&mut self.#ident)),
            (false, true) => {
                quote!(match &mut spare { __rt::Some(it) => it.#ident.as_mut(), _ => __rt::None })
            }
            (false, false) => {
                quote!(match &mut spare { __rt::Some(it) => __rt::Some(&mut it.#ident), _ => __rt::None })
            }
        }
    }

    /// An expression for the input, to note a position in or to fail with.
    fn peek(&self) -> TokenStream {
        if self.reads_by_deku { quote!(from.peek()) } else { quote!(input) }
    }

    /// An expression for the input, to read the field `name` from.
    fn input(&self, name: &str) -> TokenStream {
        if self.reads_by_deku { quote!(from.aligned(#name)?) } else { quote!(input) }
    }

    /// The buffer to write `name` to.
    fn sink(&self, name: &str) -> TokenStream {
        if self.variant.is_handed() { quote!(to.aligned(#name)) } else { quote!(bytes) }
    }

    /// The scope in which the read evaluates deku's expressions for the field `name`.
    fn reading(&self, name: &str) -> Scope<'_> {
        let peek = self.peek();
        let fail = quote!(__rt::failed_read(#peek, #name, &__error));
        Scope { locals: Some(&self.known), has_ctx: true, ..Scope::new(self.item, fail) }
    }

    /// The scope in which the write evaluates deku's expressions for the field `name`.
    fn writing(&self, name: &str) -> Scope<'_> {
        let fail = quote!(__rt::failed_write(#name, &__error, out));
        Scope { has_ctx: true, unsent: &self.lacking, ..Scope::new(self.item, fail) }
    }

    /// A reference to the field, in the write.
    fn value(&self, index: usize) -> TokenStream {
        self.writing(&self.item.fields[index].name()).field(index)
    }

    /// Whether the read has to remember where the field starts.
    fn is_marked(&self, index: usize) -> bool {
        let is_checked = |part: &Part| matches!(part, Part::Check(own, _) if *own == index);
        self.variant.parts.iter().any(is_checked) || self.states_size(index)
    }
}
