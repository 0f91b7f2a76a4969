//! `<Map>`, with its `<Source>` and `<Command>` rows.

use std::collections::BTreeMap;

use twinec_game::facts::Facts;
use twinec_game::{Id, suggest};
use twinec_report::{Diagnostic, Report};

use super::codes::{FLOODS, STANDARD_FLOOD, modern_name};
use super::xml::{self, Row};
use super::{Definition, Kind, quoted, tidy_id};
use crate::model::lava::find_written;
use crate::model::lava::terrain::DEFAULT_SIZE;
use crate::spec::lava::{LARGEST_MAP, Lava, MOST_MINUTES};

/// A map grows by whole chunks until its sources fit.
const SIZE_STEP: i32 = 16;

struct Reader<'a> {
    lava: &'a Lava,
    facts: &'static Facts,
    /// The floods that the maps use and the project lacks, by code.
    floods: BTreeMap<&'static str, Definition>,
    /// How messages name the map being read.
    owner: String,
    /// Where that map places anything.
    cells: Vec<[i32; 3]>,
}

pub(super) fn read(rows: &[&Row], lava: &Lava, facts: &'static Facts, report: &mut Report) -> Vec<Definition> {
    let mut reader = Reader { lava, facts, floods: BTreeMap::new(), owner: String::new(), cells: Vec::new() };
    let mut maps = Vec::<Definition>::new();
    for row in rows {
        let (name, id) = (row.text("name"), tidy_id(row.text("name")));
        (reader.owner, reader.cells) = (format!("map `{name}`"), Vec::new());
        let toml = reader.map(row, &id, report);
        if name.is_empty() {
            report.push(row.fault("a map", "name", "is missing"));
        } else if id.is_empty() {
            report.push(row.fault(&reader.owner, "name", "needs a letter from a to z or a digit, to make an id of"));
        } else if let Some(first) = maps.iter().find(|map| map.id == id) {
            report
                .push(row.fault(&reader.owner, "name", "is that of another map").label(&first.span, "first used here"));
        } else {
            maps.push(Definition { kind: Kind::Map, id, toml, span: row.span_of("name").clone() });
        }
    }
    reader.floods.into_values().chain(maps).collect()
}

/// An array of inline tables, with a line for each if there are several.
fn list(key: &str, rows: &[String]) -> String {
    match rows {
        [] => String::new(),
        [only] => format!("{key} = [{{ {only} }}]\n"),
        _ => format!("{key} = [\n{}]\n", rows.iter().map(|row| format!("  {{ {row} }},\n")).collect::<String>()),
    }
}

impl Reader<'_> {
    fn map(&mut self, row: &Row, id: &str, report: &mut Report) -> String {
        let inside = |name| row.children.iter().filter(move |child| child.name == name);
        if inside("source").count() == 0 {
            report.push(Diagnostic::error(&row.span, format!("{}: it has no `Source`", self.owner)));
        }
        let sources: Vec<_> = inside("source").filter_map(|source| self.source(source, report)).collect();
        let lowest = self.cells.iter().map(|cell| cell[1]).min().unwrap_or(0);
        let commands: Vec<_> = inside("command").filter_map(|command| self.command(command, report)).collect();
        let fitting = |axis: usize| {
            self.cells.iter().map(|cell| (cell[axis] / SIZE_STEP + 1) * SIZE_STEP).fold(DEFAULT_SIZE, i32::max)
        };
        let size = [0, 1, 2].map(fitting);

        let mut toml = format!("[lava.map.{id}]\n");
        let name = Some(row.text("name")).filter(|name| !name.eq_ignore_ascii_case(id));
        for (key, text) in [("name", name), ("author", Some(row.text("author")))] {
            toml.extend(text.filter(|text| !text.is_empty()).map(|text| format!("{key} = {}\n", quoted(text))));
        }
        toml += &format!("size = {size:?}\n");
        for key in ["phase1", "phase2"] {
            let minutes = report.take(row.number(&self.owner, key, MOST_MINUTES));
            toml.extend(minutes.filter(|minutes| *minutes > 0).map(|minutes| format!("{key} = {minutes}\n")));
        }
        // No source may be buried.
        let ground = (size[1] / 2).min(lowest - 1).max(0);
        format!(
            "{toml}{}{}\n[lava.map.{id}.terrain]\nheight = {ground}\n",
            list("sources", &sources),
            list("commands", &commands)
        )
    }

    fn source(&mut self, row: &Row, report: &mut Report) -> Option<String> {
        let block = report.take(self.block(row, "block", row.text("block")));
        let [x, y, z] = ["x", "y", "z"].map(|axis| {
            let at = row.number(&self.owner, axis, i32::MAX);
            report.take(at.and_then(|at| inside(at).map_err(|what| row.fault(&self.owner, axis, what))))
        });
        let delay = report.take(row.number(&self.owner, "delay", i32::MAX));
        let at = [x?, y?, z?];
        self.cells.push(at);
        let delay = if delay? > 0 { format!(", delay = {}", delay?) } else { String::new() };
        Some(format!("block = \"{}\", at = {at:?}{delay}", block?))
    }

    fn command(&mut self, row: &Row, report: &mut Report) -> Option<String> {
        let [phase, delay] = ["phase", "delay"].map(|key| report.take(row.number(&self.owner, key, i32::MAX)));
        let text = row.text("command").trim_start_matches('/').trim_start();
        let (verb, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let action = match &*verb.to_lowercase() {
            "say" => Ok(format!("say = {}", quoted(rest.trim_start()))),
            "place" => self.place(row, rest),
            _ => Err(row
                .fault(&self.owner, "command", format!("is unknown: `{verb}`"))
                .hint("there are `say` and `place`")),
        };
        let action = report.take(action)?;
        Some(format!("phase = {}, delay = {}, {action}", if phase? == 1 { 1 } else { 2 }, delay?))
    }

    fn place(&mut self, row: &Row, arguments: &str) -> Result<String, Diagnostic> {
        let owner = self.owner.clone();
        let fault = |what: String| row.fault(&owner, "command", what);
        let is_this_map =
            |level: &str| level.eq_ignore_ascii_case("lava") || owner.eq_ignore_ascii_case(&format!("map `{level}`"));
        let (block, at) = match arguments.split_whitespace().collect::<Vec<_>>()[..] {
            [block, x, y, z] => (block, [x, y, z]),
            [block, x, y, z, level] if is_this_map(level) => (block, [x, y, z]),
            [_, _, _, _, level] => {
                return Err(fault(format!("places a block in another level, `{level}`")).hint("`lava` means this map"));
            }
            _ => return Err(fault("must be `place BLOCK X Y Z lava`".into())),
        };
        let [x, y, z] = at.map(|text| {
            xml::number(text, i32::MAX).and_then(inside).map_err(|what| fault(format!("has a coordinate that {what}")))
        });
        let at = [x?, y?, z?];
        self.cells.push(at);
        Ok(format!("place = \"{}\", at = {at:?}", self.block(row, "command", block)?))
    }

    /// The code or block as the spec names it.
    fn block(&mut self, row: &Row, attribute: &str, code: &str) -> Result<String, Diagnostic> {
        let code = code.to_lowercase();
        let original = FLOODS.iter().find(|(codes, _)| codes.contains(&&*code));
        let mut spellings =
            [&*code].into_iter().chain(original.into_iter().flat_map(|(codes, _)| codes.iter().copied()));
        if let Some(own) = spellings.find_map(|code| find_written(&self.lava.floods, code)) {
            return Ok(own.id.clone());
        } else if let Some((codes, keys)) = original {
            if keys.contains(STANDARD_FLOOD) {
                self.block(row, attribute, STANDARD_FLOOD)?;
            }
            let toml = format!("[lava.flood.{}]\n{keys}\n", codes[0]);
            self.floods.entry(codes[0]).or_insert(Definition {
                kind: Kind::Flood,
                id: codes[0].into(),
                toml,
                span: row.span.clone(),
            });
            return Ok(codes[0].into());
        }
        let block = Id::parse(modern_name(&code)).filter(|block| self.facts.has("block", block));
        block.map(|block| block.short().into()).ok_or_else(|| {
            let known = FLOODS.iter().flat_map(|(codes, _)| codes.iter().copied()).chain(self.facts.ids("block"));
            let what = if code.is_empty() { "is missing".into() } else { format!("names an unknown block, `{code}`") };
            row.fault(&self.owner, attribute, what).maybe_hint(suggest::hint(&code, known.map(|code| -> &str { code })))
        })
    }
}

fn inside(at: i32) -> Result<i32, String> {
    if at < LARGEST_MAP {
        Ok(at)
    } else {
        Err(format!("is {at}, outside the largest map, which ends at {}", LARGEST_MAP - 1))
    }
}
