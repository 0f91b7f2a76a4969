//! Hand-written pack files and scenarios.

use std::hash::Hash;
use std::sync::Arc;

use minijinja::{Error, ErrorKind, context};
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

pub(super) fn render(cx: &Context, report: &mut Report) -> Vec<Rendered> {
    let files = cx.project.raw_files(cx.namespace());
    let templates = files.iter().any(|raw| raw.source.ends_with(".j2")).then(|| Templates::new(cx));
    let one = |RawFile { source, kind, path }| -> Result<_, Diagnostic> {
        let written = |bytes| File { bytes, origin: Origin::Written(cx.project.name_of(source)) };
        let file = match templates.as_ref().filter(|_| source.ends_with(".j2")) {
            Some(templates) => templates.render(&cx.project.source(source)?)?,
            // The game takes a byte order mark for part of the first command, and line ends should not change the pack.
            None if [".mcfunction", ".json", ".mcmeta"].iter().any(|ending| source.ends_with(ending)) => {
                written(cx.project.source(source)?.text.clone().into_bytes())
            }
            None => written(cx.project.files[source].clone()),
        };
        Ok(Rendered { kind, path, file })
    };
    let rendered: Vec<_> = files.into_par_iter().map(one).collect();
    rendered.into_iter().filter_map(|each| report.take(each)).collect()
}

/// What the author's templates can see.
struct Templates {
    environment: minijinja::Environment<'static>,
    /// Fingerprints of its values, and of the items that its functions look up.
    values: u64,
    items: u64,
}

impl Templates {
    fn new(cx: &Context) -> Self {
        let values = memo::fingerprint(|hasher| values(cx).hash(hasher));
        let stacks = cx.model.items.entries.iter().map(|item| (&item.id, cx.items.stacks.get(&item.id)));
        let written = stacks.map(|(id, stack)| (id, stack.map(|it| (it.to_argument(), it.to_json(1).to_string()))));
        let items = memo::fingerprint(|hasher| written.for_each(|item| item.hash(hasher)));
        Self { environment: environment(cx), values, items }
    }

    fn render(&self, source: &Arc<Source>) -> Result<File, Diagnostic> {
        static RENDERED: Memo<Result<File, Diagnostic>> = Memo::new();
        // A template can call only a function that it names.
        let items = ["stack", "is_item"].iter().any(|name| source.text.contains(name)).then_some(self.items);
        Arc::unwrap_or_clone(RENDERED.get(&(&source.name, &source.text, self.values, items), || {
            let compiled = self.environment.template_from_str(&source.text);
            let compiled = compiled.map_err(|error| template::failure(&error, source))?;
            let (text, lines) = template::render(&compiled, source, context! {})?;
            Ok(File { bytes: text.into_bytes(), origin: Origin::Generated { entry: source.span(0..0), lines } })
        }))
    }
}

fn values<'a>(cx: &'a Context) -> [(&'static str, &'a str); 3] {
    [("ns", cx.namespace()), ("game", cx.facts.version.name()), ("version", &cx.model.pack.version)]
}

fn environment(cx: &Context) -> minijinja::Environment<'static> {
    let mut environment = template::environment();
    values(cx).into_iter().for_each(|(name, value)| environment.add_global(name, value));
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
