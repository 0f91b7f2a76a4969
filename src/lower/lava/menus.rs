//! The store, the ballot and the menu, in chat and as dialogs.

use serde::Serialize;
use serde_json::{Value, json};
use twinec_game::{Id, IdOrTag};

use super::Builder;
use super::texts::{self, clickable};
use crate::model::Entry;
use crate::model::lava::texts::Markup;
use crate::model::lava::{Good, Stock, commands};
use crate::pack::{Button, Dialog, Paragraph, Resource, snbt};

const MENU: [&str; 10] = ["join", "leave", "store", "vote", "tp", "look", "status", "position", "ironman", "tips"];

fn words(text: impl ToString) -> Value {
    json!({ "text": text.to_string() })
}

fn written(value: &Value) -> String {
    snbt(value).to_string()
}

#[derive(Serialize)]
pub(super) struct Menus<'a> {
    store_items: Vec<Listing<'a>>,
    store_dialog: String,
    /// The ballot's lines in the chat.
    pub options: Vec<String>,
    vote_dialog: String,
}

/// A good, with its line in the chat and the answers to a buyer.
#[derive(Serialize)]
struct Listing<'a> {
    id: &'a str,
    gives: Option<Stock>,
    actions: Option<Id>,
    condition: Option<Id>,
    price: i32,
    amount: i32,
    affordable: String,
    too_dear: String,
    bought: String,
    too_poor: String,
}

pub(super) fn lower<'a>(builder: &mut Builder<'a>) -> Menus<'a> {
    let (cx, lava, ns) = (builder.cx, &builder.cx.model.lava, builder.namespace());
    let buttons =
        MENU.map(|name| Button::running(texts::get(cx, &format!("menu_{name}"), &[]), commands::spelling(ns, name)));
    let menu = builder.add("lava", Resource::Dialog(Box::new(Dialog::new(words(&lava.name), buttons.into()))));
    let members = vec![IdOrTag::Id(menu)];
    builder.add_as(Id::vanilla("quick_actions"), Resource::Tag { registry: "dialog", members, required: false });

    let listed =
        lava.store.iter().zip(1..).map(|(item, number)| builder.within(&item.span, |it| listing(it, item, number)));
    let (store_items, buttons): (Vec<_>, _) = listed.unzip();
    let balance = json!({ "text": "", "extra": [texts::get(cx, "store_balance", &[]), words(0)] });
    let store = Dialog {
        body: vec![Paragraph { contents: balance }],
        ..Dialog::new(texts::get(cx, "store_title", &[]), buttons)
    };

    let options = (1..=lava.vote_options.unwrap_or(0)).map(|number| {
        let command = format!("{} set {number}", commands::spelling(ns, "vote"));
        let line = clickable(texts::get(cx, "vote_option", &[("number", words(number))]), &command);
        (written(&line), Button::running(words(number), command))
    });
    let (options, buttons): (Vec<_>, _) = options.unzip();
    let ballot = Dialog { columns: 1, ..Dialog::new(texts::get(cx, "vote_title", &[]), buttons) };
    Menus { store_items, store_dialog: written(&json!(store)), options, vote_dialog: written(&json!(ballot)) }
}

/// What the templates need of an item, and its button. The price is red until the player is seen to afford it.
fn listing<'a>(builder: &mut Builder, item: &'a Entry<Good>, number: i32) -> (Listing<'a>, Button) {
    let (cx, path) = (builder.cx, format!("internal/lava/good/{}", item.id));
    let (amount, command) = (item.amount, commands::spelling(cx.namespace(), &format!("buy {}", item.id)));
    let name = &item.name;
    let name = if amount > 1 { format!("{name} ×{amount}") } else { name.clone() };
    let given = [("item", words(&name)), ("price", words(item.price))];
    let label = |color: &str| {
        let mut price = texts::get(cx, "store_price", &given);
        price["color"] = color.into();
        json!({ "text": "", "extra": [words(format!("{name}: ")), price] })
    };
    let description = item.description.as_ref().map(|text| texts::component(cx, text, Markup::Commands, &[]));
    let line = |color| {
        let about = description.iter().map(|text| json!({ "text": " - ", "color": "gray", "extra": [text] }));
        let parts: Vec<_> = [label(color)].into_iter().chain(about).collect();
        written(&clickable(json!({ "text": format!("{number}. "), "extra": parts }), &command))
    };
    let context = Listing {
        id: &item.id,
        gives: item.gives,
        actions: builder.actions(&path, &item.actions),
        condition: item.condition.as_ref().map(|condition| builder.predicate_file(&path, condition)),
        price: item.price,
        amount,
        affordable: line("green"),
        too_dear: line("red"),
        bought: written(&texts::get(cx, "bought", &given)),
        too_poor: written(&texts::get(cx, "too_poor", &given)),
    };
    (context, Button { tooltip: description, ..Button::running(label("red"), command) })
}
