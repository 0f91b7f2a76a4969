//! `twinec schema`

use std::path::PathBuf;

use anyhow::Result;

use super::{outputs, terminal};
use crate::game::Version;
use crate::spec::schema::{reference, schema};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twinec schema --out twinec.schema.json   Refresh a project's schema after updating twinec
  twinec schema --format markdown          Read about every key")]
pub struct Arguments {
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

pub fn run(arguments: &Arguments) -> Result<bool> {
    let text = match arguments.format {
        Format::Json => json(arguments.game),
        Format::Markdown => reference(),
    };
    match &arguments.out {
        Some(path) => outputs::replace_file(path, &text)?,
        None => terminal::print(text.trim_end()),
    }
    Ok(true)
}

pub fn json(version: Version) -> String {
    format!("{:#}\n", schema(version))
}
