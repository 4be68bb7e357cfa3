//! The reader of pcap and pcapng files.
#![expect(clippy::cast_possible_truncation, reason = "tests keep within each field's width")]

mod files;
mod packets;
mod samples;
mod writer;
