//! Bytes that follow the schema.
//!
//! They are made without the codec, so a mistake that its read and its write share still shows.

use super::{
    dice::Dice,
    leaves::{self, ANY, Style},
};
use crate::{
    base::{
        Bits, Build, EXTENDED, Family, Form, Sender,
        bits::{low_bits, ordered},
    },
    decl::{Bound, Catalog, Derived, Layout, Meaning, Message, Part, Presence, Role, Shape},
    expanded::length::write_varint,
    types::compact::MAX_COMPACT,
};

/// The bytes of one field.
#[derive(Clone, Default)]
pub(super) struct Piece {
    pub bytes: Vec<u8>,
    /// Its number of entries, the length of its text, or its tag.
    count: u64,
    is_absent: bool,
    /// Nothing may follow it in its enclosure.
    pub ends: bool,
}

impl From<Vec<u8>> for Piece {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes, ..Self::default() }
    }
}

/// Each method gives `None` if its choices lead to nothing that fits.
pub(super) struct Generator<'a> {
    pub dice: &'a mut Dice,
    pub build: Build,
    pub style: Style,
    pub sender: Sender,
    /// Makes each record, given the header's net id. For some, the schema is not enough.
    pub record: fn(&mut Generator<'_>, &Layout, u32) -> Option<Piece>,
    /// How many lists and carried messages enclose this place.
    pub nesting: u8,
    /// The numbers that are written in the current layout's expressions, and so are worth trying.
    pub hints: Vec<i128>,
    /// For each field whose `assert_eq` has failed, the numbers that it asked for.
    pub due: Vec<(String, Vec<i128>)>,
}

fn little_endian(value: u64, bytes: usize) -> Vec<u8> {
    value.to_le_bytes()[..bytes].to_vec()
}

/// The bits of the number that `parts` derive from the field `name` in this way.
fn derived(parts: &[Part], how: Derived, name: &str) -> Option<Bits> {
    let is_it = |role: &Role| match *role {
        Role::Derived(own, of) | Role::Stated(own, of) => (own, of) == (how, name),
        _ => false,
    };
    parts.iter().find_map(|part| match part {
        Part::Word { members, .. } => Some(members.iter().find(|(_, role)| is_it(role))?.0),
        Part::Varint(role) if is_it(role) => Some(Bits::new(0, 16, false)),
        _ => None,
    })
}

impl Generator<'_> {
    fn is_careless(&mut self, times: u64, of: u64) -> bool {
        self.style == Style::Messy && self.dice.chance(times, of)
    }

    /// `due` has the numbers that this one must be, of which it takes the first.
    fn integer(&mut self, bits: Bits, meaning: Meaning, due: &mut Vec<i128>) -> u64 {
        if due.is_empty() {
            leaves::integer(self.dice, bits, meaning, self.build, &self.hints)
        } else {
            low_bits(due.remove(0), bits.width)
        }
    }

    fn any(&mut self, width: u32) -> u64 {
        leaves::integer(self.dice, Bits::new(0, width, false), ANY, self.build, &[])
    }

    fn due(&self, name: &str) -> Vec<i128> {
        self.due.iter().rfind(|(of, _)| of == name).map(|(_, due)| due.clone()).unwrap_or_default()
    }

    pub(super) fn packet(&mut self, message: &Message) -> Option<Vec<u8>> {
        let (command, sent) = message.on(self.build)?;
        let (header, subject) = self.header(sent.family, command);
        let body = (self.record)(self, message.layout, subject)?;
        let trailing = if body.ends { Vec::new() } else { leaves::junk(self.dice, self.style) };
        Some([header, body.bytes, trailing].concat())
    }

    /// A header, and its net id.
    fn header(&mut self, family: Family, command: u16) -> (Vec<u8>, u32) {
        let (is_extended, mut header, mut subject) = (command > u8::MAX.into(), Vec::new(), 0);
        for &(name, bytes) in Form::of(family, self.build).fields(is_extended) {
            let value = match (name, self.style) {
                ("net_id", _) => {
                    subject = self.any(32);
                    subject
                }
                ("echo" | "padding", Style::Messy) => self.any(24),
                ("padding", _) => 0,
                ("command", _) if is_extended && bytes == 1 => EXTENDED.into(),
                _ => command.into(),
            };
            header.extend(little_endian(value, bytes));
        }
        (header, subject.try_into().unwrap_or(0))
    }

    /// A record whose parts the schema describes in full.
    pub(super) fn by_schema(&mut self, parts: &[Part]) -> Option<Piece> {
        let pieces: Vec<_> =
            (0..parts.len()).map(|at| self.piece(parts, at)).collect::<Option<_>>()?;
        let mut record = Piece::default();
        for at in 0..parts.len() {
            self.append(parts, &pieces, at, &mut record)?;
        }
        fill_span(parts, &mut record).map(|()| record)
    }

    /// Bytes for the part at `at`, ignoring any expression. They are empty unless it is a field.
    pub(super) fn piece(&mut self, parts: &[Part], at: usize) -> Option<Piece> {
        let Part::Field { name, shape, bound, presence } = parts[at] else {
            return Some(Piece::default());
        };
        if matches!(presence, Presence::By(_) | Presence::Ending) && !self.dice.chance(3, 4) {
            return Some(Piece {
                is_absent: true,
                ends: presence == Presence::Ending,
                ..<_>::default()
            });
        }
        let bits = |how| derived(parts, how, name).unwrap_or(Bits::new(0, 16, false));
        let most = |how| usize::try_from(low_bits(-1, bits(how).width)).unwrap_or(usize::MAX);
        let mut piece = match (bound, *shape) {
            (Bound::By(Derived::Size), _) => {
                let (most, mut tries) = (most(Derived::Size), 0..8);
                let fitting = |_| self.shape(shape, most).filter(|it| it.bytes.len() <= most);
                Piece { ends: false, ..tries.find_map(fitting)? }
            }
            (Bound::By(Derived::Len), Shape::CompactPath { may_be_empty }) => {
                let least = usize::from(!may_be_empty);
                let count =
                    least + leaves::length(self.dice, most(Derived::Len).min(MAX_COMPACT) - least);
                let path = (count > 0).then(|| leaves::compact_path(self.dice, count, self.style));
                Piece { count: count as u64, ..path.unwrap_or_default().into() }
            }
            (Bound::By(Derived::Len), Shape::List(entry)) => {
                self.list(entry, most(Derived::Len), usize::MAX)?
            }
            (Bound::By(Derived::Len), _) => {
                Piece { ends: false, ..self.shape(shape, most(Derived::Len))? }
            }
            (Bound::Count(count), Shape::List(entry)) => {
                let mut table = self.shape(&Shape::Array(entry, count), usize::MAX)?;
                if derived(parts, Derived::Taken, name).is_some() {
                    let (taken, width) = (self.dice.up_to(count), table.bytes.len() / count);
                    table.count = taken as u64;
                    if !self.is_careless(1, 2) {
                        table.bytes[taken * width..].fill(0);
                    }
                }
                table
            }
            (Bound::By(Derived::Tag), Shape::Union(choice)) => {
                let bits = bits(Derived::Tag);
                let count = self.integer(bits, Meaning::Named(choice), &mut Vec::new());
                let arm = choice.arm(self.build, bits.of(count << bits.shift));
                let payload = arm.and_then(|arm| arm.payload).map(|it| self.shape(it, usize::MAX));
                Piece { count, ..payload.unwrap_or(Some(Piece::default()))? }
            }
            // The search adds its entries, as the codec asks for them.
            (Bound::Rule(_), Shape::List(_)) => Piece::default(),
            _ => self.numbers(shape, usize::MAX, &mut self.due(name))?,
        };
        piece.ends |= presence == Presence::Ending && piece.bytes.is_empty();
        Some(piece)
    }

    /// Appends the part at `at` to `record`, with the numbers that `pieces` give it.
    pub(super) fn append(
        &mut self,
        parts: &[Part],
        pieces: &[Piece],
        at: usize,
        record: &mut Piece,
    ) -> Option<()> {
        match parts[at] {
            Part::Word { bytes, big, members } => {
                let mut word = 0;
                for &(bits, role) in members {
                    word |= low_bits(self.member(parts, pieces, bits, role).into(), bits.width)
                        << bits.shift;
                }
                record.bytes.extend(little_endian(ordered(word, bytes, big), bytes));
            }
            Part::Varint(role) => {
                let value = self.member(parts, pieces, Bits::new(0, 64, false), role);
                write_varint(value, &mut record.bytes);
            }
            Part::Magic(magic) => record.bytes.extend(magic),
            Part::Unused(len) if self.is_careless(1, 2) => {
                record.bytes.extend(leaves::bytes(self.dice, len));
            }
            Part::Unused(len) => record.bytes.extend(vec![0; len]),
            Part::Field { presence, .. } if record.ends => {
                // The body has ended, so give up if a flag says that this field follows.
                return (presence == Presence::Ending || pieces[at].is_absent).then_some(());
            }
            Part::Field { .. } => {
                record.bytes.extend(&pieces[at].bytes);
                record.ends = pieces[at].ends;
            }
            Part::Padding(_) | Part::Assertion(..) => {}
        }
        Some(())
    }

    fn member(&mut self, parts: &[Part], pieces: &[Piece], bits: Bits, role: Role) -> u64 {
        let worked_out = |how, of: &str| {
            let is_it = |part: &Part| matches!(part, Part::Field { name, .. } if *name == of);
            let piece = &pieces[parts.iter().position(is_it)?];
            Some(match how {
                Derived::Has => (!piece.is_absent).into(),
                Derived::Lacks => piece.is_absent.into(),
                Derived::Size => piece.bytes.len() as u64,
                Derived::Len | Derived::Tag | Derived::Taken => piece.count,
            })
        };
        match role {
            Role::Field(name, meaning) => self.integer(bits, meaning, &mut self.due(name)),
            Role::Stated(..) | Role::Constant(_) if self.is_careless(1, 3) => self.any(bits.width),
            Role::Derived(how, of) | Role::Stated(how, of) => worked_out(how, of).unwrap_or(0),
            Role::Constant(value) => value,
            Role::Unused if self.style == Style::Messy => self.any(bits.width),
            Role::Unused | Role::Span => 0,
        }
    }

    /// What runs to the end of its enclosure keeps within `room` bytes.
    pub(super) fn shape(&mut self, shape: &Shape, room: usize) -> Option<Piece> {
        self.numbers(shape, room, &mut Vec::new())
    }

    /// Likewise, with integers that are `due`.
    fn numbers(&mut self, shape: &Shape, room: usize, due: &mut Vec<i128>) -> Option<Piece> {
        let bytes = match *shape {
            Shape::Int { bytes, signed, meaning } => little_endian(
                self.integer(Bits::new(0, bytes * 8, signed), meaning, due),
                bytes as usize,
            ),
            Shape::Float { bytes } => leaves::float(self.dice, bytes, self.style),
            Shape::Text { width, .. } => {
                let text = leaves::text(self.dice, width, self.style);
                let count = text.len() as u64;
                let mut bytes = [text, vec![0], leaves::junk(self.dice, self.style)].concat();
                bytes.resize(width, 0);
                return Some(Piece { count, ..bytes.into() });
            }
            Shape::Terminated { max } => {
                [leaves::text(self.dice, max.min(room).saturating_sub(1), self.style), vec![0]]
                    .concat()
            }
            Shape::OpenText { closed } => return Some(self.open_text(closed, room)),
            Shape::Bytes => {
                let len = leaves::length(self.dice, room.min(255));
                return Some(Piece {
                    count: len as u64,
                    ends: true,
                    ..leaves::bytes(self.dice, len).into()
                });
            }
            Shape::FixedBytes(width) => leaves::bytes(self.dice, width),
            Shape::Axes(names, axis) => return self.shape(&Shape::Array(axis, names.len()), room),
            Shape::Mixed(values) => {
                let mut bytes = Vec::new();
                for (_, value) in values {
                    bytes.extend(self.shape(value, room)?.bytes);
                }
                bytes
            }
            Shape::Array(entry, count) => return self.entries(entry, count, usize::MAX, due),
            Shape::List(entry) => {
                return Some(Piece { ends: true, ..self.list(entry, usize::MAX, room)? });
            }
            Shape::Record(layout) => return (self.record)(self, layout, 0),
            Shape::Carried(catalog) => self.carried(catalog())?,
            Shape::Opaque(opaque) => leaves::opaque(self.dice, opaque)?,
            Shape::CompactPath { .. } | Shape::Union(_) | Shape::Deku(_) => Vec::new(),
        };
        Some(bytes.into())
    }

    fn open_text(&mut self, closed: bool, room: usize) -> Piece {
        let mut bytes = leaves::text(self.dice, room.saturating_sub(1), self.style);
        // With no junk the text ends as declared. One byte of junk stands for a careless sender, who
        // adds a zero that is not due or omits one that is.
        match leaves::junk(self.dice, self.style) {
            junk if junk.len() < 2 => bytes.extend((closed == junk.is_empty()).then_some(0)),
            junk => bytes.extend([vec![0], junk].concat()),
        }
        bytes.truncate(room);
        Piece { ends: true, ..bytes.into() }
    }

    fn list(&mut self, entry: &Shape, most: usize, room: usize) -> Option<Piece> {
        let is_heavy = self.nesting > 0 || matches!(entry, Shape::Carried(_));
        let count = leaves::length(self.dice, most.min(if is_heavy { 3 } else { 255 }));
        self.entries(entry, count, room, &mut Vec::new())
    }

    /// As many of `count` entries as fit in `room` bytes.
    fn entries(
        &mut self,
        entry: &Shape,
        count: usize,
        room: usize,
        due: &mut Vec<i128>,
    ) -> Option<Piece> {
        self.nesting += 1;
        let entries: Option<Vec<_>> = (0..count).map(|_| self.numbers(entry, room, due)).collect();
        self.nesting -= 1;
        let mut list = Piece::default();
        for entry in entries? {
            if list.bytes.len() + entry.bytes.len() <= room {
                list.bytes.extend(entry.bytes);
                list.count += 1;
            }
        }
        Some(list)
    }

    fn carried(&mut self, catalog: Catalog) -> Option<Vec<u8>> {
        let (build, sender) = (self.build, self.sender);
        let find = |command| catalog.under(build, sender, (Family::Game, command));
        let mut messages = catalog.messages();
        messages.retain(|it| {
            it.command(build).and_then(find).is_some_and(|own| own.name() == it.name())
        });
        let free = (0..EXTENDED.into()).find(|command| find(*command).is_none());
        let packet = match free.filter(|_| catalog.keeps_unknown()) {
            Some(command) if messages.is_empty() || self.nesting > 2 || !self.dice.chance(6, 7) => {
                let len = self.dice.up_to(7);
                [self.header(Family::Game, command).0, leaves::bytes(self.dice, len)].concat()
            }
            _ => {
                let message = messages[self.dice.up_to(messages.len().checked_sub(1)?)];
                self.packet(message)?
            }
        };
        Some([u16::try_from(packet.len()).ok()?.to_le_bytes().into(), packet].concat())
    }
}

/// Writes a record's own size into it, if it has a place for that.
pub(super) fn fill_span(parts: &[Part], record: &mut Piece) -> Option<()> {
    if let Some(&Part::Word { bytes, big, members: [(bits, Role::Span)] }) = parts.first() {
        let size =
            Some(record.bytes.len() as u64).filter(|size| *size <= low_bits(-1, bits.width))?;
        record.bytes[..bytes].copy_from_slice(&little_endian(ordered(size, bytes, big), bytes));
        record.ends = false;
    }
    Some(())
}
