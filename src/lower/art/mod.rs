//! What artists and translators bring: models, sounds and languages.

mod drawings;
pub(super) mod models;
mod songs;
pub(super) mod textures;

use rustc_hash::FxHashMap;
use twinec_game::{Id, suggest};
use twinec_report::Diagnostic;

use super::Output;
use super::{Builder, Context};
use crate::lower::texts::Wording;
use crate::model::Name;
use crate::pack::{Resource, SoundEvent};

pub(crate) fn lower(cx: &Context) -> Output {
    let discs = || cx.model.items.entries.iter().filter_map(|item| Some((item, item.song.as_deref()?)));
    let mut spans = cx.model.art.sounds.entries.iter().map(|sound| &sound.span).chain(discs().map(|(it, _)| &it.span));
    let Some(first) = spans.next() else { return Output::default() };
    Builder::run(cx, first, |builder| {
        let mut events = Vec::new();
        for sound in &cx.model.art.sounds.entries {
            let add = |(name, number): (&Name, i32)| {
                let bytes = builder.take(ogg(cx, name))?;
                Some(builder.within(&sound.span, |builder| {
                    builder.add(&format!("{}/{number}", sound.id), Resource::Sound(bytes))
                }))
            };
            let files: Vec<Id> = sound.files.iter().zip(1..).filter_map(add).collect();
            let subtitle = sound
                .subtitle
                .as_ref()
                .map(|text| builder.translation("subtitles", &sound.id, text.replace('%', "%%")));
            let subtitle = subtitle.and_then(|text| Some(text["translate"].as_str()?.into()));
            events.push(SoundEvent { name: sound.id.clone(), files, subtitle, is_streamed: false });
        }
        for (item, song) in discs() {
            events.extend(builder.within(&item.span, |builder| songs::lower(builder, &item.id, song)));
        }
        builder.add("sounds", Resource::SoundList(events));
    })
}

fn ogg(cx: &Context, name: &Name) -> Result<Vec<u8>, Diagnostic> {
    let Some(bytes) = cx.project.file("sounds", name) else {
        let known = cx.project.files.keys().filter_map(|path| path.strip_prefix("sounds/"));
        let hint = suggest::nearest(name, known).map(|near| format!("did you mean `{near}`?"));
        return Err(Diagnostic::error(&name.span, format!("there is no file `sounds/{}`", name.value)).maybe_hint(hint));
    };
    let is_vorbis = bytes.starts_with(b"OggS") && bytes.windows(7).take(300).any(|part| part == b"\x01vorbis");
    let error = Diagnostic::error(
        &name.span,
        format!("`sounds/{}` is not Ogg Vorbis, the only sound that the game plays", name.value),
    );
    if is_vorbis {
        Ok(bytes.clone())
    } else {
        Err(error.hint("export it as Ogg Vorbis, in mono; renaming is not enough"))
    }
}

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
