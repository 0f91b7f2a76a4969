//! The operator's dialog, and the functions behind it.

use rayon::prelude::*;
use serde_json::{Value, json};
use twinec_game::Id;

use crate::lower::runtime::{Gathered, Shared, Subscription};
use crate::lower::values;
use crate::lower::{Builder, Context};
use crate::model::Entry;
use crate::model::items::Item;
use crate::model::title_case;
use crate::pack::{Button, Dialog, Input, Number, Predicate, Press, Resource, snbt};

/// The values of the trigger.
const DONE: usize = 1;
const REMOVE_ZONES: usize = 2;
const BACK: usize = 3;
const FIRST_SWITCH: usize = 1000;
const FIRST_PAGE: usize = 100_000;

const ITEMS_ON_A_PAGE: usize = 60;
/// Ticks between looks at the trigger, and looks after which an untouched dialog stops working.
const PERIOD: i32 = 2;
const PATIENCE: i32 = 3000;

/// `all` is what the other systems have asked for.
pub(crate) fn lower(builder: &mut Builder, all: &Gathered) {
    let (cx, has_zones) = (builder.cx, all.shared.contains(&Shared::SafeZones));
    let mut switches: Vec<_> = all.switches.iter().map(|switch| json!(switch)).collect();
    let mut apart: Vec<_> = all.apart.iter().map(|dimension| Predicate::Dimension((*dimension).clone())).collect();
    let mut listed = Vec::new();
    if !switches.is_empty() {
        for (name, label, is_here) in dimensions(builder) {
            if let Predicate::Dimension(dimension) = &is_here {
                listed.push(json!([name, dimension]));
            }
            let is_off = Predicate::Between(cx.variable(&format!("off.{name}")).into(), Number::Fixed(1), None);
            apart.push(Predicate::All(vec![is_off, is_here]));
            switches.push(json!({ "name": name, "label": label, "when_off": null }));
        }
    }
    if !switches.is_empty() || !all.watched.is_empty() {
        builder.add("internal/apart", Resource::Predicate(Predicate::Any(apart)));
    }
    if cx.model.difficulty.is_some() {
        builder.templated("internal/died_apart", "difficulty/died_apart", values! { apart: &all.apart, listed });
    }
    let items = &cx.model.items.entries;
    if switches.is_empty() && items.is_empty() {
        return;
    }

    let trigger = format!("trigger {} set", cx.objective("settings"));
    let button = |label: Value, value: usize| Button::running(label, format!("{trigger} {value}"));
    let switch = |(switch, number): (&Value, usize)| {
        button(
            json!({ "text": switch["label"], "extra": [": ", { "translate": "options.on", "color": "green" }] }),
            number,
        )
    };
    let mut main = Dialog::new(json!(cx.model.pack.name), switches.iter().zip(FIRST_SWITCH..).map(switch).collect());
    main.exit = button(json!({ "translate": "gui.done" }), DONE);
    if has_zones {
        main.inputs.push(Input::Slider {
            key: "radius".into(),
            label: json!("Safe zone radius"),
            start: 8,
            end: 256,
            step: 8,
            initial: 32,
        });
        let press = Press::Template { template: format!("trigger {} set $(radius)", cx.objective("zone")) };
        main.buttons.push(Button { label: json!("Make a safe zone here"), tooltip: None, press: Some(press) });
        main.buttons.push(button(json!("Remove the safe zones here"), REMOVE_ZONES));
        builder.uses(&[Shared::Locate]);
    }
    let page = |(number, items): (usize, &[Entry<Item>])| {
        let first = FIRST_PAGE + number * (ITEMS_ON_A_PAGE + 1);
        let names: Vec<Value> = items.iter().map(|item| name_of(cx, &item.id)).collect();
        let title = json!(["Items: ", names[0], " to ", names[names.len() - 1]]);
        let opener = button(title.clone(), first);
        let mut dialog =
            Dialog::new(title, names.into_iter().zip(first + 1..).map(|(name, number)| button(name, number)).collect());
        (dialog.columns, dialog.exit) = (3, button(json!({ "translate": "gui.back" }), BACK));
        let ids: Value = [""].into_iter().chain(items.iter().map(|item| item.id.as_str())).collect();
        let [ids, dialog] = [ids, json!(dialog)].map(|value| snbt(&value).to_string());
        (opener, json!({ "first": first, "last": first + items.len(), "items": ids, "dialog": dialog }))
    };
    let (openers, pages): (Vec<_>, Vec<_>) = items.par_chunks(ITEMS_ON_A_PAGE).enumerate().map(page).unzip();
    main.buttons.extend(openers);
    let context = values! {
        dialog: snbt(&json!(main)).to_string(),
        switches,
        pages,
        has_zones,
        done: DONE,
        remove_zones: REMOVE_ZONES,
        first_switch: FIRST_SWITCH,
        period: PERIOD,
        patience: PATIENCE,
    };
    builder.functions("server/settings", context);
    builder.subscribe(Subscription::Restore(cx.id("internal/settings/close")));
}

fn name_of(cx: &Context, item: &str) -> Value {
    let name = cx.items.stacks.get(item).and_then(|stack| stack.components.get("minecraft:item_name"));
    name.cloned().unwrap_or_else(|| item.into())
}

/// Each switch's name and label, and the test that a place is in its dimension.
fn dimensions(builder: &mut Builder) -> Vec<(String, String, Predicate)> {
    let listed = builder.cx.model.pack.dimensions.iter().cloned();
    let known: indexmap::IndexSet<_> =
        ["overworld", "the_nether", "the_end"].map(Id::vanilla).into_iter().chain(listed).collect();
    let others = Predicate::Any(known.iter().cloned().map(Predicate::Dimension).collect()).is(false);
    let switch = |id: Id| {
        let name = id.short().replace([':', '/'], ".");
        (format!("dimension.{name}"), format!("In {}", title_case(&name.replace('.', "_"))), Predicate::Dimension(id))
    };
    known.into_iter().map(switch).chain([("dimension.others".into(), "In other dimensions".into(), others)]).collect()
}
