//! What a user expects of any Rust item: derives, generics, `cfg` and glob imports.

use std::{
    collections::{BTreeSet, HashSet},
    fmt,
};

use rift_deku::{BUILD, hex, read, written};
use rift_wire::{LongText, NetId, Packet, Text, build, field::Wire, layout, testing};

#[layout(command = 7)]
#[layout(fields(rank, _: 1, name, len(items): u8, items))]
#[derive(Eq, Hash)]
struct Keyed {
    rank: u8,
    name: Text<4>,
    items: Vec<u16>,
}

#[test]
fn junk_does_not_count_in_a_hash() {
    let bodies = ["01 00 68690000 00", "01 ee 686900ff 00 dd", "02 00 68690000 00"];
    assert_eq!(HashSet::from(bodies.map(read::<Keyed>)).len(), 2);
}

#[test]
fn a_message_can_be_copied_and_ordered() {
    #[layout(command = 7)]
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
    struct Small {
        rank: u8,
    }

    let first: Small = read("02 ee");
    let ranks = BTreeSet::from([first, read("01"), read("02")]);
    assert_eq!(ranks.iter().map(|it| it.rank).collect::<Vec<_>>(), [1, 2]);
    assert_eq!(written(&first).unwrap(), hex("02 ee"));
}

#[test]
fn unions_and_sets_keep_their_derives() {
    #[layout]
    #[derive(Copy, Eq, Hash, PartialOrd, Ord)]
    enum Prize {
        #[layout(value = 1)]
        Gold(u16),
        #[layout(value = 2)]
        Item(u32),
        #[layout(other)]
        Other(u8),
    }

    #[layout(set)]
    #[derive(Eq, Hash)]
    enum Traffic {
        Keyed,
    }

    let gold = Prize::Gold(5);
    assert_eq!(HashSet::from([gold, gold, Prize::Item(5)]).len(), 2);
    assert!(gold < Prize::Item(0));
    let bodies = ["01 00 68690000 00", "01 ee 68690000 00", "02 00 68690000 00"];
    assert_eq!(HashSet::from(bodies.map(read::<Traffic>)).len(), 2);
}

#[test]
fn an_impl_can_be_written_by_hand() {
    #[layout(command = 7, without(Debug, Default))]
    struct Secret {
        key: u8,
    }

    impl fmt::Debug for Secret {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("hidden")
        }
    }

    impl Default for Secret {
        #[expect(clippy::default_trait_access, reason = "the residue's type has no public name")]
        fn default() -> Self {
            Self { subject: NetId(0), key: 9, residue: Default::default() }
        }
    }

    assert_eq!(format!("{:?}", read::<Secret>("05")), "hidden");
    assert_eq!(written(&Secret::default()).unwrap(), [9]);
}

#[test]
fn a_record_can_be_generic() {
    #[layout]
    struct Span<T> {
        from: T,
        #[layout(builds = "4.1..")]
        to: T,
    }

    #[layout]
    struct Listed<T, const N: usize>
    where
        T: Wire,
    {
        name: Text<N>,
        #[layout(len = u8)]
        entries: Vec<T>,
    }

    #[layout(command = 7)]
    struct Ranges {
        levels: Span<u8>,
        times: Listed<Span<u16>, 2>,
    }

    let message: Ranges = read("01 02 6100 01 0300 0400");
    assert_eq!((message.levels.to, message.times.entries[0].to), (2, 4));
    assert_eq!(message.encode(build!("3.15")).unwrap_err().path(), "levels.to");
    testing::check::<Ranges>();
}

#[test]
fn cfg_takes_fields_and_variants_away() {
    #[layout]
    enum Mode {
        #[cfg(test)]
        #[layout(value = 1)]
        Kept,
        #[cfg(not(test))]
        #[layout(value = 2)]
        Gone,
        #[layout(other)]
        Other(u8),
    }

    #[layout(command = 7)]
    struct Optional {
        #[cfg(not(test))]
        gone: NoSuchType,
        #[cfg(test)]
        #[cfg_attr(test, layout(width = u8))]
        kept: u32,
        modes: [Mode; 2],
    }

    let message: Optional = read("05 01 02");
    assert_eq!((message.kept, message.modes), (5, [Mode::Kept, Mode::Other(2)]));
    testing::check::<Optional>();
}

#[test]
fn the_encoded_length_is_that_of_the_packet() {
    #[layout(command = 7)]
    struct Said {
        #[layout(builds = "4.1..", size = u8)]
        words: LongText,
    }

    let said = Said { words: "gg".parse().unwrap(), ..Default::default() };
    assert_eq!(said.encoded_len(BUILD), Ok(8));
    assert_eq!(Said::default().encoded_len(build!("1.0.0.70")), Ok(8));
    assert_eq!(said.encoded_len(build!("3.15")).unwrap_err().path(), "words");
}

mod globs {
    use deku::prelude::*;
    use rift_messages::*;
    use rift_wire::*;

    #[layout(command = 7)]
    #[derive(Debug, PartialEq, DekuRead, DekuWrite)]
    struct Greeted {
        side: Side,
        #[deku(endian = "big")]
        times: u16,
    }

    #[test]
    fn both_crates_can_be_imported_whole() {
        let packet = Greeted { times: 2, ..Default::default() }.encode(build!("4.20")).unwrap();
        let fields = &explain(Greeted::CATALOG, &packet, build!("4.20"), Sender::Server)[0].fields;
        assert_eq!(fields.last().map(|field| field.value), Some(Raw::Int(2)));
    }
}

#[test]
fn an_array_can_have_a_length_that_is_no_plain_number() {
    use deku::prelude::*;

    #[rift_wire::layout]
    #[derive(DekuRead, DekuWrite)]
    struct Key<const N: usize> {
        bytes: [u8; N],
    }

    let key = Key::<40>::try_from(&[7; 40][..]).unwrap();
    assert_eq!((key.bytes, key.to_bytes().unwrap()), ([7; 40], vec![7; 40]));
}

#[test]
fn a_condition_on_the_end_of_the_reader_is_an_ending() {
    use deku::prelude::*;

    #[rift_wire::layout]
    #[derive(DekuRead, DekuWrite)]
    struct Tail {
        first: u8,
        #[deku(cond = "!deku::reader.end()")]
        second: Option<u8>,
    }

    for (bytes, second) in [(&[1][..], None), (&[1, 2], Some(2))] {
        let tail = Tail::try_from(bytes).unwrap();
        assert_eq!((tail.second, &tail.to_bytes().unwrap()[..]), (second, bytes));
    }
}
