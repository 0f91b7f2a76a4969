//! Structure files that a mapmaker saved in the game. Their blocks are taken; entities and blocks' NBT are not.

use twinec_game::facts::Facts;
use twinec_game::structure::Template;
use twinec_game::{Area, offset, suggest};
use twinec_report::Diagnostic;

use super::{Grid, blocks};
use crate::project::Project;
use crate::spec::lava::Piece;

pub(super) struct Placed {
    pub area: Area,
    template: Template,
}

/// Each structure file's name and bytes.
fn files(project: &Project) -> impl Iterator<Item = (&str, &[u8])> {
    project.files.iter().filter_map(|(path, bytes)| {
        let (_, in_pack) = path.strip_prefix("spec")?.split_once("/data/")?;
        let name = in_pack.split_once('/')?.1.strip_prefix("structure/")?.strip_suffix(".nbt")?;
        Some((name, &bytes[..]))
    })
}

pub(super) fn bytes<'a>(project: &'a Project, piece: &Piece) -> Option<&'a [u8]> {
    let wanted = piece.file.rsplit(':').next().unwrap_or_default().trim_end_matches(".nbt");
    files(project).find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, bytes)| bytes)
}

pub(super) fn read(project: &Project, piece: &Piece, facts: &Facts) -> Result<Placed, Diagnostic> {
    let error = |message: String| Diagnostic::error(&piece.file.span, message);
    let bytes = bytes(project, piece).ok_or_else(|| {
        let hint = suggest::hint(&piece.file, files(project).map(|(name, _)| name));
        error(format!("unknown structure `{}`", piece.file.value))
            .hint(hint.unwrap_or_else(|| format!("put it at `spec/data/<pack>/structure/{}.nbt`", piece.file.value)))
    })?;
    let template = Template::read(bytes).map_err(|reason| error(format!("this structure cannot be read: {reason}")))?;
    for state in template.palettes.first().into_iter().flatten() {
        let again = format!("load it in {} and save it again", facts.version);
        if blocks::parsed(&state.to_string(), facts).is_none() {
            return Err(
                error(format!("this structure holds `{state}`, which {} does not have", facts.version)).hint(again)
            );
        } else if let Some(objection) = blocks::objection(&state.id) {
            return Err(error(format!("this structure cannot be a map: {objection}")));
        }
    }
    let size = template.size.map(|length| length.clamp(1, 10_000));
    Ok(Placed { area: Area::sized(size).moved(piece.at.0), template })
}

impl Placed {
    pub(super) fn place(&self, grid: &mut Grid) {
        let states = self.template.palettes.first().into_iter().flatten();
        let palette: Vec<_> = states.map(|state| grid.intern(blocks::lasting(state.clone()))).collect();
        let inside = Area::sized(grid.size);
        for block in self.template.blocks.iter().filter(|block| inside.contains(block.pos)) {
            grid.set(offset(block.pos, self.area.min), palette[block.state]);
        }
    }
}
