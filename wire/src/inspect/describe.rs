//! A message on one build, as a table.

use std::fmt::Write;

use crate::{
    base::{Bits, Build, Form, Trail},
    decl::{Bound, Derived, Layout, Meaning, Message, Part, Presence, Role, Shape, shape::Choice},
};

/// One line of a message's table.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Row {
    /// The field, such as `view.appearance[].skin`.
    pub path: String,
    /// Its offset from the start of the packet, unless that depends on earlier values.
    pub offset: Option<usize>,
    /// Its width in bytes, or its word's; `None` if it varies.
    pub size: Option<usize>,
    /// For part of a word, its lowest bit and how many bits it takes.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub bits: Option<(u32, u32)>,
    /// What it is on the wire, such as `u16`, `text[64]` or `list`.
    #[cfg_attr(feature = "serde", serde(rename = "type"))]
    pub kind: String,
    /// The names of its values, or when it is present.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "String::is_empty"))]
    pub note: String,
    /// Whether it is part of the header.
    pub in_header: bool,
}

impl Message {
    /// Its header and body on `build`, row by row; nothing if it does not exist there.
    #[must_use]
    pub fn describe(&self, build: Build) -> Vec<Row> {
        let (Some((command, sent)), Some(variant)) = (self.on(build), self.layout.variant(build))
        else {
            return Vec::new();
        };
        let mut table = Table { build, rows: Vec::new(), offset: Some(0) };
        for &(name, size) in Form::of(sent.family, build).fields(command > u8::MAX.into()) {
            let name = variant.header.filter(|_| name == "net_id").unwrap_or(name);
            table.push(name.into(), Some(size), format!("u{}", size * 8), String::new());
        }
        table.rows.iter_mut().for_each(|row| row.in_header = true);
        table.layout("", self.layout);
        table.rows
    }
}

/// How the note of a union's arm begins.
pub(super) const IF_TAG: &str = "if the tag is";

const ANY: Meaning = Meaning::Integer { min: 0, max: 0 };

struct Table {
    build: Build,
    rows: Vec<Row>,
    offset: Option<usize>,
}

impl Table {
    fn push(&mut self, path: String, size: Option<usize>, kind: String, note: String) {
        let offset = self.offset;
        self.rows.push(Row { path, offset, size, bits: None, kind, note, in_header: false });
        self.offset = offset.zip(size).map(|(offset, size)| offset + size);
    }

    /// A row for something whose parts follow in rows of their own.
    fn heading(&mut self, path: &str, kind: String, note: String) {
        let start = self.offset;
        self.push(path.into(), None, kind, note);
        self.offset = start;
    }

    fn layout(&mut self, outer: &str, layout: &Layout) {
        for part in layout.parts(self.build) {
            let path = Trail(outer, &part.to_string()).to_string();
            match *part {
                Part::Word { bytes, big, members } => self.word(outer, (bytes, big), members),
                Part::Varint(_) => self.push(path, None, "varint".into(), String::new()),
                Part::Unused(len) => {
                    self.push(path, Some(len), format!("bytes[{len}]"), String::new());
                }
                Part::Padding(rule) => self.push(path, None, "padding".into(), rule.into()),
                Part::Magic(magic) => {
                    let (kind, note) =
                        (format!("bytes[{}]", magic.len()), const_hex::encode(magic));
                    self.push(path, Some(magic.len()), kind, note);
                }
                Part::Assertion(_, rule) => {
                    if let Some(row) = self.rows.iter_mut().rfind(|row| row.path == path) {
                        let comma = if row.note.is_empty() { "" } else { ", " };
                        let _ = write!(row.note, "{comma}with {rule}");
                    }
                }
                Part::Field { name, shape, bound, presence } => {
                    self.field(&path, name, shape, bound, presence);
                }
            }
        }
    }

    fn field(&mut self, path: &str, name: &str, shape: &Shape, bound: Bound, presence: Presence) {
        let when = match presence {
            Presence::Always => None,
            Presence::Ending => Some("if bytes remain".into()),
            Presence::By(Derived::Lacks) => Some(format!("unless lacks({name})")),
            Presence::By(by) => Some(format!("if {}({name})", by.name())),
            Presence::If(rule) => Some(format!("if {rule}")),
        };
        let how_far = match bound {
            Bound::Shape | Bound::Count(_) => None,
            Bound::By(by) => Some(format!("by {}({name})", by.name())),
            Bound::Rule(rule) => Some(rule.into()),
        };
        // A field that is there "if bytes remain" moves nothing: without it, the body has ended.
        let varies = how_far.is_some() || matches!(presence, Presence::By(_) | Presence::If(_));
        let note = when.into_iter().chain(how_far).collect::<Vec<_>>().join(", ");
        match (*shape, bound) {
            (Shape::List(entry), Bound::Count(count)) => {
                self.shape(path, &Shape::Array(entry, count), note);
            }
            _ => self.shape(path, shape, note),
        }
        if varies {
            self.offset = None;
        }
    }

    fn word(&mut self, outer: &str, (bytes, big): (usize, bool), members: &[(Bits, Role)]) {
        let start = self.offset;
        for &(bits, role) in members {
            let (kind, note) = match role {
                Role::Field(_, meaning) => self.integer(bits, meaning),
                Role::Constant(value) => (self.integer(bits, ANY).0, format!("should be {value}")),
                _ => self.integer(bits, ANY),
            };
            let kind = if big && bytes > 1 { kind + " big-endian" } else { kind };
            self.offset = start;
            self.push(Trail(outer, &role.to_string()).to_string(), Some(bytes), kind, note);
            if let Some(row) = self.rows.last_mut().filter(|_| members.len() > 1) {
                row.bits = Some((bits.shift, bits.width));
            }
        }
    }

    fn integer(&self, bits: Bits, meaning: Meaning) -> (String, String) {
        let kind = format!("{}{}", if bits.signed { 'i' } else { 'u' }, bits.width);
        let note = match meaning {
            Meaning::Integer { .. } => String::new(),
            Meaning::YesNo => "yes or no".into(),
            Meaning::Named(choice) => self.names(choice),
        };
        (kind, note)
    }

    fn names(&self, choice: &Choice) -> String {
        let mut names = String::new();
        for arm in choice.arms {
            if let Some(value) = arm.value(self.build) {
                let comma = if names.is_empty() { "" } else { ", " };
                let _ = write!(names, "{comma}{value} {}", arm.name);
            }
        }
        names
    }

    fn shape(&mut self, path: &str, shape: &Shape, mut note: String) {
        let kind = match *shape {
            Shape::Int { bytes, signed, meaning } => {
                let (kind, names) = self.integer(Bits::new(0, bytes * 8, signed), meaning);
                note = if note.is_empty() { names } else { note };
                kind
            }
            Shape::Float { bytes } => format!("f{}", bytes * 8),
            Shape::Text { width, cut_short } => {
                if cut_short && note.is_empty() {
                    note = "may stop after its zero".into();
                }
                format!("text[{width}]")
            }
            Shape::Terminated { .. } => "text to a zero".into(),
            Shape::OpenText { closed } => if closed { "text and a zero" } else { "text" }.into(),
            Shape::Bytes => "bytes".into(),
            Shape::FixedBytes(width) => format!("bytes[{width}]"),
            Shape::Deku(name) => name.into(),
            Shape::CompactPath { .. } => "compact path".into(),
            Shape::Carried(_) => "u16 size, message".into(),
            Shape::Opaque(opaque) => (opaque.name)().rsplit("::").next().unwrap_or_default().into(),
            Shape::Axes(names, axis) => {
                for name in names {
                    self.shape(&Trail(path, name).to_string(), axis, note.clone());
                }
                return;
            }
            Shape::Mixed(values) => {
                for (name, value) in values {
                    self.shape(&Trail(path, name).to_string(), value, note.clone());
                }
                return;
            }
            Shape::Array(entry, count) => return self.list(path, entry, Some(count), note),
            Shape::List(entry) => return self.list(path, entry, None, note),
            Shape::Record(layout) => {
                self.heading(path, layout.name.into(), note);
                return self.layout(path, layout);
            }
            Shape::Union(choice) => return self.union(path, choice),
        };
        self.push(path.into(), shape.width(), kind, note);
    }

    fn list(&mut self, path: &str, entry: &Shape, count: Option<usize>, note: String) {
        let start = self.offset;
        self.heading(path, count.map_or("list".into(), |count| format!("list[{count}]")), note);
        self.shape(&format!("{path}[]"), entry, String::new());
        let known = start.zip(self.offset).zip(count);
        self.offset = known.map(|((start, end), count)| start + (end - start) * count);
    }

    fn union(&mut self, path: &str, choice: &Choice) {
        let start = self.offset;
        self.heading(path, choice.name.into(), self.names(choice));
        for arm in choice.arms {
            if let (Some(value), Some(payload)) = (arm.value(self.build), arm.payload) {
                self.offset = start;
                self.shape(
                    &Trail(path, arm.name).to_string(),
                    payload,
                    format!("{IF_TAG} {value}"),
                );
            }
        }
        self.offset = None;
    }
}
