//! Standard output and standard error.

use std::{
    fmt::{self, Display},
    io::{self, IsTerminal, Write},
    sync::{
        Arc, Mutex, OnceLock, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use indicatif::ProgressBar;
use rift_wire::json::Envelope;
use serde::Serialize;

pub const NAME: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();

/// How much output is gathered before it is written.
const CHUNK: usize = 64 << 10;

/// Both streams. It is shared with the input, which flushes it before waiting for more.
#[derive(Clone)]
pub struct Output(Arc<Shared>);

struct Shared {
    pending: Mutex<Vec<u8>>,
    colour: bool,
    failed: AtomicBool,
    progress: OnceLock<ProgressBar>,
}

impl Output {
    pub fn new() -> Self {
        let colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Self(Arc::new(Shared {
            pending: Mutex::default(),
            colour,
            failed: false.into(),
            progress: OnceLock::new(),
        }))
    }

    /// Lets `write` add to standard output.
    pub fn with(&self, write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> io::Result<()> {
        let mut pending = self.0.pending.lock().unwrap_or_else(PoisonError::into_inner);
        write(&mut pending)?;
        if pending.len() >= CHUNK { self.write_out(&mut pending) } else { Ok(()) }
    }

    pub fn line(&self, line: impl Display) -> io::Result<()> {
        self.with(|out| writeln!(out, "{line}"))
    }

    pub fn json(&self, value: &impl Serialize) -> io::Result<()> {
        self.with(|out| {
            value
                .serialize(&mut serde_json::Serializer::with_formatter(&mut *out, TerminalSafe))?;
            out.write_all(b"\n")
        })
    }

    pub fn hex(&self, bytes: &[u8]) -> io::Result<()> {
        self.with(|out| {
            let start = out.len();
            out.resize(start + 2 * bytes.len(), 0);
            const_hex::encode_to_slice(bytes, &mut out[start..]).map_err(io::Error::other)?;
            out.write_all(b"\n")
        })
    }

    /// Rows of cells, each column as wide as it needs to be. The first row is the heading.
    pub fn table<const N: usize>(&self, indent: &str, rows: &[[String; N]]) -> io::Result<()> {
        let widths = widths(rows.iter());
        rows.iter().enumerate().try_for_each(|(index, row)| {
            self.row(indent, if index == 0 { FAINT } else { Style::new() }, row, widths)
        })
    }

    /// One table in titled sections. Those without rows are left out.
    pub fn sections<const N: usize>(
        &self,
        heading: &[String; N],
        sections: &[(&str, Vec<[String; N]>)],
    ) -> io::Result<()> {
        let widths = widths(sections.iter().flat_map(|(_, rows)| rows).chain([heading]));
        self.row("  ", FAINT, heading, widths)?;
        for (title, rows) in sections.iter().filter(|(_, rows)| !rows.is_empty()) {
            self.line(format_args!("\n{} ({})", self.paint(NAME, title), rows.len()))?;
            rows.iter().try_for_each(|row| self.row("  ", Style::new(), row, widths))?;
        }
        Ok(())
    }

    fn row<const N: usize>(
        &self,
        indent: &str,
        style: Style,
        row: &[String; N],
        widths: [usize; N],
    ) -> io::Result<()> {
        let cells: Vec<_> =
            row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        self.line(format_args!("{indent}{}", self.paint(style, cells.join("  ").trim_end())))
    }

    pub fn flush(&self) -> io::Result<()> {
        self.write_out(&mut self.0.pending.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn write_out(&self, pending: &mut Vec<u8>) -> io::Result<()> {
        if !pending.is_empty() {
            let mut stdout = io::stdout().lock();
            let mut write = || stdout.write_all(pending).and_then(|()| stdout.flush());
            if io::stdout().is_terminal() { self.clear_of_progress(write) } else { write() }?;
            pending.clear();
        }
        Ok(())
    }

    pub fn has_colour(&self) -> bool {
        self.0.colour
    }

    /// `text` in `style`, if standard output takes colour.
    pub fn paint<T: Display>(&self, style: Style, text: T) -> Painted<T> {
        Painted(if self.0.colour { style } else { Style::new() }, text)
    }

    /// A line on standard error.
    pub fn note(&self, line: impl Display) {
        if io::stderr().is_terminal() {
            // A failure here comes up again at the next write.
            let _ = self.flush();
        }
        let line = format!("{line}\n");
        let _ = self.clear_of_progress(|| anstream::stderr().write_all(line.as_bytes()));
    }

    /// Reports an error, and makes the exit status 1.
    pub fn error(&self, error: impl Display) {
        self.fail();
        // A library's message may quote the input.
        let escape = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
        let text: String = error.to_string().chars().map(escape).collect();
        self.note(format_args!("{BAD}error{BAD:#}: {text}"));
    }

    /// Makes the exit status 1.
    pub fn fail(&self) {
        self.0.failed.store(true, Ordering::Relaxed);
    }

    pub fn has_failed(&self) -> bool {
        self.0.failed.load(Ordering::Relaxed)
    }

    /// The progress bar, which draws itself on a terminal only.
    pub fn progress(&self, len: u64) -> ProgressBar {
        let style = indicatif::ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}");
        let bar = self
            .0
            .progress
            .get_or_init(|| ProgressBar::new(len).with_style(style.expect("it is valid")));
        bar.reset();
        bar.clone()
    }

    fn clear_of_progress<T>(&self, write: impl FnOnce() -> T) -> T {
        match self.0.progress.get() {
            Some(bar) if !bar.is_hidden() => bar.suspend(write),
            _ => write(),
        }
    }
}

/// How wide each column needs to be.
fn widths<'a, const N: usize>(rows: impl Iterator<Item = &'a [String; N]>) -> [usize; N] {
    rows.fold([0; N], |widths, row| {
        std::array::from_fn(|at| widths[at].max(row[at].chars().count()))
    })
}

pub struct Painted<T>(Style, T);

impl<T: Display> Display for Painted<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_plain() {
            return self.1.fmt(f);
        }
        write!(f, "{}", self.0)?;
        self.1.fmt(f)?;
        write!(f, "{:#}", self.0)
    }
}

/// When and how a packet travelled, for people. It ends in a space unless it is empty.
pub struct Travel(pub Envelope);

impl Display for Travel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(time) = self.0.time {
            write!(f, "{:9.3}s ", time / 1000.0)?;
        }
        if let Some(connection) = self.0.connection {
            write!(f, "connection {connection} ")?;
        }
        let route = self.0.sender().zip(self.0.channel);
        route.map_or(Ok(()), |(sender, channel)| write!(f, "{} ch{channel} ", sender.name()))
    }
}

/// JSON escapes only the controls below 0x20. Terminals obey those from 0x7f to 0x9f too.
struct TerminalSafe;

impl serde_json::ser::Formatter for TerminalSafe {
    #[inline]
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        writer: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().fold(0, u8::max) < 0x7f {
            return writer.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| {
            // The rest are the marks that change the direction of text.
            if c.is_control() || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
                write!(writer, "\\u{:04x}", u32::from(c))
            } else {
                write!(writer, "{c}")
            }
        })
    }
}
