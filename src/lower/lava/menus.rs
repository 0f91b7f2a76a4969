//! The store, the ballot and the menu, in chat and as dialogs.

use serde_json::{Value, json};
use twinec_game::{Id, IdOrTag};
use twinec_report::Diagnostic;

use super::texts::{self, Markup, Texts, clickable};
use super::{Builder, commands, or_default};
use crate::pack::{Button, Dialog, Paragraph, Resource, snbt};
use crate::spec::Entry;
use crate::spec::lava::StoreItem;

const MENU: [&str; 10] = ["join", "leave", "store", "vote", "tp", "look", "status", "position", "ironman", "tips"];

fn words(text: impl ToString) -> Value {
    json!({ "text": text.to_string() })
}

fn written(value: &Value) -> String {
    snbt(value).to_string()
}

pub fn context(builder: &mut Builder, texts: &Texts) -> Value {
    let (spec, ns) = (builder.cx.spec, builder.namespace());
    let buttons =
        MENU.map(|name| Button::running(texts.get(&format!("menu_{name}"), &[]), commands::spelling(ns, name)));
    let menu = builder.add("lava", Resource::Dialog(Box::new(Dialog::new(words(&texts.game), buttons.into()))));
    let members = vec![IdOrTag::Id(menu)];
    builder.add_as(Id::vanilla("quick_actions"), Resource::Tag { registry: "dialog", members, required: false });

    check_store(builder);
    let listed = commands::on_sale(spec).into_iter().zip(1..).map(|(item, number)| listing(ns, texts, item, number));
    let (store_items, buttons): (Vec<_>, _) = listed.unzip();
    let balance = json!({ "text": "", "extra": [texts.get("store_balance", &[]), words(0)] });
    let store =
        Dialog { body: vec![Paragraph { contents: balance }], ..Dialog::new(texts.get("store_title", &[]), buttons) };

    let settings = or_default(&spec.lava.settings);
    let offered = settings.vote_options.map_or(3, |count| count.0 as usize);
    let is_held = settings.voting.unwrap_or(true) && spec.lava.maps.entries.len() > offered;
    let options = (1..=offered).filter(|_| is_held).map(|number| {
        let command = format!("{} set {number}", commands::spelling(ns, "vote"));
        let line = clickable(texts.get("vote_option", &[("number", words(number))]), &command);
        (written(&line), Button::running(words(number), command))
    });
    let (options, buttons): (Vec<_>, _) = options.unzip();
    let ballot = Dialog { columns: 1, ..Dialog::new(texts.get("vote_title", &[]), buttons) };
    json!({
        "store_items": store_items,
        "store_dialog": written(&json!(store)),
        "options": options,
        "vote_dialog": written(&json!(ballot)),
    })
}

fn check_store(builder: &mut Builder) {
    let items = &builder.cx.spec.lava.store.entries;
    for (index, item) in items.iter().enumerate() {
        item.description.iter().for_each(|description| texts::check(builder, description, None));
        let same = items[..index]
            .iter()
            .filter_map(|other| other.position.as_ref())
            .find(|other| Some(*other) == item.position.as_ref());
        if let Some((position, first)) = item.position.as_ref().zip(same) {
            let error = Diagnostic::error(&position.span, format!("two items are at position {}", position.0));
            builder.report(error.label(&first.span, "this is the other"));
        }
    }
}

/// What the templates need of an item, and its button. The price is red until the player is seen to afford it.
fn listing(ns: &str, texts: &Texts, item: &Entry<StoreItem>, number: i32) -> (Value, Button) {
    let (amount, command) = (commands::amount(item), commands::spelling(ns, &format!("buy {}", item.id)));
    let name = item.name.as_ref().unwrap_or(&item.id);
    let name = if amount > 1 { format!("{name} ×{amount}") } else { name.clone() };
    let given = [("item", words(&name)), ("price", words(item.price.0))];
    let label = |color: &str| {
        let mut price = texts.get("store_price", &given);
        price["color"] = color.into();
        json!({ "text": "", "extra": [words(format!("{name}: ")), price] })
    };
    let description = item.description.as_ref().map(|text| texts::component(ns, text, Markup::Commands, &[]));
    let line = |color| {
        let about = description.iter().map(|text| json!({ "text": " - ", "color": "gray", "extra": [text] }));
        let parts: Vec<_> = [label(color)].into_iter().chain(about).collect();
        written(&clickable(json!({ "text": format!("{number}. "), "extra": parts }), &command))
    };
    let context = json!({
        "id": item.id,
        "gives": item.gives,
        "price": item.price,
        "amount": amount,
        "affordable": line("green"),
        "too_dear": line("red"),
        "bought": written(&texts.get("bought", &given)),
        "too_poor": written(&texts.get("too_poor", &given)),
    });
    (context, Button { tooltip: description, ..Button::running(label("red"), command) })
}
