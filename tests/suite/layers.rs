//! The pipeline runs one way.

use std::fs;
use std::path::Path;

use crate::support::ROOT;

#[test]
fn nothing_after_the_model_reads_the_raw_spec() {
    for layer in ["lower", "pack", "emit", "guide"] {
        let files = walkdir::WalkDir::new(Path::new(ROOT).join("src").join(layer)).into_iter().map(Result::unwrap);
        for file in files.filter(|entry| entry.file_type().is_file()) {
            let text = fs::read_to_string(file.path()).unwrap();
            assert!(!text.contains("crate::spec"), "{} names the raw spec", file.path().display());
        }
    }
}
