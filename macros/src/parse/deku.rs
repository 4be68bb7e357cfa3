//! deku's own attributes, on a struct and on its fields.

use syn::{Attribute, FnArg, LitByteStr, PatType, Token, parse::Parser, punctuated::Punctuated};

use super::{
    Rule,
    keys::{self, Keys},
    take_attributes,
};
use crate::mistakes::Mistakes;

/// The keys that a struct and a field both take. A field inherits `endian` and `bit_order` from its
/// struct, unless it gives its own.
#[derive(Default)]
pub struct Common {
    pub endian: Option<Rule>,
    pub bit_order: Option<Rule>,
    pub magic: Option<LitByteStr>,
    /// The bytes that a seek passes over.
    pub seek: Option<Rule>,
}

const COMMON: &[&str] = &[
    "endian",
    "bit_order",
    "magic",
    "seek_from_current",
    "seek_from_start",
    "seek_from_end",
    "seek_rewind",
];

fn rule(keys: &Keys, name: &str, mistakes: &mut Mistakes) -> Option<Rule> {
    keys.value(name, &format!("{name} = \"...\""), mistakes)
}

impl Common {
    fn parse(keys: &Keys, mistakes: &mut Mistakes) -> Self {
        for key in ["seek_from_end", "seek_rewind"].into_iter().filter_map(|name| keys.get(name)) {
            let message = "a message is read once, from its start, or it could not be written back; \
                seek forwards, or put this in a plain deku type";
            mistakes.add(key.name.span(), message);
        }
        let from_start = rule(keys, "seek_from_start", mistakes).and_then(|to| {
            mistakes.take(Rule::new(format!("({}) - deku::byte_offset", to.text), to.span))
        });
        Self {
            endian: rule(keys, "endian", mistakes),
            bit_order: rule(keys, "bit_order", mistakes),
            magic: keys.value("magic", r#"magic = b"RW""#, mistakes),
            seek: rule(keys, "seek_from_current", mistakes).or(from_start),
        }
    }

    /// Whether the highest byte comes first; `None` if `endian` is an expression, known only at run
    /// time.
    pub fn is_big(&self) -> Option<bool> {
        match self.endian.as_ref().map(|endian| &*endian.text) {
            None | Some("little") => Some(false),
            Some("big") => Some(true),
            Some(_) => None,
        }
    }

    /// Whether the lowest bit comes first; `None` if `bit_order` is an expression.
    pub fn is_lsb(&self) -> Option<bool> {
        match self.bit_order.as_ref().map(|order| &*order.text) {
            None | Some("msb") => Some(false),
            Some("lsb") => Some(true),
            Some(_) => None,
        }
    }
}

pub struct OnStruct {
    pub common: Common,
    pub ctx: Vec<PatType>,
    pub ctx_default: Option<Rule>,
}

impl OnStruct {
    pub(super) fn parse(attrs: &mut Vec<Attribute>, mistakes: &mut Mistakes) -> Self {
        let valid = [COMMON, &["ctx", "ctx_default"]].concat();
        let lines = take_attributes(attrs, "deku", mistakes);
        let keys = keys::parse(lines, &valid, "`#[deku]` on a struct", mistakes);
        let ctx = rule(&keys, "ctx", mistakes).and_then(|ctx| {
            mistakes.take(Punctuated::<FnArg, Token![,]>::parse_terminated.parse2(ctx.tokens))
        });
        let typed = |arg| if let FnArg::Typed(arg) = arg { Some(arg) } else { None };
        Self {
            common: Common::parse(&keys, mistakes),
            ctx: ctx.into_iter().flatten().filter_map(typed).collect(),
            ctx_default: rule(&keys, "ctx_default", mistakes),
        }
    }

    /// Whether it can be read with no context.
    pub fn stands_alone(&self) -> bool {
        self.ctx.is_empty() || self.ctx_default.is_some()
    }
}

/// What says how far a list goes.
pub enum Limit {
    Count(Rule),
    Bytes(Rule),
    Bits(Rule),
    Until(Rule),
    End,
}

impl Limit {
    /// As it is written.
    pub fn text(&self) -> String {
        match self {
            Self::Count(rule) => format!("count = {}", rule.text),
            Self::Bytes(rule) => format!("bytes_read = {}", rule.text),
            Self::Bits(rule) => format!("bits_read = {}", rule.text),
            Self::Until(rule) => format!("until = {}", rule.text),
            Self::End => "read_all".into(),
        }
    }

    fn rule(&self) -> Option<&Rule> {
        match self {
            Self::Count(it) | Self::Bytes(it) | Self::Bits(it) | Self::Until(it) => Some(it),
            Self::End => None,
        }
    }
}

#[derive(Default)]
pub struct Pad {
    pub bits: Option<Rule>,
    pub bytes: Option<Rule>,
}

impl Pad {
    /// Its length in bits, if that is written as numbers.
    pub fn literal(&self) -> Option<usize> {
        let number = |rule: &Option<Rule>| rule.as_ref().map_or(Some(0), Rule::literal);
        number(&self.bytes)?.checked_mul(8)?.checked_add(number(&self.bits)?)
    }
}

#[derive(Default)]
pub struct OnField {
    pub common: Common,
    pub bits: Option<Rule>,
    pub bytes: Option<Rule>,
    pub limit: Option<Limit>,
    pub ctx: Option<Rule>,
    pub map: Option<Rule>,
    pub reader: Option<Rule>,
    pub writer: Option<Rule>,
    /// When the field is sent: `cond`, or its opposite under `skip`.
    pub cond: Option<Rule>,
    /// It is never sent.
    pub skip: bool,
    /// What it is when it is not sent.
    pub default: Option<Rule>,
    /// It is sent, and is no field of the struct.
    pub temp: bool,
    pub temp_value: Option<Rule>,
    pub update: Option<Rule>,
    pub assert: Option<Rule>,
    pub assert_eq: Option<Rule>,
    pub before: Pad,
    pub after: Pad,
}

impl OnField {
    pub(super) fn parse(attrs: &mut Vec<Attribute>, of: &Common, mistakes: &mut Mistakes) -> Self {
        const OWN: &str = "bits bytes count bytes_read bits_read until read_all ctx map reader writer \
            cond skip default temp temp_value update assert assert_eq pad_bits_before \
            pad_bytes_before pad_bits_after pad_bytes_after";
        let valid: Vec<_> = COMMON.iter().copied().chain(OWN.split(' ')).collect();
        let lines = take_attributes(attrs, "deku", mistakes);
        let keys = keys::parse(lines, &valid, "`#[deku]` on a field", mistakes);
        keys.one_of(&["count", "bytes_read", "bits_read", "until", "read_all"], mistakes);
        keys.one_of(&["bits", "bytes"], mistakes);
        let [skip, temp, read_all] =
            ["skip", "temp", "read_all"].map(|name| keys.flag(name, mistakes).is_some());
        let mut common = Common::parse(&keys, mistakes);
        common.endian = common.endian.or_else(|| of.endian.clone());
        common.bit_order = common.bit_order.or_else(|| of.bit_order.clone());

        let cond = match rule(&keys, "cond", mistakes) {
            Some(it) if skip => mistakes.take(Rule::new(format!("!({})", it.text), it.span)),
            cond => cond,
        };
        let mut rule = |name: &str| rule(&keys, name, mistakes);
        let limit = (rule("count").map(Limit::Count))
            .or_else(|| rule("bytes_read").map(Limit::Bytes))
            .or_else(|| rule("bits_read").map(Limit::Bits))
            .or_else(|| rule("until").map(Limit::Until))
            .or(read_all.then_some(Limit::End));
        Self {
            common,
            bits: rule("bits"),
            bytes: rule("bytes"),
            limit,
            ctx: rule("ctx"),
            map: rule("map"),
            reader: rule("reader"),
            writer: rule("writer"),
            skip: skip && cond.is_none(),
            cond,
            default: rule("default"),
            temp,
            temp_value: rule("temp_value"),
            update: rule("update"),
            assert: rule("assert"),
            assert_eq: rule("assert_eq"),
            before: Pad { bits: rule("pad_bits_before"), bytes: rule("pad_bytes_before") },
            after: Pad { bits: rule("pad_bits_after"), bytes: rule("pad_bytes_after") },
        }
    }

    /// Whether the user's own code makes the value, so that its type says nothing of its bytes.
    pub fn is_custom(&self) -> bool {
        self.map.is_some() || self.reader.is_some() || self.writer.is_some()
    }

    /// The expressions that go with the value itself.
    fn own_rules(&self) -> impl Iterator<Item = &Rule> {
        let Self { cond, default, ctx, map, reader, writer, assert, assert_eq, .. } = self;
        let rules = [cond, default, ctx, map, reader, writer, assert, assert_eq];
        rules.into_iter().flatten().chain(self.limit.as_ref().and_then(Limit::rule))
    }

    /// The field's own expressions, and those of the padding and the seek around it.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        let Self { common, before, after, .. } = self;
        let pads = [&common.seek, &before.bits, &before.bytes, &after.bits, &after.bytes];
        self.own_rules().chain(pads.into_iter().flatten())
    }

    /// Whether an expression asks where the field starts.
    pub fn needs_offset(&self) -> bool {
        self.own_rules().any(Rule::needs_offset)
    }
}
