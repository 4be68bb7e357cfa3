//! The codec: for each variant, a deku struct that reads it and a borrowing twin that writes it.
//!
//! Each run of fixed-width parts is one field of those structs, a block of bytes that is taken
//! apart at constant offsets. Every other part is a deku field of its own.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Ident, spanned::Spanned};

use super::{
    hex, indices, number, read_signature,
    schema::{bits, encoding, place},
    structure::default,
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
        let items = pieces.iter().map(Pieces::items).collect();
        let (reads, writes) = (
            pieces.iter().map(Pieces::read_arm),
            pieces.iter().map(|pieces| pieces.write_arm(variants)),
        );
        let read_signature = read_signature(&quote!(header: __rt::Header,), &quote!());
        let write_signature = write_signature();
        let methods = quote! {
            #[inline]
            fn read_fields #read_signature {
                let build = ctx.build();
                match build.index() {
                    #(#reads)*
                    _ => ::core::result::Result::Err(__rt::no_layout()),
                }
            }

            #[inline]
            fn write_fields #write_signature {
                let out = out.read_on(self.residue.build());
                let unused = self.residue.unused_on(out.build());
                match out.build().index() {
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
    offset_tables: Vec<TokenStream>,
    read_fields: Vec<TokenStream>,
    write_fields: Vec<TokenStream>,
    /// By field: its value, out of the struct that was read.
    values: Vec<Option<TokenStream>>,
    /// By field: the number derived from it, out of the blocks read so far.
    given: Vec<Option<TokenStream>>,
    /// Statements that move unused bits into the residue.
    keeps: Vec<TokenStream>,
    /// Statements that fill in the twin's fields.
    puts: Vec<TokenStream>,
    twin: Vec<Ident>,
    unused_bytes: usize,
}

fn is_in_block(part: &Part) -> bool {
    matches!(part, Part::Word(_) | Part::Field(Slot { place: Place::Block, .. }))
}

impl<'a> Pieces<'a> {
    fn new(item: &'a Struct, variant: &'a Variant, number: usize) -> Self {
        let mut pieces = Self {
            item,
            variant,
            number,
            offset_tables: Vec::new(),
            read_fields: Vec::new(),
            write_fields: Vec::new(),
            values: vec![None; item.fields.len()],
            given: vec![None; item.fields.len()],
            keeps: Vec::new(),
            puts: Vec::new(),
            twin: Vec::new(),
            unused_bytes: 0,
        };
        for (index, run) in
            variant.parts.chunk_by(|a, b| is_in_block(a) && is_in_block(b)).enumerate()
        {
            let name = format_ident!("part{index}");
            match run {
                [part @ Part::Field(slot)] if !is_in_block(part) => pieces.own_field(&name, slot),
                run => pieces.block(&name, &format_ident!("__AT_{number}_{index}"), run),
            }
            pieces.twin.push(name);
        }
        pieces
    }

    fn block(&mut self, block: &Ident, offsets: &Ident, run: &[Part]) {
        let mut widths = Vec::new();
        let (count, table_len) = (number(run.len()), number(run.len() + 1));
        let ty = quote!(__rt::Block<{ #offsets[#count] }>);
        self.read_fields.push(quote!(#[deku(ctx = "ctx")] #block: #ty));
        self.write_fields.push(quote!(#[deku(ctx = "out")] #block: #ty));
        self.puts.push(quote!(let mut #block = <#ty>::ZERO;));

        for (index, part) in run.iter().enumerate() {
            let index = number(index);
            let at = quote!(#offsets[#index]);
            match part {
                Part::Word(word) => {
                    widths.push(number(word.bytes).into_token_stream());
                    self.word(block, &at, word);
                }
                Part::Field(slot) => {
                    let field = &self.item.fields[slot.field];
                    let (ident, name, ty, encoding) =
                        (&field.ident, field.name(), field.ty(), encoding(&slot.encoding));
                    widths.push(quote!(<#ty as __rt::Fixed<#encoding>>::WIDTH));
                    self.values[slot.field] =
                        Some(quote!(read.#block.get::<#ty, #encoding>(#at, build)));
                    self.puts
                        .push(quote!(#block.put::<#ty, #encoding>(#at, #name, &self.#ident, out);));
                }
            }
        }
        self.offset_tables
            .push(quote!(const #offsets: [usize; #table_len] = __rt::offsets([#(#widths,)* 0]);));
    }

    fn word(&mut self, block: &Ident, at: &TokenStream, word: &Word) {
        let bytes = number(word.bytes);
        let whole = quote!(#block.word(#at, #bytes));
        let (mut members, mut unused_mask) = (Vec::new(), 0);
        for (position, role) in &word.members {
            let bits = bits(*position);
            match role {
                Role::Field(index, how) => {
                    let field = &self.item.fields[*index];
                    let (ident, name, ty, encoding) =
                        (&field.ident, field.name(), field.ty(), encoding(how));
                    self.values[*index] =
                        Some(quote!(#bits.get::<#ty, #encoding>(read.#whole, build)));
                    members.push(quote!(#bits.put::<#ty, #encoding>(#name, &self.#ident, out)));
                }
                Role::Derived(_, index) => {
                    let field = &self.item.fields[*index];
                    let (ident, name, ty) = (&field.ident, field.name(), field.ty());
                    let place = self.variant.parts.iter().find_map(|part| match part {
                        Part::Field(slot) if slot.field == *index => Some(place(slot)),
                        _ => None,
                    });
                    self.given[*index] = Some(quote!(#bits.of(#whole)));
                    members
                        .push(quote!(__rt::derive::<#ty, #place>(#bits, #name, &self.#ident, out)));
                }
                Role::Unused => unused_mask |= ((1_u128 << position.width) - 1) << position.shift,
            }
        }
        if unused_mask != 0 {
            let (kept_at, mask) = (number(self.unused_bytes), hex(unused_mask));
            self.keeps.push(quote!(unused.set_word(#kept_at, #bytes, read.#whole & #mask);));
            members.push(quote!(unused.word(#kept_at, #bytes) & #mask));
            self.unused_bytes += word.bytes;
        }
        self.puts.push(quote!(#block.set_word(#at, #bytes, #(#members)|*);));
    }

    fn own_field(&mut self, part: &Ident, slot: &Slot) {
        let field = &self.item.fields[slot.field];
        let (ident, name, ty, place) = (&field.ident, field.name(), field.ty(), place(slot));
        let ctx = format!("ctx, {}", self.given[slot.field].take().unwrap_or(quote!(0)));
        self.read_fields.push(quote!(#[deku(ctx = #ctx)] #part: __rt::Owned<#ty, #place>));
        self.write_fields.push(quote!(#[deku(ctx = "out")] #part: __rt::Borrowed<'a, #ty, #place>));
        self.values[slot.field] = Some(quote!(read.#part.0));
        self.puts.push(quote!(let #part = __rt::Borrowed::new(#name, &self.#ident);));
    }

    fn names(&self) -> (Ident, Ident) {
        (format_ident!("__Read{}", self.number), format_ident!("__Write{}", self.number))
    }

    fn items(&self) -> TokenStream {
        let Self { offset_tables, read_fields, write_fields, .. } = self;
        if read_fields.is_empty() {
            return quote!();
        }
        let (read, write) = self.names();
        let lifetime = (!self.variant.parts.iter().all(is_in_block)).then(|| quote!(<'a>));
        let doc = format!(" {}", self.variant.builds);
        quote! {
            #(#offset_tables)*

            #[doc = #doc]
            #[derive(::deku::DekuRead)]
            #[deku(ctx = "ctx: __rt::Ctx")]
            struct #read { #(#read_fields,)* }

            #[derive(::deku::DekuWrite)]
            #[deku(ctx = "out: __rt::Out<'_>")]
            struct #write #lifetime { #(#write_fields,)* }
        }
    }

    fn value(&self, index: usize) -> TokenStream {
        let field = &self.item.fields[index];
        if self.variant.header != Some(index) {
            return self.values[index].clone().unwrap_or_else(|| default(field));
        }
        match field.or.as_ref().and_then(|or| self.item.field(or)).filter(|or| *or != index) {
            Some(or) => {
                let repeated = self.value(or);
                quote_spanned!(field.ty().span()=> (header.subject != #repeated).then_some(header.subject))
            }
            None => quote_spanned!(field.ty().span()=> header.subject),
        }
    }

    fn read_arm(&self) -> TokenStream {
        let (pattern, (name, _), keeps) = (indices(self.variant.builds), self.names(), &self.keeps);
        let read = (!self.twin.is_empty()).then(
            || quote!(let read: #name = __rt::DekuReader::from_reader_with_ctx(reader, ctx)?;),
        );
        let framing = if self.item.is_message() {
            quote!(__rt::Framing::read(header, reader, ctx)?)
        } else {
            quote!(())
        };
        let idents = self.item.fields.iter().map(|field| &field.ident);
        let values = (0..self.item.fields.len()).map(|index| self.value(index));
        quote! {
            #pattern => {
                #read
                let mut unused = __rt::Block::ZERO;
                #(#keeps)*
                let residue = __rt::Residue::new(build, unused, #framing);
                ::core::result::Result::Ok(Self { #(#idents: #values,)* residue })
            }
        }
    }

    fn write_arm(&self, all: &[Variant]) -> TokenStream {
        let (pattern, (_, name), puts, twin) =
            (indices(self.variant.builds), self.names(), &self.puts, &self.twin);
        let lacking =
            self.item.fields.iter().enumerate().filter(|(index, _)| !self.variant.sends(*index));
        let lacks = lacking.map(|(index, field)| {
            let padded = !Variant::places(all, index)
                .any(|place| matches!(place, Place::By(_) | Place::Bare | Place::Block));
            let (ident, name, ty, default) =
                (&field.ident, field.name(), field.ty(), default(field));
            quote!(out.lacks::<#ty>(#name, &self.#ident, &(#default), #padded);)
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
