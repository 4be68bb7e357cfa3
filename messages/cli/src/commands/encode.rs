use rift_messages::{Message, Packet};

use super::write_packet;
use crate::{
    Stop,
    args::{Encode, message_names, suggestion},
    envelope::Enveloped,
    input::{objects, without_position},
    output::Output,
    session::{Session, open},
};

pub fn run(args: &Encode, output: &Output) -> Result<(), Stop> {
    let (mut session, mut bytes) = (Session::new(output), Vec::new());
    objects(open(args.file.as_deref(), output)?, |place, line| {
        let text = line.map_err(|flaw| flaw.to_string()).and_then(|line| {
            str::from_utf8(line).map_err(|error| format!("the line is not UTF-8: {error}"))
        });
        bytes.clear();
        let encoded =
            text.and_then(|text| match &serde_json::from_str::<Enveloped<Message>>(text) {
                Err(error) => Err(diagnose(text, error)),
                Ok(Enveloped { content, envelope }) => {
                    content
                        .encode_into(args.build, &mut bytes)
                        .map_err(|error| error.to_string())?;
                    Ok((
                        envelope.sender(),
                        content.schema().is_none(),
                        !content.trailing().is_empty(),
                    ))
                }
            });
        match encoded {
            Err(error) => {
                session.bad(place, error);
                Ok(())
            }
            Ok((sender, is_unknown, has_trailing)) => {
                session.count(sender, is_unknown, has_trailing);
                write_packet(output, sender, &bytes)
            }
        }
    })?;
    session.close()
}

#[derive(serde::Deserialize)]
struct Tag {
    message: String,
}

/// Reads a refused line again, more slowly, to name the field.
fn diagnose(text: &str, error: &serde_json::Error) -> String {
    let (cause, column) = (without_position(error), error.column());
    if !error.is_data() {
        return format!("column {column}: {cause}; each object must start on a line of its own");
    }
    let name = serde_json::from_str::<Tag>(text).map(|tag| tag.message).unwrap_or_default();
    if !name.is_empty()
        && name != Message::default().name()
        && Message::CATALOG.named(&name).is_none()
    {
        return format!("there is no message {name:?}{}", suggestion(&name, message_names()));
    }
    let again = serde_path_to_error::deserialize::<_, Enveloped<Message>>(
        &mut serde_json::Deserializer::from_str(text),
    );
    match again.err().filter(|error| error.path().iter().len() > 0) {
        Some(error) => format!("{name}.{}, column {column}: {cause}", error.path()),
        None => format!("column {column}: {cause}"),
    }
}
