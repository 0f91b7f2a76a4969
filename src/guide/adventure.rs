//! The page of quests, shops, bosses and commands.

use super::words::{self, Named};
use super::{Card, Cell, Context, Page};
use crate::model::Entry;
use crate::model::adventure::{Dialog, Quest};
use crate::model::events::Occasion;
use crate::model::powers::Creature;

pub(crate) fn pages(cx: &Context) -> Vec<Page> {
    let adventure = &cx.model.adventure;
    let quests = adventure.quests.entries.iter().map(quest);
    let shops = adventure.dialogs.entries.iter().filter_map(shop);
    let bosses = cx.model.powers.creatures.entries.iter().filter_map(boss);
    let cards: Vec<_> = quests.chain(shops).chain(bosses).chain(commands(cx)).collect();
    Vec::from_iter(
        (!cards.is_empty())
            .then(|| Page::new("adventure", "Adventure", "What there is to do, buy and fight.").cards(cards)),
    )
}

fn row<const N: usize>(cells: [String; N]) -> Vec<Cell> {
    cells.map(Cell::from).into()
}

fn quest(quest: &Entry<Quest>) -> Card {
    let steps = quest.steps.iter().map(|step| row([step.text.clone(), step.count.to_string()])).collect();
    let card = Card::new(format!("quest-{}", quest.id), &quest.name);
    let card = card.text(if quest.state.is_shared { "All players do this together." } else { "" });
    let reward = Some(words::actions(&quest.reward)).filter(|words| !words.is_empty());
    card.table(["Step", "How many"], steps).facts([("Reward", reward.into())])
}

fn shop(dialog: &Entry<Dialog>) -> Option<Card> {
    let offers = dialog.buttons.iter().filter(|button| !button.costs.is_empty()).map(|button| {
        let price: Vec<_> = button.costs.iter().map(|(item, count)| format!("{count} {}", item.name())).collect();
        let label = words::guarded(button.label.written.clone(), button.condition.as_ref());
        row([label, price.join(", "), words::actions(&button.actions)])
    });
    let offers = Some(offers.collect::<Vec<_>>()).filter(|offers| !offers.is_empty())?;
    Some(
        Card::new(format!("shop-{}", dialog.id), &dialog.title.written)
            .table(["Offer", "Price", "What it does"], offers),
    )
}

fn boss(creature: &Entry<Creature>) -> Option<Card> {
    let (fate, boss) = creature.fate.as_ref().and_then(|fate| Some((fate, fate.boss.as_ref()?)))?;
    let below = |share: f64| format!("below {} health", words::percent(share));
    let phases = boss.phases.iter().map(|(share, actions)| (format!("Once {}", below(*share)), actions));
    let abilities = boss.abilities.iter().map(|ability| {
        let only = ability.below.map(|share| format!(", {}", below(share))).unwrap_or_default();
        (format!("Every {}{only}", words::seconds(ability.every)), &ability.actions)
    });
    let all = phases.chain(abilities).chain([("At its death".into(), &fate.on_death)]);
    let rows = all.map(|(when, actions)| [when, words::actions(actions)]).filter(|[_, what]| !what.is_empty()).map(row);
    let card = Card::new(format!("boss-{}", creature.id), creature.name.clone()?);
    let about = format!("It heals in full when no living player is within {} blocks.", boss.range);
    Some(card.text(about).table(["When", "What happens"], rows.collect()))
}

fn commands(cx: &Context) -> Option<Card> {
    let events = cx.model.events.entries.iter().filter(|event| event.on == Occasion::Command);
    let each =
        events.map(|it| row([format!("/trigger {}.{}", cx.model.namespace(), it.id), words::actions(&it.actions)]));
    let rows = Some(each.collect::<Vec<_>>()).filter(|rows| !rows.is_empty())?;
    Some(Card::new("commands", "Commands").table(["Command", "What it does"], rows))
}
