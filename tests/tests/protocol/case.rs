//! All that must hold of one packet.

use rift_messages::{
    Build, Channel, Message, Packet, Route, Sender,
    wire::{self, Annotation, Raw},
};
use serde_json::{Map, Value};

use crate::{
    offsets,
    report::Findings,
    spec::{Layout, Reading, Version},
    values,
};

pub struct Case {
    pub layout: &'static Layout,
    pub version: Version,
    pub build: Build,
    pub route: Route,
    pub bytes: Vec<u8>,
    /// What a sample says that it holds.
    pub fields: Option<Value>,
    /// Whether a yes above 1 may come back as 1.
    pub may_change: bool,
}

impl Case {
    pub fn new(
        layout: &'static Layout,
        build: &str,
        sender: &str,
        channel: u8,
        bytes: Vec<u8>,
    ) -> Self {
        let (version, build) = (Version::new(build), build.parse().unwrap());
        let sender = if sender == "client" { Sender::Client } else { Sender::Server };
        let route = Route::new(sender, Channel::from_number(channel, build).unwrap());
        Self { layout, version, build, route, bytes, fields: None, may_change: false }
    }

    pub fn check(&self, findings: &mut Findings) {
        findings.build = Some(self.build);
        if let Err((what, detail)) = self.compare(findings) {
            let example = || format!("{detail} in {}", const_hex::display(&self.bytes));
            findings.fault(what, example);
        }
    }

    fn compare(&self, findings: &mut Findings) -> Result<(), (&'static str, String)> {
        let Self { layout, build, route, ref bytes, .. } = *self;
        let reading = Reading::new(layout, &self.version, bytes);
        if self.fields.as_ref().is_some_and(|fields| !is_same(fields, &reading.tree)) {
            return Err((
                "has other `fields` than the interpreter reads",
                reading.tree.to_string(),
            ));
        }

        let message = Message::decode_on(bytes, build, route)
            .map_err(|error| ("does not decode", error.to_string()))?;
        if message.name() != layout.name {
            return Err(("is taken for another message", message.name().into()));
        }
        if message.trailing() != reading.trailing {
            return Err(("has the wrong trailing bytes", const_hex::encode(message.trailing())));
        }

        let explanation = wire::explain(Message::CATALOG, bytes, build, route).remove(0);
        if let Some(error) = explanation.error {
            return Err(("is not explained", error.to_string()));
        }
        let text = serde_json::to_string(&message).unwrap();
        let json = rift_tests::json(&text);
        offsets::compare(&reading.fields, &explanation.fields, &json, findings);
        values::compare(&explanation.fields, &json, findings);

        let copy: Message = serde_json::from_str(&text)
            .map_err(|error| ("is not read from its JSON", error.to_string()))?;
        let expected = self.as_it_comes_back(&explanation.fields);
        for (message, what) in [(message, "does not come back"), (copy, "changes in JSON")] {
            let again = message.encode(build).map_err(|error| (what, error.to_string()))?;
            if again != expected {
                let same = again.iter().zip(&expected).take_while(|(a, b)| a == b).count();
                let field = explanation.fields.iter().rfind(|field| field.offset <= same);
                return Err((what, format!("byte {same}, {:?}", field.map(|field| &field.path))));
            }
        }
        Ok(())
    }

    fn as_it_comes_back(&self, fields: &[Annotation]) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        for field in fields.iter().filter(|_| self.may_change) {
            if matches!(field.value, Raw::YesNo(value) if value != 0) {
                let bits = offsets::bits_of(field);
                bits.clone().for_each(|bit| bytes[bit / 8] &= !(1 << (bit % 8)));
                bytes[bits.start / 8] |= 1 << (bits.start % 8);
            }
        }
        bytes
    }
}

/// Equality, but that 7 and 7.0 are one number, and a missing key is null.
fn is_same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Object(one), Value::Object(other)) => {
            let at = |object: &Map<_, _>, key| object.get(key).cloned().unwrap_or_default();
            one.keys().chain(other.keys()).all(|key| is_same(&at(one, key), &at(other, key)))
        }
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(a, b)| is_same(a, b))
        }
        _ => one == other || other.is_f64() && one.as_f64() == other.as_f64(),
    }
}
