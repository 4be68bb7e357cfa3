//! Hex as people paste it.

use rift_capture::{MAX_LINE, MAX_PACKET};

use crate::{assert_starts, items};

const PACKET: &str = "e01900004001";

#[test]
fn every_spelling_of_a_packet_gives_the_same_bytes() {
    let texts = [
        "e01900004001",
        "\u{feff}E01900004001\r\n\r\n",
        "# a comment\n\n  e0 19 00 00 40 01  # another\n",
        "e0190000 40 01",
        "e019 0000 4001",
        "e0 19000040 01 // a comment",
        "e0\t1900\u{a0}004001",
        "e0:19:00:00:40:01\r",
        "e0: 19000040 01",
        "E0-19-00-00-40-01",
        "0xe01900004001",
        "0xe0, 0x19, 0x0, 0x00, 0X40, 0x1,",
        r"\xe0\x19\x00\x00\x40\x01",
        "\"e01900004001\"",
        "'e0 19 00 00 40 01',",
        "`e01900004001`",
        "“e0 19 00 00 40 01”",
        r"b'\xe0\x19\x00\x00\x40\x01'",
        r#"["e0", "19", "00", "00", "40", "01"]"#,
        "[e0, 19, 00, 00, 40, 01]",
        "[e0 19 0 0 40 1]",
        "{0xe0, 0x19, 0, 0, 0x40, 1}",
        "let packet: [u8; 6] = [0xe0, 0x19, 0x00, 0x00, 0x40, 0x01];",
        "let packet = vec![0xe0, 0x19, 0x00, 0x00, 0x40, 0x01];",
        "with_len = [0xe0, 0x19, 0x00, 0x00, 0x40, 0x01]",
        "var packet = new byte[] { 0xE0, 0x19, 0x00, 0x00, 0x40, 0x01 };",
        "unsigned char p[] = {\n  0xe0, 0x19, 0x00,\n  0x00, 0x40, 0x01\n};\nunsigned int p_len = 6;",
        "uint8_t p[6] =\r\n{\r\n\t0xe0, 0x19, // head\r\n\t0x00, 0x00, 0x40, 0x01,\r\n};\r\n",
        "/* Frame\n (6 bytes) */\nstatic const char p[6] = {\n0xe0, 0x19, 0x00, /* .\"# */\n0x00, 0x40, 0x01 /* .@. */\n};",
        "char p[] =\n  \"\\xe0\\x19\\x00\"\n  \"\\x00\\x40\\x01\";",
        "\"\\xe0\\x19\\x00\" \\\n\"\\x00\\x40\\x01\"",
    ];
    for text in texts {
        assert_eq!(items(text), [PACKET], "{text}");
        assert_eq!(items(format!("{text}\n{text}\n{PACKET}")), [PACKET; 3], "{text}");
    }
}

#[test]
fn each_string_and_each_inner_array_is_a_packet() {
    let texts = [
        r#"["5107000000", "5108000000"]"#,
        "[\n  \"51 07 00 00 00\",\n  \"51 08 00 00 00\"\n]",
        r#""5107000000" "5108000000""#,
        "{{0x51, 7, 0, 0, 0},\n {0x51, 8, 0, 0, 0}};",
        "{0x51, 7, 0, 0, 0}, {0x51, 8, 0, 0, 0}",
    ];
    for text in texts {
        assert_eq!(items(text), ["5107000000", "5108000000"], "{text}");
    }
}

#[test]
fn the_full_rows_of_xxd_without_brackets_are_continued() {
    let text = format!(" {}\n  0x02, 0x03\n5107000000", " 0x01,".repeat(12));
    assert_eq!(items(text), [&format!("{}0203", "01".repeat(12)), "5107000000"]);
}

#[test]
fn a_dump_is_refused_once_and_none_of_its_rows_is_data() {
    let dumps = [
        "00000000 e0 19 00 00 40 01",
        "00000000 e0 19 00 00 40 01 02 03\n00000008 04 05\n0000000a",
        "00000020 e0 19 00 00 40 01",
        "00000000 e01900004001",
        "0000 e0 19 00 00 40 01\n0010 02 03",
        "0000   e0 19 00 00 40 01   ....@.\n0010   02 03",
        "0140   e0 19 00 00 40 01",
        "00000000: e019 0000 4001  ....@.\n00000010: 0203  ..",
        "0000002a: e019 0000 4001",
        "00000000  e0 19 00 00 40 01  |....@.|\n*\n00000400  02 03  |..|\n00000402",
        "000000 e0 19 00 00 40 01\n000010 02 03\n000012",
        "0000000 19e0 0000 0140\n0000006",
        "0000000 014740 000000 000500\n0000020 001402\n0000022",
        "\t0x0000:  e019 0000 4001\n\t0x0010:  0203",
        "    00000000  e0 19 00 00 40 01",
        "0000000000000000 E0 19 00 00 40 01",
        "00: e0 19 00 00 40 01\n10: 02 03",
    ];
    for dump in dumps {
        let refusal = "line 1: the line starts with an offset";
        assert_starts(&items(format!("{dump}\n{PACKET}")), &[refusal, PACKET]);
    }
}

#[test]
fn a_packet_that_starts_with_zeros_is_no_dump() {
    for text in
        ["00 00 00 00 07", "0000000007", "00000000 07000000", "00190000 40 01", "0200 00 00 07"]
    {
        assert_eq!(items(text), [text.replace(' ', "")]);
    }
}

#[test]
fn what_could_be_misread_is_refused_and_the_next_line_is_read() {
    let cases = [
        ("51 a 00 00 40", "line 1: the hex at column 4 has an odd number"),
        ("51 0g", "line 1: 'g' at column 5 is not hex"),
        ("51 \u{1b}[0m", r"line 1: '\u{1b}' at column 4 is not hex"),
        ("0xe0 0x40000019 0x01", "line 1: column 6 has a number of several bytes"),
        ("{0xe0, 4001}", "line 1: column 8 has a number of several bytes"),
        ("[81, 10, 0, 0, 64]", "line 1: the number at column 2 may be decimal"),
        ("{0xe0,\n25, 0, 0, 0x40}", "line 2: the number at column 1 may be decimal"),
        ("[224, 25, 0, 0, 64]", "line 1: the number at column 2 may be decimal"),
        ("{0xe0, -1}", "line 1: '-' at column 8 is not hex"),
        ("2013-05-23 e019", "line 1: '-' at column 5 is not hex"),
        (r"b'\xe0ab\x00'", "line 1: the digits at column 3 may be letters"),
        (r"b'\xe0\x19\x00\x00@\x01'", "line 1: '@' at column 19 is not hex"),
        ("\"e019", "line 1: the quote at column 1 is never closed"),
        ("UQcAAAA=", "line 1: 'U' at column 1 is not hex"),
        ("e0 19 }", "line 1: '}' at column 7 is not hex"),
        ("{; 0xe0, 0x19}", "line 1: ';' at column 2 is not hex"),
        ("e019;4001", "line 1: ';' at column 5 is not hex"),
        ("{0xe0, 0x19,", "line 1: the array that opens here is never closed"),
    ];
    for (text, error) in cases {
        assert_starts(&items(format!("{text}\n{PACKET}")), &[error, PACKET]);
    }
    assert_starts(&items("{0xe0,\n0x19"), &["line 1: the array that opens here is never closed"]);
    assert_starts(&items(format!("/*\n{PACKET}")), &["line 1: the comment that opens here"]);
}

#[test]
fn lines_are_counted_whatever_ends_them() {
    assert_starts(&items("00\r01\r\n\n# a\r\r\n0"), &["00", "01", "line 6: "]);
}

#[test]
fn what_is_past_a_limit_is_refused_and_the_rest_is_read() {
    let (line, packet) = ("0".repeat(MAX_LINE + 1), "00".repeat(MAX_PACKET + 1));
    let array = "0,0,0,0,0,0,0,0,\n".repeat(MAX_PACKET / 8);
    assert_starts(
        &items(format!("{line}\n{packet}\n{PACKET}\n{{{array}0}}\n{PACKET}")),
        &[
            "line 1: it is over the limit",
            "line 2: the packet is over",
            PACKET,
            "line 32772: the packet is over",
            PACKET,
        ],
    );
}
