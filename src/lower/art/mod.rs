//! What artists and translators bring: models, sounds and languages.

pub(super) mod drawings;
mod given;
pub(super) mod models;
pub(crate) mod sounds;
pub(super) mod textures;

pub(super) use given::Given;
use rustc_hash::FxHashMap;
pub(crate) use sounds::lower;
use twinec_game::suggest;
use twinec_report::Diagnostic;

use super::Builder;
use crate::lower::texts::Wording;
use crate::model::Name;
use crate::pack::Resource;

/// `english` is every text that the spec has made, by its key.
pub(super) fn lower_languages(builder: &mut Builder, english: &[(String, String)], wordings: &[&Wording]) {
    let (cx, middle) = (builder.cx, format!(".{}.", builder.namespace()));
    if cx.model.art.languages.entries.is_empty() {
        return;
    }
    let known: FxHashMap<_, _> = english.iter().map(|entry| (entry.0.replacen(&middle, ".", 1), entry)).collect();
    let by_key: FxHashMap<_, _> = wordings.iter().map(|wording| (&wording.key, *wording)).collect();
    let by_place: FxHashMap<_, _> = wordings.iter().filter_map(|it| Some((it.by_place.as_ref()?, &it.key))).collect();
    let spellings = std::cell::OnceCell::<suggest::Dictionary>::new();
    for language in &cx.model.art.languages.entries {
        let translate = |(key, text): (&Name, &Name)| {
            let aliased = || known.get(&by_place.get(&key.value)?.replacen(&middle, ".", 1));
            let Some((full, original)) = known.get(&key.value).or_else(aliased) else {
                let keys = spellings.get_or_init(|| known.keys().collect()).near(key);
                let hint = suggest::nearest(key, keys).map(|near| format!("did you mean `\"{near}\"`?"));
                builder.report(
                    Diagnostic::error(&key.span, format!("the spec has no text `{}`", key.value)).maybe_hint(hint),
                );
                return None;
            };
            if let Some(wording) = by_key.get(full).filter(|wording| !wording.variables.is_empty()) {
                return Some((full.clone(), wording.format(text)));
            }
            // Where the original takes no argument, a `%` is only a sign.
            let takes_arguments = original.replace("%%", "").contains('%');
            Some((full.clone(), if takes_arguments { text.value.clone() } else { text.replace('%', "%%") }))
        };
        let texts = language.iter().filter_map(translate).collect();
        builder.within(&language.span, |builder| builder.add(&language.id, Resource::Language(texts)));
    }
}
