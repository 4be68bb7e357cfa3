//! Random packets that follow a layout.

use std::collections::HashMap;

use fastrand::Rng;

use super::{
    Layout, SPEC, Version,
    parse::{Amount, Condition, Node, last_name},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    /// As a careful sender writes it.
    Clean,
    /// With junk wherever nothing is meant, NaNs, values without a name and trailing bytes.
    Messy,
}

pub struct Maker<'a> {
    rng: &'a mut Rng,
    build: &'a Version,
    manner: Manner,
    /// Which known value each enumeration takes, so that a run of packets has them all. Such a
    /// packet never ends early, and has no empty list.
    turn: Option<usize>,
    bytes: Vec<u8>,
    /// Each number by name, as last written: its first bit, its width, and its value.
    numbers: HashMap<&'a str, (usize, usize, i128)>,
    /// The members of the last `bitlist`, by name and place.
    flags: HashMap<(&'a str, usize), i128>,
    /// The place in the innermost list.
    place: usize,
    /// Whether a reader would take any further byte for a field.
    has_ended: bool,
}

impl<'a> Maker<'a> {
    pub fn new(rng: &'a mut Rng, build: &'a Version, manner: Manner, turn: Option<usize>) -> Self {
        let (bytes, numbers, flags) = Default::default();
        Self { rng, build, manner, turn, bytes, numbers, flags, place: 0, has_ended: false }
    }

    pub fn packet(mut self, message: &'a Layout) -> Vec<u8> {
        let command = i128::from(message.command(self.build).unwrap_or(0));
        for node in SPEC.header(&message.channel, self.build).body(self.build).unwrap() {
            match &*node.name {
                _ if !self.is_present(node) => {}
                "command" if command > 255 => self.put_number(node, 254),
                "command" | "extendedCommand" => self.put_number(node, command),
                "echo" if self.manner == Manner::Clean => self.put_number(node, command),
                _ => self.node(node),
            }
        }
        self.record(message.body(self.build).unwrap());
        if self.manner == Manner::Messy && !self.has_ended && self.rng.bool() {
            let len = self.rng.usize(1..8);
            self.junk(len);
        }
        self.bytes
    }

    fn record(&mut self, nodes: &'a [Node]) {
        let start = self.bytes.len();
        for (place, node) in nodes.iter().enumerate() {
            let mut later = nodes[place + 1..].iter().filter(|later| !later.is_ending());
            // A body cannot end before a field that its flags have promised.
            if node.is_ending() && later.any(|later| self.is_present(later))
                || self.is_present(node)
            {
                self.node(node);
            } else {
                self.numbers.remove(&*node.name);
            }
        }
        if let Some(node) = nodes.first().filter(|node| node.spans) {
            self.set(8 * start, 8 * node.number_size().unwrap(), self.size_since(start));
        }
    }

    fn is_present(&mut self, node: &Node) -> bool {
        match &node.condition {
            None => true,
            Some(Condition::Remaining) => {
                self.has_ended |= self.turn.is_none() && self.rng.u8(..4) == 0;
                !self.has_ended
            }
            Some(Condition::Among(field, numbers, is)) => {
                self.value(field).is_some_and(|value| numbers.contains(&value) == *is)
            }
        }
    }

    fn value(&self, field: &str) -> Option<i128> {
        if field.contains('[') {
            return self.flags.get(&(last_name(field), self.place)).copied();
        }
        self.numbers.get(last_name(field)).map(|(.., value)| *value)
    }

    fn amount(&mut self, amount: &Amount) -> usize {
        let value = |field| usize::try_from(self.value(field).unwrap()).unwrap();
        match amount {
            Amount::Fixed(number) => *number,
            Amount::Field(field, less) => value(field).saturating_sub(*less),
            Amount::Ones(field) => value(field).count_ones() as usize,
            Amount::Nul => self.rng.usize(1..20),
            Amount::Rest => {
                self.has_ended = true;
                self.rng.usize(..6)
            }
        }
    }

    fn node(&mut self, node: &'a Node) {
        let start = self.bytes.len();
        match (&*node.kind, node.count.as_ref().or(node.size.as_ref())) {
            ("f32", _) if !node.is_unused() => {
                let float = self.float();
                self.bytes.extend(float.to_le_bytes());
            }
            ("text", Some(size)) => self.text(size),
            ("bytes", Some(size)) => {
                let len = self.amount(size);
                self.junk(len);
                if node.name == "terminator" || node.is_unused() && self.manner == Manner::Clean {
                    self.bytes[start..].fill(0);
                }
            }
            ("bits", Some(size)) => {
                let len = self.amount(size);
                self.bytes.resize(start + len, 0);
                self.members(node, 8 * start, 0);
            }
            ("bitlist", Some(count)) => {
                let count = self.amount(count);
                let width: usize = node.children.iter().map(Node::width).sum();
                self.bytes.resize(start + (count * width).div_ceil(8), 0);
                (0..count).for_each(|place| self.members(node, 8 * start + place * width, place));
            }
            ("list", Some(amount)) => self.list(node, amount),
            ("record", None) => self.record(&node.children),
            ("CarriedMessage", None) => self.carried(),
            (kind, None) => match node.number_size() {
                Some(size) => {
                    let value = self.integer(node, 8 * size);
                    self.put_number(node, value);
                }
                None => self.record(SPEC.records[kind].body(self.build).unwrap()),
            },
            (kind, _) => panic!("cannot make a {kind} with a size"),
        }
    }

    fn list(&mut self, node: &'a Node, amount: &Amount) {
        let (start, outer) = (self.bytes.len(), self.place);
        let sized_by = match &node.size {
            Some(Amount::Field(field, _)) => Some(self.numbers[last_name(field)]),
            _ => None,
        };
        let count = if sized_by.is_some() { self.rng.usize(..3) } else { self.amount(amount) };
        for place in 0..count {
            self.place = place;
            self.node(&node.children[0]);
        }
        self.place = outer;
        if let Some((bit, width, _)) = sized_by {
            self.set(bit, width, self.size_since(start));
        }
    }

    /// Any short message of the server's on the events channel, behind its size.
    fn carried(&mut self) {
        let fits = |message: &&Layout| {
            message.sender == "server" && message.channel == "events" && message.exists(self.build)
        };
        let messages: Vec<_> = SPEC.messages.values().filter(fits).collect();
        loop {
            let message = messages[self.rng.usize(..messages.len())];
            let packet = Maker::new(self.rng, self.build, self.manner, None).packet(message);
            if let Ok(size) = u8::try_from(packet.len()) {
                return self.bytes.extend([size, 0].into_iter().chain(packet));
            }
        }
    }

    fn members(&mut self, word: &'a Node, mut bit: usize, place: usize) {
        for member in &word.children {
            let value = self.integer(member, member.width());
            self.put(member, bit, member.width(), value);
            self.flags.insert((&member.name, place), value);
            bit += member.width();
        }
    }

    fn integer(&mut self, node: &Node, width: usize) -> i128 {
        let (uses, is_clean) = (&node.uses, self.manner == Manner::Clean);
        let any = match self.rng.u8(..4) {
            0 => self.rng.u64(..2),
            1 => self.rng.u64(..128),
            _ => self.rng.u64(..),
        };
        let value = if let Some(least) = uses.amount {
            let least = if uses.compared.is_empty() { least } else { 0 };
            let least = least + usize::from(self.turn.is_some());
            let most = if self.rng.u8(..4) == 0 { 10 } else { 3 };
            self.rng.usize(least..=least + most) as i128
        } else if uses.ones {
            (any & self.rng.u64(..) & self.rng.u64(..)).into()
        } else if node.is_unused() && is_clean {
            0
        } else if !node.known.is_empty() && (is_clean || self.rng.bool()) {
            let turn = self.turn.unwrap_or_else(|| self.rng.usize(..));
            node.known[turn % node.known.len()]
        } else if uses.compared == [0] && is_clean {
            self.rng.bool().into()
        } else {
            any.into()
        };
        value & ((1 << width) - 1)
    }

    fn float(&mut self) -> f32 {
        let odd = [f32::NAN, f32::INFINITY, -0.0, f32::from_bits(0xffa0_0001)];
        match (self.manner, self.rng.u8(..8)) {
            (Manner::Messy, 0) => odd[self.rng.usize(..odd.len())],
            (Manner::Messy, 1) => f32::from_bits(self.rng.u32(..)),
            (Manner::Messy, _) => self.rng.f32() * 16000.0 - 1000.0,
            (Manner::Clean, _) => f32::from(self.rng.i16(-1000..)) / 8.0,
        }
    }

    fn text(&mut self, size: &Amount) {
        let (start, len) = (self.bytes.len(), self.amount(size));
        let letters = match size {
            Amount::Fixed(_) => self.rng.usize(..len.min(24)),
            Amount::Nul => len - 1,
            Amount::Field(..) => len.saturating_sub(self.rng.usize(..2)),
            _ => len,
        };
        self.bytes.extend((0..letters).map(|_| self.rng.alphanumeric() as u8));
        if self.manner == Manner::Messy && letters + 1 < len {
            self.bytes.push(0);
            self.junk(len - letters - 1);
        }
        self.bytes.resize(start + len, 0);
    }

    fn junk(&mut self, len: usize) {
        let start = self.bytes.len();
        self.bytes.resize(start + len, 0);
        self.rng.fill(&mut self.bytes[start..]);
    }

    fn put_number(&mut self, node: &'a Node, value: i128) {
        let (start, size) = (self.bytes.len(), node.number_size().unwrap());
        self.bytes.extend(&value.to_le_bytes()[..size]);
        self.numbers.insert(&node.name, (8 * start, 8 * size, value));
    }

    fn put(&mut self, node: &'a Node, bit: usize, width: usize, value: i128) {
        self.set(bit, width, value);
        self.numbers.insert(&node.name, (bit, width, value));
    }

    fn set(&mut self, first: usize, width: usize, value: i128) {
        for bit in first..first + width {
            let byte = &mut self.bytes[bit / 8];
            *byte =
                *byte & !(1 << (bit % 8)) | u8::from(value >> (bit - first) & 1 == 1) << (bit % 8);
        }
    }

    fn size_since(&self, start: usize) -> i128 {
        (self.bytes.len() - start) as i128
    }
}
