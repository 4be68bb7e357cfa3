//! The messages inside another, whatever set they are of.

use crate::{
    base::{Build, Family},
    codec::Header,
    packet::{Packet, traits::encode},
    value::{Held, View},
};

/// Calls `each` with the header and the length of every message that `carrier` carries, at any
/// depth, as they are on `build`. One that the build has no place for is passed over.
///
/// ```
/// use rift_wire::{NetId, Packet, build, field::Carried, for_each_carried, layout};
///
/// #[layout(command = 7)]
/// struct Score {
///     kills: u8,
/// }
///
/// #[layout(command = 8, fields(scores as Carried))]
/// struct Bundle {
///     scores: Vec<Score>,
/// }
///
/// let bundle = Bundle::decode(&[8, 0, 0, 0, 0, 6, 0, 7, 9, 0, 0, 0, 3], build!("4.20"))?;
/// let mut found = Vec::new();
/// for_each_carried(&bundle, build!("4.20"), |header, len| {
///     found.push((header.command, header.subject, len));
/// });
/// assert_eq!(found, [(7, NetId(9), 6)]);
/// # Ok::<(), rift_wire::DecodeError>(())
/// ```
pub fn for_each_carried(carrier: &impl Packet, build: Build, mut each: impl FnMut(Header, usize)) {
    visit(carrier.held(), build, &mut each);
}

fn visit(carrier: Held<'_>, build: Build, each: &mut dyn FnMut(Header, usize)) {
    let Held::Message(_, record) = carrier else { return };
    for field in (0..record.layout().fields.len()).filter_map(|index| record.field(index)) {
        let View::List(entries) = field.view() else { continue };
        for entry in entries.iter() {
            let View::Packet(message) = entry.view() else { break };
            let mut bytes = Vec::new();
            if encode(message, build.into(), &mut bytes).is_ok()
                && let Some((header, _)) = Header::split(&bytes, Family::Game, build)
            {
                each(header, bytes.len());
            }
            visit(message.held(), build, each);
        }
    }
}
