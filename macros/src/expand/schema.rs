//! The declaration as data, and the checks that need a field's type and so wait for the compiler.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::{at, builds, by_build, number, table, variant_of};
use crate::{
    parse::{Derived, Field, Struct, deku::Limit, types},
    resolve::{Bits, Bound, Check, Encoding, Form, Part, Presence, Reader, Role, Slot},
};

/// A reference to the `Layout` of `form`.
pub fn layout(item: &Struct, forms: &[Form], form: &Form) -> TokenStream {
    let (name, all) = (item.input.ident.to_string(), builds(form.builds));
    let fields = item.kept().map(|(index, field)| {
        let (name, builds) = (field.name(), builds(Form::builds_with(forms, index)));
        quote!(__rt::field(#name, #builds))
    });
    // A part that several variants have becomes a constant, which the compiler evaluates once. A
    // generic struct goes without, since such a constant could not use its parameters.
    let every = || form.variants.iter().flat_map(|variant| &variant.parts);
    let mut shared = Vec::new();
    for part in every().filter(|_| item.input.generics.params.is_empty()) {
        if !shared.contains(&part) && every().filter(|other| *other == part).count() > 1 {
            shared.push(part);
        }
    }
    let names: Vec<_> = (0..shared.len()).map(|place| format_ident!("__PART{place}")).collect();
    let named = |own: &Part| match shared.iter().position(|it| *it == own) {
        Some(place) => names[place].to_token_stream(),
        None => part(item, own),
    };
    let variants = form.variants.iter().map(|variant| {
        let (builds, parts) = (builds(variant.builds), variant.parts.iter().map(named));
        let header = variant.header.map(|field| item.fields[field].name());
        let header = header.map_or(quote!(None), |name| quote!(Some(#name)));
        quote!(__rt::variant(#builds, __rt::#header, &[#(#parts),*]))
    });
    let places = form.variants.iter().zip(0..).map(|(variant, place)| (variant.builds, [place]));
    let by_build = by_build([u8::MAX], places);
    let needs_codec = every().any(Part::is_decided_by_deku);
    let run = if item.is_message() && item.deku.stands_alone() {
        quote!(Some(__rt::run_message::<Self>))
    } else if needs_codec && item.deku.stands_alone() {
        let name = form_name(form);
        quote!(Some(__rt::run_record::<#name, Self>))
    } else {
        quote!(None)
    };
    let shared = shared.iter().map(|it| part(item, it));
    let is_inline = !item.input.generics.params.is_empty()
        || item.fields.iter().any(|field| is_recursive(item, field));
    let fields = table(&quote!(__rt::Field), fields, is_inline);
    let variants = table(&quote!(__rt::Variant), variants, is_inline);
    quote!({
        #(const #names: __rt::Part = #shared;)*
        &__rt::Layout {
            name: #name,
            builds: #all,
            fields: #fields,
            variants: #variants,
            by_build: #by_build,
            run: __rt::#run,
        }
    })
}

pub fn form_name(form: &Form) -> TokenStream {
    form.name.as_ref().map_or(quote!(__rt::Plain), ToTokens::to_token_stream)
}

fn part(item: &Struct, part: &Part) -> TokenStream {
    match part {
        Part::Field(slot) => {
            let field = &item.fields[slot.field];
            let (name, shape) = (field.name(), shape(item, field, slot));
            match (bound(field, slot), presence(field, slot)) {
                (None, None) => quote!(__rt::plain(#name, #shape)),
                (bound, presence) => {
                    let (bound, presence) =
                        (bound.unwrap_or(quote!(Shape)), presence.unwrap_or(quote!(Always)));
                    quote! {
                        __rt::slot(#name, #shape, __rt::Bound::#bound, __rt::Presence::#presence)
                    }
                }
            }
        }
        Part::Word(word) => {
            let members =
                word.members.iter().map(|(position, it)| (bits(*position), role(item, it)));
            let (members, bytes, big) =
                (members.map(|(bits, role)| quote!((#bits, #role))), number(word.bytes), word.big);
            quote!(__rt::shared(#bytes, #big, &[#(#members),*]))
        }
        Part::Varint(how, field) => {
            let role = role(item, &Role::Derived(*how, *field));
            quote!(__rt::Part::Varint(#role))
        }
        Part::Magic(magic) => {
            let magic = Literal::byte_string(magic);
            quote!(__rt::Part::Magic(#magic))
        }
        Part::Unused(bytes) => quote!(__rt::Part::Unused(#bytes)),
        Part::Padding { len, .. } => {
            let text = &len.text;
            quote!(__rt::Part::Padding(#text))
        }
        Part::Check(field, check) => {
            let field = &item.fields[*field];
            let (name, text) = (field.name(), |rule: Option<&crate::parse::Rule>| {
                rule.map(|it| it.text.clone()).unwrap_or_default()
            });
            let text = match check {
                Check::Assert => text(field.deku.assert.as_ref()),
                Check::AssertEq => format!("{name} == {}", text(field.deku.assert_eq.as_ref())),
                Check::Strict => format!("{name} <= 1"),
                Check::Skipped => "skip".into(),
            };
            quote!(__rt::Part::Assertion(#name, #text))
        }
    }
}

fn role(item: &Struct, role: &Role) -> TokenStream {
    let of = |how: Derived, field: usize| {
        let (how, name) = (derived(how), item.fields[field].name());
        quote!((#how, #name))
    };
    let (name, arguments) = match *role {
        Role::Field(field, ref how) => {
            let (name, meaning) = (item.fields[field].name(), meaning(&item.fields[field], how));
            (quote!(Field), quote!((#name, #meaning)))
        }
        Role::Derived(how, field) => (quote!(Derived), of(how, field)),
        Role::Stated(how, field) => (quote!(Stated), of(how, field)),
        Role::Constant(value) => (quote!(Constant), quote!((#value))),
        Role::Span => (quote!(Span), quote!()),
        Role::Unused => (quote!(Unused), quote!()),
    };
    quote!(__rt::Role::#name #arguments)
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

/// The encoding as the argument of a trait whose default is the plain one.
fn argument(how: &Encoding) -> Option<TokenStream> {
    (*how != Encoding::Plain).then(|| encoding(how)).map(|it| quote!(<#it>))
}

fn shape(item: &Struct, field: &Field, slot: &Slot) -> TokenStream {
    let (mut ty, span) = (field.inner(), at(field.ty()));
    let encoding = argument(&slot.encoding);
    let is_counted = matches!(field.deku.limit, Some(Limit::Count(_)));
    let name = match (slot.reader, slot.bound) {
        (Reader::Deku, _) => return handed_shape(item, field),
        (Reader::Block(_), _) => "Fixed",
        (_, Bound::Table(_)) => {
            ty = types::wrapped(ty, "Slots").unwrap_or(ty);
            return quote_spanned!(span=> &__rt::Shape::List(<#ty as __rt::Wire>::SHAPE));
        }
        (_, Bound::By(Derived::Tag)) => "Union",
        (_, Bound::By(Derived::Len) | Bound::Count(_)) => "List",
        (_, Bound::Limit) if is_counted => "List",
        _ => "Wire",
    };
    let name = format_ident!("{name}", span = span);
    quote_spanned!(span=> <#ty as __rt::#name #encoding>::SHAPE)
}

/// Whether the type of `field` has the struct in it.
pub fn is_recursive(item: &Struct, field: &Field) -> bool {
    let names = ["Self", &item.input.ident.to_string()];
    names.iter().any(|name| types::mentions(field.ty().to_token_stream(), name))
}

fn handed_shape(item: &Struct, field: &Field) -> TokenStream {
    let (ty, deku) = (field.leaf(), &field.deku);
    let name = ty.to_token_stream().to_string().replace(' ', "");
    let mut shape = quote!(&__rt::Shape::Deku(#name));
    let is_resized =
        deku.is_custom() || deku.bits.is_some() || deku.bytes.is_some() || deku.ctx.is_some();
    let is_whole = deku.limit.is_some() && field.entry().is_none();
    let is_reordered = deku.common.endian.is_some() && !types::is_primitive(ty);
    let is_strict = types::is_named(types::element(ty), "bool");
    if !(is_resized || is_whole || is_reordered || is_strict || is_recursive(item, field)) {
        shape = quote!(__rt::shape_or(__rt::probe::Kind::<#ty>::SHAPE, #shape));
    }
    if field.entry().is_some() { quote!(&__rt::Shape::List(#shape)) } else { shape }
}

fn meaning(field: &Field, how: &Encoding) -> TokenStream {
    let (ty, encoding) = (field.ty(), argument(how));
    quote_spanned!(at(ty)=> <#ty as __rt::Number #encoding>::MEANING)
}

fn derived(how: Derived) -> TokenStream {
    let name = variant_of(how);
    quote!(__rt::Derived::#name)
}

fn bound(field: &Field, slot: &Slot) -> Option<TokenStream> {
    match (slot.bound, &field.deku.limit) {
        (Bound::Count(count) | Bound::Table(count), _) => Some(quote!(Count(#count))),
        (Bound::By(how), _) => Some(derived(how)).map(|how| quote!(By(#how))),
        (_, Some(Limit::End)) if slot.reader == Reader::Own => None,
        (_, limit) => limit.as_ref().map(Limit::text).map(|text| quote!(Rule(#text))),
    }
}

fn presence(field: &Field, slot: &Slot) -> Option<TokenStream> {
    match slot.presence {
        Presence::Always | Presence::Required => None,
        Presence::By(how) => Some(derived(how)).map(|how| quote!(By(#how))),
        Presence::Ending => Some(quote!(Ending)),
        Presence::If => field.deku.cond.as_ref().map(|it| &it.text).map(|text| quote!(If(#text))),
    }
}

/// Constants that fail to compile if a field's type does not suit the way that the layout sends it.
pub fn checks(item: &Struct, form: &Form, layout: &TokenStream) -> TokenStream {
    let of_field = |(index, field): (usize, &Field)| {
        let (name, span, mut places, mut widths) =
            (field.name(), at(field.ty()), Vec::new(), Vec::new());
        for (variant, parts) in form.variants.iter().map(|it| &it.parts).enumerate() {
            for (place, part) in parts.iter().enumerate() {
                match part {
                    Part::Word(word) => {
                        widths.extend(word.members.iter().filter_map(|it| match it {
                            (bits, Role::Field(own, how)) if *own == index => Some((*bits, how)),
                            _ => None,
                        }));
                    }
                    Part::Field(slot) if slot.field == index && part.width().is_none() => {
                        places.push([number(variant), number(place)]);
                    }
                    _ => {}
                }
            }
        }
        widths.dedup();
        widths.retain(|_| !types::is_named(field.ty(), "bool"));
        let widths = widths.into_iter().map(|(position, how)| {
            let (meaning, bits) = (meaning(field, how), bits(position));
            quote_spanned!(span=> const _: () = __rt::check_width(#meaning, #bits, #name);)
        });
        let places: Vec<_> =
            places.iter().map(|[variant, place]| quote!((#variant, #place))).collect();
        let places = (!places.is_empty()).then(
            || quote_spanned!(span=> const _: () = __rt::check_field(#layout, &[#(#places),*]);),
        );
        quote!(#(#widths)* #places)
    };
    item.fields.iter().enumerate().map(of_field).collect()
}
