//! A message on one line, for people.

use std::fmt::{self, Display, Write};

use crate::{
    base::text::Escaped,
    packet::Packet,
    value::{Entries, Held, Record, Value, View, compare::is_blank, walk},
};

/// About how long a line gets, and how much it shows of a list, a text and a run of bytes.
const LINE: usize = 150;
const ENTRIES: usize = 3;
const TEXT: usize = 48;
const BYTES: usize = 12;

const NAME: &str = "\x1b[1m";
const KEY: &str = "\x1b[2m";
const ID: &str = "\x1b[36m";
const WORD: &str = "\x1b[33m";
const QUOTE: &str = "\x1b[32m";
const PLAIN: &str = "\x1b[0m";

/// Shows a message as its name and `field=value` pairs. Zeros, empty values and junk are left out,
/// and `…` stands for what does not fit. Text is escaped, so it is safe for a terminal.
///
/// ```
/// use rift_wire::{Brief, NetId, layout};
///
/// #[layout(command = 7)]
/// struct Scored {
///     #[layout(header)]
///     unit: NetId,
///     misses: u8,
///     points: Vec<u8>,
/// }
///
/// let scored = Scored { unit: NetId(26), points: vec![1, 2, 3, 4, 5], ..Default::default() };
/// assert_eq!(Brief::new(&scored).to_string(), "Scored unit=0x1a points=[1, 2, 3, …2 more]");
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Brief<'a> {
    message: Held<'a>,
    is_whole: bool,
    has_colour: bool,
}

impl<'a> Brief<'a> {
    /// The short form, without colour.
    pub fn new(message: &'a impl Packet) -> Self {
        Self { message: message.held(), is_whole: false, has_colour: false }
    }

    /// Whether to show every field that the message's build has, at any length.
    pub fn whole(self, is_whole: bool) -> Self {
        Self { is_whole, ..self }
    }

    /// Whether to use a terminal's colours.
    pub fn coloured(self, has_colour: bool) -> Self {
        Self { has_colour, ..self }
    }
}

impl Display for Brief<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Line { text: String::with_capacity(2 * LINE), unseen: 0, brief: *self };
        line.message(self.message, "")?;
        f.write_str(&line.text)
    }
}

impl fmt::Debug for Brief<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// A line as it is put together. Its many small pieces go faster into a string than a formatter.
struct Line<'a> {
    text: String,
    /// How many bytes of the text are codes for colours.
    unseen: usize,
    brief: Brief<'a>,
}

impl Write for Line<'_> {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text.write_str(text)
    }
}

impl Line<'_> {
    /// Gives `colour` to what `write` adds.
    fn paint(
        &mut self,
        colour: &str,
        write: impl FnOnce(&mut String) -> fmt::Result,
    ) -> fmt::Result {
        if !self.brief.has_colour {
            return write(&mut self.text);
        }
        self.unseen += colour.len() + PLAIN.len();
        self.text.push_str(colour);
        write(&mut self.text)?;
        self.write_str(PLAIN)
    }

    fn word(&mut self, colour: &str, word: &str) -> fmt::Result {
        self.paint(colour, |to| to.write_str(word))
    }

    fn most(&self, limit: usize) -> usize {
        if self.brief.is_whole { usize::MAX } else { limit }
    }

    fn is_full(&self) -> bool {
        self.text.len() - self.unseen > self.most(LINE)
    }

    /// Its fields follow its name, between two `brackets` if there are any.
    fn message(&mut self, message: Held<'_>, brackets: &str) -> fmt::Result {
        let (open, close) = brackets.split_at_checked(1).unwrap_or((" ", ""));
        self.word(NAME, message.name())?;
        match message {
            Held::Message(_, record) => {
                if self.fields(record, open)? {
                    self.write_str(close)?;
                }
                match message.trailing().len() {
                    0 => Ok(()),
                    len => self.paint(KEY, |to| write!(to, " +{len} trailing")),
                }
            }
            Held::Unknown(unknown) => {
                self.pair(open, "command", &View::Unsigned(unknown.command.into()))?;
                self.pair(" ", "subject", &View::Id(unknown.subject))?;
                self.pair(" ", "body", &View::Bytes(&unknown.body))?;
                self.write_str(close)
            }
        }
    }

    /// Writes the fields worth showing, the first after `open`, and says whether there were any.
    fn fields(&mut self, record: &dyn Record, open: &str) -> Result<bool, fmt::Error> {
        let (source, mut before) = (record.residue().build(), None);
        for (index, field) in record.layout().fields.iter().enumerate() {
            let value = record.field(index);
            // A zero is worth showing where the default is another value, and so is an enumeration's
            // name for it.
            let is_dull = |value: &dyn Value| {
                is_blank(value.view())
                    && !matches!(value.view(), View::Choice(_))
                    && record.is_default(index)
            };
            let is_lacking = source.is_some_and(|build| !field.builds.contains(build));
            if !self.brief.is_whole && value.is_some_and(is_dull)
                || is_lacking && walk::is_hidden(record, index)
            {
                continue;
            }
            let gap = before.replace(" ").unwrap_or(open);
            if self.is_full() {
                write!(self, "{gap}…")?;
                break;
            }
            if let Some(value) = value {
                self.pair(gap, field.name, &value.view())?;
            } else {
                let value = walk::foreign(record, index).ok_or(fmt::Error)?;
                write!(self, "{gap}{}={value:?}", field.name)?;
            }
        }
        Ok(before.is_some())
    }

    fn pair(&mut self, gap: &str, name: &str, view: &View<'_>) -> fmt::Result {
        self.write_str(gap)?;
        self.paint(KEY, |to| to.write_str(name).and(to.write_char('=')))?;
        self.value(view)
    }

    fn value(&mut self, view: &View<'_>) -> fmt::Result {
        match *view {
            View::Unsigned(value) => write!(self, "{value}"),
            View::Signed(value) => write!(self, "{value}"),
            View::Id(id) => self.paint(ID, |to| write!(to, "{id}")),
            View::Bool(value) => write!(self, "{value}"),
            View::F32(value) => self.float(value.into(), &value),
            View::F64(value) => self.float(value, &value),
            View::Text(text) => {
                let shown = &text[..text.len().min(self.most(TEXT))];
                self.paint(QUOTE, |to| write!(to, "{}", Escaped(shown)))?;
                self.write_str(if shown.len() < text.len() { "…" } else { "" })
            }
            View::Bytes(bytes) if bytes.len() > self.most(BYTES) => {
                write!(self, "[{}…{} bytes]", const_hex::display(&bytes[..BYTES]), bytes.len())
            }
            View::Bytes(bytes) => write!(self, "[{}]", const_hex::display(bytes)),
            View::Axes(_, axes) => self.list(axes, "()"),
            View::List(entries) => self.list(entries, "[]"),
            View::Optional(Some(value)) => self.value(&value.view()),
            View::Optional(None) => self.word(WORD, "none"),
            View::Record(record) => {
                let has_any = self.fields(record, "{")?;
                self.write_str(if has_any { "}" } else { "{}" })
            }
            View::Choice(choice) => {
                match choice.arm() {
                    Ok(arm) => self.word(WORD, choice.schema().arms[arm].name)?,
                    Err(value) => write!(self, "{value}")?,
                }
                let Some(payload) = choice.payload() else { return Ok(()) };
                let payload = payload.view();
                if !matches!(payload, View::Record(_) | View::List(_)) {
                    self.write_str(":")?;
                }
                self.value(&payload)
            }
            View::Packet(packet) => self.message(packet.held(), "{}"),
            View::Custom(value) => write!(self, "{value:?}"),
            View::Keeper(keeper) => self.value(&keeper.inner()),
        }
    }

    /// To two places, unless the whole is wanted or that would hide it.
    fn float(&mut self, value: f64, exact: &dyn fmt::Debug) -> fmt::Result {
        match value.abs() {
            _ if self.brief.is_whole => write!(self, "{exact:?}"),
            0.0 | 0.01..1e9 => write!(self, "{}", (value * 100.0).round() / 100.0),
            _ => write!(self, "{value:.1e}"),
        }
    }

    fn list(&mut self, entries: &dyn Entries, brackets: &str) -> fmt::Result {
        self.write_str(&brackets[..1])?;
        for (index, entry) in entries.iter().enumerate() {
            self.write_str(if index == 0 { "" } else { ", " })?;
            if index == self.most(ENTRIES) || self.is_full() && brackets == "[]" {
                self.paint(KEY, |to| write!(to, "…{} more", entries.count() - index))?;
                break;
            }
            self.value(&entry.view())?;
        }
        self.write_str(&brackets[1..])
    }
}
