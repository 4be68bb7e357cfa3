//! Headers and commands, against bytes written out by hand.

use rift_enet::datagram::{Action, Command, Header, HeaderForm, ReadError, WriteError};

fn hex(text: &str) -> Vec<u8> {
    const_hex::decode(text.replace(' ', "")).unwrap()
}

#[test]
fn each_build_has_its_header() {
    let header =
        |address_check, peer, sent_time| Header { address_check, session: 41, peer, sent_time };
    for (build, bytes, header) in [
        ("1.0.0.126", "29000000 ffff 0028", header(0, None, Some(40))),
        ("3.02", "29000000 0102", header(0, Some(258), None)),
        ("3.03", "29 05", header(0, Some(5), None)),
        ("4.19", "29 ff 0020", header(0, None, Some(32))),
        ("4.20", "2868bdeb 29 81 001c", header(0x2868_bdeb, Some(1), Some(28))),
    ] {
        let (form, bytes, mut written) =
            (HeaderForm::of(build.parse().unwrap()), hex(bytes), Vec::new());
        assert_eq!(Header::read(form, &mut &bytes[..]), Ok(header));
        assert_eq!(Header::read(form, &mut &bytes[..bytes.len() - 1]), Err(ReadError::CutShort));
        header.write(form, &mut written).unwrap();
        assert_eq!(written, bytes);
    }
}

#[test]
fn the_address_check_covers_the_port() {
    let check = |server: &str| Header::address_check(server.parse().unwrap());
    assert_eq!([check("127.0.0.1:5000"), check("127.0.0.1:5001")], [0x2868_bdeb, 0xfa71_7c37]);
}

#[test]
fn every_command_has_its_size_and_comes_back() {
    for (number, size) in (1..).zip([8, 40, 36, 8, 4, 6, 8, 24, 8, 12, 16]) {
        let mut bytes: Vec<u8> = (0..size).collect();
        bytes[0] = 0x80 | number;
        if let 6..=9 = number {
            let at = if number == 6 { 4 } else { 6 };
            bytes[at..at + 2].copy_from_slice(&[0, 3]);
            bytes.extend(b"abc");
        }
        let (form, mut rest, mut written) = (HeaderForm::Stock, &bytes[..], Vec::new());
        Command::read(form, &mut rest).unwrap().write(form, &mut written).unwrap();
        assert_eq!((&written, rest.len()), (&bytes, 0));
        assert_eq!(Command::read(form, &mut &bytes[..bytes.len() - 1]), Err(ReadError::CutShort));
    }
    assert_eq!(
        Command::read(HeaderForm::Stock, &mut &[12, 0, 0, 0][..]),
        Err(ReadError::UnknownCommand(12))
    );
}

#[test]
fn from_3_03_the_ids_of_a_connect_are_one_byte() {
    let bytes = hex(
        "82ff0001 02aa 0578 00008000 00000007 00000000 00000000 00001388 00000002 00000003 29bbccdd",
    );
    let command = Command::read(HeaderForm::Compact, &mut &bytes[..]).unwrap();
    let Action::Connect { terms, session } = command.action else { panic!("{command:?}") };
    assert_eq!(
        (terms.peer, terms.mtu, terms.window, terms.channels, session),
        (2, 1400, 32768, 7, 41)
    );
    assert_eq!((terms.throttle.interval, terms.throttle.rise, terms.throttle.fall), (5000, 2, 3));

    let mut out = Vec::new();
    let wide = Command { action: Action::Connect { terms, session: 256 }, ..command };
    assert_eq!(wide.write(HeaderForm::Compact, &mut out), Err(WriteError::Session(256)));
    let header = Header { peer: Some(127), ..Header::default() };
    assert_eq!(header.write(HeaderForm::Compact, &mut out), Err(WriteError::Peer(127)));
    assert_eq!(out, [0_u8; 0]);
}
