//! The guide in the game: `/trigger <pack>.guide`.
//!
//! Its dialogs are sent whole, since registered ones need a restart, bring a warning of experimental settings, and all
//! travel in one packet. A list holds the dialogs of its cards, so opening a card takes no command. The pack has each
//! card as plain data, and puts the list together when it is asked for.

use rayon::prelude::*;
use serde_json::{Value, json};
use twinec_game::nbt::Nbt;
use twinec_game::{Id, IdOrTag, compound};

use super::recipes::vanilla_name;
use super::runtime::Subscription;
use super::{Builder, Context, Output, values};
use crate::guide::pocket::{self, Leaf};
use crate::model::Ticks;
use crate::model::guide::COMMAND;
use crate::pack::{Button, Menu, Paragraph, Resource, Selector, snbt};

/// The trigger's values. Each section's stays the same from build to build, and its lists take those after it.
const FRONT: usize = 1;
const SECTION: usize = 1_000_000;
/// With the length of a leaf, this keeps a list below the 2 MiB of a packet.
const ON_A_LIST: usize = 48;
/// How often the trigger is enabled again, and how long an answer may take.
const PERIOD: Ticks = Ticks(5);

/// What a value of the trigger shows.
#[derive(serde::Serialize)]
struct Screen {
    value: usize,
    menu: String,
    cards: Option<String>,
}

pub(crate) fn lower(cx: &Context) -> Output {
    if !cx.model.guide.is_in_game {
        return Output::default();
    }
    Builder::run(cx, &cx.model.pack.span, |builder| {
        let pocket = pocket::pocket(cx.model, &cx.items.stacks, &cx.moved);
        let (mut screens, mut buttons, mut sections) = (Vec::new(), Vec::new(), Vec::new());
        for ((name, leaves), number) in pocket.sections.iter().zip(1..).filter(|((_, all), _)| !all.is_empty()) {
            let (title, first) = (builder.text("guide", &name.to_lowercase(), name), number * SECTION);
            screens.extend(section(cx, &title, first, leaves));
            sections.push([first, screens.last().map_or(first, |last: &Screen| last.value)]);
            buttons.push(button(cx, title, first));
        }
        let title = json!({ "text": cx.model.pack.name });
        if cx.model.guide.is_in_pause_menu {
            let open = button(cx, builder.text("guide", "open", "Open the guide"), FRONT);
            let entry = Menu::new(title.clone(), Vec::new(), vec![open]);
            let members = vec![IdOrTag::Id(builder.add("internal/guide", Resource::Menu(Box::new(entry))))];
            // A `/reload` reads the tag, but no new dialog.
            let tag = Resource::Tag { registry: "dialog", members, required: false };
            builder.add_as(Id::vanilla("pause_screen_additions"), tag);
        }
        let mut body: Vec<_> = pocket.front.into_iter().map(|text| json!({ "text": text })).collect();
        body.push(builder.text("guide", "close", "Escape closes the guide."));
        let front = Menu::new(title, body.into_iter().map(|contents| Paragraph { contents }).collect(), buttons);
        screens.push(Screen { value: FRONT, menu: written(&front), cards: None });

        let objective = cx.user_score(COMMAND).objective;
        let command = format!("/trigger {objective}");
        let link = json!({ "text": command, "color": "green", "click_event": { "action": "run_command", "command": command } });
        let mut mention = builder.translation("guide", "mention", "%s has a guide: %s".into());
        mention["with"] = json!([{ "text": cx.model.pack.name }, link]);
        let mention = snbt(&mention).to_string();
        builder.functions("guide/game", values! { screens, sections, objective, mention, front: FRONT });
        let [ring, offer] = ["ring", "offer"].map(|name| cx.id(&format!("internal/guide/{name}")));
        let objective = cx.user_score(COMMAND).objective;
        builder.subscribe(Subscription::Bell { objective, only: Selector::itself(), within: PERIOD, function: ring });
        builder.subscribe(Subscription::Clock { period: PERIOD, function: offer, as_players: false });
    })
}

fn written(menu: &Menu) -> String {
    snbt(&json!(menu)).to_string()
}

fn button(cx: &Context, label: Value, value: usize) -> Button {
    Button::running(label, format!("trigger {} set {value}", cx.user_score(COMMAND).objective))
}

/// One list, or several behind a screen that leads to them.
fn section(cx: &Context, title: &Value, first: usize, leaves: &[Leaf]) -> Vec<Screen> {
    let back = |to| button(cx, json!({ "translate": "gui.back", "fallback": "Back" }), to);
    let list = |value, parent, leaves: &[Leaf]| {
        let mut cards = compound! { "back" => snbt(&json!(back(value))) };
        cards.insert("left".into(), Nbt::list(leaves.iter().map(|leaf| card(cx, leaf))));
        let menu = written(&Menu::new(title.clone(), Vec::new(), vec![back(parent)]));
        Screen { value, menu, cards: Some(Nbt::from(cards).to_string()) }
    };
    if leaves.len() <= ON_A_LIST {
        return vec![list(first, FRONT, leaves)];
    }
    let opener = |(leaves, value): (&[Leaf], usize)| {
        let ends = [&leaves[0], &leaves[leaves.len() - 1]].map(|leaf| leaf.title.chars().take(12).collect::<String>());
        button(cx, json!({ "text": ends.map(|end| end.trim_end().to_string()).join(" – ") }), value)
    };
    let buttons = [back(FRONT)].into_iter().chain(leaves.chunks(ON_A_LIST).zip(first + 1..).map(opener)).collect();
    let mut screens =
        vec![Screen { value: first, menu: written(&Menu::new(title.clone(), Vec::new(), buttons)), cards: None }];
    screens.par_extend(leaves.par_chunks(ON_A_LIST).enumerate().map(|(index, it)| list(first + 1 + index, first, it)));
    screens
}

/// Its title `t`, its body `b`, and the item model `m` of its picture.
fn card(cx: &Context, leaf: &Leaf) -> Nbt {
    let mut card = compound! { "t" => leaf.title.as_str(), "b" => leaf.text.as_str() };
    if let Some((item, stack)) = leaf.item.as_ref().and_then(|item| Some((item, cx.stack(item)?))) {
        let model = stack.components.get("minecraft:item_model").and_then(Value::as_str);
        card.insert("m".into(), model.unwrap_or(stack.item.short()).into());
        // An item's name goes by the player's language.
        if leaf.is_named_for_item && item.is_vanilla() {
            card.insert("t".into(), snbt(&json!({ "translate": vanilla_name(cx, item), "fallback": leaf.title })));
        } else if leaf.is_named_for_item && !cx.model.art.languages.entries.is_empty() {
            card.extend(stack.components.get("minecraft:item_name").map(|name| ("t".into(), snbt(name))));
        }
    }
    card.into()
}
