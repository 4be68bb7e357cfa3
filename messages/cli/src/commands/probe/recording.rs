//! `--save`: the packets of both ends, as an unpacked replay with a record a line.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use rift_messages::{Build, Route, Sender};
use serde::Serialize;

use crate::stop::Stop;

pub struct Recording {
    file: BufWriter<File>,
    path: PathBuf,
    build: Build,
    heard: u64,
}

#[derive(Serialize)]
struct Record {
    /// In milliseconds.
    time: u128,
    sender: Sender,
    channel: u8,
    hex: String,
    /// The number that findings give to a packet of the server's.
    #[serde(skip_serializing_if = "Option::is_none")]
    packet: Option<u64>,
}

impl Recording {
    pub fn new(path: &Path, build: Build) -> Result<Self, Stop> {
        let file = File::create(path).map_err(|error| failure(path, &error))?;
        Ok(Self { file: BufWriter::new(file), path: path.into(), build, heard: 0 })
    }

    pub fn write(&mut self, time: Duration, route: Route, bytes: &[u8]) -> Result<(), Stop> {
        let is_heard = route.sender == Sender::Server;
        self.heard += u64::from(is_heard);
        let record = Record {
            time: time.as_millis(),
            sender: route.sender,
            channel: route.channel.number(self.build),
            hex: const_hex::encode(bytes),
            packet: is_heard.then_some(self.heard),
        };
        let written = serde_json::to_writer(&mut self.file, &record).map_err(io::Error::from);
        written.and_then(|()| writeln!(self.file)).map_err(|error| failure(&self.path, &error))
    }

    pub fn flush(&mut self) -> Result<(), Stop> {
        self.file.flush().map_err(|error| failure(&self.path, &error))
    }
}

fn failure(path: &Path, error: &io::Error) -> Stop {
    format!("cannot write {}: {error}", path.display()).into()
}
