//! The options that say what to read, and opening it.

use std::path::PathBuf;

use clap::{
    Args, ValueEnum,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
    value_parser,
};
use rift_capture::{Capture, Format, Key, Keyframes, Options};
use rift_wire::Build;

use crate::{input::Input, output::Output, route::HexRoute, stop::Stop};

/// Where the packets come from.
#[derive(Args)]
pub struct Source {
    /// A .rofl or .rlp.json replay, a .pcap or .pcapng capture, or hex lines; any may be gzip [default: standard input]
    pub file: Option<PathBuf>,
    /// The file's format, if its first bytes mislead
    #[arg(long, value_parser = format())]
    pub format: Option<Format>,
    /// The match's key, as the client was given it; a capture needs one for each match in it
    #[arg(long)]
    pub key: Vec<Key>,
    /// Read only this connection of a capture; they are numbered from 1, as they begin
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub connection: Option<u32>,
    #[command(flatten)]
    pub hex: HexRoute,
}

/// The build of a file, as the user gave it.
#[derive(Clone, Copy)]
pub struct GivenBuild {
    pub build: Build,
    /// Whether only its patch was named, which leaves the build to a replay.
    pub is_patch: bool,
}

/// `--keyframes`, for the commands that do not follow the match.
#[derive(Args, Clone, Copy)]
pub struct KeyframeChoice {
    /// Read a .rofl's keyframes too, or with =only in place of its chunks; each restates the whole field
    #[arg(long, value_name = "only", num_args = 0..=1, require_equals = true, default_missing_value = "too", hide_possible_values = true)]
    keyframes: Option<How>,
}

#[derive(Clone, Copy, ValueEnum)]
enum How {
    Too,
    Only,
}

impl From<KeyframeChoice> for Keyframes {
    fn from(choice: KeyframeChoice) -> Self {
        match choice.keyframes {
            None => Self::Skip,
            Some(How::Too) => Self::Include,
            Some(How::Only) => Self::Only,
        }
    }
}

fn format() -> impl TypedValueParser<Value = Format> {
    let formats = [
        (PossibleValue::new("hex"), Format::Hex),
        (PossibleValue::new("rlp").aliases(["rlp.json", "rlp-json", "json"]), Format::Rlp),
        (PossibleValue::new("pcap").alias("pcapng"), Format::Pcap),
        (PossibleValue::new("rofl"), Format::Rofl),
    ];
    PossibleValuesParser::new(formats.clone().map(|(name, _)| name)).map(move |typed| {
        let named = formats.iter().find(|(name, _)| name.matches(&typed, false));
        named.expect("clap has checked the name").1
    })
}

impl Source {
    /// Starts to read the file, and starts the progress bar.
    pub fn read(
        &self,
        input: Input,
        given: Option<GivenBuild>,
        keyframes: Keyframes,
        output: &Output,
    ) -> Result<Capture<Input>, Stop> {
        self.hex.on(given.map_or(Build::NEWEST, |given| given.build))?;
        let options = match given {
            Some(GivenBuild { build, is_patch: true }) => Options::new().patch(build),
            _ => Options::new().build(given.map(|given| given.build)),
        };
        let options = options.format(self.format).keyframes(keyframes);
        let options =
            options.keys(self.key.clone()).sender(self.hex.sender).channel(self.hex.channel);
        let len = input.len;
        let capture = options.read(input)?;
        output.progress().follow(capture.progress(), len);

        if let Some((build, own)) = capture.build().zip(capture.metadata().and_then(|it| it.build))
            && build != own
        {
            output.note(format_args!("note: reading it as {build}, though the replay names {own}"));
        }
        let format = capture.format();
        if format != Format::Pcap && !self.key.is_empty() {
            output.note(format_args!("note: --key is for a capture, and this is {format}"));
        }
        if format != Format::Rofl && keyframes != Keyframes::Skip {
            output.note(format_args!("note: --keyframes is for a .rofl, and this is {format}"));
        }
        Ok(capture)
    }
}
