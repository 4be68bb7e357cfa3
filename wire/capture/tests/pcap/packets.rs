//! Links, and IP.

use crate::writer::{RAW, packet, pcap, read};

#[test]
fn every_link_with_every_tag() {
    for (is_v6, ip, ppp) in [(false, "0800", "21"), (true, "86dd", "57")] {
        let pppoe = format!("1100000100f0 00{ppp}");
        let mut links = vec![(0, "02000000".into()), (108, "00000002".into()), (51, pppoe.clone())];
        links.extend([
            (9, ppp.into()),
            (9, format!("ff03 00{ppp}")),
            (50, format!("ff03 00{ppp}")),
        ]);
        links.extend([12, 14, 101, 228, 229].map(|link| (link, String::new())));
        for (kind, rest) in [
            (ip, String::new()),
            ("8100", format!("0005 {ip}")),
            ("88a8", format!("0005 9100 0006 8100 0007 8100 0008 {ip}")),
            ("8864", pppoe.clone()),
            ("8100", format!("0005 8864 {pppoe}")),
        ] {
            let ethernet = format!("020000000001 020000000002 {kind} {rest}");
            // The high bits announce a check sequence of four bytes.
            links.extend([(1, ethernet.clone()), (0x2400_0001, ethernet)]);
            links.push((113, format!("0000 0001 0006 0200000000010000 {kind} {rest}")));
            links.push((276, format!("{kind} 0000 00000002 0001 00 06 0200000000010000 {rest}")));
        }
        for (link, head) in links {
            let bytes = const_hex::decode(head.replace(' ', "")).unwrap();
            let frame = [bytes, packet(1, is_v6), vec![0xcc; 4]].concat();
            assert_eq!(read(&pcap(link, &[frame])[..]), ["1@0"], "{link}: {head}");
        }
    }
    assert!(
        read(&pcap(105, &[packet(1, false)])[..]).concat().starts_with("frame 1: link type 105")
    );
}

/// The three fragments of a packet.
fn fragments(number: u8, id: u8, is_v6: bool) -> Vec<Vec<u8>> {
    let packet = packet(number, is_v6);
    let (header, payload) = packet.split_at(if is_v6 { 40 } else { 20 });
    let fragment = |(index, part): (u16, &[u8])| {
        let (mut header, has_more, len) =
            (header.to_vec(), u16::from(index < 2), part.len() as u16);
        if is_v6 {
            header[4..6].copy_from_slice(&(len + 8).to_be_bytes());
            header[6] = 44;
            header.extend(
                [[17, 0], ((index * 80) | has_more).to_be_bytes(), [0, 0], [0, id]].concat(),
            );
        } else {
            header[2..8].copy_from_slice(
                &[len + 20, id.into(), (index * 10) | has_more << 13]
                    .map(u16::to_be_bytes)
                    .concat(),
            );
        }
        [&header, part].concat()
    };
    (0..).zip(payload.chunks(80)).map(fragment).collect()
}

#[test]
fn fragments_are_joined_in_any_order() {
    for is_v6 in [false, true] {
        let picked = |second_id, order: &[usize]| {
            let all = [fragments(1, 1, is_v6), fragments(2, second_id, is_v6)].concat();
            read(&pcap(RAW, &order.iter().map(|index| all[*index].clone()).collect::<Vec<_>>())[..])
        };
        assert_eq!(picked(2, &[2, 4, 0, 0, 3, 1, 5]), ["1@5", "2@6"]);
        // An id comes round again: after a late copy, and after a packet that was never whole.
        assert_eq!(picked(1, &[0, 1, 2, 2, 3, 4, 5]), ["1@2", "2@6"]);
        assert_eq!(picked(1, &[0, 2, 3, 4, 5]), ["2@4"]);
    }
}

#[test]
fn a_snapped_frame_is_named() {
    for is_v6 in [false, true] {
        for whole in [packet(2, is_v6), fragments(2, 1, is_v6).remove(0)] {
            let snapped = whole[..90].to_vec();
            let items = read(&pcap(RAW, &[packet(1, is_v6), snapped.clone()])[..]);
            assert!(
                items[0] == "1@0" && items[1].starts_with("frame 2: the capture kept only"),
                "{items:?}"
            );
            assert!(read(&pcap(RAW, &[snapped])[..]).concat().contains("snapshot length"));
        }
    }
}
