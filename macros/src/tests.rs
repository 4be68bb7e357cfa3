//! Snapshots of expansions. The mistakes have their own, in the `tests` crate.

use proc_macro2::TokenStream;
use quote::quote;

fn expanded(args: TokenStream, item: TokenStream) -> String {
    let code = crate::expand_layout(args, item, &quote!(::rift_wire));
    prettyplease::unparse(&syn::parse2(code).expect("the expansion is Rust"))
}

#[test]
fn a_message_with_two_variants() {
    insta::assert_snapshot!(expanded(
        quote!(command = ["1.0.0.110" => 205, "4.1" => 206]),
        quote! {
            #[layout(builds = "..4.18", fields(u16 { side: 9, ward }))]
            #[layout(builds = "4.18..", fields(side: u16, ward))]
            pub struct Spawn {
                #[layout(header)]
                pub unit: NetId,
                pub side: Side,
                #[layout(builds = "3.01..")]
                pub ward: bool,
            }
        },
    ));
}

#[test]
fn a_record_with_a_list_and_an_ending() {
    insta::assert_snapshot!(expanded(
        quote!(),
        quote! {
            struct Bag {
                #[layout(len = u8)]
                items: Vec<u32>,
                #[layout(end)]
                gold: Option<f32>,
            }
        },
    ));
}

#[test]
fn a_renumbered_enumeration() {
    insta::assert_snapshot!(expanded(
        quote!(),
        quote! {
            enum Change {
                #[layout(value = ["1.0.0.124" => 0, "4.18" => 1])]
                Animate,
                #[layout(other)]
                Other(u32),
            }
        },
    ));
}

#[test]
fn a_deku_struct() {
    insta::assert_snapshot!(expanded(
        quote!(builds = "1.0.0.110..=1.0.0.121", command = 205),
        quote! {
            #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
            pub struct Hasted {
                #[deku(endian = "big")]
                pub amount: u16,
                #[deku(count = "*amount / 2")]
                pub kinds: Vec<u8>,
            }
        },
    ));
}

#[test]
fn a_set() {
    insta::assert_snapshot!(expanded(
        quote!(set),
        quote!(
            enum Message {
                Spawn,
                Debug(Box<BotDebug>),
            }
        )
    ));
}
