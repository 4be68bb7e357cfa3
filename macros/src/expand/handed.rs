//! The code for a field that is *handed* to deku's own reader and writer. It reads with the local
//! `from`, a `Reading`, and writes with `to`, a `Writing`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::{at, scope::Scope};
use crate::parse::{Field, Rule, deku::Limit, types};

fn reading<'a>(scope: &Scope<'a>) -> Scope<'a> {
    scope.failing(quote!(from.deku(|_| __rt::Err(__error))))
}

fn writing<'a>(scope: &Scope<'a>) -> Scope<'a> {
    scope.failing(quote!(to.deku(|_| __rt::Err(__error))))
}

/// The value of `endian` or `bit_order`.
pub fn order(scope: &Scope<'_>, rule: &Rule) -> TokenStream {
    match &*rule.text {
        "big" => quote!(__rt::deku::ctx::Endian::Big),
        "little" => quote!(__rt::deku::ctx::Endian::Little),
        "msb" => quote!(__rt::deku::ctx::Order::Msb0),
        "lsb" => quote!(__rt::deku::ctx::Order::Lsb0),
        _ => scope.eval(rule),
    }
}

/// The context that deku gives the field's type.
fn args(scope: &Scope<'_>, field: &Field) -> TokenStream {
    let (deku, mut args) = (&field.deku, Vec::new());
    args.extend(deku.common.endian.as_ref().map(|it| order(scope, it)));
    for (size, unit) in [(&deku.bits, quote!(BitSize)), (&deku.bytes, quote!(ByteSize))] {
        args.extend(
            size.as_ref().map(|it| scope.eval(it)).map(|it| quote!(__rt::deku::ctx::#unit(#it))),
        );
    }
    args.extend(deku.common.bit_order.as_ref().map(|it| order(scope, it)));
    let Some(ctx @ Rule { tokens, .. }) = &deku.ctx else { return quote!((#(#args),*)) };
    // It may be several values, which join the others in one tuple.
    scope.eval(&Rule { tokens: quote!((#(#args,)* #tokens)), ..ctx.clone() })
}

/// Whether one call to deku reads the whole field, its limit included. That is so if the user's
/// code makes the value, or if it is a list of another type than `Vec`.
fn is_whole(field: &Field) -> bool {
    field.deku.is_custom() || field.deku.limit.is_some() && field.entry().is_none()
}

/// Whether no deku key changes the field's bytes, so that it can bypass deku if its type turns out
/// to be one of ours.
pub fn is_plain(field: &Field) -> bool {
    let (deku, element) = (&field.deku, types::element(field.leaf()));
    let is_byte = types::int(element).is_some_and(|int| int.bytes == 1);
    let sizes = [&deku.bits, &deku.bytes, &deku.ctx, &deku.common.bit_order];
    (deku.common.endian.is_none() || is_byte)
        && sizes.iter().all(|rule| rule.is_none())
        && matches!(deku.limit, None | Some(Limit::Count(_) | Limit::End))
        && !(is_whole(field) || types::is_named(element, "bool"))
}

/// The value of `rule` as a `usize`.
fn counted(scope: &Scope<'_>, rule: &Rule) -> TokenStream {
    let (text, value) = (&rule.text, scope.length(rule));
    quote!({ let __len = #value; __rt::counted(from.peek(), "", #text, __len)? })
}

/// An expression that reads one value of the field's [leaf](Field::leaf) type.
pub fn read_leaf(scope: &Scope<'_>, field: &Field) -> TokenStream {
    let (scope, ty) = (&reading(scope), field.leaf());
    let args = args(scope, field);
    let read = if is_whole(field) {
        return read_whole(scope, field, &args);
    } else if types::is_primitive(ty) {
        quote!(from.primitive::<#ty, _>(__args))
    } else {
        quote_spanned!(at(ty)=> (&&&&__rt::probe::Codec::<#ty, _>::new(__args)).read(from))
    };
    quote!({ let __args = #args; #read })
}

fn read_whole(scope: &Scope<'_>, field: &Field, args: &TokenStream) -> TokenStream {
    let (ty, inner) = (field.leaf(), scope.failing(quote!(__rt::Err(__error))));
    let limit = quote!(__rt::deku::ctx::Limit);
    let read = |ctx| quote!(__rt::DekuReader::from_reader_with_ctx(__reader, #ctx));
    let sized = |rule, make| (counted(scope, rule), read(quote!((#limit::#make, __args))));
    let (len, read) = match (&field.deku.reader, &field.deku.limit) {
        (Some(reader), _) => (quote!(0), inner.bound(reader, &reader.tokens)),
        (_, None) => (quote!(0), read(quote!(__args))),
        (_, Some(Limit::End)) => (quote!(0), read(quote!((#limit::end(), __args)))),
        (_, Some(Limit::Until(it @ Rule { tokens, .. }))) => {
            (quote!(0), inner.bound(it, &read(quote!((#limit::new_until(#tokens), __args)))))
        }
        (_, Some(Limit::Count(it))) => sized(it, quote!(new_count(__len))),
        (_, Some(Limit::Bytes(it))) => sized(it, quote!(new_byte_size(__rt::ByteSize(__len)))),
        (_, Some(Limit::Bits(it))) => {
            sized(it, quote!(new_bit_size(__rt::deku::ctx::BitSize(__len))))
        }
    };
    let map = field.deku.map.as_ref().map_or(quote!(__it), |map @ Rule { tokens, .. }| {
        inner.bound(map, &quote!((#tokens)(__it)?))
    });
    let args = field.deku.reader.is_none().then(|| quote!(let __args = #args;));
    quote!({
        #args
        let __len = #len;
        let __len = from.count(__len)?;
        from.deku::<#ty>(|__reader| { let __it = (#read)?; __rt::Ok(#map) })
    })
}

/// An expression that reads the field, without its `Option`. A list has `count` entries, if that is
/// given.
pub fn read(scope: &Scope<'_>, field: &Field, count: Option<&TokenStream>) -> TokenStream {
    let (scope, leaf) = (&reading(scope), read_leaf(scope, field));
    let Some(entry) = field.entry() else { return leaf };
    let mut is_last = quote!(false);
    let limit = match (count, &field.deku.limit) {
        (Some(count), _) => quote!(Count(#count)),
        (_, Some(Limit::Count(it))) => {
            let count = counted(scope, it);
            quote!(Count(#count))
        }
        (_, Some(Limit::Bits(it))) => {
            let bits = counted(scope, it);
            quote!(Bits(#bits))
        }
        (_, Some(Limit::Bytes(it))) => {
            let bytes = counted(scope, it);
            quote!(Bits((#bytes).saturating_mul(8)))
        }
        (_, Some(Limit::Until(it @ Rule { tokens, .. }))) => {
            is_last = scope.failing(quote!(true)).bound(it, &quote!(__rt::apply(__entry, #tokens)));
            quote!(Count(usize::MAX))
        }
        (_, Some(Limit::End) | None) => quote!(End),
    };
    let mut list = quote!(from.list::<#entry>(__limit, |__entry| #is_last, |from| #leaf));
    if is_plain(field) {
        list =
            quote!(__rt::probe::Kind::<#entry>::read_list(from, __limit).unwrap_or_else(|| #list));
    }
    quote!({ let __limit = __rt::Limit::#limit; #list })
}

/// A statement that writes `value`, which is of the field's leaf type.
pub fn write_leaf(scope: &Scope<'_>, field: &Field) -> TokenStream {
    let (scope, ty) = (&writing(scope), field.leaf());
    let derives = &scope.item.derives;
    if derives.is_deku() && !derives.has("DekuWrite") {
        return quote!(
            to.deku(|_| __rt::Err(__rt::invalid("its struct does not derive `DekuWrite`")))
        );
    } else if let Some(writer) = &field.deku.writer {
        let write = scope.failing(quote!(__rt::Err(__error))).bound(writer, &writer.tokens);
        return quote!(to.deku(|__writer| #write));
    }
    let write = if is_whole(field) || types::is_primitive(ty) {
        quote_spanned!(at(ty)=> to.value::<#ty, _>(value, __args))
    } else {
        quote_spanned!(at(ty)=> (&&&&__rt::probe::Codec::<#ty, _>::new(__args)).write(to, value))
    };
    let args = args(scope, field);
    quote!({ let __args = #args; #write })
}

/// A statement that writes `value`, which is the field without its `Option`.
pub fn write(scope: &Scope<'_>, field: &Field) -> TokenStream {
    let leaf = write_leaf(scope, field);
    if field.entry().is_some() { quote!(to.list(value, |to, value| #leaf)) } else { leaf }
}
