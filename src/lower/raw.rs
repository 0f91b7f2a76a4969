//! Hand-written pack files and scenarios.

use std::hash::Hash;
use std::sync::Arc;

use minijinja::{Environment, Error, ErrorKind, context};
use rayon::prelude::*;
use twinec_common::memo::{self, Memo};
use twinec_game::files::{File, Origin};
use twinec_game::{Id, suggest};
use twinec_report::{Diagnostic, Report, Source};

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
    let templates = files.iter().any(|raw| raw.source.ends_with(".j2")).then(|| Templates::with_items(cx));
    let rendered: Vec<_> = files.into_par_iter().map(|raw| render_one(cx, raw, templates.as_ref())).collect();
    rendered.into_iter().filter_map(|each| report.take(each)).collect()
}

/// One file, before the items are defined. What goes wrong is for [`render`] to report.
pub(super) fn preview(cx: &Context, raw: RawFile) -> Option<File> {
    let templates = raw.source.ends_with(".j2").then(|| Templates::new(cx));
    Some(render_one(cx, raw, templates.as_ref()).ok().filter(|each| !each.is_left_out())?.file)
}

fn render_one(cx: &Context, raw: RawFile, templates: Option<&Templates>) -> Result<Rendered, Diagnostic> {
    let RawFile { source, kind, path } = raw;
    let written = |bytes| File { bytes, origin: Origin::Written(cx.project.name_of(source)) };
    let file = match templates.filter(|_| source.ends_with(".j2")) {
        Some(templates) => templates.render(&cx.project.source(source)?)?,
        // The game takes a byte order mark for part of the first command, and line ends should not change the pack.
        None if [".mcfunction", ".json", ".mcmeta"].iter().any(|ending| source.ends_with(ending)) => {
            written(cx.project.source(source)?.text.clone().into_bytes())
        }
        None => written(cx.project.files[source].clone()),
    };
    Ok(Rendered { kind, path, file })
}

/// What the author's templates can see.
struct Templates {
    environment: Environment<'static>,
    /// Fingerprints of its values, and of the items that its functions look up.
    values: u64,
    items: Option<u64>,
}

impl Templates {
    fn new(cx: &Context) -> Self {
        let mut environment = template::environment();
        let values = [("ns", cx.namespace()), ("game", cx.facts.version.name()), ("version", &cx.model.pack.version)];
        values.into_iter().for_each(|(name, value)| environment.add_global(name, value));
        Self { environment, values: memo::fingerprint(|hasher| values.hash(hasher)), items: None }
    }

    fn with_items(cx: &Context) -> Self {
        let stacks = cx.model.items.entries.iter().map(|item| (&item.id, cx.items.stacks.get(&item.id)));
        let written = stacks.map(|(id, stack)| (id, stack.map(|stack| stack.to_json(1).to_string())));
        let items = Some(memo::fingerprint(|hasher| written.for_each(|item| item.hash(hasher))));
        let mut templates = Self { items, ..Self::new(cx) };
        add_item_functions(cx, &mut templates.environment);
        templates
    }

    fn render(&self, source: &Arc<Source>) -> Result<File, Diagnostic> {
        static RENDERED: Memo<Result<File, Diagnostic>> = Memo::new();
        // A template can call only a function that it names.
        let items = self.items.filter(|_| ["stack", "is_item"].iter().any(|name| source.text.contains(name)));
        Arc::unwrap_or_clone(RENDERED.get(&(&source.name, &source.text, self.values, items), || {
            let compiled = self.environment.template_from_str(&source.text);
            let compiled = compiled.map_err(|error| template::failure(&error, source))?;
            let (text, lines) = template::render(&compiled, source, context! {})?;
            Ok(File { bytes: text.into_bytes(), origin: Origin::Generated { entry: source.span(0..0), lines } })
        }))
    }
}

fn add_item_functions(cx: &Context, environment: &mut Environment) {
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
}
