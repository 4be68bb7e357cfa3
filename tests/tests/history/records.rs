//! The reader of replays and the declaration of their records agree.

use std::io::Cursor;

use deku::{DekuWriter, writer::Writer};
use rift_capture::Capture;
use rift_messages::{NetId, StreamRecord, build};
use rift_tests::rofl::Replay;

#[test]
fn a_replay_is_read_as_its_records_are_declared() {
    let mut chunk = Cursor::new(Vec::new());
    let (mut millis, mut command, mut id, mut expected) = (0, 0, 0, Vec::new());
    // Each bit of `form` picks the long form of one part of the header.
    for form in 0..16_u8 {
        let (has, body) = (|bit: u8| form >> bit & 1 == 1, vec![form; form.into()]);
        let mut record =
            StreamRecord { channel: form, body: body.clone().into(), ..Default::default() };
        if has(0) {
            (record.time, millis) = (Some(form.into()), 1000 * u128::from(form));
        } else {
            (record.time_delta, millis) = (200, millis + 200);
        }
        if has(1) {
            record.size = Some(form.into());
        } else {
            record.short_size = form;
        }
        if has(2) {
            (record.command, command) = (Some(form), form);
        }
        if has(3) {
            (record.object, id) = (Some(NetId(0x4000_0019)), 0x4000_0019);
        } else {
            (record.object_delta, id) = (-3, u32::wrapping_sub(id, 3));
        }
        record.to_writer(&mut Writer::new(&mut chunk), build!("3.8.0.154")).unwrap();
        expected.push((millis, form, [&[command], &id.to_le_bytes()[..], &body].concat()));
    }

    let file = Replay::new("3.8.0.154").chunk(1, chunk.get_ref()).to_bytes();
    let (mut capture, mut read) = (Capture::read(&file[..]).unwrap(), Vec::new());
    while let Some(it) = capture.next_payload().transpose().unwrap() {
        read.push((it.time.unwrap().as_millis(), it.channel, it.bytes.to_vec()));
    }
    assert_eq!(read, expected);
}
