//! Runs every `console` block of the README and the docs. `TRYCMD=overwrite` updates their output.

#[test]
fn the_examples_print_what_they_show() {
    // The examples name their files from the top of the project.
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    trycmd::TestCases::new()
        .register_bin("destrier", std::path::Path::new(env!("CARGO_BIN_EXE_destrier")))
        .case("README.md")
        .case("docs/*.md");
}
