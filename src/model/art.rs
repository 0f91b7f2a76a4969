//! What artists and translators bring: textures, models, sounds and languages.

use indexmap::{IndexMap, IndexSet};
use twinec_game::Id;
use twinec_game::facts::InheritedSlots;
use twinec_report::Diagnostic;

use super::{Color, Name, Resolver, Spanned, Table};
use crate::spec::tables as spec;
pub(crate) use crate::spec::tables::Language;

const SOUND_ENDINGS: [&str; 3] = [".ogg", ".wav", ".mp3"];

pub(crate) struct Art {
    pub sounds: Table<Sound>,
    pub languages: Table<Language>,
}

pub(crate) struct Sound {
    /// Under `sounds/`.
    pub files: Vec<Name>,
    pub subtitle: Option<String>,
    pub is_stereo: bool,
}

/// A texture, a model or a worn look.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Asset {
    /// A file of the project, under the folder for its kind.
    File(Name),
    /// One that the game or a resource pack has.
    Game(Spanned<Id>),
    /// Its name is wrong, which has been reported.
    Missing,
}

/// How an item's own pictures are coloured and played.
#[derive(Clone, Debug)]
pub(crate) struct Paint {
    pub color: Option<Color>,
    /// The colour before dyeing.
    pub dyeable: Option<Spanned<Color>>,
    /// Where the spec gives it.
    pub frame_ticks: Option<i32>,
}

pub(super) fn is_model_file(name: &str) -> bool {
    [".json", ".bbmodel"].iter().any(|ending| name.to_lowercase().ends_with(ending))
}

impl Art {
    pub(super) fn texture(resolver: &mut Resolver, name: Name) -> Asset {
        if name.contains(':') { in_game(resolver, "texture", &name) } else { Asset::File(name) }
    }

    pub(super) fn textures(resolver: &mut Resolver, by_slot: IndexMap<Name, Name>) -> Vec<(Name, Asset)> {
        by_slot.into_iter().map(|(slot, name)| (slot, Self::texture(resolver, name))).collect()
    }

    pub(super) fn model(resolver: &mut Resolver, name: Name) -> Asset {
        if is_model_file(&name) {
            return Asset::File(name);
        }
        let model = in_game(resolver, "model", &name);
        if let Asset::Game(id) = &model
            && id.is_vanilla()
        {
            let slots = InheritedSlots::of(id);
            let unset: IndexSet<_> = slots.open().filter_map(|slot| slots.dead_end(slot, |_| None)).collect();
            if !unset.is_empty() {
                resolver.push(unset_textures(&name, unset));
            }
        }
        model
    }
}

/// What the game logs as "Missing texture references in model" (`MaterialBaker.reportMissingReference`).
pub(crate) fn unset_textures(model: &Name, slots: IndexSet<impl std::fmt::Display>) -> Diagnostic {
    let slots: Vec<_> = slots.iter().map(|slot| format!("`#{slot}`")).collect();
    let message = format!("`{}` has faces with the texture {}, which it does not set", model.value, slots.join(", "));
    let hint =
        "the game would show them purple and black; set each in `textures`, here or in a model that builds on this";
    Diagnostic::error(&model.span, message).hint(hint)
}

fn in_game(resolver: &mut Resolver, registry: &str, name: &Name) -> Asset {
    resolver.spanned_id(registry, name).map_or(Asset::Missing, Asset::Game)
}

pub(super) fn resolve(resolver: &mut Resolver, sounds: Table<spec::Sound>, languages: Table<Language>) -> Art {
    let sound = |resolver: &mut Resolver, spec::Sound { mut files, subtitle, stereo }| {
        if files.0.is_empty() {
            let usual = SOUND_ENDINGS.map(|ending| resolver.name(format!("{}{ending}", resolver.entry.value)));
            let found = usual.iter().find(|name| resolver.project.file("sounds", name).is_some());
            files.0.push(found.unwrap_or(&usual[0]).clone());
        }
        Some(Sound { files: files.0, subtitle, is_stereo: stereo })
    };
    Art { sounds: resolver.in_turn(sounds, sound), languages: resolver.in_turn(languages, language) }
}

fn language(resolver: &mut Resolver, texts: Language) -> Option<Language> {
    let Name { value: code, span } = resolver.entry.clone();
    if code == "en_us" || code.contains(['/', '-', '.']) {
        let error = Diagnostic::error(&span, format!("`{code}` is not a further language"));
        resolver.push(error.hint("write the game's code for it, such as `de_de`; the spec's own texts are `en_us`"));
        return None;
    }
    // The game's codes name a language and a country, or are three or four letters long.
    if !code.contains('_') && !(3..=4).contains(&code.len()) {
        let warning = Diagnostic::warning(&span, format!("the game has no language `{code}`"));
        resolver.push(warning.hint("write the game's code for it, such as `de_de`"));
    }
    Some(texts)
}
