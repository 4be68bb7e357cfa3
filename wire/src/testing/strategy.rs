//! Strategies that follow the schema.
//!
//! They make bytes, and values by decoding those. The bytes owe nothing to the codec, so a fault
//! that its two halves share still shows.

use bitvec::{order::Lsb0, vec::BitVec};
use proptest::{collection::vec, prelude::*, sample::select, strategy::Union};

use super::leaves::{self, integer, junk, length, text};
use crate::{
    Build, Catalog, Packet, Sender,
    codec::bits::low_bits,
    field::MAX_COMPACT,
    header::{EXTENDED, Form},
    schema::{Bits, Bound, Choice, Derived, Layout, Meaning, Message, Part, Role, Shape},
};

/// How careful the sender of a generated packet is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Zeros in every unused place, as for a value built in code.
    Clean,
    /// As in real traffic: junk after text, set unused bits, NaNs, text that is not UTF-8, and
    /// trailing bytes.
    Messy,
}

/// Packets of `message` on `build`. They reach full-width text, extreme numbers, empty and long
/// lists, every ending and every arm of a union.
///
/// # Panics
/// If `build` lacks the message.
pub fn packets(message: &'static Message, build: Build, style: Style) -> BoxedStrategy<Vec<u8>> {
    Generator { build, style, sender: message.sender, nesting: 0 }.packet(message)
}

/// Values of a message, or of any message of a set, that `build` can carry.
///
/// # Panics
/// If `build` has none of them.
pub fn values<P: Packet + 'static>(build: Build) -> BoxedStrategy<P> {
    let mut messages = P::CATALOG.messages();
    messages.retain(|message| message.builds().contains(build));
    let decoded = move |message: &'static Message| {
        packets(message, build, Style::Clean).prop_map(move |bytes| {
            P::decode_from(&bytes, build, message.sender).expect("the packet follows the schema")
        })
    };
    select(messages).prop_flat_map(decoded).boxed()
}

/// The bytes of one part of a layout.
#[derive(Clone, Debug, Default)]
struct Piece {
    bytes: Vec<u8>,
    /// Its length, size, flag or tag.
    given: i128,
    /// Nothing may follow it in its enclosure.
    ends: bool,
}

impl From<Vec<u8>> for Piece {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes, ..Self::default() }
    }
}

#[derive(Clone, Copy)]
struct Generator {
    build: Build,
    style: Style,
    sender: Sender,
    /// How many lists and carried messages enclose this place.
    nesting: u8,
}

fn little_endian(value: i128, bytes: usize) -> Vec<u8> {
    value.to_le_bytes()[..bytes].to_vec()
}

fn number(len: usize) -> i128 {
    len.try_into().expect("a length fits")
}

const ANY: Meaning = Meaning::Integer { min: 0, max: 0 };

impl Generator {
    fn deeper(self) -> Self {
        Self { nesting: self.nesting + 1, ..self }
    }

    fn packet(self, message: &'static Message) -> BoxedStrategy<Vec<u8>> {
        let command = message.command(self.build).expect("the build has the message");
        let parts = (self.header(command), self.layout(message.layout), junk(self.style));
        let join = |(header, body, trailing): (_, Piece, _)| {
            [header, body.bytes, if body.ends { Vec::new() } else { trailing }].concat()
        };
        parts.prop_map(join).boxed()
    }

    fn header(self, command: u16) -> BoxedStrategy<Vec<u8>> {
        let extended = command > u8::MAX.into();
        let field = |&(name, bytes): &(&str, usize)| {
            let any = integer(
                Bits::new(0, 8 * u32::try_from(bytes).unwrap_or(0), false),
                ANY,
                self.build,
            );
            let value = match (name, self.style) {
                ("net_id", _) | ("echo" | "padding", Style::Messy) => any,
                ("padding", _) => Just(0).boxed(),
                ("command", _) if extended && bytes == 1 => Just(i128::from(EXTENDED)).boxed(),
                _ => Just(i128::from(command)).boxed(),
            };
            value.prop_map(move |value| little_endian(value, bytes))
        };
        let fields: Vec<_> = Form::of(self.build).fields(extended).iter().map(field).collect();
        fields.prop_map(|fields| fields.concat()).boxed()
    }

    fn layout(self, layout: &Layout) -> BoxedStrategy<Piece> {
        let parts = layout.variant(self.build).map_or(&[][..], |variant| variant.parts);
        let piece = |part: &Part| match *part {
            Part::Word { members, .. } => self.word(members),
            Part::Field { name, shape, bound } => {
                let bits = derived(parts).find(|(_, of)| *of == name).map(|(bits, _)| bits);
                self.field(shape, bound, bits.unwrap_or(Bits::new(0, 16, false)))
            }
        };
        parts
            .iter()
            .map(piece)
            .collect::<Vec<_>>()
            .prop_map(move |pieces| assemble(parts, &pieces))
            .boxed()
    }

    /// A word without its derived members, as the piece's `given`.
    fn word(self, members: &[(Bits, Role)]) -> BoxedStrategy<Piece> {
        let member = |&(bits, role): &(Bits, Role)| {
            let value = match (role, self.style) {
                (Role::Field(_, meaning), _) => integer(bits, meaning, self.build),
                (Role::Unused, Style::Messy) => integer(bits, ANY, self.build),
                _ => Just(0).boxed(),
            };
            value.prop_map(move |value| i128::from(low_bits(value, bits.width) << bits.shift))
        };
        let members: Vec<_> = members.iter().map(member).collect();
        members
            .prop_map(|members| Piece { given: members.iter().sum(), ..Piece::default() })
            .boxed()
    }

    /// `bits` carry the field's derived number, if it has one.
    fn field(self, shape: &Shape, bound: Bound, bits: Bits) -> BoxedStrategy<Piece> {
        let max = usize::try_from(low_bits(-1, bits.width)).unwrap_or(usize::MAX);
        let optional = |absent: Piece| {
            let present =
                self.shape(shape, usize::MAX).prop_map(|piece| Piece { given: 1, ..piece });
            prop_oneof![1 => Just(absent), 3 => present].boxed()
        };
        match (bound, *shape) {
            (Bound::Ending, _) => optional(Piece { ends: true, ..Piece::default() }),
            (Bound::By(Derived::Has), _) => optional(Piece::default()),
            (Bound::By(Derived::Size), _) => self
                .shape(shape, max)
                .prop_filter("it fits its size", move |piece| piece.bytes.len() <= max)
                .prop_map(|piece| Piece { given: number(piece.bytes.len()), ends: false, ..piece })
                .boxed(),
            (Bound::By(Derived::Len), Shape::CompactPath) => {
                self.compact_path(max.min(MAX_COMPACT))
            }
            (Bound::By(Derived::Len), Shape::List(entry)) => self.list(entry, max, usize::MAX),
            (Bound::Count(count), Shape::List(entry)) => {
                self.shape(&Shape::Array(entry, count), usize::MAX)
            }
            (Bound::By(Derived::Tag), Shape::Union(choice)) => self.union(choice, bits),
            _ => self.shape(shape, usize::MAX),
        }
    }

    /// What runs to the end of its enclosure keeps within `room` bytes.
    fn shape(self, shape: &Shape, room: usize) -> BoxedStrategy<Piece> {
        let bytes = match *shape {
            Shape::Int { bytes, signed, meaning } => {
                integer(Bits::new(0, bytes * 8, signed), meaning, self.build)
                    .prop_map(move |value| little_endian(value, bytes as usize))
                    .boxed()
            }
            Shape::Float { bytes } => leaves::float(bytes, self.style),
            Shape::Text { width, .. } => (text(width, self.style), junk(self.style))
                .prop_map(move |(text, junk)| {
                    [text, vec![0], junk, vec![0; width]].concat()[..width].to_vec()
                })
                .boxed(),
            Shape::Terminated { max } => text(max.min(room).saturating_sub(1), self.style)
                .prop_map(|text| [text, vec![0]].concat())
                .boxed(),
            Shape::OpenText { closed } => return self.open_text(closed, room),
            Shape::Axes(names, axis) => return self.shape(&Shape::Array(axis, names.len()), room),
            Shape::Array(entry, count) => {
                return vec(self.deeper().shape(entry, room), count)
                    .prop_map(|entries| join(&entries, usize::MAX))
                    .boxed();
            }
            Shape::List(entry) => {
                return self
                    .list(entry, usize::MAX, room)
                    .prop_map(|list| Piece { ends: true, ..list })
                    .boxed();
            }
            Shape::Record(layout) => return self.layout(layout),
            Shape::Carried(catalog) => self.carried(catalog()),
            Shape::Opaque(opaque) => leaves::opaque(opaque),
            Shape::CompactPath | Shape::Union(_) => Just(Vec::new()).boxed(),
        };
        bytes.prop_map(Piece::from).boxed()
    }

    fn open_text(self, closed: bool, room: usize) -> BoxedStrategy<Piece> {
        let parts = (text(room.saturating_sub(1), self.style), junk(self.style));
        let join = move |(text, junk): (Vec<u8>, Vec<u8>)| {
            // One length of junk flips whether there is a zero, to cover the careless sender.
            let tail = match junk.len() {
                0 => vec![0; closed.into()],
                1 => vec![0; (!closed).into()],
                _ => [vec![0], junk].concat(),
            };
            Piece { bytes: text.into_iter().chain(tail).take(room).collect(), given: 0, ends: true }
        };
        parts.prop_map(join).boxed()
    }

    fn list(self, entry: &Shape, max: usize, room: usize) -> BoxedStrategy<Piece> {
        let is_heavy = self.nesting > 0 || matches!(entry, Shape::Carried(_));
        let longest = max.min(if is_heavy { 3 } else { 255 });
        let entry = self.deeper().shape(entry, room);
        let sizes = [(12, 0..=longest.min(3)), (1, 0..=longest), (1, longest..=longest)];
        let lists = sizes.map(|(weight, size)| (weight, vec(entry.clone(), size)));
        Union::new_weighted(lists.into()).prop_map(move |entries| join(&entries, room)).boxed()
    }

    fn union(self, choice: &'static Choice, bits: Bits) -> BoxedStrategy<Piece> {
        let payload = move |given| match choice.arm(self.build, given).and_then(|arm| arm.payload) {
            Some(payload) => self
                .shape(payload, usize::MAX)
                .prop_map(move |piece| Piece { given, ..piece })
                .boxed(),
            None => Just(Piece { given, ..Piece::default() }).boxed(),
        };
        leaves::tag(bits, choice, self.build).prop_flat_map(payload).boxed()
    }

    fn carried(self, catalog: Catalog) -> BoxedStrategy<Vec<u8>> {
        let Self { build, sender, .. } = self;
        let mut messages = catalog.messages();
        messages.retain(|message| message.sender == sender && message.builds().contains(build));
        let free =
            (0..EXTENDED.into()).find(|command| catalog.find(build, sender, *command).is_none());

        let mut kinds = Vec::new();
        if let Some(command) = free.filter(|_| catalog.keeps_unknown()) {
            let unknown = (self.header(command), vec(any::<u8>(), 0..8));
            kinds.push((1, unknown.prop_map(|(header, body)| [header, body].concat()).boxed()));
        }
        if !messages.is_empty() && (self.nesting < 3 || kinds.is_empty()) {
            kinds.push((
                6,
                select(messages).prop_flat_map(move |message| self.packet(message)).boxed(),
            ));
        }
        let sized = |packet: Vec<u8>| [little_endian(number(packet.len()), 2), packet].concat();
        Union::new_weighted(kinds).prop_map(sized).boxed()
    }

    fn compact_path(self, max: usize) -> BoxedStrategy<Piece> {
        let is_messy = self.style == Style::Messy;
        let change = prop_oneof![-130..=130_i16, any::<i16>()];
        let coordinate = (change, prop::bool::weighted(if is_messy { 0.2 } else { 0.0 }));
        let later = length(max.saturating_sub(1), max)
            .prop_flat_map(move |len| vec(coordinate.clone(), 2 * len));
        let build = move |(mut last, later, spare): ([i16; 2], Vec<(i16, bool)>, bool)| {
            let mut flags = BitVec::<u8, Lsb0>::new();
            let mut points: Vec<_> = last.iter().flat_map(|axis| axis.to_le_bytes()).collect();
            for (index, &(change, is_odd)) in later.iter().enumerate() {
                let (next, wrapped) = last[index % 2].overflowing_add(change);
                let step = i8::try_from(change).ok().filter(|_| wrapped == is_odd);
                flags.push(step.is_some());
                points.extend(
                    step.map_or(next.to_le_bytes().to_vec(), |step| step.to_le_bytes().to_vec()),
                );
                last[index % 2] = next;
            }
            flags.set_uninitialized(spare && is_messy);
            Piece {
                bytes: [flags.into_vec(), points].concat(),
                given: number(later.len() / 2 + 1),
                ends: false,
            }
        };
        (any::<[i16; 2]>(), later, any::<bool>()).prop_map(build).boxed()
    }
}

/// Each derived member among `parts`, with the field that it describes.
fn derived(parts: &[Part]) -> impl Iterator<Item = (Bits, &'static str)> {
    let members = parts.iter().flat_map(|part| match part {
        Part::Word { members, .. } => *members,
        Part::Field { .. } => &[],
    });
    members.filter_map(
        |(bits, role)| if let Role::Derived(_, of) = role { Some((*bits, *of)) } else { None },
    )
}

/// Joins the pieces of a record, and fills the derived numbers into its words.
fn assemble(parts: &[Part], pieces: &[Piece]) -> Piece {
    let given = |of: &str| {
        let is_it = |part: &Part| matches!(part, Part::Field { name, .. } if *name == of);
        parts.iter().position(is_it).map_or(0, |place| pieces[place].given)
    };
    let mut record = Piece::default();
    for (part, piece) in parts.iter().zip(pieces) {
        if let Part::Word { bytes, .. } = *part {
            let own = derived(std::slice::from_ref(part));
            let word: u64 =
                own.map(|(bits, of)| low_bits(given(of), bits.width) << bits.shift).sum();
            record.bytes.extend(little_endian(piece.given + i128::from(word), bytes));
        } else if !record.ends {
            record.bytes.extend(&piece.bytes);
            record.ends = piece.ends;
        }
    }
    record
}

/// As many of `entries` as fit in `room` bytes.
fn join(entries: &[Piece], room: usize) -> Piece {
    let mut list = Piece::default();
    for entry in entries {
        if list.bytes.len() + entry.bytes.len() <= room {
            list.bytes.extend(&entry.bytes);
            list.given += 1;
        }
    }
    list
}
