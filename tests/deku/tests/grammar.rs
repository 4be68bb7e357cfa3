//! Derived values, tables of places, numberings and second wire orders.

use rift_deku::{BUILD, hex, packet, read, refusal, written};
use rift_wire::{
    Bytes, Fault, LongText, Loss, Packet, Slots, Target, build, field::Vacant, layout,
    testing::check,
};

#[test]
fn a_length_can_be_a_varint() {
    #[layout(command = 7)]
    #[layout(fields(len(items): varint, items, size(words): varint, words, more))]
    struct Listed {
        items: Vec<u8>,
        words: LongText,
        #[layout(len = varint)]
        more: Vec<u16>,
    }

    let long: Listed = read(&format!("ac02 {} 02 6869 01 0500", "07".repeat(300)));
    assert_eq!(
        (long.items.len(), long.words.as_bytes(), &long.more[..]),
        (300, &b"hi"[..], &[5][..])
    );
    assert_eq!(refusal::<Listed>("8000 00 00").2, Fault::Varint);
    assert!(matches!(refusal::<Listed>("ffffffffffffffffff01").2, Fault::Short { .. }));
    check::<Listed>();
}

#[test]
fn a_size_can_count_itself() {
    #[layout(fields(size(self): u16, kind, rest))]
    struct Entry {
        kind: u8,
        rest: Bytes,
    }

    #[layout(command = 7)]
    struct Outer {
        entry: Entry,
        last: u8,
    }

    let mut message: Outer = read("0500 01 aabb 09");
    assert_eq!((&message.entry.rest[..], message.last), (&[0xaa, 0xbb][..], 9));
    message.entry.rest = Bytes::default();
    assert_eq!(written(&message).unwrap(), hex("0300 01 09"));
    assert!(matches!(refusal::<Outer>("0100 01 09").2, Fault::SizeTooSmall { size: 1, .. }));
    assert_eq!(refusal::<Outer>("0900 01 09").2, Fault::Short { needed: 9, left: 4 });
    check::<Outer>();
}

#[test]
fn lacks_is_the_opposite_of_has() {
    #[layout(command = 7, fields(u8 { lacks(a), has(b) }, a, len(b): u8, b))]
    struct Flagged {
        a: Option<u16>,
        b: Option<Vec<u8>>,
    }

    assert_eq!(written(&Flagged::default()).unwrap()[0], 1);
    let both: Flagged = read("02 0500 01 06");
    assert_eq!((both.a, both.b), (Some(5), Some(vec![6])));
    check::<Flagged>();
}

#[test]
fn taken_says_how_many_places_are_in_use() {
    #[layout(command = 7)]
    #[layout(builds = "..4.1", fields(seats, taken(seats): u8))]
    #[layout(builds = "4.1..", fields(taken(seats): u8, seats))]
    struct Table {
        #[layout(count = 3)]
        seats: Slots<u16>,
    }

    let mut table: Table = read("01 0500 eeee dddd");
    assert_eq!(*table.seats, [5]);
    assert_eq!(table, read("01 0500 0000 0000"));
    assert_eq!(table.encode(build!("3.15")).unwrap()[5..], hex("0500 0000 0000 01"));
    table.seats.push(6);
    assert_eq!(written(&table).unwrap(), hex("02 0500 0600 dddd"));
    table.seats.extend([7, 8]);
    assert_eq!(written(&table).unwrap_err().path(), "seats[3]");
    let mut shortened = Vec::new();
    table.encode_with(Target::new(BUILD).lossy(), &mut shortened).unwrap();
    assert_eq!(shortened[5..], hex("03 0500 0600 0700"));
    assert_eq!(read::<Table>("09 0100 0200 0300").seats.len(), 3);
    check::<Table>();
}

#[test]
fn a_place_can_say_that_it_is_vacant() {
    #[layout]
    struct Seat {
        player: u8,
        team: u8,
    }

    impl Vacant for Seat {
        fn is_vacant(&self) -> bool {
            self.player == 0
        }
    }

    #[layout(command = 7)]
    struct Table {
        #[layout(count = 3)]
        seats: Slots<Seat>,
    }

    let players = |body| read::<Table>(body).seats.iter().map(|it| it.player).collect::<Vec<_>>();
    assert_eq!(players("0501 00ee 0000"), [5]);
    assert_eq!(players("0000 0601 0000"), [0, 6]);
    check::<Table>();
}

#[test]
fn a_stated_number_is_written_and_not_relied_on() {
    #[layout(command = 7)]
    #[layout(builds = "..4.1", fields(_: u8 = size(items), len(items): u8, items, _: u16 = len(items)))]
    #[layout(builds = "4.1..", fields(_: u8 = 15, _: u8 = size(items), len(items): u8, items))]
    struct Stated {
        items: Vec<u16>,
    }

    let clean = Stated { items: vec![5, 6], ..Default::default() };
    assert_eq!(written(&clean).unwrap(), hex("0f 04 02 0500 0600"));
    assert_eq!(clean.encode(build!("3.15")).unwrap()[5..], hex("04 02 0500 0600 0200"));
    let careless: Stated = read("00 09 02 0500 0600");
    assert_eq!(careless, clean);
    assert_eq!(careless.encode(build!("4.19")), clean.encode(build!("4.19")));

    let mut careful: Stated = read("0f 02 01 0500");
    careful.items.push(6);
    assert_eq!(written(&careful), written(&clean));
    check::<Stated>();
}

#[test]
fn next_renumbers_the_arms_after_a_new_one() {
    #[layout]
    enum Event {
        #[layout(value = next)]
        Start,
        #[layout(builds = "4.1..", value = next)]
        Pause(u8),
        #[layout(value = next)]
        Kill(u16),
        #[layout(value = ["0.8.13.26" => next + 2, "4.20" => 40])]
        Ace,
        #[layout(value = next)]
        End,
        #[layout(other)]
        Other(u8),
    }

    #[layout(command = 7)]
    struct Happened {
        #[layout(tag = u8)]
        event: Event,
    }

    let tags = |event: Event| {
        let message = Happened { event, ..Default::default() };
        let builds = [build!("3.15"), build!("4.19"), BUILD];
        builds.map(|build| message.encode(build).ok().map(|packet| packet[5]))
    };
    assert_eq!(tags(Event::Start), [0, 0, 0].map(Some));
    assert_eq!(tags(Event::Pause(1)), [None, Some(1), Some(1)]);
    assert_eq!(tags(Event::Kill(1)), [1, 2, 2].map(Some));
    assert_eq!(tags(Event::Ace), [4, 5, 40].map(Some));
    assert_eq!(tags(Event::End), [5, 6, 41].map(Some));
    check::<Happened>();
}

#[test]
fn a_form_gives_a_record_another_order() {
    enum Brief {}

    #[layout(fields(killer, gold))]
    #[layout(as = Brief, fields(gold: u8))]
    struct Kill {
        killer: u8,
        gold: u16,
    }

    #[layout]
    enum Event {
        #[layout(value = 1, as = _)]
        Kill(Kill),
        #[layout(value = 2)]
        Level(u16),
        #[layout(other)]
        Other(u8),
    }

    #[layout(command = 7)]
    struct Told {
        #[layout(as = Brief)]
        alone: Kill,
        #[layout(tag = u8)]
        full: Event,
        #[layout(tag = u8, as = Brief)]
        brief: Event,
    }

    let kill = |killer, gold| Kill { killer, gold, ..Default::default() };
    let mut told: Told = read("04 01 090500 01 06");
    assert_eq!(told.alone, kill(0, 4));
    assert_eq!((&told.full, &told.brief), (&Event::Kill(kill(9, 5)), &Event::Kill(kill(0, 6))));
    assert_eq!(read::<Told>("04 02 0100 02 0200").brief, Event::Level(2));
    told.alone.killer = 1;
    let error = written(&told).unwrap_err();
    assert_eq!((error.path(), error.loss()), ("alone.killer", &Loss::NoField));
    check::<Told>();
}

#[test]
fn any_flag_but_zero_promises_its_part() {
    #[layout(command = 7)]
    struct Shielded {
        #[layout(has = u8)]
        amount: Option<u16>,
    }
    let amount = |body| Shielded::decode(&packet(body), BUILD).unwrap().amount;
    assert_eq!(
        ["00", "01 0900", "02 0900", "80 0900"].map(amount),
        [None, Some(9), Some(9), Some(9)]
    );
}
