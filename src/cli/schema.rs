//! `twinec schema`

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use twinec_game::Version;

use super::{outputs, terminal};
use crate::emit::checksum;
use crate::spec::schema::{reference, schema};

/// The checksum of the rest of the text follows this, so that a later run knows its own output.
const STAMP: &str = "Written by twinec; checksum ";
/// The checksums of all that the first release could print, which had no stamp.
const UNSTAMPED: [u32; 4] = [0xd321_558d, 0xb610_9238, 0xb085_6ae2, 0x5c62_a75a];

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twinec schema --out twinec.schema.json   Refresh a project's schema after updating twinec
  twinec schema --format markdown          Read about every key")]
pub(super) struct Arguments {
    /// The game version whose ids are offered
    #[arg(long, value_name = "V", value_parser = super::game_parser(), default_value_t)]
    game: Version,
    /// Where to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// JSON Schema, for an editor
    #[default]
    Json,
    /// The same as a page to read
    Markdown,
}

pub(super) fn run(arguments: &Arguments) -> Result<bool> {
    let text = match arguments.format {
        Format::Json => json(arguments.game),
        Format::Markdown => stamped(&format!("{}\n<!-- {STAMP} -->\n", reference())),
    };
    match &arguments.out {
        Some(path) if !(outputs::is_vacant(path) || path.is_file() && is_unchanged(&fs::read(path)?)) => {
            return Err(outputs::in_the_way(path));
        }
        Some(path) => outputs::replace_file(path, &text)?,
        None => terminal::print(text.trim_end()),
    }
    Ok(true)
}

pub(super) fn json(version: Version) -> String {
    let mut schema = schema(version);
    schema["$comment"] = STAMP.into();
    stamped(&format!("{schema:#}\n"))
}

fn stamped(text: &str) -> String {
    text.replacen(STAMP, &format!("{STAMP}{:08x}", checksum(text.as_bytes())), 1)
}

fn is_unchanged(bytes: &[u8]) -> bool {
    // Git on Windows changes line ends.
    let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    match text.split_once(STAMP).and_then(|(before, rest)| Some((before, rest.get(8..)?))) {
        Some((before, after)) => stamped(&[before, STAMP, after].concat()) == text,
        None => UNSTAMPED.contains(&checksum(text.as_bytes())),
    }
}
