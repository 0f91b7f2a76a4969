//! Hand-written pack files and scenarios.

use std::sync::Arc;

use minijinja::{Environment, Error, ErrorKind, context};
use rayon::prelude::*;
use twinec_game::files::{File, Origin};
use twinec_game::{Id, suggest};
use twinec_report::{Diagnostic, Report};

use super::{Context, template};
use crate::pack::{ItemTest, snbt};
use crate::project::{RawFile, RawKind};

pub(crate) struct Rendered {
    pub kind: RawKind,
    pub path: String,
    pub file: File,
}

impl Rendered {
    /// A template that gives no JSON is how a file is kept from some versions.
    pub(crate) fn is_left_out(&self) -> bool {
        let is_template = matches!(self.file.origin, Origin::Generated { .. });
        self.path.ends_with(".json") && is_template && self.file.bytes.trim_ascii().is_empty()
    }
}

pub(super) fn render(cx: &Context, report: &mut Report) -> Vec<Rendered> {
    let files = cx.project.raw_files(cx.namespace());
    let environment = files.iter().any(|raw| raw.source.ends_with(".j2")).then(|| with_items(cx));
    let rendered: Vec<_> = files.into_par_iter().map(|raw| render_one(cx, raw, environment.as_ref())).collect();
    rendered.into_iter().filter_map(|each| report.take(each)).collect()
}

/// One file, before the items are defined. What goes wrong is for [`render`] to report.
pub(super) fn preview(cx: &Context, raw: RawFile) -> Option<File> {
    let environment = raw.source.ends_with(".j2").then(|| environment(cx));
    Some(render_one(cx, raw, environment.as_ref()).ok().filter(|each| !each.is_left_out())?.file)
}

fn render_one(cx: &Context, raw: RawFile, environment: Option<&Environment>) -> Result<Rendered, Diagnostic> {
    let RawFile { source, kind, path } = raw;
    let written = |bytes| File { bytes, origin: Origin::Written(cx.project.name_of(source)) };
    let file = match environment.filter(|_| source.ends_with(".j2")) {
        Some(environment) => {
            let source = cx.project.source(source)?;
            let compiled =
                environment.template_from_str(&source.text).map_err(|error| template::failure(&error, &source))?;
            let (text, lines) = template::render(&compiled, &source, context! {})?;
            File { bytes: text.into_bytes(), origin: Origin::Generated { entry: source.span(0..0), lines } }
        }
        // The game takes a byte order mark for part of the first command, and line ends should not change the pack.
        None if [".mcfunction", ".json", ".mcmeta"].iter().any(|ending| source.ends_with(ending)) => {
            written(cx.project.source(source)?.text.clone().into_bytes())
        }
        None => written(cx.project.files[source].clone()),
    };
    Ok(Rendered { kind, path, file })
}

fn environment(cx: &Context) -> Environment<'static> {
    let mut environment = template::environment();
    environment.add_global("ns", cx.namespace());
    environment.add_global("game", cx.facts.version.name());
    environment.add_global("version", cx.model.pack.version.as_str());
    environment
}

fn with_items(cx: &Context) -> Environment<'static> {
    let mut environment = environment(cx);
    let stacks = Arc::new(cx.items.stacks.clone());
    let namespace = cx.namespace().to_string();
    let find = move |item: &str| {
        stacks.get(item).cloned().ok_or_else(|| {
            let hint = suggest::nearest(item, stacks.keys().map(String::as_str))
                .map(|name| format!("; did you mean `{name}`?"));
            Error::new(
                ErrorKind::InvalidOperation,
                format!("this spec has no item `{item}`{}", hint.unwrap_or_default()),
            )
        })
    };
    let find_too = find.clone();
    let find_for_json = find.clone();
    environment.add_function("stack_json", move |item: &str, count: Option<i32>| match count.unwrap_or(1) {
        count @ 1..=99 => find_for_json(item).map(|stack| stack.to_json(count).to_string()),
        count => Err(Error::new(ErrorKind::InvalidOperation, format!("a stack has from 1 to 99 items, not {count}"))),
    });
    environment.add_function("stack", move |item: &str| find(item).map(|stack| stack.to_argument()));
    environment.add_function("is_item", move |item: &str| {
        let identity = ItemTest::identity(&Id::new(&namespace, item));
        find_too(item).map(|_| format!("*[minecraft:custom_data~{}]", snbt(&identity)))
    });
    environment
}
