//! deku's traits. Ours are written in place of its derives, so that `from_bytes` and `to_bytes` go
//! through the same codec, with the same checks, as a packet does.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, Data, DeriveInput, LitStr, Meta, Token, parse_quote, punctuated::Punctuated};

use super::{head::Head, scope::Scope};
use crate::parse::{Field, Rule, Struct};

/// The type of the struct's context.
pub fn ctx(item: &Struct) -> TokenStream {
    let types = item.deku.ctx.iter().map(|arg| &arg.ty);
    quote!((#(#types),*))
}

/// For a struct that has a `ctx_default`, the impl of `Body` without a context, which passes that
/// default on.
pub fn by_default_ctx(item: &Struct, head: &Head, form: &TokenStream) -> Option<TokenStream> {
    let default = &item.deku.ctx_default.as_ref().filter(|_| !item.deku.ctx.is_empty())?.tokens;
    let (head, ctx) = (head.of(&quote!(__rt::Body<#form>)), ctx(item));
    let full = quote!(<Self as __rt::Body<#form, #ctx>>);
    Some(quote! {
        #head {
            const LAYOUT: &'static __rt::Layout = #full::LAYOUT;

            fn read(
                input: &mut __rt::Input<'_>,
                subject: __rt::NetId,
                (): (),
                spare: __rt::Spare<'_, Self>,
            ) -> __rt::Read<Self> {
                #full::read(input, subject, (#default), spare)
            }

            fn write(&self, (): (), bytes: &mut __rt::Buffer, out: __rt::Out<'_>) {
                #full::write(self, (#default), bytes, out);
            }
        }
    })
}

/// deku's traits with `Build` or `(Build, ByteSize)` as the context. One generic impl covers both,
/// unless the type `has_others`: impls for other contexts, which the compiler would take to overlap
/// with a generic one.
pub fn by_build(head: &Head, is_packet: bool, has_others: bool, wire: &TokenStream) -> TokenStream {
    let Head { params, ty, bounds } = head;
    let place = quote!(__rt::nested::OnBuild::build(ctx), __rt::nested::OnBuild::size(ctx));
    let calls = if is_packet {
        quote!(read_packet, write_packet(#place))
    } else {
        quote!(read_body, write_body(#place, ()))
    };
    if has_others {
        let contexts = [quote!(__rt::Build), quote!((__rt::Build, __rt::ByteSize))];
        return quote!(#(#wire::__deku!(#head ctx => #contexts, #calls);)*);
    }
    quote!(#wire::__deku!([__C: __rt::nested::OnBuild, #params] #ty [#bounds] ctx => __C, #calls);)
}

pub fn traits(item: &Struct, head: &Head, wire: &TokenStream) -> TokenStream {
    let (has_ctx, mut code) = (!item.deku.ctx.is_empty(), TokenStream::new());
    let with = |ctx: TokenStream| {
        quote! {
            #wire::__deku!(#head ctx =>
                #ctx, read_body, write_body(__rt::nested::implied_build::<Self, #ctx>(),
                __rt::None, ctx));
        }
    };
    code.extend(if has_ctx {
        with(ctx(item))
    } else {
        by_build(head, item.is_message(), item.derives.is_deku(), wire)
    });
    if !item.derives.is_deku() {
        return code;
    }
    if item.deku.stands_alone() {
        code.extend([with(quote!(())), quote!(#wire::__container!(#head);)]);
    }
    let scope = Scope { locals: Some(&[]), ..Scope::new(item, quote!(__rt::Err(__error))) };
    let updates = item.kept().filter_map(|(_, Field { ident, deku, .. })| {
        let value = scope.bound(deku.update.as_ref()?, &deku.update.as_ref()?.tokens);
        Some(quote!(self.#ident = ::core::convert::TryInto::try_into(#value)?;))
    });
    let (update, named) = (head.of(&quote!(__rt::deku::DekuUpdate)), &item.derives.deku);
    code.extend(quote! {
        // We removed these derives, so the user's imports of them would be reported as unused.
        #(use #named as _;)*

        #update {
            fn update(&mut self) -> __rt::Deku<()> {
                #(#updates)*
                __rt::Ok(())
            }
        }
    });
    code.extend(size(item, head));
    code
}

/// Implements `DekuSize` by running deku's own derive on a copy of the struct that has only the
/// fields of the body.
fn size(item: &Struct, head: &Head) -> Option<TokenStream> {
    let (derive, generics) = (item.derives.find("DekuSize")?, &item.input.generics);
    let magic = |keys: &crate::parse::deku::Common| {
        keys.magic.as_ref().map(|it| quote!(#[deku(magic = #it)]))
    };
    let fields =
        item.fields.iter().filter(|it| it.header.is_none() && !it.deku.skip).map(|field| {
            let (ident, ty, deku) = (&field.ident, field.ty(), &field.deku);
            let keys = [
                (quote!(bits), &deku.bits),
                (quote!(bytes), &deku.bytes),
                (quote!(pad_bits_before), &deku.before.bits),
                (quote!(pad_bytes_before), &deku.before.bytes),
                (quote!(pad_bits_after), &deku.after.bits),
                (quote!(pad_bytes_after), &deku.after.bytes),
            ];
            let keys = keys.into_iter().filter_map(|(key, rule)| {
                rule.as_ref().map(|Rule { text, .. }| quote!(#[deku(#key = #text)]))
            });
            let magic = magic(&deku.common);
            quote!(#(#keys)* #magic #ident: #ty)
        });
    let (magic, bounds, arguments) =
        (magic(&item.deku.common), &generics.where_clause, generics.split_for_impl().1);
    let head = head.of(&quote!(__rt::deku::DekuSize));
    Some(quote! {
        #[derive(#derive)]
        #magic
        struct __Twin #generics #bounds { #(#fields,)* }

        #head {
            const SIZE_BITS: usize = <__Twin #arguments as __rt::deku::DekuSize>::SIZE_BITS;
        }
    })
}

/// An item that stays with deku's derive, with each `count` checked before deku reserves for it.
pub fn guarded(mut input: DeriveInput, wire: &TokenStream) -> TokenStream {
    let fields: Vec<_> = match &mut input.data {
        Data::Struct(data) => data.fields.iter_mut().collect(),
        Data::Enum(data) => data.variants.iter_mut().flat_map(|it| &mut it.fields).collect(),
        Data::Union(_) => Vec::new(),
    };
    fields.into_iter().for_each(|field| guard(&mut field.attrs, wire));
    input.into_token_stream()
}

/// Puts the check of a field's `count` into its `cond`, the only expression that deku evaluates
/// before a read and not on a write.
fn guard(attrs: &mut Vec<Attribute>, wire: &TokenStream) {
    let lines = attrs.iter().filter(|attr| attr.path().is_ident("deku"));
    let lines = lines.map(|it| it.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated));
    let Ok(lines) = lines.collect::<Result<Vec<_>, _>>() else { return };
    let mut keys: Vec<_> = lines.into_iter().flatten().collect();
    let literal = |name| {
        let key = keys.iter().find(|key| key.path().is_ident(name))?.require_name_value().ok()?;
        syn::parse2::<LitStr>(key.value.to_token_stream()).ok()
    };
    let (Some(count), cond) = (literal("count"), literal("cond")) else { return };
    if keys.iter().any(|key| key.path().is_ident("skip")) {
        return;
    }
    let (cond, len) =
        (cond.map(|cond| format!("({}) && ", cond.value())).unwrap_or_default(), count.value());
    let cond = format!("{cond}{wire}::__rt::guarded(deku::reader, &({len})).map(|_| true)?");
    // With that span it sees the names that `count` sees.
    let cond = LitStr::new(&cond, count.span());
    keys.retain(|key| !key.path().is_ident("cond"));
    attrs.retain(|attr| !attr.path().is_ident("deku"));
    attrs.push(parse_quote!(#[deku(#(#keys,)* cond = #cond)]));
}
