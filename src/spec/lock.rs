//! `spec/twinec.lock`: the choices that worlds depend on.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Deserialize;
use toml::de::{DeTable, DeValue};

use super::values::{Int, Name, Spanned};
use super::{Project, load, read};
use crate::game::Id;
use crate::game::facts::Facts;
use crate::report::{Diagnostic, Report};

const FORMAT: i32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lock {
    /// Each base and the item that it stands for. A base is never freed: stacks of it may be in some world.
    pub bases: BTreeMap<Id, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LockFile {
    format: Spanned<Int<1>>,
    #[serde(default)]
    bases: IndexMap<Name, String>,
}

impl Lock {
    pub(super) fn load(project: &Project, facts: &Facts, report: &mut Report) -> Option<Self> {
        let source = report.take(project.source(Project::LOCK)).filter(|source| !source.text.trim().is_empty())?;
        let table = report.take(DeTable::parse(&source.text).map_err(|error| load::syntax_error(&error, &source)))?;
        let root = toml::Spanned::new(table.span(), DeValue::Table(table.into_inner()));
        let file: LockFile = read::read(&root, &source, report)?;
        if file.format.0 > FORMAT {
            report.push(Diagnostic::error(&file.format.span, "a newer twinec wrote this file").hint("update twinec"));
        }
        let mut lock = Self::default();
        for (base, item) in file.bases {
            match Id::parse(&base).filter(|base| facts.is_spare_base(base) && facts.has("item", base)) {
                Some(base) => drop(lock.bases.insert(base, item)),
                None => report.push(
                    Diagnostic::error(&base.span, format!("`{}` cannot be reserved as a base", base.value))
                        .hint("use a spawn egg, or for an item with `on_use` a block that only operators can place"),
                ),
            }
        }
        Some(lock)
    }

    pub fn to_toml(&self) -> String {
        let mut rows: Vec<_> = self.bases.iter().map(|(base, item)| (item, base.short())).collect();
        rows.sort();
        let rows: String =
            rows.iter().map(|(item, base)| format!("{base} = {}\n", toml::Value::from(item.as_str()))).collect();
        format!(
            "# Written by `twinec build`. Commit it: stacks in players' worlds depend on these choices.\n\
             format = {FORMAT}\n\n[bases]\n{rows}"
        )
    }
}
