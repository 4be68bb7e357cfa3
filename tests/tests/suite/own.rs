//! A user's own layouts, encodings and sets. The layouts are made up.

use std::io::{Read, Seek, Write};

use deku::prelude::*;
use rift_messages::{
    wire::{
        Custom, Fault, Loss,
        codec::{Ctx, Out},
        field::{Closed, Fixed, Wire},
        schema::Shape,
        testing::{Check, check},
    },
    *,
};
use rift_tests::{hex, through_json};

const BUILD: Build = build!("4.20");

mod endings {
    use super::*;

    #[layout(command = 7, fields(end, list))]
    struct OpenList {
        list: Option<Vec<u8>>,
    }

    #[layout(command = 7, fields(end, text))]
    struct OpenText {
        text: Option<LongText>,
    }

    #[layout(command = 7, fields(end, text as Closed))]
    struct ClosedText {
        text: Option<LongText>,
    }

    #[layout(command = 7, fields(has(bonus): u8, optional, bonus))]
    struct Flagged {
        #[layout(end)]
        optional: Option<u8>,
        bonus: Option<u32>,
    }

    #[layout(command = 7, fields(len(list): u8, end, list))]
    struct CountedList {
        list: Option<Vec<u8>>,
    }

    #[test]
    fn a_counted_list_is_absent_without_entries_or_without_bytes() {
        for packet in ["07 00000000 00", "07 00000000 00 aabb", "07 00000000 cc"].map(hex) {
            let message = CountedList::decode(&packet, BUILD).unwrap();
            assert_eq!(message.list, None);
            assert_eq!(message.encode(BUILD).unwrap(), packet);
        }
    }

    #[test]
    fn nothing_may_follow_a_list_that_is_absent_though_its_count_is_not_zero() {
        #[layout(command = 7, fields(len(list): u8, has(bonus): u8, list, bonus))]
        struct Both {
            #[layout(end)]
            list: Option<Vec<u8>>,
            bonus: Option<u8>,
        }
        let read = Both::decode(&hex("07 00000000 cc 00"), BUILD).unwrap();
        let error = Both { bonus: Some(1), ..read }.encode(BUILD).unwrap_err();
        assert_eq!((error.path(), error.loss()), ("bonus", &Loss::AfterEnd));
    }

    #[test]
    fn a_flag_cannot_promise_a_part_after_the_end() {
        let error = Flagged { bonus: Some(1), ..Default::default() }.encode(BUILD).unwrap_err();
        assert_eq!((error.path(), error.loss()), ("bonus", &Loss::AfterEnd));
    }

    #[test]
    fn a_present_part_that_takes_no_bytes_is_refused() {
        let list = OpenList { list: Some(Vec::new()), ..Default::default() };
        let text = OpenText { text: Some(LongText::default()), ..Default::default() };
        for (result, path) in [(list.encode(BUILD), "list"), (text.encode(BUILD), "text")] {
            let error = result.unwrap_err();
            assert_eq!((error.path(), error.loss()), (path, &Loss::Empty));
        }
        let lossy = list.encode_with(Target::new(BUILD).lossy(), &mut Vec::new());
        assert_eq!(lossy.unwrap_err().loss(), &Loss::Empty);
    }

    #[test]
    fn an_empty_text_with_its_zero_stays_present() {
        let message = ClosedText { text: Some(LongText::default()), ..Default::default() };
        assert_eq!(message.encode(BUILD).unwrap(), hex("07 00000000 00"));
        assert_eq!(ClosedText::decode(&hex("07 00000000 00"), BUILD).unwrap(), message);
    }

    #[test]
    fn they_keep_the_promises() {
        check::<OpenList>();
        check::<OpenText>();
        check::<ClosedText>();
        check::<Flagged>();
        check::<CountedList>();
    }
}

mod tables {
    use super::*;

    #[layout(command = 7)]
    struct Party {
        #[layout(count = 3)]
        members: wire::Slots<Member>,
    }

    #[layout]
    struct Member {
        number: u8,
        #[layout(builds = "4.1..")]
        guest: bool,
    }

    impl wire::field::Vacant for Member {
        fn is_vacant(&self) -> bool {
            self.number == 0 && !self.guest
        }
    }

    fn party(members: &[(u8, bool)]) -> Party {
        let member = |&(number, guest)| Member { number, guest, ..Default::default() };
        Party { members: members.iter().map(member).collect(), ..Default::default() }
    }

    #[test]
    fn a_last_entry_that_would_be_read_as_vacant_is_a_loss() {
        let gap = party(&[(0, false), (1, false)]);
        assert_eq!(Party::decode(&gap.encode(BUILD).unwrap(), BUILD).unwrap(), gap);
        let error = party(&[(1, false), (0, false)]).encode(BUILD).unwrap_err();
        assert_eq!((error.path(), error.loss()), ("members[1]", &Loss::Vacant));

        // Only a field that 3.15 lacks says that the second place is taken.
        let (target, mut bytes) = (Target::new(build!("3.15")).lossy(), Vec::new());
        let dropped = party(&[(1, false), (0, true)]).encode_with(target, &mut bytes).unwrap();
        assert_eq!(dropped.iter().map(EncodeError::path).collect::<Vec<_>>(), ["members[1]"]);
        assert_eq!(bytes, hex("07 00000000 01 00 00"));
        check::<Party>();
    }
}

mod sets {
    use super::*;

    /// It has the command that `LeaveSight` has from 4.11.
    #[layout(builds = "4.18..", command = 81)]
    struct Vanished {
        why: u8,
    }

    /// It has the name of one of ours.
    #[layout(builds = "4.1..", command = 4000)]
    struct LevelUp {
        levels: u8,
    }

    #[layout(sent(client), builds = "4.1..", command = 4001)]
    struct Waved {
        times: u8,
    }

    #[layout(builds = "4.1..", command = 4001)]
    struct Cheered {
        volume: u8,
    }

    #[layout(set)]
    enum Before {
        Vanished,
        LevelUp,
        Rift(Message),
    }

    #[layout(set)]
    enum Mine {
        Vanished,
        LevelUp,
    }

    #[layout(set)]
    enum After {
        Rift(Message),
        Mine,
    }

    #[layout(set)]
    enum Gestures {
        Waved,
        Cheered,
    }

    fn assert_its_own_win<P: Packet + serde::de::DeserializeOwned>() {
        let packet = hex("51 00000000 09");
        let (won, kept) = (P::decode(&packet, BUILD), P::decode(&packet, build!("4.17")));
        assert_eq!((won.unwrap().name(), kept.unwrap().name()), ("Vanished", "LeaveSight"));
        assert_eq!(P::CATALOG.find(BUILD, Sender::Server, 81).unwrap().name(), "Vanished");
        assert_eq!(
            wire::explain(P::CATALOG, &packet, BUILD, Sender::Server)[0].message,
            "Vanished"
        );

        let named: P = serde_json::from_str(r#"{"message": "LevelUp", "levels": 2}"#).unwrap();
        assert_eq!(named.encode(BUILD).unwrap(), hex("fe 00000000 a00f 02"));
        assert_eq!(P::CATALOG.messages().len(), Message::CATALOG.messages().len() + 1);

        // Ours of that name is out of the set, and its bytes are kept all the same.
        let ours = rift_messages::LevelUp::default().encode(BUILD).unwrap();
        let unknown = P::decode(&ours, BUILD).unwrap();
        assert_eq!((unknown.name(), unknown.encode(BUILD).unwrap()), ("Unknown", ours));

        for name in ["Vanished", "LevelUp", "LeaveSight"] {
            Check::default().run_one::<P>(name).unwrap_or_else(|failure| panic!("{failure}"));
        }
    }

    #[test]
    fn a_message_wins_over_one_in_a_nested_set() {
        assert_its_own_win::<Before>();
    }

    #[test]
    fn a_set_of_the_same_crate_wins_over_a_foreign_one() {
        assert_its_own_win::<After>();
    }

    #[test]
    fn an_unknown_message_opens_as_its_senders() {
        for (sender, name) in [(Sender::Client, "Waved"), (Sender::Server, "Cheered")] {
            let read = Message::decode_from(&hex("fe 00000000 a10f 02"), BUILD, sender).unwrap();
            for message in [through_json(&read), read] {
                let Message::Unknown(unknown) = message else { panic!("we have a layout for it") };
                assert_eq!(unknown.decode_as::<Gestures>().unwrap().unwrap().name(), name);
                let is_cheer = unknown.decode_as::<Cheered>().unwrap().is_some();
                assert_eq!(is_cheer, sender == Sender::Server);
            }
        }
    }

    #[test]
    fn a_stored_unknown_message_takes_its_sender_from_the_line() {
        let line = r#"{"message":"Unknown","command":4001,"body":"02","build":"4.20.0.315",
            "channel":1,"direction":"client_to_server"}"#;
        let unknown: Unknown = serde_json::from_str(line).unwrap();
        assert_eq!(unknown.decode_as::<Gestures>().unwrap().unwrap().name(), "Waved");
    }

    #[test]
    fn a_clients_message_is_not_carried_in_a_servers() {
        let inner =
            Message::decode_from(&hex("fe 00000000 a10f 02"), BUILD, Sender::Client).unwrap();
        let sight = EnterSight { messages: vec![inner], ..Default::default() };
        let error = sight.encode(BUILD).unwrap_err();
        assert_eq!((error.path(), error.loss()), ("messages[0]", &Loss::OtherRoute));
    }
}

mod encodings {
    use super::*;

    /// Sends a `u32` as two `u16`, the high one first, which must not be all ones.
    enum Halves {}

    impl Wire<Halves> for u32 {
        const SHAPE: &'static Shape = <[u16; 2] as Fixed>::SHAPE;

        #[allow(clippy::useless_conversion, reason = "the text's type depends on deku's features")]
        fn read<R: Read + Seek>(
            &mut self,
            from: &mut Reader<R>,
            ctx: Ctx,
        ) -> Result<(), DekuError> {
            let (high, low) = (u16::from_le_bytes(ctx.array(from)?), ctx.value::<u16, R>(from)?);
            *self = Self::from(high) << 16 | Self::from(low);
            if high == u16::MAX { Err(DekuError::Parse("it is too high".into())) } else { Ok(()) }
        }

        fn write<W: Write + Seek>(&self, to: &mut Writer<W>, _: Out<'_>) -> Result<(), DekuError> {
            to.write_bytes(&self.rotate_left(16).to_le_bytes())
        }
    }

    #[derive(Clone, Debug, Default, PartialEq, DekuRead, DekuWrite)]
    struct Pair(u16, u16);

    impl Custom for Pair {}

    #[layout(command = 7)]
    struct Scored {
        round: u8,
        #[layout(as = Halves)]
        score: u32,
        #[layout(len = u8)]
        pairs: Vec<Pair>,
    }

    fn stop(body: &str) -> (String, usize, Fault) {
        let packet = hex(&format!("07 00000000 {body}"));
        let error = Scored::decode(&packet, BUILD).unwrap_err();
        let explained = wire::explain(Scored::CATALOG, &packet, BUILD, Sender::Server);
        assert_eq!(explained[0].error.as_ref(), Some(&error));
        (error.path().into(), error.offset(), error.fault().clone())
    }

    #[test]
    fn they_read_and_write() {
        let packet = hex("07 00000000 01 0200 0300 01 0400 0500");
        let message = Scored::decode(&packet, BUILD).unwrap();
        assert_eq!((message.score, &message.pairs[..]), (0x2_0003, &[Pair(4, 5)][..]));
        assert_eq!(message.encode(BUILD).unwrap(), packet);
    }

    #[test]
    fn an_error_inside_one_counts_from_the_start_of_its_field() {
        let short = |needed, left| Fault::Short { needed, left };
        assert_eq!(stop("01 02"), ("score".into(), 6, short(2, 1)));
        assert_eq!(stop("01 0200 03"), ("score".into(), 6, short(4, 3)));
        assert_eq!(stop("01 0200 0300 02 0400 0500 0600 07"), ("pairs[1]".into(), 15, short(4, 3)));

        let (path, offset, fault) = stop("01 ffff 0300 00");
        assert_eq!((&*path, offset), ("score", 6));
        assert!(fault.to_string().contains("it is too high"), "{fault}");
    }
}

mod shrinking {
    use super::*;

    /// Is written without its top bit.
    #[derive(Clone, Debug, Default, PartialEq, DekuRead, DekuWrite)]
    struct Lopsided(#[deku(writer = "(self.0 & 0x7f).to_writer(deku::writer, ())")] u8);

    impl Custom for Lopsided {}

    #[layout(builds = "4.20", command = 9)]
    struct Crowded {
        before: [[u32; 20]; 5],
        level: Lopsided,
        after: [[u32; 20]; 5],
    }

    #[test]
    fn it_goes_on_until_only_the_cause_is_left() {
        let failure = Check::default().run::<Crowded>().unwrap_err();
        let expected = [hex("09 00000000"), vec![0; 400], vec![0x80], vec![0; 400]].concat();
        assert_eq!(failure.bytes, expected);
    }
}
