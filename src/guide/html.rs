//! Pages as files that a browser opens straight from the disk.

use std::collections::BTreeMap;

use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, Error, UndefinedBehavior};
use serde_json::{Value, json};

use super::page::anchor;
use super::{Cell, Context, Page, Part, Picture, chart, href};

const TEMPLATES: [(&str, &str); 4] = [
    ("layout", include_str!("../../templates/guide/layout.html.j2")),
    ("parts", include_str!("../../templates/guide/parts.html.j2")),
    ("page", include_str!("../../templates/guide/page.html.j2")),
    ("index", include_str!("../../templates/guide/index.html.j2")),
];

const FIXED: [(&str, &str); 2] = [
    ("guide.css", include_str!("../../templates/guide/guide.css")),
    ("guide.js", include_str!("../../templates/guide/guide.js")),
];

type Files = BTreeMap<String, Vec<u8>>;

pub(super) fn render(cx: &Context, pages: &[Page]) -> Result<Files, Error> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_auto_escape_callback(|_| AutoEscape::Html);
    environment.set_syntax(minijinja::syntax::SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
    TEMPLATES.into_iter().try_for_each(|(name, text)| environment.add_template(name, text))?;

    let mut files: Files = FIXED.into_iter().map(|(path, text)| (path.into(), text.into())).collect();
    files.extend(cx.pack.icon.clone().map(|png| ("pack.png".into(), png)));
    let summary =
        |page: &Page| json!({ "id": page.id, "title": page.title, "intro": page.intro, "count": page.cards.len() });
    let pack = json!({
        "name": cx.model.pack.name,
        "description": cx.pack.description,
        "game": cx.facts.version.name(),
        "has_icon": cx.pack.icon.is_some(),
        "pages": pages.iter().map(summary).collect::<Value>(),
    });
    let draw = |template: &str, page: Value| {
        let context = minijinja::Value::from(Serde(json!({ "pack": pack, "page": page })));
        environment.get_template(template)?.render(context).map(String::into_bytes)
    };
    files.insert("index.html".into(), draw("index", json!({ "id": "index", "title": "Guide" }))?);
    let mut search = Vec::new();
    for page in pages {
        let mut cards = Vec::new();
        for card in &page.cards {
            let mut contents = Contents { files: &mut files, page: &page.id, words: vec![card.id.clone()] };
            let parts: Vec<_> = card.parts.iter().map(|part| contents.part(part)).collect();
            let is_wide = card.parts.iter().any(|part| matches!(part, Part::Chart(_)));
            search.push(json!([card.title, page.title, href(&page.id, &card.id), contents.words.join(" ")]));
            cards.push(json!({
                "id": anchor(&card.id), "title": card.title, "icon": card.icon, "is_wide": is_wide, "parts": parts,
            }));
        }
        let mut whole = summary(page);
        (whole["cards"], whole["chooser"]) = (cards.into(), json!(page.chooser));
        files.insert(format!("{}.html", page.id), draw("page", whole)?);
    }
    // A script, because a page on the disk may not fetch its neighbours.
    files.insert("search.js".into(), format!("const CARDS = {};\n", Value::from(search)).into_bytes());
    Ok(files)
}

/// Collects a card's pictures and words while its parts are made ready for the template.
struct Contents<'a> {
    files: &'a mut Files,
    page: &'a str,
    words: Vec<String>,
}

impl Contents<'_> {
    fn part(&mut self, part: &Part) -> Value {
        match part {
            Part::Text(text) | Part::Heading(text) => {
                self.words.push(text.clone());
                json!({ "kind": if matches!(part, Part::Text(_)) { "text" } else { "heading" }, "text": text })
            }
            Part::Facts(facts) => {
                self.words.extend(facts.iter().map(|(_, value)| value.words()));
                json!({ "kind": "facts", "facts": facts })
            }
            Part::Table { head, rows } => {
                self.words.extend(rows.iter().flatten().map(Cell::words));
                json!({ "kind": "table", "head": head, "rows": rows })
            }
            Part::Recipe { grid, result, station } => {
                self.words.extend(grid.iter().flatten().map(Cell::words).chain([station.clone()]));
                json!({ "kind": "recipe", "grid": grid, "result": result, "station": station })
            }
            Part::Pictures(pictures) => json!({ "kind": "pictures", "pictures": self.pictures(pictures) }),
            Part::Slides(pictures) => json!({ "kind": "slides", "pictures": self.pictures(pictures) }),
            Part::Chart(chart) => {
                self.words.push(chart.title.clone());
                json!({ "kind": "chart", "chart": chart::layout(chart) })
            }
            Part::Folded(label, inner) => json!({ "kind": "folded", "label": label, "part": self.part(inner) }),
        }
    }

    fn pictures(&mut self, pictures: &[Picture]) -> Value {
        let add = |picture: &Picture| {
            let path = format!("pictures/{}-{}.png", self.page, self.files.len());
            // With its size given, a picture that loads late does not push the page about.
            let (width, height) = twinec_common::image_file::size(&picture.png).unwrap_or_default();
            self.files.insert(path.clone(), picture.png.clone());
            json!({ "path": path, "caption": picture.caption, "width": width, "height": height })
        };
        pictures.iter().map(add).collect()
    }
}
