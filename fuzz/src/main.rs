//! Fuzzes the property that `$TARGET` names. One binary serves them all, so that the library is linked once.

#![no_main]

mod properties;

use std::sync::LazyLock;

static PROPERTY: LazyLock<fn(&[u8])> = LazyLock::new(|| match std::env::var("TARGET").as_deref() {
    Ok("command") => properties::command,
    Ok("snbt") => properties::snbt,
    Ok("path") => properties::path,
    Ok("spec") => properties::spec,
    Ok("import") => properties::import,
    Ok("structure") => properties::structure,
    _ => panic!("`TARGET` must name a file of fuzz/seeds/"),
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| PROPERTY(bytes));
