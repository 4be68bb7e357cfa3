//! All that must hold of one packet.

use rift_messages::{
    Message, Packet,
    wire::{self, Annotation, Raw},
};
use rift_tests::case::Case;
use serde_json::Value;

use crate::{offsets, report::Findings, spec::Reading, values};

/// What is known of a packet without the codec.
#[derive(Clone, Copy, Default)]
pub struct Expected<'a> {
    pub name: &'a str,
    /// What the interpreter reads in it.
    pub reading: Option<&'a Reading<'a>>,
    /// The message, as JSON.
    pub value: Option<&'a Value>,
    /// Whether a yes above 1 may come back as 1.
    pub may_change: bool,
}

/// What is wrong, and the details.
type Fault = (&'static str, String);

impl Expected<'_> {
    pub fn check(self, case: &Case, findings: &mut Findings) {
        findings.build = Some(case.build);
        if let Err((what, detail)) = self.compare(case, findings) {
            findings.fault(what, || format!("{detail} in {}", const_hex::display(&case.bytes)));
        }
    }

    fn compare(self, case: &Case, findings: &mut Findings) -> Result<(), Fault> {
        let Case { build, route, ref bytes } = *case;
        let message = Message::decode_on(bytes, build, route)
            .map_err(|error| ("does not decode", error.to_string()))?;
        if message.name() != self.name {
            return Err(("is taken for another message", message.name().into()));
        }
        if message.trailing() != self.reading.map_or(&[][..], |reading| reading.trailing) {
            return Err(("has the wrong trailing bytes", const_hex::encode(message.trailing())));
        }
        let text = serde_json::to_string(&message).unwrap();
        let value = rift_tests::json(&text);
        if self.value.is_some_and(|expected| *expected != value) {
            return Err(("has another value", text));
        }

        let explanation = wire::explain(Message::CATALOG, bytes, build, route).remove(0);
        if let Some(error) = explanation.error {
            return Err(("is not explained", error.to_string()));
        }
        let fields = &explanation.fields;
        if let Some(reading) = self.reading {
            offsets::compare(&reading.fields, fields, &value, findings);
        }
        values::compare(fields, &value, findings);

        let copy: Message = serde_json::from_str(&text)
            .map_err(|error| ("is not read from its JSON", error.to_string()))?;
        let expected =
            if self.may_change { with_plain_yeses(bytes, fields) } else { bytes.clone() };
        for (message, what) in [(message, "does not come back"), (copy, "changes in JSON")] {
            let again = message.encode(build).map_err(|error| (what, error.to_string()))?;
            if again != expected {
                let same = again.iter().zip(&expected).take_while(|(a, b)| a == b).count();
                let field = fields.iter().rfind(|field| field.offset <= same);
                return Err((what, format!("byte {same}, {:?}", field.map(|field| &field.path))));
            }
        }
        Ok(())
    }
}

/// The packet with 1 for each yes.
fn with_plain_yeses(packet: &[u8], fields: &[Annotation]) -> Vec<u8> {
    let mut bytes = packet.to_vec();
    for field in fields.iter().filter(|field| matches!(field.value, Raw::YesNo(yes) if yes != 0)) {
        let bits = offsets::bits_of(field);
        bits.clone().for_each(|bit| bytes[bit / 8] &= !(1 << (bit % 8)));
        bytes[bits.start / 8] |= 1 << (bits.start % 8);
    }
    bytes
}
