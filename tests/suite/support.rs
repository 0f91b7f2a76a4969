//! Projects written as one text, and a way to run `twinec` on them.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::Value;
use tempfile::TempDir;

pub(crate) const VERSIONS: [&str; 3] = ["26.1", "26.2", "26.3"];
pub(crate) const SYSTEMS: [&str; 4] = ["combat", "nomad", "towers", "lava"];
/// Cargo runs tests in the checkout, and `tests/mutations.py` runs them in a changed copy of it.
pub(crate) const ROOT: &str = ".";

pub(crate) type Tree = BTreeMap<String, Vec<u8>>;

/// Each line `--- path` starts a file. A PNG is written as its size, such as `16x16`, a structure as SNBT, and a
/// sound as its seconds. A project without a `spec/pack.toml` gets one, with the id `t`.
pub(crate) fn tree(text: &str) -> Tree {
    let file = |part: &str| {
        let (path, body) = part.split_once('\n').unwrap_or((part, ""));
        let bytes = match path.rsplit('.').next() {
            Some("png") => png(body).unwrap_or_else(|| body.into()),
            Some("nbt") => structure(body),
            Some("ogg") => body.trim().parse().map_or_else(|_| body.into(), song),
            _ => format!("{body}\n").into_bytes(),
        };
        (path.to_string(), bytes)
    };
    let mut files: Tree = format!("\n{text}").split("\n--- ").skip(1).map(file).collect();
    if files.keys().any(|path| path.starts_with("spec/")) {
        files.entry("spec/pack.toml".into()).or_insert("[pack]\nid = \"t\"\n".into());
    }
    files
}

/// Grey on the left, which recolouring changes, and red on the right, which it leaves.
fn png(size: &str) -> Option<Vec<u8>> {
    let (width, height) = size.trim().split_once('x')?;
    let pixel = |x, _| Rgba(if x < 8 { [128, 128, 128, 255] } else { [200, 0, 0, 255] });
    let mut bytes = Cursor::new(Vec::new());
    RgbaImage::from_fn(width.parse().ok()?, height.parse().ok()?, pixel).write_to(&mut bytes, ImageFormat::Png).ok()?;
    Some(bytes.into_inner())
}

/// A sound that goes into a pack as it is.
pub(crate) fn ogg() -> Vec<u8> {
    song(1)
}

/// The pages that give a mono stream's rate and length, with only the start of its other headers.
fn song(seconds: u64) -> Vec<u8> {
    let page = |flags: u8, samples: u64, number: u8, packets: &[&[u8]]| {
        let header = [&b"OggS\0"[..], &[flags], &samples.to_le_bytes(), &[0; 4], &[number], &[0; 7]].concat();
        let lengths = packets.iter().map(|packet| packet.len() as u8).collect();
        let mut page = [header, vec![packets.len() as u8], lengths, packets.concat()].concat();
        let checksum = !crc::Crc::<u32>::new(&crc::CRC_32_CKSUM).checksum(&page);
        page[22..26].copy_from_slice(&checksum.to_le_bytes());
        page
    };
    let first = [&b"\x01vorbis\0\0\0\0\x01"[..], &8000_u32.to_le_bytes(), &[0; 14]].concat();
    [page(2, 0, 0, &[&first]), page(4, 8000 * seconds, 1, &[b"\x03vorbis", b"\x05vorbis"])].concat()
}

fn structure(snbt: &str) -> Vec<u8> {
    let value: fastnbt::Value = fastsnbt::from_str(&snbt.replace('\n', "")).unwrap();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&fastnbt::to_bytes(&value).unwrap()).unwrap();
    gzip.finish().unwrap()
}

/// The name and text of each file in `tests/cases/<kind>`.
pub(crate) fn cases(kind: &str) -> Vec<(String, String)> {
    let entries = fs::read_dir(Path::new(ROOT).join("tests/cases").join(kind)).unwrap();
    let case = |path: PathBuf| (path.file_stem().unwrap().to_string_lossy().into(), fs::read_to_string(path).unwrap());
    let mut found: Vec<_> = entries.map(|entry| case(entry.unwrap().path())).collect();
    found.sort();
    assert!(!found.is_empty());
    found
}

pub(crate) struct Folder(TempDir);

#[derive(Debug)]
pub(crate) struct Outcome {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Outcome {
    #[track_caller]
    pub(crate) fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "\n{}\n{}", self.out, self.err);
        self
    }

    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

impl Folder {
    pub(crate) fn new(text: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        tree(text).iter().for_each(|(path, bytes)| folder.write(path, bytes));
        folder
    }

    /// A copy of Twine without the given folders of `spec/`, as if it had never had them.
    pub(crate) fn twine(without: &[&str]) -> Self {
        let twine =
            Self::twine_where(|path| !without.iter().any(|name| path.starts_with(Path::new("spec").join(name))));
        if without.iter().any(|name| SYSTEMS.contains(name)) {
            twine.forget_worlds();
        }
        twine
    }

    /// Leaves only the bases in the lock, so that the next build keeps nothing for what its spec lacks.
    pub(crate) fn forget_worlds(&self) {
        let lock = self.text("spec/twinec.lock");
        let bases = lock.split("\n[").find(|table| table.starts_with("bases]")).unwrap();
        self.write("spec/twinec.lock", format!("format = 2\n[{bases}"));
    }

    /// Twine with the other systems deleted.
    pub(crate) fn alone(system: &str) -> Self {
        Self::twine(&SYSTEMS.into_iter().filter(|other| *other != system).chain(["together"]).collect::<Vec<_>>())
    }

    /// All of Twine but its scenarios.
    pub(crate) fn untested_twine() -> Self {
        Self::twine_where(|path| !path.iter().any(|part| part == "tests"))
    }

    /// Twine with its range of versions. Every other copy is for the newest alone, at a third of the cost.
    pub(crate) fn shipped_twine() -> Self {
        Self::copy_of_twine(|_| true)
    }

    fn twine_where(is_kept: impl Fn(&Path) -> bool) -> Self {
        let twine = Self::copy_of_twine(is_kept);
        let pack = twine.text("spec/pack.toml");
        twine.write(
            "spec/pack.toml",
            pack.split_inclusive('\n').filter(|it| !it.starts_with("game =")).collect::<String>(),
        );
        twine
    }

    fn copy_of_twine(is_kept: impl Fn(&Path) -> bool) -> Self {
        let folder = Self::new("");
        let entries = ["spec", "textures"].into_iter().flat_map(|top| walkdir::WalkDir::new(Path::new(ROOT).join(top)));
        for entry in entries.map(Result::unwrap).filter(|entry| entry.file_type().is_file()) {
            let path = entry.path().strip_prefix(ROOT).unwrap();
            if is_kept(path) {
                folder.write(path, fs::read(entry.path()).unwrap());
            }
        }
        folder
    }

    pub(crate) fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    pub(crate) fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(&path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    pub(crate) fn read(&self, path: &str) -> Vec<u8> {
        fs::read(self.path(path)).unwrap()
    }

    pub(crate) fn text(&self, path: &str) -> String {
        String::from_utf8(self.read(path)).unwrap()
    }

    pub(crate) fn list(&self, path: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(path)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub(crate) fn unzip(&self, path: &str) -> Tree {
        let mut zip = zip::ZipArchive::new(Cursor::new(self.read(path))).unwrap();
        let file = |index| {
            let (mut entry, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
            entry.read_to_end(&mut bytes).unwrap();
            (String::from_utf8(entry.name_raw().into()).unwrap(), bytes)
        };
        (0..zip::ZipArchive::new(Cursor::new(self.read(path))).unwrap().len()).map(file).collect()
    }

    /// Runs `twinec` in this folder.
    pub(crate) fn run(&self, arguments: &str) -> Outcome {
        let mut command = Command::new(env!("CARGO_BIN_EXE_twinec"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env("NO_COLOR", "1");
        let output = command.env_remove("CLICOLOR_FORCE").output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

/// How many random sequences a long test plays: `TWINEC_SEQUENCES`, if that is set.
pub(crate) fn sequences(usual: u64) -> u64 {
    std::env::var("TWINEC_SEQUENCES").map_or(usual, |text| text.parse().expect("TWINEC_SEQUENCES must be a number"))
}
