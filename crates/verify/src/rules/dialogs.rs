//! Dialogs (`CommonDialogData`, and the classes of `dialog.input`).

use twinec_game::nbt::Nbt;
use twinec_game::schema::Key;
use twinec_report::Diagnostic;

use super::error_at;
use crate::json::Faults;

pub(super) fn check(dialog: &Nbt) -> Faults {
    let mut found = Faults::new();
    if dialog.name("after_action") == Some("none") && dialog.flag("pause") != Some(false) {
        found.push(error_at("after_action", "a dialog that stays open needs `\"pause\": false`"));
    }
    for (index, each) in dialog.each("inputs").iter().enumerate() {
        let path = |key: &str| vec![Key::Field("inputs".into()), Key::Index(index), Key::Field(key.into())];
        found.extend(input(each).map(|(key, message)| (path(key), Diagnostic::new(true, message))));
    }
    found
}

fn input(input: &Nbt) -> Option<(&'static str, &'static str)> {
    if !input.get("key")?.as_str()?.chars().all(|c| c.is_alphanumeric() || c == '_') {
        return Some(("key", "an input's `key` can hold only letters, digits and `_`"));
    }
    match input.name("type")? {
        "text" => {
            let length = input.get("initial")?.as_str()?.encode_utf16().count();
            (length as i64 > input.int("max_length").unwrap_or(32).into())
                .then_some(("initial", "`initial` is longer than `max_length`, which is 32 by default"))
        }
        "number_range" => {
            let (start, end) = (input.float("start")?, input.float("end")?);
            (!(start.min(end)..=start.max(end)).contains(&input.float("initial")?))
                .then_some(("initial", "`initial` must lie between `start` and `end`"))
        }
        "single_option" => {
            let mut chosen = input.each("options").iter().filter(|option| option.flag("initial") == Some(true));
            chosen.nth(1).map(|_| ("options", "only one option can be `initial`"))
        }
        _ => None,
    }
}
