//! A review as text for a terminal, as Markdown and as JSON.

use serde_json::{Value, json};

use super::Review;
use super::entries::{EntryChange, KeyChange};
use super::mobs::{Shift, StatChange};
use super::worlds::Flag;
use crate::diff::show::{MOST_MARKDOWN, NO_CHANGES, code, fence, printable, word};
use crate::diff::{Change, Detail, What, markdown, plain};
use crate::model::title_case;

const LONGEST_VALUE: usize = 120;
const LONGEST_LINE: usize = 300;
const THINGS_SHOWN: usize = 4;

/// Of a long text, the part from a little before `from`.
fn cut(text: &str, from: usize, longest: usize, detail: Detail) -> String {
    let length = text.chars().count();
    if detail == Detail::Full || length <= longest {
        return text.into();
    }
    let start = if from > longest / 2 { from - longest / 4 } else { 0 };
    let shown: String = text.chars().skip(start).take(longest).collect();
    format!("{}{shown}{}", if start > 0 { "…" } else { "" }, if start + longest < length { "…" } else { "" })
}

impl StatChange {
    fn line(&self, detail: Detail) -> String {
        let Shift { stat, figures, places, rules, .. } = &self.shift;
        let mobs: Vec<_> = self.mobs.iter().map(|mob| title_case(mob.path())).collect();
        let figures = figures.iter().enumerate().map(|(index, figure)| {
            let at = figure.difficulty.map(|it| format!(" at {}{it}", if index == 0 { "difficulty " } else { "" }));
            format!("{}, {} → {}", at.unwrap_or_default(), figure.old, figure.new)
        });
        let places = places.iter().map(|places| format!("in {}", cut(places, 0, LONGEST_VALUE, detail)));
        let notes: Vec<_> = places.chain(rules.iter().map(|rule| format!("rule {rule}"))).collect();
        let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join("; ")) };
        format!("{}: {}{}{notes}", mobs.join(", "), stat.replace('_', " "), figures.collect::<Vec<_>>().join(";"))
    }
}

impl KeyChange {
    fn text(&self, detail: Detail) -> String {
        let alike = |(old, new): (&String, &String)| old.chars().zip(new.chars()).take_while(|(a, b)| a == b).count();
        let from = self.old.as_ref().zip(self.new.as_ref()).map_or(0, alike);
        let [old, new] = [&self.old, &self.new].map(|side| match (side, &self.default) {
            (Some(value), _) => cut(value, from, LONGEST_VALUE, detail),
            (None, Some(default)) => format!("{default} (the default)"),
            (None, None) => "none".into(),
        });
        format!("{}{}{old} → {new}", self.key, if self.key.is_empty() { "" } else { ", " })
    }
}

impl EntryChange {
    fn lines(&self, detail: Detail) -> Vec<String> {
        let table = self.table.replace(['.', '_'], " ");
        let mut title: String =
            table.chars().take(1).flat_map(char::to_uppercase).chain(table.chars().skip(1)).collect();
        title.extend(self.id.iter().map(|id| format!(" {id}")));
        let about = self
            .about
            .iter()
            .filter(|about| self.what != What::Added && self.id.as_ref().is_some_and(|id| id != *about));
        title.extend(about.map(|about| format!(" ({})", cut(about, 0, LONGEST_VALUE / 2, detail))));
        let said = match self.what {
            What::Added if !self.keys.is_empty() => {
                let pair = |it: &KeyChange| {
                    format!(
                        "{}{}{}",
                        it.key,
                        if it.key.is_empty() { "" } else { " = " },
                        it.new.as_deref().unwrap_or_default()
                    )
                };
                let keys = self.keys.iter().map(pair).collect::<Vec<_>>().join(", ");
                vec![format!("added, with {}", cut(&keys, 0, LONGEST_LINE, detail))]
            }
            What::Changed => self.keys.iter().map(|key| key.text(detail)).chain(self.order.clone()).collect(),
            what => vec![word(what)],
        };
        said.into_iter().map(|said| format!("{title}: {said}")).collect()
    }
}

impl Flag {
    fn line(&self, detail: Detail, quote: impl Fn(&str) -> String) -> String {
        let most = if detail == Detail::Full { usize::MAX } else { THINGS_SHOWN };
        let things = self.things.iter().take(most).map(|thing| quote(&cut(thing, 0, LONGEST_LINE, detail)));
        let more = (self.things.len() > most).then(|| format!("and {} more", self.things.len() - most));
        format!("{}: {}", self.effect, things.chain(more).collect::<Vec<_>>().join(", "))
    }
}

impl Review {
    fn lines(&self, detail: Detail) -> Vec<(What, String)> {
        let (shown, minor): (Vec<_>, Vec<_>) =
            self.stats.iter().partition(|stat| detail == Detail::Full || !stat.shift.is_minor);
        let more = (!minor.is_empty()).then(|| "Some places have other figures; `--full` lists them".into());
        let stats = shown.into_iter().map(|stat| stat.line(detail)).chain(more).map(|line| (What::Changed, line));
        let entries = self.entries.iter().flat_map(|it| it.lines(detail).into_iter().map(|line| (it.what, line)));
        let files = self.files.iter().map(|(what, path)| (*what, format!("File {path}: {}", word(*what))));
        stats.chain(entries).chain(files).map(|(what, line)| (what, printable(&line))).collect()
    }

    /// With colour codes. Where the specs are alike, only the packs can say what changed.
    pub(crate) fn plain(&self, emitted: &[Change], detail: Detail) -> String {
        let lines = self.lines(detail);
        let packs = if detail == Detail::Full || lines.is_empty() { plain(emitted, detail) } else { summary(emitted) };
        let mut text: String = lines.into_iter().map(|(_, line)| line + "\n").collect();
        if !self.worlds.is_empty() {
            text += "\n\x1b[1mIn existing worlds\x1b[0m\n";
        }
        for flag in &self.worlds {
            text +=
                &format!("  \x1b[{}m{}\x1b[0m\n", if flag.is_harmful { 31 } else { 0 }, flag.line(detail, printable));
        }
        format!("{text}\n{packs}").trim_start().into()
    }

    /// Users' text stands only in code, where GitHub makes no link, mention or HTML of it.
    pub(crate) fn markdown(&self, emitted: &[Change], detail: Detail) -> String {
        let lines = self.lines(detail);

        let mut worlds = String::from(if self.worlds.is_empty() { "" } else { "\n### In existing worlds\n\n" });
        for flag in &self.worlds {
            worlds += &format!("- {}{}\n", if flag.is_harmful { "**Harmful.** " } else { "" }, flag.line(detail, code));
        }
        if lines.is_empty() {
            return format!("{worlds}\n{}", markdown(emitted, detail)).trim_start().into();
        }
        let (mut body, mut room) = (String::new(), MOST_MARKDOWN.saturating_sub(worlds.len()));
        for (index, (what, line)) in lines.iter().enumerate() {
            // A fence grows with the backticks in it, and stands twice.
            let size = line.len() + 3 + 2 * line.matches('`').count();
            if detail == Detail::Short && size > room {
                body += &format!("  … and {} more; `twinec diff --full` shows them\n", lines.len() - index);
                break;
            }
            let sign = match what {
                What::Added => '+',
                What::Removed => '-',
                What::Changed => '!',
            };
            body += &format!("{sign} {line}\n");
            room = room.saturating_sub(size);
        }
        let packs = if detail == Detail::Full { markdown(emitted, detail) } else { summary(emitted) };
        format!("## Changes for players\n\n{0}diff\n{body}{0}\n{worlds}\n{packs}", fence(&body, 3))
    }

    pub(crate) fn json(&self) -> Value {
        let stats = self.stats.iter().flat_map(|stat| {
            let mobs: Vec<_> = stat.mobs.iter().map(ToString::to_string).collect();
            let Shift { stat, figures, places, rules, .. } = &stat.shift;
            figures.iter().map(move |it| {
                json!({
                    "mobs": mobs, "stat": stat, "difficulty": it.difficulty, "old": it.old, "new": it.new,
                    "places": places, "rules": rules,
                })
            })
        });
        let key = |it: &KeyChange| json!({ "key": it.key, "old": it.old, "new": it.new, "default": it.default });
        let entries = self.entries.iter().map(|it| {
            let keys: Value = it.keys.iter().map(key).collect();
            json!({ "table": it.table, "id": it.id, "file": it.file, "what": word(it.what), "keys": keys, "order": it.order })
        });
        let files = self.files.iter().map(|(what, path)| json!({ "path": path, "what": word(*what) }));
        let worlds =
            self.worlds.iter().map(|it| json!({ "harmful": it.is_harmful, "effect": it.effect, "things": it.things }));
        json!({
            "stats": stats.collect::<Value>(),
            "entries": entries.collect::<Value>(),
            "files": files.collect::<Value>(),
            "worlds": worlds.collect::<Value>(),
        })
    }
}

fn summary(emitted: &[Change]) -> String {
    match emitted.len() {
        0 => NO_CHANGES.into(),
        1 => "1 thing differs in the packs; `--full` shows its lines.".into(),
        count => format!("{count} things differ in the packs; `--full` shows their lines."),
    }
}
