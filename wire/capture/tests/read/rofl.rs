//! Spectators' replays.

use std::{
    io::{self, Read},
    time::Duration,
};

use rift_capture::{Capture, Flaw, Keyframes, MAX_ENTRY, MAX_REPLAY, Options, Place};
use rift_wire::build;

use crate::{
    assert_starts, drain, items, items_with, packet,
    writer::{Replay, Row, blocks, gzip},
};

const VERSION: &str = "3.8.0.154";

/// An entry's content: the one packet of `id`.
fn only(id: u32) -> Vec<u8> {
    blocks([(0.0, 3, packet(id))])
}

fn chunks(ids: &[u32]) -> Replay {
    ids.iter().fold(Replay::new(VERSION), |replay, id| replay.chunk(*id, &only(*id)))
}

/// A replay of `count` chunks that do not compress, and its packets in hex.
fn noisy(count: u32, packets_each: u32) -> (Replay, Vec<String>) {
    let (mut random, mut replay, mut all) =
        (fastrand::Rng::with_seed(1), Replay::new(VERSION), Vec::new());
    for id in 1..=count {
        let packets: Vec<_> = (0..packets_each)
            .map(|_| {
                let len = random.choice([0, 3, 20, 300]).unwrap();
                let body: Vec<_> = (0..len).map(|_| random.u8(..)).collect();
                [packet(random.u32(..200)), body].concat()
            })
            .collect();
        all.extend(packets.iter().map(const_hex::encode));
        replay = replay.chunk(id, &blocks(packets.iter().map(|packet| (1.0, 3, packet))));
    }
    (replay, all)
}

#[test]
fn a_block_takes_what_it_leaves_out_from_the_one_before() {
    let content = [
        "f3 00 00 02",                         // everything from zero
        "04 0000c03f 01000000 51 07000040 aa", // everything in full
        "f3 fa 00 fe",                         // 250 ms later, two ids back
        "b5 01 02 52 7f bbcc",
    ];
    let content = const_hex::decode(content.concat().replace(' ', "")).unwrap();
    let file = Replay::new(VERSION).chunk(1, &content).chunk(2, &content[..4]).to_bytes();
    let (mut capture, mut read) = (Capture::read(&file[..]).unwrap(), Vec::new());
    while let Some(it) = capture.next_payload().transpose().unwrap() {
        read.push(format!(
            "{} {:?} {} {}",
            it.place,
            it.time.unwrap(),
            it.channel,
            const_hex::encode(it.bytes)
        ));
    }
    let expected = [
        "chunk 1, packet 1 0ns 3 0002000000",
        "chunk 1, packet 2 1.5s 4 5107000040aa",
        "chunk 1, packet 3 1.75s 3 5105000040",
        "chunk 1, packet 4 1.751s 5 5284000040bbcc",
        "chunk 2, packet 1 0ns 3 0002000000",
    ];
    assert_eq!(read, expected);
}

#[test]
fn a_long_replay_comes_back_whole_and_may_be_left_unfinished() {
    let (replay, packets) = noisy(12, 300);
    let file = replay.to_bytes();
    let mut capture = Capture::read(&file[..]).unwrap();
    let progress = capture.progress();
    assert_eq!((progress.done(), progress.total()), (0, Some(replay.data.len() as u64)));
    assert_eq!(const_hex::encode(capture.next_payload().unwrap().unwrap().bytes), packets[0]);
    assert_eq!(progress.done(), u64::from(replay.rows[0].size));
    drop(capture);
    assert_eq!(items(&file), packets);
}

#[test]
fn a_replay_is_read_only_a_few_entries_ahead_and_in_any_stored_order() {
    let (mut replay, packets) = noisy(12, 300);
    let file = replay.to_bytes();
    let mut unread = &file[..];
    assert!(Capture::read(&mut unread).unwrap().next_payload().unwrap().is_ok());
    assert!(unread.len() > file.len() / 2);

    // The match's first chunk is now the last in the file.
    replay.rows.iter_mut().for_each(|row| row.id = 13 - row.id);
    assert!(items(replay.to_bytes()).iter().eq(packets.chunks(300).rev().flatten()));
}

#[test]
fn a_chunk_of_very_many_packets_comes_back_whole_up_to_a_broken_block() {
    let packets: Vec<_> = (0..40_000).map(packet).collect();
    let content = [blocks(packets.iter().map(|packet| (1.0, 3, packet))), vec![3]].concat();
    let mut read = items(Replay::new(VERSION).chunk(1, &content).to_bytes());
    assert!(read.pop().unwrap().starts_with("chunk 1, packet 40001: the packet is damaged"));
    assert!(read.into_iter().eq(packets.iter().map(const_hex::encode)));
}

#[test]
fn entries_come_in_the_order_of_the_match_and_keyframes_on_request() {
    let replay =
        Replay::new(VERSION).keyframe(2, 3, &only(0)).chunk(3, &only(0)).chunk(1, &only(0));
    let file = replay.keyframe(1, 2, &only(0)).chunk(2, &only(0)).to_bytes();
    let places = |keyframes| {
        let (mut capture, mut places) =
            (Options::new().keyframes(keyframes).read(&file[..]).unwrap(), Vec::new());
        while let Some(payload) = capture.next_payload() {
            places.push(payload.unwrap().place);
        }
        places
    };
    let (chunk, keyframe) =
        (|id| Place::Chunk { id, packet: 1 }, |id| Place::Keyframe { id, packet: 1 });
    assert_eq!(places(Keyframes::Skip), [1, 2, 3].map(chunk));
    assert_eq!(places(Keyframes::Only), [1, 2].map(keyframe));
    assert_eq!(
        places(Keyframes::Include),
        [chunk(1), keyframe(1), chunk(2), keyframe(2), chunk(3)]
    );
    assert_eq!([chunk(1), keyframe(2)].map(Place::keyframe), [None, Some(2)]);
}

#[test]
fn the_metadata_gives_what_it_has() {
    let json = r#"{"gameVersion": "3.8.0.154", "mapId": 8, "gameMode": "ODIN", "gameLength": 1500,
        "participants": [{"summonerName": "Zoë", "teamId": 200, "championId": 1, "spell2Id": 4}, 7]}"#;
    let file = Replay { metadata: json.into(), game_id: 7, ..chunks(&[1]) }.to_bytes();
    let capture = Capture::read(&file[..]).unwrap();
    let it = capture.metadata().unwrap();
    assert_eq!((it.build, it.game_id, it.map), (Some(build!("3.8.0.154")), Some(7), Some(8)));
    assert_eq!(
        (it.mode.as_deref(), it.length, &*it.json),
        (Some("ODIN"), Some(Duration::from_millis(1500)), json)
    );
    let [first, second] = &it.participants[..] else { panic!("{it:?}") };
    assert_eq!(
        (first.name.as_deref(), first.team, first.champion),
        (Some("Zoë"), Some(200), Some(1))
    );
    assert_eq!(
        (first.spells, first.is_bot, second),
        ([None, Some(4)], None, &rift_capture::Participant::default())
    );

    for json in ["", "{}", r#"{"gameVersion": "", "mapId": "one", "participants": null}"#] {
        let file = Replay { metadata: json.into(), ..chunks(&[1]) }.to_bytes();
        let capture = Capture::read(&file[..]).unwrap();
        assert_eq!((capture.build(), capture.metadata().unwrap().map), (None, None));
        assert_eq!(drain(capture), ["5101000000"]);
    }
    let file = Replay { metadata: "{oops".into(), ..chunks(&[1]) }.to_bytes();
    assert_starts(&items(file), &["byte 288: the replay's metadata cannot be read", "5101000000"]);
}

#[test]
fn a_given_patch_must_agree_with_the_replays_and_a_build_overrules_it() {
    let file = Replay::new("3.8.0.226").to_bytes();
    let opened = |build| Options::new().patch(build).read(&file[..]).map(|capture| capture.build());
    assert_eq!(opened(build!("3.8.0.154")).unwrap(), Some(build!("3.8.0.226")));
    for build in [build!("3.8.0.154"), build!("4.20")] {
        assert_eq!(Options::new().build(build).read(&file[..]).unwrap().build(), Some(build));
    }
    assert_eq!(opened(build!("3.8")).unwrap(), Some(build!("3.8.0.226")));
    assert_eq!(
        opened(build!("4.20")).unwrap_err().to_string(),
        "the replay is of 3.8.0.226, and not of 4.20.0.315"
    );
}

#[test]
fn missing_chunks_are_gaps() {
    let metadata = format!(r#"{{"gameVersion": "{VERSION}", "gameLength": 60000}}"#);
    let file = Replay { metadata, ..chunks(&[2, 6]) }.to_bytes();
    let expected = [
        "chunk 1: the replay lacks this chunk",
        "5102000000",
        "chunk 3: the replay lacks this chunk and the 2 after it",
        "5106000000",
        "chunk 7: the replay lacks its last chunks: it stops 60 seconds before the match's end",
    ];
    assert_eq!(items(&file), expected);
    let mut capture = Capture::read(&file[..]).unwrap();
    let gaps = std::iter::from_fn(|| Some(capture.next_payload()?.is_err_and(|it| it.is_gap())));
    assert_eq!(gaps.collect::<Vec<_>>(), [true, false, true, false, true]);
    assert_starts(
        &items(chunks(&[]).to_bytes()),
        &["byte 394: the table of entries is damaged: it lists no chunk"],
    );
}

#[test]
fn a_replay_cut_anywhere_gives_what_came_before_and_one_error() {
    let (replay, packets) = noisy(3, 8);
    let file = replay.keyframe(1, 2, &only(0)).to_bytes();
    let mut counts = Vec::new();
    for len in (4..file.len()).step_by(7).chain([file.len() - 1]) {
        let mut read = items(&file[..len]);
        let error = read.pop().unwrap();
        assert!(
            error.contains("cut off here") && error.contains(&len.to_string()),
            "{len}: {error}"
        );
        assert!(
            ["byte ", "chunk ", "keyframe 1"].iter().any(|it| error.starts_with(it)),
            "{error}"
        );
        assert!(packets.starts_with(&read), "{len}");
        counts.push(read.len());
    }
    assert!(counts.is_sorted() && counts.ends_with(&[packets.len()]));
    assert!(counts.iter().any(|count| count % 8 != 0), "no cut chunk gave a part");
}

#[test]
fn damage_to_a_chunk_is_announced_and_spares_its_start_and_the_others() {
    let (mut replay, packets) = noisy(3, 100);
    let Row { offset, size, .. } = replay.rows[1];
    replay.data[(offset + size * 3 / 4) as usize] ^= 1;
    let read = items(replay.to_bytes());
    assert_eq!(read[..100], packets[..100]);
    assert!(read[100].starts_with("chunk 2: its data is damaged"), "{}", read[100]);
    assert_eq!(read[101..151], packets[100..150]);
    assert!(read.ends_with(&packets[200..]));
}

#[test]
fn no_changed_byte_alters_the_packets_in_silence() {
    let (replay, packets) = noisy(2, 3);
    let file = replay.to_bytes();
    let is_packet = |item: &String| const_hex::check(item).is_ok();
    // A lower count of chunks also moves their data, and so is noticed.
    for at in (0..6).chain(262..file.len()) {
        for bit in [0x01, 0x80] {
            let mut damaged = file.clone();
            damaged[at] ^= bit;
            let read = items(damaged);
            assert!(read == packets || !read.iter().all(is_packet), "byte {at}: {read:?}");
        }
    }
}

#[test]
fn a_bad_row_or_block_names_its_place() {
    let changed = |change: fn(&mut Row)| {
        let mut replay = chunks(&[1, 2, 3]);
        change(&mut replay.rows[1]);
        items(replay.to_bytes())
    };
    let (first, last, table) =
        ("5101000000", "5103000000", "chunk 2: the table of entries is damaged");
    assert_starts(&changed(|row| row.offset = u32::MAX), &[first, table, last]);
    assert_starts(&changed(|row| row.offset = 0), &[first, table, last]);
    assert_starts(&changed(|row| row.size = u32::MAX), &[first, "5102000000", table, last]);
    assert_starts(
        &changed(|row| row.kind = 9),
        &["byte 411: the table of entries has 1 that", first, "chunk 2: the replay lacks", last],
    );

    let broken = [only(7), only(8)[..6].into()].concat();
    let read = items(Replay::new(VERSION).chunk(1, &broken).chunk(2, &only(3)).to_bytes());
    assert_starts(&read, &["5107000000", "chunk 1, packet 2: the packet is damaged", last]);
}

#[test]
fn the_inflated_size_is_bounded() {
    let mut bomb = Replay::new(VERSION).chunk(1, &vec![0; MAX_ENTRY + 1]);
    let (row, data) = (bomb.rows[0], bomb.data.clone());
    let mut shared = bomb.clone().chunk(1001, &only(7));
    shared.rows.extend((2..=1000).map(|id| Row { id, ..row }));
    let read = items(shared.to_bytes());
    assert!(read[0].starts_with("chunk 1: it inflates past the limit"), "{}", read[0]);
    assert!(read[1..1000].iter().all(|item| item.ends_with("the data of another")));
    assert_eq!(read[1000..], ["5107000000"]);

    for id in 2..=6 {
        bomb.rows.push(Row { id, offset: (id - 1) * row.size, ..row });
        bomb.data.extend(&data);
    }
    let file = bomb.to_bytes();
    let read = items_with(&Options::new(), &file[..]);
    assert!(
        read.len() < 6 && read.last().unwrap().ends_with(&Flaw::TooInflated.to_string()),
        "{read:?}"
    );
}

#[test]
fn a_chunk_without_packets_is_named_and_does_not_hide_an_early_end() {
    let lasting = |length: u32, replay: Replay| {
        let metadata = format!(r#"{{"gameVersion": "{VERSION}", "gameLength": {length}}}"#);
        items(Replay { metadata, ..replay }.to_bytes())
    };
    let (first, early) = ("5101000000", "chunk 2: the replay lacks its last chunks");
    let mut sizeless = chunks(&[1, 2]);
    sizeless.rows[1].size = 0;
    let no_data = "chunk 2: the table of entries is damaged: it gives this no data";
    assert_starts(&lasting(90_000, sizeless), &[first, no_data, early]);
    let empty = chunks(&[1]).chunk(2, &[]);
    assert_starts(&lasting(90_000, empty), &[first, "chunk 2: it holds no packets", early]);
    assert_starts(&lasting(90_000, chunks(&[1, 1])), &[first, "chunk 1: the table", early]);

    let until = |time| chunks(&[]).chunk(1, &blocks([(time, 3, packet(1))]));
    assert_starts(&lasting(44_000, until(29.97)), &[first, early]);
    assert_starts(&lasting(34_000, until(20.0)), &[first]);
    // The header says that this one lies between loading and play.
    let lacks = "chunk 2: the replay lacks this chunk";
    assert_starts(&lasting(0, chunks(&[1, 3])), &[first, lacks, "5103000000"]);
}

#[test]
fn nothing_after_a_chunks_first_gzip_member_is_dropped_in_silence() {
    let followed_by = |rest: &[u8]| {
        items(chunks(&[]).packed_chunk(1, [&gzip(&only(1)), rest].concat()).to_bytes())
    };
    // A block counts its id on from the one before, whichever member that is in.
    assert_eq!(followed_by(&[gzip(&[]), gzip(&only(1))].concat()), ["5101000000", "5102000000"]);
    for rest in [&only(2)[..], &gzip(&only(2))[..4]] {
        assert_starts(&followed_by(rest)[..2], &["chunk 1: its data is damaged", "5101000000"]);
    }
}

#[test]
fn an_id_that_is_listed_twice_is_a_loss_only_with_other_data() {
    for (again, is_loss) in [(1, false), (2, true)] {
        let file = chunks(&[1]).chunk(1, &only(again)).to_bytes();
        let mut capture = Capture::read(&file[..]).unwrap();
        assert_eq!(capture.next_payload().unwrap().unwrap().bytes, packet(1));
        assert_eq!(capture.next_payload().unwrap().unwrap_err().is_loss(), is_loss);
        assert!(capture.next_payload().is_none());
    }
}

#[test]
fn no_more_of_a_replay_is_read_than_the_limit() {
    let mut replay = chunks(&[1, 2]);
    replay.rows[1].offset = MAX_REPLAY.try_into().unwrap();
    let mut file = replay.to_bytes();
    // The header has the file's length.
    file[264..268].copy_from_slice(&u32::MAX.to_le_bytes());
    let read = items_with(&Options::new(), file.chain(io::repeat(0)));
    assert_starts(&read[..2], &["5101000000", &Flaw::ReplayTooLong.to_string()]);
}
