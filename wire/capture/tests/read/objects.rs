//! JSON objects as other programs save them.

use rift_capture::json::Objects;

use crate::{assert_starts, utf16, writer::gzip};

/// Each object after its place, without spaces, and the text of each error.
fn objects(file: impl AsRef<[u8]>) -> Vec<String> {
    let (mut objects, mut items) = (Objects::new(file.as_ref()).unwrap(), Vec::new());
    while let Some(item) = objects.next_object() {
        items.push(match item {
            Ok((place, text)) => {
                format!("{place} {}", String::from_utf8_lossy(text).replace(' ', ""))
            }
            Err(error) => error.to_string(),
        });
    }
    items
}

#[test]
fn every_layout_gives_the_same_objects() {
    let (a, b) = (r#"{"a":"}\"{"}"#, r#"{"b":[{"c":1},{"c":2}]}"#);
    let spread = "{\n  \"b\": [\n    {\n      \"c\": 1\n    },\n    {\"c\": 2}\n  ]\n}";
    let texts = [
        (format!("{a}\n\n{b}\n"), 3),
        (format!("[{a},{b}]"), 1),
        (format!("{a} {b}"), 1),
        (format!("[{a},\r\n {b}]\r\n"), 2),
        (format!("{a}\n{spread}"), 2),
        (format!("[{a}, {spread}]"), 1),
        (format!("{a}\n{}", spread.replace(' ', "")), 2),
    ];
    for (text, line) in texts {
        for file in [utf16(&text), gzip(text.as_bytes()), text.clone().into()] {
            assert_eq!(
                objects(file),
                [format!("line 1 {a}"), format!("line {line} {b}")],
                "{text}"
            );
        }
    }
}

#[test]
fn a_broken_object_does_not_take_the_next_with_it() {
    for broken in [r#"{"a":1"#, r#"{"a":"x"#, r#"{"a":[1,"#, r#"{"a":{"b":"#, "oops"] {
        assert_eq!(objects(format!("{broken}\n{{}}")), [&format!("line 1 {broken}"), "line 2 {}"]);
    }
    assert_starts(&objects("[\n{},"), &["line 2 {}", "line 1: the array that opens here"]);
}
