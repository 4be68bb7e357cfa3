//! The *foreign* fields, whose types may have deku's traits and not ours. JSON holds them as their
//! bytes, which the runtime calls `Pieces`.

use proc_macro2::TokenStream;
use quote::quote;

use super::{
    defaults, handed,
    head::Head,
    number,
    scope::{Scope, surroundings},
};
use crate::{
    parse::{Field, Struct},
    resolve::Form,
};

/// Two closures: one from a reference to the field to its `Pieces`, and one back.
fn conversions(scope: &Scope<'_>, field: &Field) -> [TokenStream; 2] {
    let (read, write) = (handed::read_leaf(scope, field), handed::write_leaf(scope, field));
    let leaf = field.leaf();
    let mut to = quote!(|value: &#leaf| __rt::Pieces::one(value, build, |to| #write, |from| #read));
    let mut from = quote!(|it: __rt::Pieces| it.into_one::<#leaf>(build, |from| #read));
    if field.entry().is_some() {
        to = quote!(|it: &::std::vec::Vec<_>| __rt::Pieces::many(it, #to));
        from = quote!(|it: __rt::Pieces| it.into_many(#from));
    }
    if field.is_option() {
        to = quote!(|it: &_| __rt::Pieces::optional(it, #to));
        from = quote!(|it: __rt::Pieces| it.into_optional(#from));
    }
    [to, from]
}

/// The impl of `Foreign`, if any field needs it.
pub fn implement(item: &Struct, forms: &[Form], head: &Head) -> Option<TokenStream> {
    let scope = Scope::new(item, quote!(__rt::Err(::std::string::ToString::to_string(&__error))));
    let [mut values, mut to_pieces, mut set_pieces] = [const { Vec::new() }; 3];
    for (place, (index, field)) in item.kept().enumerate() {
        if !Form::is_foreign(forms, item, index) {
            continue;
        }
        let (place, ident) = (number(place), &field.ident);
        values.push(quote!(#place => &self.#ident,));
        if field.deku.skip {
            let default = field.deku.default.as_ref().map(|rule| scope.eval(rule));
            let default = default.unwrap_or_else(|| defaults::of(item, forms, index));
            set_pieces.push(quote!(#place => self.#ident = #default,));
        } else {
            let [to, from] = conversions(&scope, field);
            to_pieces.push(quote!(#place => (#to)(&self.#ident),));
            set_pieces.push(quote!(#place => self.#ident = (#from)(pieces)?,));
        }
    }
    let (head, surroundings) = (head.of(&quote!(__rt::Foreign)), surroundings(&quote!(build)));
    (!values.is_empty()).then(|| {
        quote! {
            #head {
                fn value(&self, index: usize) -> __rt::Option<&dyn __rt::AnyValue> {
                    __rt::Some(match index { #(#values)* _ => return __rt::None })
                }

                fn to_pieces(
                    &self,
                    index: usize,
                    build: __rt::Build,
                ) -> __rt::Result<__rt::Pieces, __rt::String> {
                    #surroundings
                    match index { #(#to_pieces)* _ => __rt::Ok(__rt::Pieces::Absent) }
                }

                fn set_pieces(
                    &mut self,
                    index: usize,
                    pieces: __rt::Pieces,
                    build: __rt::Build,
                ) -> __rt::Result<(), __rt::String> {
                    #surroundings
                    match index { #(#set_pieces)* _ => {} }
                    __rt::Ok(())
                }
            }
        }
    })
}
