//! The codec: for each variant, a deku struct that reads it and a borrowing twin that writes it.
//!
//! Each run of fixed-width parts is one field of those structs, a block of bytes that is taken
//! apart at constant offsets. Every other part is a deku field of its own. Reading goes straight
//! into the user's struct, which is in deku's context.

use proc_macro2::{Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Ident, spanned::Spanned};

use super::{
    builds, hex, number, read_signature,
    schema::{bits, encoding, place},
    structure::{default, default_entries},
    write_signature,
};
use crate::{
    parse::Struct,
    resolve::{Part, Place, Role, Slot, Variant, Word},
};

pub struct Codec {
    /// How many bytes the residue needs for unused bits.
    pub unused_bytes: Literal,
    pub items: TokenStream,
    /// `read_fields` and `write_fields`.
    pub methods: TokenStream,
}

impl Codec {
    pub fn new(item: &Struct, variants: &[Variant]) -> Self {
        let pieces: Vec<_> =
            variants.iter().enumerate().map(|(n, v)| Pieces::new(item, v, n)).collect();
        let items = pieces.iter().map(Pieces::items);
        let (ranges, numbers) = (
            variants.iter().map(|variant| builds(variant.builds)),
            (0..variants.len()).map(number),
        );
        // A `match` on the build itself has so many cases that the optimiser takes each for cold.
        let ident = &item.input.ident;
        let items = quote! {
            // deku's impls have parameters named `R` and `W`, which would hide a user's types.
            type __Self = #ident;

            const __VARIANTS: [u8; 128] = __rt::by_index(&[#((#ranges, #numbers)),*], u8::MAX);

            #(#items)*
        };
        let reads = pieces.iter().map(Pieces::read_arm);
        let writes = pieces.iter().map(|pieces| pieces.write_arm(variants));
        let read_signature = read_signature(&quote!(subject: __rt::NetId,), &quote!());
        let write_signature = write_signature();
        let methods = quote! {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn read_fields #read_signature {
                self.residue.reset(ctx.build());
                match __VARIANTS[ctx.build().index()] {
                    #(#reads)*
                    _ => ::core::result::Result::Err(__rt::no_layout()),
                }
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn write_fields #write_signature {
                let out = out.read_on(self.residue.build());
                let unused = self.residue.unused_on(out.build());
                match __VARIANTS[out.build().index()] {
                    #(#writes)*
                    _ => ::core::result::Result::Err(__rt::no_layout()),
                }
            }
        };
        let unused_bytes = pieces.iter().map(|pieces| pieces.unused_bytes).max().unwrap_or(0);
        Self { unused_bytes: number(unused_bytes), items, methods }
    }
}

/// The fragments of one variant's code, gathered in wire order.
struct Pieces<'a> {
    item: &'a Struct,
    variant: &'a Variant,
    number: usize,
    /// For each block, its offsets and the function that takes it apart.
    helpers: Vec<TokenStream>,
    read_fields: Vec<TokenStream>,
    write_fields: Vec<TokenStream>,
    /// By field: the number derived from it, out of the blocks read so far.
    given: Vec<Option<TokenStream>>,
    /// Statements that fill in the twin's fields.
    puts: Vec<TokenStream>,
    twin: Vec<Ident>,
    unused_bytes: usize,
}

/// How one block is taken apart.
#[derive(Default)]
struct Take {
    statements: Vec<TokenStream>,
    /// The words that have derived numbers in them.
    words: Vec<TokenStream>,
}

fn is_in_block(part: &Part) -> bool {
    matches!(part, Part::Word(_) | Part::Field(Slot { place: Place::Block, .. }))
}

impl<'a> Pieces<'a> {
    fn new(item: &'a Struct, variant: &'a Variant, number: usize) -> Self {
        let (helpers, read_fields, write_fields, puts, twin) = <_>::default();
        let given = vec![None; item.fields.len()];
        let mut pieces = Self {
            item,
            variant,
            number,
            helpers,
            read_fields,
            write_fields,
            given,
            puts,
            twin,
            unused_bytes: 0,
        };
        for (index, run) in
            variant.parts.chunk_by(|a, b| is_in_block(a) && is_in_block(b)).enumerate()
        {
            let name = format_ident!("part{index}");
            match run {
                [part @ Part::Field(slot)] if !is_in_block(part) => pieces.own_field(&name, slot),
                run => pieces.block(&name, index, run),
            }
            pieces.twin.push(name);
        }
        pieces
    }

    fn block(&mut self, block: &Ident, index: usize, run: &[Part]) {
        let offsets = format_ident!("__AT_{}_{index}", self.number);
        let (count, table_len) = (number(run.len()), number(run.len() + 1));
        let (len, mut widths, mut take) =
            (quote!({ #offsets[#count] }), Vec::new(), Take::default());
        self.puts.push(quote!(let mut #block = __rt::Block::<#len>::ZERO;));

        for (index, part) in run.iter().enumerate() {
            let index = number(index);
            let at = quote!(#offsets[#index]);
            match part {
                Part::Word(word) => {
                    widths.push(number(word.bytes).into_token_stream());
                    self.word(block, &at, word, &mut take);
                }
                Part::Field(slot) => {
                    let field = &self.item.fields[slot.field];
                    let (ident, name, ty, encoding) =
                        (&field.ident, field.name(), field.ty(), encoding(&slot.encoding));
                    widths.push(quote!(<#ty as __rt::Fixed<#encoding>>::WIDTH));
                    take.statements
                        .push(quote!(into.#ident = block.get::<#ty, #encoding>(#at, build);));
                    self.puts
                        .push(quote!(#block.put::<#ty, #encoding>(#at, #name, &self.#ident, out);));
                }
            }
        }

        let (Take { statements, words }, ty) = (take, &self.item.input.ident);
        let (take, kept) = (format_ident!("__take_{}_{index}", self.number), number(words.len()));
        self.helpers.push(quote! {
            const #offsets: [usize; #table_len] = __rt::offsets([#(#widths,)* 0]);

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn #take(block: &__rt::Block<#len>, into: &mut #ty, build: __rt::Build) -> [u64; #kept] {
                #(#statements)*
                [#(#words),*]
            }
        });
        let ctx = format!("ctx, &mut *into, {take}");
        self.read_fields.push(quote!(#[deku(ctx = #ctx)] #block: __rt::Run<#len, #kept>));
        self.write_fields.push(quote!(#[deku(ctx = "out")] #block: &'a __rt::Block<#len>));
        self.puts.push(quote!(let #block = &#block;));
    }

    fn word(&mut self, block: &Ident, at: &TokenStream, word: &Word, take: &mut Take) {
        let bytes = number(word.bytes);
        let whole = quote!(block.word(#at, #bytes));
        let (mut members, mut unused_mask) = (Vec::new(), 0);
        for (position, role) in &word.members {
            let bits = bits(*position);
            match role {
                Role::Field(index, how) => {
                    let field = &self.item.fields[*index];
                    let (ident, name, ty, encoding) =
                        (&field.ident, field.name(), field.ty(), encoding(how));
                    take.statements
                        .push(quote!(into.#ident = #bits.get::<#ty, #encoding>(#whole, build);));
                    members.push(quote!(#bits.put::<#ty, #encoding>(#name, &self.#ident, out)));
                }
                Role::Derived(_, index) => {
                    let field = &self.item.fields[*index];
                    let (ident, name, ty, kept) =
                        (&field.ident, field.name(), field.ty(), number(take.words.len()));
                    let place = self.variant.parts.iter().find_map(|part| match part {
                        Part::Field(slot) if slot.field == *index => Some(place(slot)),
                        _ => None,
                    });
                    take.words.push(whole.clone());
                    self.given[*index] = Some(quote!(#bits.of(#block.0[#kept])));
                    members
                        .push(quote!(__rt::derive::<#ty, #place>(#bits, #name, &self.#ident, out)));
                }
                Role::Unused => unused_mask |= ((1_u128 << position.width) - 1) << position.shift,
            }
        }
        if unused_mask != 0 {
            let (kept_at, mask) = (number(self.unused_bytes), hex(unused_mask));
            take.statements
                .push(quote!(into.residue.unused.set_word(#kept_at, #bytes, #whole & #mask);));
            members.push(quote!(unused.word(#kept_at, #bytes) & #mask));
            self.unused_bytes += word.bytes;
        }
        self.puts.push(quote!(#block.set_word(#at, #bytes, #(#members)|*);));
    }

    fn own_field(&mut self, part: &Ident, slot: &Slot) {
        let field = &self.item.fields[slot.field];
        let (ident, name, ty, place) = (&field.ident, field.name(), field.ty(), place(slot));
        let given = self.given[slot.field].take().unwrap_or(quote!(0));
        let ctx = format!("ctx, {given}, &mut into.{ident}");
        // With one span for every use, rustc reports a type that is no field type once.
        let alias = format_ident!("__Field{}_{}", self.number, slot.field);
        self.helpers.push(quote!(type #alias = #ty;));
        let filled = quote_spanned!(ty.span()=> __rt::Filled<#alias, #place>);
        let borrowed = quote_spanned!(ty.span()=> __rt::Borrowed<'a, #alias, #place>);
        self.read_fields.push(quote!(#[deku(ctx = #ctx)] #part: #filled));
        self.write_fields.push(quote!(#[deku(ctx = "out")] #part: #borrowed));
        self.puts.push(quote!(let #part = __rt::Borrowed::new(#name, &self.#ident);));
    }

    fn names(&self) -> (Ident, Ident) {
        (format_ident!("__Read{}", self.number), format_ident!("__Write{}", self.number))
    }

    fn items(&self) -> TokenStream {
        let Self { helpers, read_fields, write_fields, .. } = self;
        if read_fields.is_empty() {
            return quote!();
        }
        let (read, write) = self.names();
        let doc = format!(" {}", self.variant.builds);
        quote! {
            #(#helpers)*

            #[doc = #doc]
            #[derive(::deku::DekuRead)]
            #[deku(ctx = "ctx: __rt::Ctx, into: &mut __Self")]
            struct #read { #(#read_fields,)* }

            #[derive(::deku::DekuWrite)]
            #[deku(ctx = "out: __rt::Out<'_>")]
            struct #write<'a> { #(#write_fields,)* }
        }
    }

    fn lacking(&self) -> impl Iterator<Item = (usize, &crate::parse::Field)> {
        self.item.fields.iter().enumerate().filter(|(index, _)| !self.variant.sends(*index))
    }

    /// The statement that sets the header's field.
    fn header(&self) -> Option<TokenStream> {
        let field = &self.item.fields[self.variant.header?];
        let (ident, subject) = (&field.ident, Ident::new("subject", Span::call_site()));
        Some(if let Some(or) = &field.or {
            quote_spanned!(field.ty().span()=> self.#ident = (#subject != self.#or).then_some(#subject);)
        } else {
            quote_spanned!(field.ty().span()=> self.#ident = #subject;)
        })
    }

    fn read_arm(&self) -> TokenStream {
        let (pattern, (name, _), header) = (number(self.number), self.names(), self.header());
        let read = (!self.twin.is_empty())
            .then(|| quote!(<#name as __rt::DekuReader<_>>::from_reader_with_ctx(reader, (ctx, &mut *self))?;));
        let resets = self.lacking().map(|(_, field)| {
            let (ident, default) = (&field.ident, default(field));
            if let Some(entries) = default_entries(field) {
                quote!(self.#ident.clear(); self.#ident.extend(#entries);)
            } else {
                quote!(self.#ident = #default;)
            }
        });
        quote! {
            #pattern => {
                #read
                #(#resets)*
                #header
                ::core::result::Result::Ok(())
            }
        }
    }

    fn write_arm(&self, all: &[Variant]) -> TokenStream {
        let (pattern, (_, name), puts, twin) =
            (number(self.number), self.names(), &self.puts, &self.twin);
        let lacks = self.lacking().map(|(index, field)| {
            let (ident, name, ty, default) =
                (&field.ident, field.name(), field.ty(), default(field));
            let padded = !Variant::places(all, index)
                .any(|place| matches!(place, Place::By(_) | Place::Bare | Place::Block));
            let check = quote!(out.lacks::<#ty>(#name, &self.#ident, &(#default), #padded););
            match default_entries(field) {
                Some(entries) => quote!(if self.#ident != #entries { #check }),
                None => check,
            }
        });
        let write = if twin.is_empty() {
            quote!(::core::result::Result::Ok(()))
        } else {
            quote!(__rt::DekuWriter::to_writer(&#name { #(#twin),* }, writer, out))
        };
        quote! {
            #pattern => {
                #(#lacks)*
                #(#puts)*
                #write
            }
        }
    }
}
