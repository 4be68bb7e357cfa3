//! The declaration as data, and the checks that need a field's type and so wait for the compiler.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use rift_builds::Builds;
use syn::spanned::Spanned;

use super::{builds, number};
use crate::{
    parse::{Derived, Field, Struct},
    resolve::{Bits, Encoding, Part, Place, Role, Slot, Variant},
};

pub fn layout(item: &Struct, all: Builds, variants: &[Variant]) -> TokenStream {
    let (name, all) = (item.input.ident.to_string(), builds(all));
    let fields = item.fields.iter().enumerate().map(|(index, field)| {
        let (name, builds) = (field.name(), builds(Variant::builds_with(variants, index)));
        quote!(__rt::schema::Field { name: #name, builds: #builds })
    });
    let variants = variants.iter().map(|variant| {
        let (builds, parts) =
            (builds(variant.builds), variant.parts.iter().map(|part| self::part(item, part)));
        let header = if let Some(name) = variant.header.map(|field| item.fields[field].name()) {
            quote!(::core::option::Option::Some(#name))
        } else {
            quote!(::core::option::Option::None)
        };
        quote!(__rt::schema::Variant { builds: #builds, header: #header, parts: &[#(#parts),*] })
    });
    quote!(__rt::schema::Layout { name: #name, builds: #all, fields: &[#(#fields),*], variants: &[#(#variants),*] })
}

/// Each command with its builds, oldest first.
pub fn commands(item: &Struct) -> Vec<(Builds, u16)> {
    let steps = item.lines.iter().flat_map(|line| &line.command.steps);
    let mut commands: Vec<_> = steps.map(|step| (step.range.builds, step.value.0)).collect();
    commands.retain(|(builds, _)| !builds.is_empty());
    commands.sort_by_key(|(builds, _)| builds.first());
    commands
}

pub fn message(item: &Struct) -> TokenStream {
    let commands = commands(item).into_iter().map(|(range, command)| {
        let builds = builds(range);
        quote!((#builds, #command))
    });
    let (sender, channel) =
        (format_ident!("{}", item.sent.sender), format_ident!("{}", item.sent.channel));
    let reliable = item.sent.reliable;
    quote! {{
        const COMMANDS: &[(__rt::Builds, u16)] = &[#(#commands),*];
        __rt::schema::Message {
            layout: <Self as __rt::Record>::LAYOUT,
            commands: COMMANDS,
            sender: __rt::Sender::#sender,
            channel: __rt::Channel::#channel,
            reliable: #reliable,
            by_index: __rt::schema::Message::index(COMMANDS),
        }
    }}
}

fn part(item: &Struct, part: &Part) -> TokenStream {
    match part {
        Part::Field(slot) => {
            let field = &item.fields[slot.field];
            let (name, shape, bound) = (field.name(), shape(field, slot), bound(slot.place));
            quote!(__rt::schema::Part::Field { name: #name, shape: #shape, bound: #bound })
        }
        Part::Word(word) => {
            let members = word.members.iter().map(|(position, role)| {
                let role = match role {
                    Role::Field(field, how) => {
                        let (name, meaning) =
                            (item.fields[*field].name(), meaning(&item.fields[*field], how));
                        quote!(Field(#name, #meaning))
                    }
                    Role::Derived(how, field) => {
                        let (how, name) = (derived(*how), item.fields[*field].name());
                        quote!(Derived(#how, #name))
                    }
                    Role::Unused => quote!(Unused),
                };
                let bits = bits(*position);
                quote!((#bits, __rt::schema::Role::#role))
            });
            let bytes = number(word.bytes);
            quote!(__rt::schema::Part::Word { bytes: #bytes, members: &[#(#members),*] })
        }
    }
}

pub fn bits(Bits { shift, width, signed }: Bits) -> TokenStream {
    let (shift, width) = (number(shift), number(width));
    quote!(__rt::Bits::new(#shift, #width, #signed))
}

pub fn encoding(encoding: &Encoding) -> TokenStream {
    match encoding {
        Encoding::Plain => quote!(__rt::Plain),
        Encoding::Named(ty) => quote!(#ty),
        Encoding::F32 => quote!(f32),
        Encoding::Width(bytes) => {
            let bytes = number(*bytes);
            quote!(__rt::Width<#bytes>)
        }
    }
}

/// The runtime's `Place` for a field outside a block.
pub fn place(slot: &Slot) -> TokenStream {
    let encoding = encoding(&slot.encoding);
    match slot.place {
        Place::Block | Place::Bare => quote!(__rt::Bare<#encoding>),
        Place::By(Derived::Len) => quote!(__rt::ByLen<#encoding>),
        Place::By(Derived::Size) => quote!(__rt::BySize<#encoding>),
        Place::By(Derived::Has) => quote!(__rt::ByFlag<#encoding>),
        Place::By(Derived::Tag) => quote!(__rt::ByTag<#encoding>),
        Place::Ending => quote!(__rt::Ending<#encoding>),
        Place::Required => quote!(__rt::Required<#encoding>),
        Place::Count(count) => {
            let count = number(count);
            quote!(__rt::Exactly<#encoding, #count>)
        }
    }
}

fn shape(field: &Field, slot: &Slot) -> TokenStream {
    let (ty, encoding, place) = (field.ty(), encoding(&slot.encoding), place(slot));
    if slot.place == Place::Block {
        quote!(<#ty as __rt::Fixed<#encoding>>::SHAPE)
    } else {
        quote_spanned!(ty.span()=> <__rt::Same<#place> as __rt::Place<#ty>>::SHAPE)
    }
}

fn meaning(field: &Field, how: &Encoding) -> TokenStream {
    let (ty, encoding) = (field.ty(), encoding(how));
    quote!(<#ty as __rt::Number<#encoding>>::MEANING)
}

fn derived(how: Derived) -> TokenStream {
    let name = format_ident!("{}", heck::AsUpperCamelCase(how.name()).to_string());
    quote!(__rt::schema::Derived::#name)
}

fn bound(place: Place) -> TokenStream {
    let bound = match place {
        Place::Block | Place::Bare | Place::Required => quote!(Shape),
        Place::Ending => quote!(Ending),
        Place::Count(count) => quote!(Count(#count)),
        Place::By(how) => {
            let how = derived(how);
            quote!(By(#how))
        }
    };
    quote!(__rt::schema::Bound::#bound)
}

/// A check that fails while compiling, with `message` at `span`, unless all `conditions` hold.
pub fn assertion(span: Span, conditions: &[TokenStream], message: &str) -> Option<TokenStream> {
    let failure = quote_spanned!(span=> ::core::panic!(#message));
    (!conditions.is_empty()).then(|| quote!(const _: () = if !(#(#conditions)&&*) { #failure };))
}

pub fn checks(item: &Struct, variants: &[Variant]) -> TokenStream {
    let of_field = |(index, field): (usize, &Field)| {
        let [mut covers, mut closed, mut entries, mut holds] = [const { Vec::new() }; 4];
        for variant in variants {
            let (builds, mut tag) = (builds(variant.builds), None);
            for (position, part) in variant.parts.iter().enumerate() {
                match part {
                    Part::Word(word) => {
                        for (at, role) in &word.members {
                            match (role, bits(*at)) {
                                (Role::Field(own, how), bits) if *own == index => {
                                    let meaning = meaning(field, how);
                                    holds.push(quote!(#meaning.holds(#bits)));
                                }
                                (Role::Derived(Derived::Tag, own), bits) if *own == index => {
                                    tag = Some(bits);
                                }
                                _ => {}
                            }
                        }
                    }
                    Part::Field(slot) if slot.field == index && slot.place != Place::Block => {
                        let (shape, bound) = (shape(field, slot), bound(slot.place));
                        covers.push(quote!(#shape.covers(#builds)));
                        entries.push(quote!(!#shape.has_open_entries(#builds)));
                        holds.extend(tag.take().map(|bits| quote!(#shape.tag_holds(#bits))));
                        if position + 1 < variant.parts.len() {
                            // One ending may follow another, but nothing may follow open contents.
                            let bound = if slot.place == Place::Ending {
                                self::bound(Place::Bare)
                            } else {
                                bound
                            };
                            closed.push(quote!(!#shape.is_open(#bound, #builds)));
                        }
                    }
                    Part::Field(_) => {}
                }
            }
        }
        let (name, span) = (field.name(), field.ty().span());
        let sent = Variant::builds_with(variants, index);
        [
            (covers, format!("the record in `{name}` has no layout on some of {sent}; add a variant to it, or give this field a narrower `builds`")),
            (closed, format!("`{name}` reads on while bytes remain, so nothing can follow it; put it last, or give it a `len` or a `size`")),
            (entries, format!("each entry of `{name}` would read on into the next; give what ends the entry a `len` or a `size`")),
            (holds, format!("the type of `{name}` cannot hold every value of its width; widen the type, or its `other` variant")),
        ]
        .into_iter()
        .filter_map(move |(conditions, message)| assertion(span, &conditions, &message))
    };
    item.fields.iter().enumerate().flat_map(of_field).collect()
}
