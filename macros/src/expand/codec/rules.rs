//! The parts that only deku's expressions describe: padding, assertions and unsent values.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Statements, local_for};
use crate::{
    expand::{
        defaults, handed,
        scope::{Scope, local},
    },
    parse::Rule,
    resolve::{Check, Unit},
};

impl Statements<'_> {
    /// Defines the locals behind `deku::bit_offset` and `deku::byte_offset`, for an expression that
    /// uses them.
    pub(super) fn offsets(&mut self) {
        let names = quote!(let (__bit_offset, __byte_offset));
        self.read.push(quote!(#names = (from.position(), from.position() / 8);));
        self.write.push(quote!(#names = (to.position(), to.position() / 8);));
    }

    pub(super) fn padding(&mut self, len: &Rule, unit: &Unit) {
        if len.needs_offset() {
            self.offsets();
        }
        let text = &len.text;
        let [(read, read_len), (write, write_len)] =
            [self.reading("padding"), self.writing("padding")].map(|scope| {
                let order = match unit {
                    Unit::Bytes => None,
                    Unit::Bits(Some(order)) => Some(handed::order(&scope, order)),
                    Unit::Bits(None) => Some(quote!(__rt::deku::ctx::Order::Msb0)),
                };
                (order.map(|order| quote!(, #order)), scope.length(len))
            });
        let method = if *unit == Unit::Bytes { quote!(pad_bytes) } else { quote!(pad_bits::<u8>) };
        self.read.push(quote! {
            let len = __rt::counted(from.peek(), "padding", #text, #read_len)?;
            from.#method(len #read)?;
        });
        self.write.push(quote!(to.#method(#text, #write_len #write);));
    }

    /// The value of a field that its `cond` or `skip` leaves out.
    pub(super) fn unsent(&self, scope: &Scope<'_>, index: usize) -> TokenStream {
        let rule = self.item.fields[index].deku.default.as_ref();
        rule.map_or_else(|| defaults::of(self.item, self.forms, index), |rule| scope.eval(rule))
    }

    /// A statement that reports a loss if a field that `rule` leaves out has any other value than a
    /// reader would give it.
    pub(super) fn refuse_if_set(&self, index: usize, rule: &str) -> TokenStream {
        let field = &self.item.fields[index];
        let (name, ty, value) = (field.name(), field.ty(), self.value(index));
        let is_set = if field.deku.temp {
            return quote!();
        } else if field.is_option() && field.deku.default.is_none() && field.default.is_none() {
            quote!((#value).is_some())
        } else {
            let unsent = self.unsent(&self.writing(&name), index);
            quote!(!__rt::equal::<#ty>(#value, &(#unsent)))
        };
        quote! {
            if #is_set { __rt::contradicts(#name, "it is set, and would not be sent under", #rule,
                out); }
        }
    }

    pub(super) fn check(&mut self, index: usize, check: Check) {
        let field = &self.item.fields[index];
        let (name, peek, mark, local) =
            (field.name(), self.peek(), local_for(index, "at"), local(index));
        let (reading, writing, value) =
            (self.reading(&name), self.writing(&name), self.value(index));
        let (read, write, fault, text) = match (check, &field.deku.assert, &field.deku.assert_eq) {
            (Check::Assert, Some(rule @ Rule { text, .. }), _) => (
                reading.eval(rule),
                writing.eval(rule),
                quote!(Assertion(#text)),
                format!("assert = {text}"),
            ),
            (Check::AssertEq, _, Some(rule @ Rule { text, .. })) => {
                let (read, write) = (reading.eval(rule), writing.eval(rule));
                let fault = quote!(NotEqual(::std::format!("{:?}", #read)));
                (
                    quote!(#local == #read),
                    quote!(*(#value) == #write),
                    fault,
                    format!("assert_eq = {text}"),
                )
            }
            (Check::Strict, ..) => {
                let fault = quote!(__rt::Fault::Custom(::std::format!(
                    "a `bool` is 0 or 1, and this is {word}"
                )));
                return self
                    .read
                    .push(quote!(if word > 1 { return #peek.reject(#mark, #name, #fault); }));
            }
            _ => {
                let unsent = self.unsent(&reading, index);
                self.read.push(quote!(let #mark = #peek.rest();));
                self.write.push(self.refuse_if_set(index, "skip"));
                return self.assign(index, &unsent);
            }
        };
        self.read
            .push(quote!(if !(#read) { return #peek.reject(#mark, #name, __rt::Fault::#fault); }));
        self.write
            .push(quote!(if !(#write) { __rt::contradicts(#name, "it breaks", #text, out); }));
    }
}
