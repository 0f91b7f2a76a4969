//! JSON in which whatever is short stays on one line.

use serde_json::Value;

use super::items::Items;

/// A longer value is opened up.
const LONGEST: usize = 170;
/// Numbers count as this long whatever they are, so that another number never changes the layout.
const NUMBER: usize = 2;
/// And the faces of a box as this long, so that the box is not opened up.
const FACES: usize = 90;

/// The text, and a word for the file's layout if its bytes follow from the two. That is empty for the usual layout.
pub(super) fn shown(text: &str, path: &str, items: &Items) -> Option<(Option<&'static str>, String)> {
    let value: Value = serde_json::from_str(text).ok()?;
    let form = match text.strip_suffix('\n') {
        None if serde_json::to_string(&value).is_ok_and(|it| it == text) => Some(""),
        Some(text) if serde_json::to_string_pretty(&value).is_ok_and(|it| it == text) => Some("indented"),
        _ => None,
    };
    let mut shown = String::new();
    Node::new(&value, path, items).write(0, &mut shown);
    Some((form, items.name_in_text(path, shown + "\n")))
}

struct Node {
    /// With its colon.
    key: String,
    /// A plain value, or the two brackets.
    text: String,
    children: Vec<Node>,
    width: usize,
}

impl Node {
    fn new(value: &Value, path: &str, items: &Items) -> Self {
        let leaf = |text: String| Self { key: String::new(), width: text.len(), text, children: Vec::new() };
        let field = |(key, value): (&String, &Value)| {
            let short = match &**key {
                "elements" => items.name_of_shape(path, value).map(leaf),
                "faces" => faces(value).map(|text| Self { width: FACES, ..leaf(text) }),
                _ => None,
            };
            let is_bare = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            let key = format!("{}: ", if is_bare { key.clone() } else { escaped(&Value::from(&**key)) });
            let node = short.unwrap_or_else(|| Self::new(value, path, items));
            Self { width: node.width + key.len(), key, ..node }
        };
        let (brackets, children): (_, Vec<_>) = match value {
            Value::Object(_) if let Some(name) = items.name_of(path, value) => return leaf(name),
            Value::Object(fields) if !fields.is_empty() => ("{}", fields.iter().map(field).collect()),
            Value::Array(all) if !all.is_empty() => ("[]", all.iter().map(|it| Self::new(it, path, items)).collect()),
            Value::Number(number) => return Self { width: NUMBER, ..leaf(number.to_string()) },
            Value::String(text) if let Some(name) = vanilla_name(text) => return leaf(name.into()),
            plain => return leaf(escaped(plain)),
        };
        Self { width: children.iter().map(|child| child.width + 2).sum(), children, ..leaf(brackets.into()) }
    }

    fn write(&self, depth: usize, out: &mut String) {
        *out += &self.key;
        if self.children.is_empty() {
            return *out += &self.text;
        }
        // A list of plain values is wrapped like any long line, and a lone child needs no line of its own.
        let is_list = self.text == "[]" && self.children.iter().all(|child| child.children.is_empty());
        let is_open = self.width + depth > LONGEST && !is_list && self.children.len() > 1;
        *out += &self.text[..1];
        for (index, child) in self.children.iter().enumerate() {
            *out += if index > 0 { "," } else { "" };
            if is_open {
                out.push('\n');
                out.extend(std::iter::repeat_n(' ', depth + 2));
            } else if index > 0 {
                out.push(' ');
            }
            child.write(if is_open { depth + 2 } else { depth }, out);
        }
        *out += &self.text[1..];
    }
}

/// The faces of a model's box, as in `up #top 0 0 16 16`, if none has more than a texture and its part of that.
fn faces(faces: &Value) -> Option<String> {
    let is_word = |text: &&str| text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let face = |(side, face): (&String, &Value)| {
        let texture = face["texture"].as_str()?.strip_prefix('#').filter(is_word)?;
        let corners = face["uv"].as_array()?.iter().map(|it| it.as_f64().filter(|_| it.is_f64()));
        let corners: String = corners.map(|it| Some(format!(" {}", it?))).collect::<Option<_>>()?;
        let is_plain = is_word(&&**side) && face.as_object()?.keys().eq(["uv", "texture"]);
        is_plain.then(|| format!("{side} #{texture}{corners}"))
    };
    Some(format!("{{{}}}", faces.as_object()?.iter().map(face).collect::<Option<Vec<_>>>()?.join(", ")))
}

/// An id of the game's stands without its quotes and its `minecraft:`, where that looks like no other value.
fn vanilla_name(text: &str) -> Option<&str> {
    text.strip_prefix("minecraft:").filter(|name| {
        name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "_/.".contains(c))
            && !matches!(*name, "true" | "false" | "null")
    })
}

/// JSON leaves some control characters as they are.
fn escaped(value: &Value) -> String {
    let text = value.to_string();
    let escape = |c: char| if c.is_control() { format!("\\u{:04x}", c as u32) } else { c.into() };
    if text.contains(char::is_control) { text.chars().map(escape).collect() } else { text }
}
