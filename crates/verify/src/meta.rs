//! A pack as a whole: its `pack.mcmeta`, and how it was packed.

use twinec_game::Version;
use twinec_game::files::{Files, Meta, Origin, leaves_its_folder};
use twinec_game::nbt::Nbt;
use twinec_game::schema::{Key, Problem};
use twinec_report::Diagnostic;

use super::json::Faults;
use super::locate::Locator;
use super::rules::path;
use super::{formats, json};

const PATH: &str = "pack.mcmeta";

/// `FeatureFlags`, as of 26.1.
const FEATURES: [&str; 4] = ["vanilla", "trade_rebalance", "redstone_experiments", "minecart_improvements"];

/// One of a kind is enough to report: they come from one cause.
pub(crate) fn check_paths(pack: &Files) -> Option<Diagnostic> {
    pack.files.iter().find_map(|(path, file)| {
        let fault = match path {
            // A zip may have such a path, but what is built must be safe to unpack.
            _ if leaves_its_folder(path) && !matches!(file.origin, Origin::Written(_)) => {
                Diagnostic::new(true, format!("the path `{path}` leads out of the pack"))
            }
            _ if path.contains('\\') => {
                Diagnostic::new(true, "the game cannot find files whose paths have `\\` for `/`")
                    .hint("older PowerShells zip like this; use the file manager or 7-Zip")
            }
            _ => return None,
        };
        Some(file.blame(None, fault))
    })
}

pub(crate) fn check(pack: &Files, version: Version) -> Vec<Diagnostic> {
    let Some(file) = pack.files.get(PATH) else {
        let nested = pack.files.keys().find_map(|path| path.strip_suffix("/pack.mcmeta"));
        let hint =
            nested.map(|folder| format!("it is inside `{folder}`; pack the contents of that folder, not the folder"));
        return vec![Diagnostic::in_file(true, &pack.name, "a pack needs `pack.mcmeta` at its root").maybe_hint(hint)];
    };
    let source = file.source(PATH);
    if let Err(error) = Nbt::from_leading_json(&file.bytes) {
        return vec![json::syntax_error(file, &source, &error)];
    }
    let Some(meta) = Meta::of(pack) else { return Vec::new() };
    let of_pack = pack_section(&meta, version).map(|fault| (vec![Key::Field("pack".into())], fault));
    let faults = of_pack.into_iter().chain(description(&meta, version)).chain(features(&meta, version));
    let (faults, mut locator) = (faults.chain(formats::check_overlays(&meta)), Locator::new(&source.text));
    faults.map(|(path, fault)| file.blame(Some(source.span(locator.find(&path))), fault)).collect()
}

fn pack_section(meta: &Meta, version: Version) -> Option<Diagnostic> {
    let [major, minor] = version.facts().pack_format(meta.side);
    let hint = format!("for {version}, write `\"min_format\": [{major}, {minor}], \"max_format\": {major}`");
    Some(match meta.json.get("pack") {
        Some(section) if section.get("description").is_none() => Diagnostic::new(true, "missing key `description`"),
        Some(section) if meta.is_for(version.facts()) => formats::check_pack(section, meta.side)?,
        Some(_) => Diagnostic::new(false, format!("this pack does not say that it is for {version}")).hint(hint),
        None => Diagnostic::new(true, "missing key `pack`"),
    })
}

/// `Pack.readPackMetadata` gives up on a pack whose description it cannot read.
fn description(meta: &Meta, version: Version) -> Faults {
    let Some(text) = meta.json.get("pack").and_then(|pack| pack.get("description")) else { return Faults::new() };
    let problems = version.facts().check(version.facts().schema.root("text"), text).problems;
    let fault = |problem: Problem| {
        let fault = Diagnostic::new(true, problem.message).maybe_hint(problem.hint).hint(formats::WHOLE_PACK);
        ([path(&["pack", "description"]), problem.path].concat(), fault)
    };
    problems.into_iter().filter(|problem| problem.refused).map(fault).collect()
}

/// `FeatureFlagsMetadataSection`. A later game may know more features, so for those it is a warning.
fn features(meta: &Meta, version: Version) -> Option<(Vec<Key>, Diagnostic)> {
    let fault = match meta.json.get("features")?.get("enabled").and_then(Nbt::as_list) {
        None => Diagnostic::new(true, "`features` needs a list `enabled`"),
        Some(names) => {
            let name = names.iter().filter_map(Nbt::as_name).find(|name| !FEATURES.contains(name))?;
            Diagnostic::new(version == Version::V26_1, format!("unknown feature `{name}`"))
        }
    };
    Some((path(&["features", "enabled"]), fault.hint(formats::WHOLE_PACK)))
}
