//! Zips whose bytes depend on nothing but the files.

use std::io::{Cursor, Write};

use rayon::prelude::*;
use twinec_common::memo::Memo;
use twinec_game::files::Files;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

/// Starting a compressor costs more than a small file can gain from it.
const SMALLEST_COMPRESSED: usize = 2048;
/// The files of one folder share a compressor, up to this many. Each such run is the work of one core.
const RUN: usize = 8;
/// The bytes of the two headers of one entry.
const HEADERS: usize = 30 + 46;
const CHECKSUM_DIGITS: usize = 8;

static COMPRESSED: Memo<Option<Vec<u8>>> = Memo::new();

/// How a zip's comment starts. It ends with the checksum of all before, so that a later build knows its own output.
pub(crate) fn zip_label(name: &str) -> String {
    format!("twinec {name}")
}

/// Tells whether somebody has changed a file. It is no guard against forgery.
pub(crate) fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}

/// The name of the pack, if these bytes are a zip just as twinec wrote it.
pub(crate) fn unchanged_pack(bytes: &[u8]) -> Option<String> {
    // Looking at the end first saves reading the list of files.
    let tail = String::from_utf8_lossy(&bytes[bytes.len().saturating_sub(1024)..]);
    let (_, comment) = tail.rsplit_once(&zip_label(""))?;
    match comment.split_once(' ') {
        Some((name, digits)) => {
            let covered = &bytes[..bytes.len().checked_sub(CHECKSUM_DIGITS)?];
            (digits == format!("{:08x}", checksum(covered))).then(|| name.into())
        }
        None => has_only_own_entries(bytes, comment).then(|| comment.into()),
    }
}

/// For zips of the first release, which have no checksum. Zip tools keep the comment, but date what they add.
fn has_only_own_entries(bytes: &[u8], name: &str) -> bool {
    let Ok(mut zip) = ZipArchive::new(Cursor::new(bytes)) else { return false };
    let mut last = Vec::new();
    zip.comment() == zip_label(name).as_bytes()
        && (0..zip.len()).all(|index| {
            zip.by_index_raw(index).is_ok_and(|entry| {
                std::mem::replace(&mut last, entry.name_raw().to_vec()) < last
                    && entry.last_modified() == Some(DateTime::default())
                    && entry.unix_mode() == Some(0o100_644)
            })
        })
}

pub(crate) fn to_zip(pack: &Files) -> ZipResult<Vec<u8>> {
    let large = pack.files.iter().filter(|(path, file)| is_worth_compressing(path, &file.bytes));
    let large: Vec<_> = large.map(|(path, file)| (path.as_str(), file.bytes.as_slice())).collect();
    let folders = large.chunk_by(|a, b| a.0.rsplit('/').skip(1).eq(b.0.rsplit('/').skip(1)));
    let runs: Vec<_> = folders.flat_map(|folder| folder.chunks(RUN)).collect();
    let runs: Vec<_> = runs.into_par_iter().map(|run| COMPRESSED.get(run, || compressed(run))).collect();
    let mut large = Vec::new();
    for run in &runs {
        let run = ZipArchive::new(Cursor::new(run.as_deref().unwrap_or_default()))?;
        large.extend((0..run.len()).map(|number| (run.clone(), number)));
    }
    let mut large = large.into_iter();
    // Growing would copy the whole zip, and for a moment hold it twice.
    let room = pack.files.iter().map(|(path, file)| file.bytes.len() + 2 * path.len() + HEADERS).sum::<usize>();
    let mut zip = ZipWriter::new(Cursor::new(Vec::with_capacity(room + 1024)));
    zip.set_comment(format!("{} {}", zip_label(&pack.name), "0".repeat(CHECKSUM_DIGITS)))?;
    for (path, file) in &pack.files {
        match is_worth_compressing(path, &file.bytes).then(|| large.next()).flatten() {
            Some((mut run, number)) => zip.raw_copy_file(run.by_index_raw(number)?)?,
            None => {
                zip.start_file(path, options(CompressionMethod::Stored))?;
                zip.write_all(&file.bytes)?;
            }
        }
    }
    let mut bytes = zip.finish()?.into_inner();
    bytes.truncate(bytes.len() - CHECKSUM_DIGITS);
    bytes.extend(format!("{:08x}", checksum(&bytes)).bytes());
    Ok(bytes)
}

fn is_worth_compressing(path: &str, bytes: &[u8]) -> bool {
    bytes.len() >= SMALLEST_COMPRESSED && ![".png", ".ogg", ".nbt"].iter().any(|ending| path.ends_with(ending))
}

fn options(method: CompressionMethod) -> SimpleFileOptions {
    let options = SimpleFileOptions::default().system(System::Unix).unix_permissions(0o644);
    options.last_modified_time(DateTime::default()).compression_method(method)
}

/// A zip of a few files, from which they can be copied without compressing them again.
fn compressed(files: &[(&str, &[u8])]) -> Option<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, options(CompressionMethod::Deflated).compression_level(Some(3))).ok()?;
        zip.write_all(bytes).ok()?;
    }
    Some(zip.finish().ok()?.into_inner())
}
