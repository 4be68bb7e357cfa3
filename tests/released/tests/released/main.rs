//! What worked with a release must go on working.
//!
//! The examples are those of the docs of 0.1.0, word for word, each in a function as rustdoc would
//! put it. If one fails, mend the library and leave the example.

#[rustfmt::skip]
mod attribute;
#[rustfmt::skip]
mod pages;
#[rustfmt::skip]
#[expect(clippy::redundant_closure_for_method_calls, reason = "it was released so")]
mod rustdoc;
mod stored;
