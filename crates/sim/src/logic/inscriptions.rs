//! Item modifiers that write on books, banners, fireworks and tooltips. They need nothing but the item.

use twinec_game::compound;
use twinec_game::facts::Facts;
use twinec_game::nbt::{Nbt, unprefixed};

use super::modifiers::spliced;
use crate::world::Item;

/// The component that a modifier of this kind sets, and its new value; `None` for any other kind.
pub(super) fn component(kind: &str, step: &Nbt, item: &Item, facts: &Facts) -> Option<(&'static str, Nbt)> {
    let name = match kind {
        "set_banner_pattern" => "banner_patterns",
        "set_book_cover" => "written_book_content",
        "set_firework_explosion" => "firework_explosion",
        "set_fireworks" => "fireworks",
        "set_writable_book_pages" => "writable_book_content",
        "toggle_tooltips" => "tooltip_display",
        _ => return None,
    };
    let old = item.get(name, facts);
    let list = |key| old.iter().flat_map(|old| old.each(key)).cloned().collect::<Vec<_>>();
    // Each is a key of the step, and the component's key that it sets.
    let given = |keys: &[(&str, &str)]| -> Nbt {
        Nbt::Compound(keys.iter().filter_map(|(from, to)| Some(((*to).into(), step.get(from)?.clone()))).collect())
    };
    let (start, changes): (Nbt, Nbt) = match kind {
        "set_banner_pattern" => {
            let kept = old.iter().filter(|_| step.flag("append") == Some(true)).flat_map(Nbt::one_or_many);
            return Some((name, Nbt::list(kept.chain(step.each("patterns")).cloned())));
        }
        "set_book_cover" => (
            compound! { "title" => "", "author" => "", "resolved" => true }.into(),
            given(&["title", "author", "generation"].map(|key| (key, key))),
        ),
        "set_firework_explosion" => (
            compound! { "shape" => "small_ball" }.into(),
            given(&[
                ("shape", "shape"),
                ("colors", "colors"),
                ("fade_colors", "fade_colors"),
                ("trail", "has_trail"),
                ("twinkle", "has_twinkle"),
            ]),
        ),
        "set_fireworks" => {
            let mut changes = given(&[("flight_duration", "flight_duration")]);
            if let Some(change) = step.get("explosions") {
                let explosions = spliced(change, list("explosions"), change.each("values").to_vec());
                changes.merge(&compound! { "explosions" => explosions }.into());
            }
            // A plain rocket flies for 1 (`Items.FIREWORK_ROCKET`).
            let is_rocket = item.id.short() == "firework_rocket";
            (if is_rocket { compound! { "flight_duration" => 1 }.into() } else { Nbt::EMPTY }, changes)
        }
        "set_writable_book_pages" => {
            (Nbt::EMPTY, compound! { "pages" => spliced(step, list("pages"), step.each("pages").to_vec()) }.into())
        }
        _ => {
            let mut hidden = list("hidden_components");
            for (component, is_shown) in step.get("toggles").into_iter().flat_map(Nbt::fields) {
                let place = hidden.iter().position(|each| each.as_name() == Some(unprefixed(component)));
                match (place, is_shown.as_bool()) {
                    (Some(place), Some(true)) => drop(hidden.remove(place)),
                    (None, Some(false)) => hidden.push(component.into()),
                    _ => {}
                }
            }
            (Nbt::EMPTY, compound! { "hidden_components" => Nbt::List(hidden) }.into())
        }
    };
    let mut value = old.unwrap_or(start);
    value.merge(&changes);
    Some((name, value))
}
