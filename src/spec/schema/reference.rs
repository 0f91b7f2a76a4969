//! The schema as a Markdown page: `docs/reference.md`.

use indexmap::IndexMap;
use serde_json::Value;

use super::DEFAULT;

const OPENING: &str = "# Spec reference

Every table and key. [The spec](spec.md) explains ids, ranges, times, chances, amounts and colours.
`twinec schema --format markdown` makes this page from the types in `src/spec/`; change their comments, not the page.
";

struct Page<'a> {
    definitions: &'a Value,
    /// Each table met so far, by its heading.
    tables: IndexMap<String, &'a Value>,
}

pub(crate) fn reference() -> String {
    let root = super::described();
    let mut page = Page { definitions: &root["definitions"], tables: IndexMap::new() };
    let mut contents = String::from("\n| Table | Type | Holds |\n|---|---|---|\n");
    for (key, schema) in root["properties"].as_object().into_iter().flatten() {
        let has_ids = schema["properties"].is_null();
        let path = if has_ids { format!("{key}.<id>") } else { key.clone() };
        let kind = page.kind(if has_ids { &schema["additionalProperties"] } else { schema }, &path, true);
        contents += &format!("| `[{path}]` | {kind} | {} |\n", meaning_and_default(schema).0);
    }
    let (mut sections, mut next) = (Vec::new(), 0);
    // Writing one table meets further ones.
    while let Some((heading, table)) = page.tables.get_index(next).map(|(heading, table)| (heading.clone(), *table)) {
        sections.push((page.section(&heading, table), heading));
        next += 1;
    }
    let order = |heading: &str| {
        let top = heading.trim_matches(['`', '[', ']']).split('.').next();
        root["properties"].as_object()?.keys().position(|key| Some(&**key) == top)
    };
    sections.sort_by_key(|(_, heading)| order(heading).unwrap_or(usize::MAX));
    sections.into_iter().fold(format!("{OPENING}{contents}"), |text, (section, _)| text + &section)
}

fn link(text: &str, heading: &str) -> String {
    let anchor =
        heading.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "");
    format!("[{text}](#{anchor})")
}

fn meaning_and_default(key: &Value) -> (String, String) {
    let text = key["description"].as_str().unwrap_or_default().replace('|', "\\|");
    match text.rsplit_once(DEFAULT) {
        Some((meaning, default)) => (meaning.trim().into(), default.trim_end_matches('.').into()),
        None => (text.replace(" Required.", ""), if text.ends_with("Required.") { "**required**" } else { "" }.into()),
    }
}

impl<'a> Page<'a> {
    fn section(&mut self, heading: &str, table: &'a Value) -> String {
        let path = heading.trim_matches(['`', '[', ']']);
        let mut text = format!("\n## {heading}\n\n| Key | Type | Meaning | Default |\n|---|---|---|---|\n");
        let mut notes = String::new();
        for (key, schema) in table["properties"].as_object().into_iter().flatten() {
            let is_table = heading.starts_with("`[") && schema["additionalProperties"]["$ref"].is_string();
            let kind = self.kind(schema, &format!("{path}.{key}"), is_table);
            let (meaning, default) = meaning_and_default(schema);
            text += &format!("| `{key}` | {kind} | {meaning} | {default} |\n");
            for value in self.resolved(schema)["oneOf"].as_array().into_iter().flatten() {
                if let Some((name, meaning)) = value["const"].as_str().zip(value["description"].as_str()) {
                    notes += &format!("- `{key} = \"{name}\"`: {}\n", meaning.replace('\n', " "));
                }
            }
        }
        if table["additionalProperties"].is_object() {
            let kind = self.kind(&table["additionalProperties"], &format!("{path}.<name>"), false);
            text += &format!("| any other | {kind} | | |\n");
        }
        if notes.is_empty() { text } else { format!("{text}\n{notes}") }
    }

    fn resolved(&self, schema: &'a Value) -> &'a Value {
        let name = schema["$ref"].as_str().or(schema["allOf"][0]["$ref"].as_str());
        name.map_or(schema, |name| &self.definitions[name.trim_start_matches("#/definitions/")])
    }

    /// A type in words. A table gets a section, under the path at which it is first met.
    fn kind(&mut self, written: &'a Value, path: &str, is_header: bool) -> String {
        let schema = self.resolved(written);
        let list = |key: &str| schema[key].as_array().into_iter().flatten();
        if let Some(kind) = schema["x-kind"].as_str() {
            return kind.into();
        } else if schema["properties"].is_object() {
            let known = self.tables.iter().find(|(_, table)| std::ptr::eq(**table, schema)).map(|(it, _)| it.clone());
            let shared = ["Condition", "Action"].into_iter().find(|name| std::ptr::eq(&self.definitions[name], schema));
            let own = if is_header { format!("`[{path}]`") } else { format!("`{path}`") };
            let heading = known.or(shared.map(Into::into)).unwrap_or(own);
            self.tables.insert(heading.clone(), schema);
            return link(&shared.unwrap_or("table").to_lowercase(), &heading);
        }
        let mut forms: Vec<_> = list("enum").chain(schema.get("const")).map(|value| format!("`{value}`")).collect();
        forms.extend(list("anyOf").chain(list("oneOf")).map(|form| self.kind(form, path, false)));
        let types = list("type").chain([&schema["type"]]).filter_map(Value::as_str);
        for name in types.filter(|_| schema.get("enum").or(schema.get("const")).or(schema.get("anyOf")).is_none()) {
            let (items, values) = (&schema["items"], &schema["additionalProperties"]);
            let limit = |key| schema[key].as_i64().filter(|n| n.abs() < i64::from(i32::MAX));
            forms.push(match (name, limit("minimum"), limit("maximum")) {
                ("array", ..) if items["x-kind"] == "place" => "two places".into(),
                ("array", ..)
                    if schema["maxItems"] == 2 && (items["type"] == "integer" || items["x-kind"].is_string()) =>
                {
                    "`[least, most]`".into()
                }
                ("array", ..) => format!("list of {}", self.part(items, path, false)),
                ("object", ..) => format!("{} by name", self.part(values, &format!("{path}.<id>"), is_header)),
                ("integer", Some(least), Some(most)) => format!("{least} to {most}"),
                ("integer", Some(least), None) => format!("whole number from {least}"),
                ("integer", ..) => "whole number".into(),
                ("boolean", ..) => "`true`, `false`".into(),
                ("string", ..) => "text".into(),
                _ => name.into(),
            });
        }
        if forms.is_empty() { "any value".into() } else { forms.join(", ") }
    }

    fn part(&mut self, schema: &'a Value, path: &str, is_header: bool) -> String {
        let kind = self.kind(schema, path, is_header);
        if kind.contains(", ") { format!("({kind})") } else { kind }
    }
}
