//! Mistakes in a layout do not compile. `TRYBUILD=overwrite` renews the expected messages.

#[test]
fn mistakes_do_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/mistakes/*/*.rs");
}
