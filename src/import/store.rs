//! `<Item>`

use twinec_report::{Diagnostic, Report};

use super::xml::Row;
use super::{Definition, Kind, quoted, tidy_id};
use crate::model::lava::commands::COMMANDS;

/// What each id gives.
const GIVES: [(i32, &str); 7] =
    [(0, "life"), (1, "armor"), (2, "water"), (3, "sponge"), (4, "hammer"), (5, "door"), (8, "teleport")];
/// Titles, colours, greetings and ranks.
const COSMETIC: [i32; 6] = [6, 7, 9, 10, 11, 12];
const MOST_UNITS: i32 = 1_000_000;

pub(super) fn read(rows: &[&Row], report: &mut Report) -> Vec<Definition> {
    let (mut items, mut used) = (Vec::<(i32, Definition)>::new(), Vec::<(&str, i32, &Row)>::new());
    for row in rows {
        let (name, owner) = (row.text("name"), format!("item `{}`", row.text("name")));
        let limits = [("id", i32::MAX), ("position", i32::MAX), ("price", i32::MAX), ("amount", MOST_UNITS)];
        let [Some(number), Some(position), Some(price), Some(amount)] =
            limits.map(|(key, most)| report.take(row.number(&owner, key, most)))
        else {
            continue;
        };
        for (key, value) in [("id", number), ("position", position)] {
            if let Some((.., first)) = used.iter().find(|(known, taken, _)| (*known, *taken) == (key, value)) {
                report.push(
                    row.fault(&owner, key, format!("repeats {value}")).label(first.span_of(key), "first used here"),
                );
            }
            used.push((key, value, row));
        }
        let Some((_, gives)) = GIVES.iter().find(|(known, _)| *known == number) else {
            report.push(match COSMETIC.contains(&number) {
                true => Diagnostic::warning(
                    row.span_of("id"),
                    format!("{owner} is skipped: id {number} is a title, colour, greeting or rank"),
                ),
                false => row.fault(&owner, "id", format!("is unknown: {number}")).hint("the ids are 0 to 5, and 8"),
            });
            continue;
        };
        let id = Some(tidy_id(name)).filter(|id| !id.is_empty()).unwrap_or(gives.to_string());
        if let Some((_, first)) = items.iter().find(|(_, item)| item.id == id) {
            report.push(row.fault(&owner, "name", "is that of another item").label(&first.span, "first used here"));
            continue;
        }
        let mut toml = format!(
            "[lava.store.{id}]\ngives = \"{gives}\"\nposition = {position}\nprice = {price}\namount = {amount}\n"
        );
        let name = if name.eq_ignore_ascii_case(&id) { "" } else { name };
        for (key, text) in [("name", name), ("description", &description(row.text("description")))] {
            toml.extend((!text.is_empty()).then(|| format!("{key} = {}\n", quoted(text))));
        }
        items.push((position, Definition { kind: Kind::Store, id, toml, span: row.span_of("name").clone() }));
    }
    items.sort_by_key(|(position, _)| *position);
    items.into_iter().map(|(_, item)| item).collect()
}

/// Without the dash and comma that joined it to the original's listing, and with `/water` as the spec writes it.
fn description(text: &str) -> String {
    let text = text.trim_start_matches('-').trim_end_matches(',').trim().replace('`', "'");
    let word = |word: &str| {
        let name = word.trim_end_matches(|c: char| c.is_ascii_punctuation());
        match name.strip_prefix('/').filter(|name| COMMANDS.concat().contains(name)) {
            Some(command) => format!("`{command}`{}", &word[name.len()..]),
            None => word.into(),
        }
    };
    text.split(' ').map(word).collect::<Vec<_>>().join(" ")
}
