//! Texts for players, in which `{name}` stands for a `[variable]`.

use twinec_game::Id;

use super::adventure::Kept;
use super::{Name, Resolver};

/// So many of a text's first words make its key.
const KEY_WORDS: usize = 6;

#[derive(Clone, Debug)]
pub struct Text {
    pub written: String,
    /// The end of its key in languages. It goes by the text, so that it stays as its neighbours come and go.
    pub key: String,
    /// Each that it names, once.
    pub variables: Vec<Kept>,
}

impl Resolver<'_> {
    /// Its key differs from those of the other texts of the event or dialog in hand.
    pub(super) fn event_text(&mut self, text: &Name) -> Text {
        self.check_text(text, &text.span);
        let lowered = text.to_lowercase();
        let words = lowered.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let mut key = words.take(KEY_WORDS).collect::<Vec<_>>().join("_");
        // A bare number would be taken for an action's place in its list, which language tables may also give.
        let is_taken = key.chars().all(|c| c.is_ascii_digit())
            || *self.event_texts.entry(key.clone()).or_insert_with(|| text.value.clone()) != text.value;
        if is_taken {
            key = format!("{key}_{:08x}", Id::vanilla(text).stable_hash());
        }
        let mut variables = Vec::new();
        for name in text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)) {
            variables.extend(self.names.variable(name).filter(|variable| !variables.contains(variable)));
        }
        Text { written: text.value.clone(), key, variables }
    }
}
