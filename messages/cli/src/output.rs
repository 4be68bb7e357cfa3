//! Standard output and standard error.

use std::{
    fmt::{self, Display},
    io::{self, IsTerminal, Write},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};

use anstream::{AutoStream, ColorChoice, adapter::strip_str};
use anstyle::{AnsiColor, Style};
use rift_wire::json::Envelope;
use serde::Serialize;

use crate::{progress::Progress, repeats::Repeats, terminal_safe::json_line};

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
    /// Whether standard error takes colour.
    notes_have_colour: bool,
    failed: AtomicBool,
    is_piped: bool,
    progress: Progress,
    /// On a terminal, errors that repeat are held back. A file or a pipe gets every line.
    repeats: Option<Mutex<Repeats>>,
}

impl Output {
    pub fn new() -> Self {
        let colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Self(Arc::new(Shared {
            pending: Mutex::default(),
            colour,
            notes_have_colour: AutoStream::choice(&io::stderr()) != ColorChoice::Never,
            failed: false.into(),
            is_piped: is_piped(),
            progress: Progress::new(),
            repeats: io::stderr().is_terminal().then(Mutex::default),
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
        self.with(|out| Ok(json_line(value, out)?))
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
        mut widths: [usize; N],
    ) -> io::Result<()> {
        // The last column can be very wide, and needs no padding.
        widths[N - 1] = 0;
        let cells: Vec<_> =
            row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        self.line(format_args!("{indent}{}", self.paint(style, cells.join("  ").trim_end())))
    }

    pub fn flush(&self) -> io::Result<()> {
        self.write_out(&mut self.0.pending.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn write_out(&self, pending: &mut Vec<u8>) -> io::Result<()> {
        if !pending.is_empty() {
            let (mut stdout, progress) = (io::stdout().lock(), self.progress());
            if self.0.is_piped {
                progress.withdraw();
            }
            let mut write = || stdout.write_all(pending).and_then(|()| stdout.flush());
            if io::stdout().is_terminal() { progress.make_way(write) } else { write() }?;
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
        let is_terminal = self.0.repeats.is_some();
        if is_terminal {
            // A failure here comes up again at the next write.
            let _ = self.flush();
        }
        let line = format!("{line}\n");
        // A stream that strips colours would write the line in several pieces.
        let line = if self.0.notes_have_colour { line } else { strip_str(&line).to_string() };
        let mut stderr = AutoStream::always(io::stderr());
        let _ = self.progress().make_way(|| stderr.write_all(line.as_bytes()));
    }

    /// Reports an error, and makes the exit status 1.
    pub fn error(&self, error: impl Display) {
        self.fail();
        self.note(format_args!("{BAD}error{BAD:#}: {}", escaped(error)));
    }

    /// Reports an error in one part of the input, of which there may be thousands.
    pub fn input_error(&self, error: impl Display) {
        self.fail();
        self.complain(&format!("{BAD}error{BAD:#}"), &escaped(error));
    }

    /// Likewise for what is no error.
    pub fn input_note(&self, note: impl Display) {
        self.complain("note", &escaped(note));
    }

    fn complain(&self, label: &str, text: &str) {
        let admits =
            |it: &Mutex<Repeats>| it.lock().unwrap_or_else(PoisonError::into_inner).admits(text);
        if self.0.repeats.as_ref().is_none_or(admits) {
            self.note(format_args!("{label}: {text}"));
        }
    }

    /// Takes the progress away, and accounts for the errors and notes that were not shown.
    pub fn end_input(&self) {
        self.progress().withdraw();
        let Some(repeats) = &self.0.repeats else { return };
        let repeats = std::mem::take(&mut *repeats.lock().unwrap_or_else(PoisonError::into_inner));
        let lines = repeats.held_back().map(|line| self.note(format_args!("not shown: {line}")));
        if lines.count() > 0 {
            self.note("note: to get every line, send standard error to a file with 2>");
        }
    }

    /// Makes the exit status 1.
    pub fn fail(&self) {
        self.0.failed.store(true, Ordering::Relaxed);
    }

    pub fn has_failed(&self) -> bool {
        self.0.failed.load(Ordering::Relaxed)
    }

    pub fn progress(&self) -> &Progress {
        &self.0.progress
    }
}

/// Whether standard output goes to another program, which may print to the same terminal at any
/// time.
fn is_piped() -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::FileTypeExt;
        let kind = std::fs::metadata("/dev/stdout").map(|metadata| metadata.file_type());
        kind.is_ok_and(|kind| kind.is_fifo() || kind.is_socket())
    }
    #[cfg(not(unix))]
    {
        !io::stdout().is_terminal()
    }
}

/// `text` with its control characters escaped, since an error may quote the input.
fn escaped(text: impl Display) -> String {
    let mut escaped = String::new();
    for c in text.to_string().chars() {
        if c.is_control() { escaped.extend(c.escape_debug()) } else { escaped.push(c) }
    }
    escaped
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
