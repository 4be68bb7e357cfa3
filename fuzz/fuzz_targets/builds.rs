//! Builds and ranges: what parses is spelled in a way that parses to the same.
#![no_main]

use rift_wire::{Build, Builds};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(build) = text.parse::<Build>() {
        assert_eq!(build.to_string().parse(), Ok(build));
        assert!(build.known() <= build && Builds::ALL.contains(build));
    }
    if let Ok(builds) = text.parse::<Builds>() {
        assert_eq!(builds.to_string().parse(), Ok(builds));
    }
});
