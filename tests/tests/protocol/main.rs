//! Every message against the protocol's layout files, on every listed build.
//!
//! [`spec`] interprets those files, and so knows each field's place and raw value. [`offsets`]
//! finds each of them in what `explain` shows, and [`values`] finds that in the decoded message.
//! `docs/contributing.md` has the variables that steer a run.

mod check;
mod fixed;
mod names;
mod offsets;
mod random;
mod report;
mod routes;
mod samples;
mod spec;
mod values;

/// Whether to rewrite the kept files, in place of comparing with them.
fn is_blessing() -> bool {
    std::env::var_os("RIFT_BLESS").is_some()
}
