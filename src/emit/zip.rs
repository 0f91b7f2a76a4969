//! Zips whose bytes depend on nothing but the files.

use std::io::{Cursor, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use crate::files::Files;

/// Starting a compressor costs more than a small file can gain from it.
const SMALLEST_COMPRESSED: usize = 2048;

/// The zip's comment, by which a later build knows its own output.
pub fn zip_label(name: &str) -> String {
    format!("twinec {name}")
}

pub fn to_zip(pack: &Files) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(zip_label(&pack.name))?;
    let options = SimpleFileOptions::default()
        .system(System::Unix)
        .unix_permissions(0o644)
        .last_modified_time(DateTime::default());
    for (path, file) in &pack.files {
        let is_packed_already = [".png", ".ogg", ".nbt"].iter().any(|ending| path.ends_with(ending));
        let is_worth_it = file.bytes.len() >= SMALLEST_COMPRESSED && !is_packed_already;
        let method = if is_worth_it { CompressionMethod::Deflated } else { CompressionMethod::Stored };
        zip.start_file(path, options.compression_method(method))?;
        zip.write_all(&file.bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
