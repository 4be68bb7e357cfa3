//! Mistakes in a layout do not compile. `TRYBUILD=overwrite` renews the expected messages.

#[test]
fn the_macro_reports_mistakes() {
    let cases = trybuild::TestCases::new();
    for kind in ["builds", "commands", "fields", "keys"] {
        cases.compile_fail(format!("tests/mistakes/{kind}/*.rs"));
    }
}

#[test]
#[rustversion::attr(not(stable(1.95)), ignore = "the expected text is that of rustc 1.95")]
fn the_compiler_reports_mistakes_of_type() {
    trybuild::TestCases::new().compile_fail("tests/mistakes/types/*.rs");
}
