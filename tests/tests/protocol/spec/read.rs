//! What a packet holds, by its layout.

use std::ops::Range;

use serde_json::{Map, Value};

use super::{
    Layout, SPEC, Version,
    parse::{Amount, Condition, Node},
};

/// A packet, taken apart.
pub struct Reading<'a> {
    /// Every number, text and run of bytes, in order.
    pub fields: Vec<Field<'a>>,
    /// The same in the form of a sample's `fields`.
    pub tree: Value,
    pub trailing: &'a [u8],
}

pub struct Field<'a> {
    pub node: &'static Node,
    /// The records and lists around it, outermost first.
    pub within: Vec<&'static Node>,
    /// Its place in the innermost list.
    pub place: usize,
    /// Where it is, in bits from the start of the packet.
    pub bits: Range<usize>,
    pub value: Sent<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum Sent<'a> {
    Int(i128),
    Float(f32),
    /// With its padding and whatever else follows its zero.
    Text(&'a [u8]),
    Bytes(&'a [u8]),
}

impl<'a> Reading<'a> {
    pub fn new(message: &'static Layout, build: &Version, packet: &'a [u8]) -> Self {
        let (fields, within, scopes) = Default::default();
        let mut reader = Reader {
            name: &message.name,
            build,
            packet,
            at: 0,
            end: packet.len(),
            place: 0,
            fields,
            within,
            scopes,
        };
        let mut tree = reader.record(SPEC.header(&message.channel, build).body(build).unwrap());
        tree.extend(reader.record(message.body(build).unwrap()));
        Self { fields: reader.fields, tree: tree.into(), trailing: &packet[reader.at..] }
    }
}

struct Reader<'a, 'b> {
    name: &'b str,
    build: &'b Version,
    packet: &'a [u8],
    at: usize,
    /// Where the innermost enclosure ends.
    end: usize,
    /// The place in the innermost list.
    place: usize,
    fields: Vec<Field<'a>>,
    within: Vec<&'static Node>,
    /// What each open record has so far.
    scopes: Vec<Map<String, Value>>,
}

impl<'a> Reader<'a, '_> {
    fn record(&mut self, nodes: &'static [Node]) -> Map<String, Value> {
        let (start, end) = (self.at, self.end);
        self.scopes.push(Map::new());
        for node in nodes {
            let value = if self.is_present(node) { self.node(node) } else { Value::Null };
            if node.spans {
                self.end = start + usize::try_from(value.as_u64().unwrap()).unwrap();
            }
            self.scopes.last_mut().unwrap().insert(node.name.clone(), value);
        }
        self.end = end;
        self.scopes.pop().unwrap()
    }

    fn is_present(&self, node: &Node) -> bool {
        match &node.condition {
            None => true,
            Some(Condition::Remaining) => self.at < self.end,
            Some(Condition::Among(field, numbers, is)) => {
                self.value(field).is_some_and(|value| numbers.contains(&value) == *is)
            }
        }
    }

    fn value(&self, field: &str) -> Option<i128> {
        let (first, member) = field.split_once('.').unzip();
        let (name, index) = first.unwrap_or(field).split_once('[').unzip();
        let name = name.or(first).unwrap_or(field);
        let value = self.scopes.iter().rev().find_map(|scope| scope.get(name)).unwrap();
        let value = if index.is_some() { &value[self.place] } else { value };
        member.map_or(value, |member| &value[member]).as_number()?.as_i128()
    }

    fn amount(&self, amount: &Amount) -> usize {
        let value = |field| usize::try_from(self.value(field).unwrap()).unwrap();
        match amount {
            Amount::Fixed(number) => *number,
            Amount::Field(field, less) => value(field).saturating_sub(*less),
            Amount::Ones(field) => value(field).count_ones() as usize,
            Amount::Nul => self.packet[self.at..].iter().position(|byte| *byte == 0).unwrap() + 1,
            Amount::Rest => self.end - self.at,
        }
    }

    fn node(&mut self, node: &'static Node) -> Value {
        let size = node.size.as_ref().map(|size| self.amount(size)).or(node.number_size());
        match (&*node.kind, size) {
            ("text", Some(size)) => self.leaf(node, size, Sent::Text),
            ("bytes", Some(size)) => self.leaf(node, size, Sent::Bytes),
            ("f32", _) => self
                .leaf(node, 4, |bytes| Sent::Float(f32::from_le_bytes(bytes.try_into().unwrap()))),
            (kind, Some(size)) if node.number_size().is_some() => self.leaf(node, size, |bytes| {
                let is_negative = kind.starts_with('i') && bytes[size - 1] >= 0x80;
                let high = -i128::from(is_negative);
                Sent::Int(bytes.iter().rfold(high, |high, byte| high << 8 | i128::from(*byte)))
            }),
            _ => {
                self.within.push(node);
                let value = self.group(node, size);
                self.within.pop();
                value
            }
        }
    }

    fn group(&mut self, node: &'static Node, size: Option<usize>) -> Value {
        let (start, count) = (self.at, node.count.as_ref().map(|count| self.amount(count)));
        match (&*node.kind, size, count) {
            ("bits", Some(size), _) => {
                self.at += size;
                self.members(node, 8 * start)
            }
            ("bitlist", _, Some(count)) => {
                let width: usize = node.children.iter().map(Node::width).sum();
                self.at += (count * width).div_ceil(8);
                (0..count).map(|place| self.members(node, 8 * start + place * width)).collect()
            }
            ("list", ..) => {
                let (outer, mut entries) = (self.place, Vec::new());
                while count.map_or_else(|| self.at < start + size.unwrap(), |n| entries.len() < n) {
                    self.place = entries.len();
                    entries.push(self.node(&node.children[0]));
                }
                self.place = outer;
                entries.into()
            }
            ("record", None, _) => self.record(&node.children).into(),
            (kind, None, _) => self.record(SPEC.records[kind].body(self.build).unwrap()).into(),
            (kind, ..) => panic!("cannot read a {kind} with a size"),
        }
    }

    fn members(&mut self, word: &'static Node, mut first: usize) -> Value {
        let member = |member: &'static Node| {
            let bits = first..first + member.width();
            first = bits.end;
            let bit = |at: usize| i128::from(self.packet[at / 8] >> (at % 8) & 1);
            let value = bits.clone().rfold(0, |high, at| high << 1 | bit(at));
            (member.name.clone(), self.note(member, bits, Sent::Int(value)))
        };
        word.children.iter().map(member).collect()
    }

    fn leaf(
        &mut self,
        node: &'static Node,
        size: usize,
        value: impl Fn(&'a [u8]) -> Sent<'a>,
    ) -> Value {
        let start = self.at;
        self.at += size;
        let Self { name, build, packet, .. } = *self;
        assert!(self.at <= self.end, "{name} on {build} ends in `{}`: {packet:02x?}", node.name);
        self.note(node, 8 * start..8 * self.at, value(&packet[start..self.at]))
    }

    fn note(&mut self, node: &'static Node, bits: Range<usize>, value: Sent<'a>) -> Value {
        self.fields.push(Field {
            node,
            within: self.within.clone(),
            place: self.place,
            bits,
            value,
        });
        match value {
            Sent::Int(number) => serde_json::Number::from_i128(number).into(),
            Sent::Float(number) => f64::from(number).into(),
            Sent::Text(text) => String::from_utf8_lossy(text).trim_end_matches('\0').into(),
            Sent::Bytes(bytes) => const_hex::encode(bytes).into(),
        }
    }
}
