//! Telling the format, whatever the file is called and however it arrives.

use std::io::{self, Read};

use rift_capture::{Capture, Flaw, Format, Messages, Options};

use crate::{
    assert_starts, drain, items, items_with, packet, trickle, utf16,
    writer::{Replay, blocks, gzip},
};

const RECORD: &str = r#"{"Time": 1, "Bytes": "UQcAAAA=", "Channel": 3}"#;

/// Files that each hold the packet of id 7.
fn files() -> Vec<(Format, Vec<u8>)> {
    let texts = [
        (Format::Hex, "5107000000".into()),
        (Format::Hex, "\n\r\r\n\n\n\n\n\n\n\n\n# {\"a\n51 07 00 00 00\n".into()),
        (Format::Hex, "{ 0x51, 7, 0, 0, 0 }".into()),
        (Format::Hex, "[\n \"5107000000\"\n]".into()),
        (Format::Rlp, RECORD.into()),
        (Format::Rlp, format!("\r\n [\r\n{}\r\n]", RECORD.replace('{', "{\r\n\t"))),
        (Format::Rlp, format!("{}[{RECORD}]", " ".repeat(10_000))),
    ];
    let encodings = |(format, text): (Format, String)| {
        let big_endian = utf16(&text).chunks(2).flat_map(|unit| [unit[1], unit[0]]).collect();
        [format!("\u{feff}{text}").into(), utf16(&text), big_endian, text.into()]
            .map(|it| (format, it))
    };
    let replay = Replay::new("4.20.0.315").chunk(1, &blocks([(0.0, 3, packet(7))]));
    texts.into_iter().flat_map(encodings).chain([(Format::Rofl, replay.to_bytes())]).collect()
}

#[test]
fn the_first_bytes_tell_the_format_also_in_gzip_and_from_a_slow_pipe() {
    for (format, file) in files() {
        let (first, second) = file.split_at(3);
        for file in [gzip(&file), [gzip(first), gzip(second)].concat(), file.clone()] {
            let capture = Capture::read(trickle(&file)).unwrap();
            assert_eq!(capture.format(), format, "{}", file.escape_ascii());
            assert_eq!(drain(capture), ["5107000000"], "{}", file.escape_ascii());
            assert_eq!(items(&file), ["5107000000"]);
        }
    }
}

#[test]
fn a_path_needs_no_extension_and_shows_progress() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.pcap");
    for (format, file) in files() {
        std::fs::write(&path, gzip(&file)).unwrap();
        let capture = Capture::open(&path).unwrap();
        let progress = capture.progress();
        assert_eq!(capture.format(), format);
        assert_eq!(drain(capture), ["5107000000"]);
        assert_eq!(Some(progress.done()), progress.total());
    }
    for path in [folder.path(), &folder.path().join("missing")] {
        let error = Capture::open(path).unwrap_err().to_string();
        assert!(error.starts_with(&format!("cannot read {}: ", path.display())), "{error}");
    }
}

#[test]
fn a_foreign_file_gets_one_line_that_names_it() {
    let later = |version| Replay::new(version).chunk(1, &[]).to_bytes();
    let files = [
        (later("5.24.0.256"), "this is a .rofl replay of 5.24.0.256, and only"),
        (later("13.1.489.3737"), "this is a .rofl replay of 13.1.489.3737, and only"),
        (later("6.3.0"), "this is a .rofl replay of 6.3, and only"),
        (
            [b"RIOT\x02\0", &[7; 300][..]].concat(),
            "this is a .rofl replay in the later format (RIOT 02 00)",
        ),
        (
            b"\0\x01\x0b\0\x20\0\0\0{\"matchID\": 1, \"dataIndex\": []}".into(),
            "this is a .lrf recording",
        ),
        (b"PK\x03\x04\x14\0\0\0\x08\0\0\0".into(), "this is a zip file"),
        (utf16("5107000000")[2..].into(), "this looks like UTF-16 without"),
        (b"\x7fELF\x02\x01\x01\0\0\0\0\0\0".into(), "this is binary data"),
        ([b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", &[0; 9][..]].concat(), "this is binary data"),
    ];
    for (file, line) in files {
        assert_starts(&items(&file), &[line]);
        assert_starts(&items(gzip(&file)), &[line]);
    }
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let noise: Vec<_> = (0..5000).map(|_| random.u8(..)).collect();
        assert_starts(&items(noise), &["this is "]);
    }
}

#[test]
fn a_given_format_overrules_the_look_of_a_text_only() {
    for heading in ["Exported today", "```json", "// exported"] {
        let text = format!("{heading}\n{RECORD}");
        assert_starts(&items(text), &["record 1: this is not JSON", "5107000000"]);
    }
    let text = format!("2013\n{RECORD}");
    let as_rlp = Options::new().format(Format::Rlp);
    assert_starts(&items_with(&as_rlp, text.as_bytes()), &["record 1: invalid type", "5107000000"]);
    let replay = Replay::new("4.20.0.315").to_bytes();
    assert_eq!(
        items_with(&as_rlp, &replay[..]),
        ["this is a .rofl replay, and not an unpacked replay"]
    );
}

#[test]
fn an_empty_file_has_no_packets() {
    for file in ["", "\n", "\u{feff}", "# nothing", "[]"] {
        assert_eq!(items(file), [""; 0], "{file:?}");
    }
}

#[test]
fn a_cut_gzip_file_gives_what_came_before() {
    let text: Vec<_> = (0..5000).map(|id| const_hex::encode(packet(id))).collect();
    let file = gzip(text.join("\n").as_bytes());
    let mut read = items(&file[..file.len() / 2]);
    assert!(read.pop().unwrap().ends_with("the gzip file is cut off"));
    assert!(read.len() > 2000 && text.starts_with(&read), "{}", read.len());
}

/// A live pipe, in which nothing more has come.
struct Waiting;

impl Read for Waiting {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::WouldBlock.into())
    }
}

#[test]
fn a_line_from_a_live_pipe_does_not_wait_for_the_next() {
    for line in ["5107000000\n".into(), "{0x51, 7, 0, 0, 0}\n".into(), format!("{RECORD}\n")] {
        let mut capture = Capture::read(line.as_bytes().chain(Waiting)).unwrap();
        assert_eq!(capture.next_payload().unwrap().unwrap().bytes, packet(7));
        assert!(matches!(capture.next_payload().unwrap().unwrap_err().flaw(), Flaw::Unreadable(_)));
        assert!(capture.next_payload().is_none());
    }
}

#[test]
fn an_open_file_and_its_errors_may_move_between_threads() {
    fn moved<T: Send + 'static>(value: T) -> T {
        std::thread::spawn(|| value).join().unwrap()
    }
    let options = moved(Options::new().build(rift_wire::Build::NEWEST));
    let messages: Messages<crate::messages::Traffic, _> =
        moved(options.read(&b"5"[..]).unwrap()).messages().unwrap();
    let error: Box<dyn std::error::Error + Send + Sync> =
        moved(messages).next().unwrap().unwrap_err().into();
    assert_eq!(moved(error).to_string(), "line 1: the hex at column 1 has an odd number of digits");
}

#[test]
fn a_bad_record_from_a_live_pipe_is_reported_once_its_line_is_whole() {
    let items =
        items_with(&Options::new().format(Format::Rlp), b"{\"Time\": 1, x\n{".chain(Waiting));
    assert!(items[0].starts_with("record 1: this is not JSON"), "{items:?}");
}
