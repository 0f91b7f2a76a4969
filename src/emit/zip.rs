//! Zips whose bytes depend on nothing but the files.

use std::io::{Cursor, Write};

use rayon::prelude::*;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

use crate::files::{File, Files};
use crate::memo::Memo;

/// Starting a compressor costs more than a small file can gain from it.
const SMALLEST_COMPRESSED: usize = 2048;
/// The bytes of the two headers of one entry.
const HEADERS: usize = 30 + 46;

static COMPRESSED: Memo<Option<Vec<u8>>> = Memo::new();

/// The zip's comment, by which a later build knows its own output.
pub fn zip_label(name: &str) -> String {
    format!("twinec {name}")
}

pub fn to_zip(pack: &Files) -> ZipResult<Vec<u8>> {
    let large = pack.files.iter().filter(|(path, file)| is_worth_compressing(path, &file.bytes));
    let large: Vec<_> = large.collect();
    let compress =
        |(path, file): (&String, &File)| COMPRESSED.get(&(path, &file.bytes), || compressed(path, &file.bytes));
    let mut large = large.into_par_iter().map(compress).collect::<Vec<_>>().into_iter();
    // Growing would copy the whole zip, and for a moment hold it twice.
    let room = pack.files.iter().map(|(path, file)| file.bytes.len() + 2 * path.len() + HEADERS).sum::<usize>();
    let mut zip = ZipWriter::new(Cursor::new(Vec::with_capacity(room + 1024)));
    zip.set_comment(zip_label(&pack.name))?;
    for (path, file) in &pack.files {
        match is_worth_compressing(path, &file.bytes).then(|| large.next()).flatten().as_deref() {
            Some(Some(alone)) => zip.raw_copy_file(ZipArchive::new(Cursor::new(alone))?.by_index_raw(0)?)?,
            _ => {
                zip.start_file(path, options(CompressionMethod::Stored))?;
                zip.write_all(&file.bytes)?;
            }
        }
    }
    Ok(zip.finish()?.into_inner())
}

fn is_worth_compressing(path: &str, bytes: &[u8]) -> bool {
    bytes.len() >= SMALLEST_COMPRESSED && ![".png", ".ogg", ".nbt"].iter().any(|ending| path.ends_with(ending))
}

fn options(method: CompressionMethod) -> SimpleFileOptions {
    let options = SimpleFileOptions::default().system(System::Unix).unix_permissions(0o644);
    options.last_modified_time(DateTime::default()).compression_method(method)
}

/// A zip of one file, from which it can be copied without compressing it again.
fn compressed(path: &str, bytes: &[u8]) -> Option<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(path, options(CompressionMethod::Deflated).compression_level(Some(3))).ok()?;
    zip.write_all(bytes).ok()?;
    Some(zip.finish().ok()?.into_inner())
}
