//! A real session, and captures of stock ENet on a bad wire.

use std::fs;

use rift_capture::{Key, Options};
use rift_wire::Sender;

use crate::writer::KEY;

const SESSION: &str = "captured/session-1.0.0.136.pcap";
const SESSION_KEY: &str = "BQ/rlw1ivzbg7IG/6/iXRQ==";

fn sample(name: &str) -> Vec<u8> {
    fs::read(format!("{}/../../../shared/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A payload's connection, sender, channel and bytes.
type Item = Result<(u32, Sender, u8, Vec<u8>), String>;

fn items(file: &[u8], key: &Key) -> Vec<Item> {
    let (mut capture, mut items) =
        (Options::new().key(key.clone()).read(file).unwrap(), Vec::new());
    while let Some(item) = capture.next_payload() {
        let item = item.map(|it| (it.connection, it.sender, it.channel, it.bytes.to_vec()));
        items.push(item.map_err(|error| error.to_string()));
    }
    items
}

fn session(file: &[u8]) -> Vec<(u32, Sender, u8, Vec<u8>)> {
    items(file, &SESSION_KEY.parse().unwrap()).into_iter().map(Result::unwrap).collect()
}

/// The header of a little-endian pcap file, and its records.
fn records(file: &[u8]) -> (&[u8], Vec<&[u8]>) {
    let ((header, mut rest), mut records) = (file.split_at(24), Vec::new());
    while let Some(len) = rest.get(8..12) {
        records.extend(rest.split_off(..16 + u32::from_le_bytes(len.try_into().unwrap()) as usize));
    }
    (header, records)
}

#[test]
#[ignore = "reads ../shared/samples"]
fn each_channel_gives_what_the_client_was_given() {
    for name in ["duplicates", "joined-late", "outage", "stale-unreliable", "unreliable-waits"] {
        let items = items(&sample(&format!("awkward/{name}.pcap")), &KEY.parse().unwrap());
        let line = |item: Item| {
            let (connection, sender, channel, bytes) = item.unwrap();
            assert_eq!((connection, sender), (1, Sender::Server));
            format!("{channel} {}", u32::from_le_bytes(bytes[1..5].try_into().unwrap()))
        };
        let heard: Vec<_> = items.into_iter().map(line).collect();
        let delivered = String::from_utf8(sample(&format!("awkward/{name}.delivered"))).unwrap();
        assert_eq!(heard, delivered.lines().collect::<Vec<_>>(), "{name}");
    }
}

#[test]
#[ignore = "reads ../shared/samples"]
fn the_session_is_the_same_in_every_wrapping() {
    let file = sample(SESSION);
    let whole = session(&file);
    for name in ["frame-check.pcap", "old-blocks.pcapng", "late-connect.pcap"] {
        assert!(session(&sample(&format!("awkward/{name}"))) == whole, "{name}");
    }
    // It lacks nine whole payloads, and the one that it starts in.
    assert!(session(&sample("awkward/starts-mid-payload.pcap")) == whole[10..]);

    let (header, records) = records(&file);
    let doubled = records.iter().flat_map(|record| [*record; 2]).collect::<Vec<_>>().concat();
    assert!(session(&[header, &doubled].concat()) == whole);
    let again =
        whole.iter().cloned().map(|(_, sender, channel, bytes)| (2, sender, channel, bytes));
    assert!(session(&[&file, &file[24..]].concat()) == [whole.clone(), again.collect()].concat());
}

#[test]
#[ignore = "reads ../shared/samples"]
fn the_session_may_start_at_any_frame() {
    let file = sample(SESSION);
    let (whole, (header, records)) = (session(&file), records(&file));
    for start in 0..records.len() - 30 {
        let part = session(&[header, &records[start..].concat()].concat());
        assert!(!part.is_empty() && whole.ends_with(&part), "from frame {}", start + 1);
    }
}

#[test]
#[ignore = "reads ../shared/samples"]
fn no_wrong_key_fits_the_session_or_a_part_of_it() {
    let file = sample(SESSION);
    let (header, records) = records(&file);
    let parts =
        [0..records.len(), 26..40, 300..400].map(|part| [header, &records[part].concat()].concat());
    let near = "BQ/rlw1ivzbglIG/6/iXRQ==".parse().unwrap();
    let keys = (0..300_u128).map(|number| Key::from(number.to_le_bytes()));
    for key in keys.chain([near]) {
        for part in &parts {
            let items = items(part, &key);
            assert!(
                matches!(&items[..], [Err(error)] if error.contains("the key is wrong")),
                "{items:?}"
            );
        }
    }
}
