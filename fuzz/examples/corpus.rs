//! Seeds the corpus of each target from the strategies, and then reports which variants of which
//! messages the corpora of the packet targets reach.

use std::{collections::BTreeSet, fs, io, path::PathBuf, process::ExitCode};

use rift_enet::datagram::{Action, Bandwidth, Command, Fragment, Header, HeaderForm, Terms};
use rift_messages::{Batch, Message, Packet, Sender};
use rift_tests::{
    files::{self, LINKS, Match},
    rofl::{self, Replay},
};
use rift_wire::{
    Frames,
    testing::fuzz::{self, Input},
};

fn folder(target: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target)
}

fn main() -> io::Result<ExitCode> {
    for (number, seed) in fuzz::seeds::<Message>().iter().enumerate() {
        let input = Input::parse(seed).expect("a seed has its prefix");
        for (target, bytes) in forms(input, number) {
            fs::create_dir_all(folder(target))?;
            fs::write(folder(target).join(format!("seed-{number}")), bytes)?;
        }
    }
    let mut is_whole = true;
    for target in ["packet", "convert"] {
        is_whole &= report(target)?;
    }
    Ok(if is_whole { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// One packet, as an input for each target.
fn forms(input: Input<'_>, number: usize) -> Vec<(&'static str, Vec<u8>)> {
    let Input { build, route, other, bytes: packet } = input;
    let with = |bytes| Input { bytes, ..input }.to_vec();
    let message = Message::decode_on(packet, build, route).expect("a seed decodes");
    let mut batch = Batch::new(build).ok();
    batch.take_if(|batch| batch.push(&message).and_then(|()| batch.push(&message)).is_err());
    let json = serde_json::to_vec(&message).expect("a message has JSON");
    let channel = route.channel.number(build);
    let record = files::rlp_record(1.5, channel, packet);
    let mut traffic = Match::new(build, 50_000);
    traffic.reliable(route.sender, channel, packet, 100);
    traffic.unreliable(Sender::Client, 1, packet);
    let capture =
        [files::pcap, files::pcapng][number % 2](LINKS[number % LINKS.len()], &traffic.frames);
    let framed =
        [&u16::try_from(packet.len()).unwrap_or(0).to_le_bytes()[..], packet].concat().repeat(2);
    // A block has room for a command and a net id, which the shortest packets lack.
    let padded = [packet, &[0; 5][..5_usize.saturating_sub(packet.len())]].concat();
    let blocks = rofl::blocks([0.0, 1.5].map(|time| (time, channel, &padded)));
    let replay = Replay::new(&build.to_string()).chunk(2, &blocks).keyframe(1, 2, &blocks);
    let replay = replay.chunk(1, &blocks).to_bytes();
    let hex = match number % 3 {
        0 => format!("\u{feff}0x{} # a packet\r\n", const_hex::encode(packet)),
        1 => format!("/* a packet */\nchar packet[] = {packet:#04x?};\n"),
        _ => format!("[\"{0}\", '{0}']\n0000  00 01\n0010  02", const_hex::encode(packet)),
    };
    let rlp = format!("[{record},\n{}]", record.replace("128", "0"));
    let file = [hex.as_bytes(), rlp.as_bytes(), &capture, &replay][number % 4];
    vec![
        ("file", if number % 5 < 2 { rofl::gzip(file) } else { file.into() }),
        ("rofl", replay),
        ("blocks", blocks),
        ("packet", with(packet)),
        ("convert", with(packet)),
        ("batch", with(batch.as_ref().map_or(packet, Batch::as_bytes))),
        ("json", with(&json)),
        ("client", with(&framed)),
        ("history", with(&[match_opening(build), framed.clone()].concat())),
        ("endpoint", conversation(input, number)),
        ("join", intrusion(input, number)),
        ("builds", format!("{other}..={build}, 4.17").into()),
        ("hex", hex.into()),
        ("rlp", rlp.into()),
        ("pcap", capture),
    ]
}

/// Steps for the `endpoint` target: each end sends the packet, and one is given a forged command.
fn conversation(Input { build, bytes, .. }: Input<'_>, number: usize) -> Vec<u8> {
    let bytes = &bytes[..bytes.len().min(100)];
    let terms = Terms { channels: 8, ..Terms::default() };
    let actions = [
        Action::Acknowledge { sequence: 1, sent_time: 1 },
        Action::Connect { terms, session: 42 },
        Action::Verify(terms),
        Action::Disconnect(4),
        Action::Reliable(bytes),
        Action::Unreliable { count: 1, bytes },
        Action::Fragment(Fragment { first: 1, count: 2, total: 200, ..Fragment::default() }, bytes),
        Action::Unsequenced { group: 1, bytes },
        Action::Bandwidth(Bandwidth::default()),
    ];
    let action = actions[number % actions.len()];
    let peer = (!matches!(action, Action::Connect { .. })).then_some(0);
    let header = Header { session: 41, peer, sent_time: Some(1), ..Header::default() };
    let command =
        Command { channel: 1, sequence: 1, is_reliable: true, is_unsequenced: false, action };
    let (form, mut forged) = (HeaderForm::of(build), Vec::new());
    header
        .write(form, &mut forged)
        .and_then(|()| command.write(form, &mut forged))
        .expect("it fits");

    let mut input = vec![build.index() as u8];
    for (step, bytes) in
        [(number as u8 & 1, &forged[..]), (0xb6, bytes), (0x17, bytes), (0x9a, &[]), (0x0e, &[])]
    {
        input.extend([&[step][..], &(bytes.len() as u16).to_le_bytes(), bytes].concat());
    }
    input
}

/// The start of a match with a champion that walks, as the `history` target reads it.
fn match_opening(build: rift_messages::Build) -> Vec<u8> {
    use rift_messages::{ClockSync, CreateChampion, EnterSight, NetId, Vec2, movement::Path};

    let (unit, points) = (NetId(1), vec![Vec2::new(0.0, 0.0), Vec2::new(500.0, 0.0)]);
    let messages: [Message; 4] = [
        CreateChampion { champion: unit, ..Default::default() }.into(),
        EnterSight { unit, ..Default::default() }.into(),
        ClockSync::default().into(),
        Path { unit, points, ..Default::default() }.into(),
    ];
    let packets = messages.iter().filter_map(|message| message.encode(build).ok());
    let timed = packets.zip(0_u8..).flat_map(|(it, at)| [f32::from(at).to_le_bytes().into(), it]);
    timed.flat_map(|it: Vec<u8>| [(it.len() as u16).to_le_bytes().into(), it].concat()).collect()
}

/// Prints how many variants the corpus has a packet for, and says whether that is all of them.
fn report(target: &str) -> io::Result<bool> {
    let (mut reached, mut found) = (BTreeSet::new(), BTreeSet::new());
    for file in fs::read_dir(folder(target))? {
        let (path, is_seed) =
            file.map(|file| (file.path(), file.file_name().to_string_lossy().starts_with("seed")))?;
        let bytes = fs::read(path)?;
        let Some(input) = Input::parse(&bytes) else { continue };
        let frames = Frames::new(input.bytes, input.build, input.route).flatten();
        for schema in frames.filter_map(|frame| Message::decode_frame(&frame).ok()?.schema()) {
            reached.insert((
                schema.name(),
                schema.eras().iter().position(|era| era.contains(input.build)),
            ));
            found.extend((!is_seed).then_some(schema.name()));
        }
    }
    let messages = Message::CATALOG.messages();
    let variants: usize = messages.iter().map(|message| message.eras().len()).sum();
    println!(
        "{target}: {} of {variants} variants reached; the fuzzer has added inputs for {} of {} messages",
        reached.len(),
        found.len(),
        messages.len()
    );
    Ok(reached.len() == variants)
}

/// Steps for the `join` target: the packet comes while the match loads, and again later.
fn intrusion(Input { build, route, bytes, .. }: Input<'_>, number: usize) -> Vec<u8> {
    let step = |what: u8, bytes: &[u8]| {
        [&[what][..], &u16::try_from(bytes.len()).unwrap_or(0).to_le_bytes(), bytes].concat()
    };
    let what = u8::from(route.sender == Sender::Server) | (route.channel as u8) << 4;
    let (packet, other) = (step(what, bytes), step(2 + (number % 8) as u8, &[]));
    [vec![build.index() as u8], packet.clone(), step(0xf2, &[]), other, packet].concat()
}
