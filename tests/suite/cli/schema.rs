//! `twinec schema`. CI also has Taplo read Twine by it.

use serde_json::{Value, json};

use crate::support::Folder;

fn schema(flags: &str) -> Value {
    Folder::new("").run(&format!("schema {flags}")).exits(0).json()
}

/// Every key of every table, by its path in the schema.
fn keys<'a>(path: &str, node: &'a Value, found: &mut Vec<(String, &'a Value)>) {
    for (name, key) in node["properties"].as_object().into_iter().flatten() {
        // Ids that are offered as keys are no keys of the spec's.
        if *key != node["additionalProperties"] {
            found.push((format!("{path}.{name}"), key));
            keys(&format!("{path}.{name}"), key, found);
        }
    }
}

#[test]
fn every_key_has_a_meaning_and_a_default_or_is_required() {
    let (schema, mut found) = (schema(""), Vec::new());
    keys("", &schema, &mut found);
    schema["definitions"].as_object().unwrap().iter().for_each(|(name, table)| keys(name, table, &mut found));
    assert!(found.len() > 250);
    let is_whole = |text: &str| text.find("Default: ").or(text.find("Required.")).is_some_and(|at| at > 0);
    let lacking = found.iter().filter(|(_, key)| !key["description"].as_str().is_some_and(is_whole));
    assert_eq!(lacking.map(|(path, _)| path).collect::<Vec<_>>(), [""; 0], "these need a `///` comment");
}

#[test]
fn defaults_are_values_where_they_can_be() {
    let tables = &schema("")["definitions"];
    for (table, key, default) in [
        ("Recipe", "count", json!(1)),
        ("Food", "seconds", json!(1.6)),
        ("Food", "drink", json!(false)),
        ("Tool", "tier", json!("iron")),
        ("Item", "texture", Value::Null),
    ] {
        assert_eq!(tables[table]["properties"][key]["default"], default, "{table}.{key}");
    }
}

#[test]
fn the_versions_ids_are_offered_and_other_ids_allowed() {
    let [old, new] = ["--game 26.2", ""].map(schema);
    let offered = |schema: &Value, forms: &str, id: &str| {
        let forms = schema.pointer(forms).unwrap();
        assert_eq!(forms[1], json!({ "type": "string" }));
        schema.pointer(&forms[0]["$ref"].as_str().unwrap()[1..]).unwrap()["enum"]
            .as_array()
            .unwrap()
            .contains(&json!(id))
    };
    assert!(offered(&new, "/definitions/Item/properties/base/anyOf", "iron_sword"));
    assert!(offered(&new, "/definitions/Recipe/properties/key/additionalProperties/anyOf/0/anyOf", "#planks"));
    let biomes = "/definitions/Ore/properties/biomes/anyOf/1/items/anyOf";
    assert!(offered(&new, biomes, "dappled_forest") && !offered(&old, biomes, "dappled_forest"));
    assert!(new["properties"]["mob"]["properties"]["zombie"].is_object());
    assert!(!new.to_string().contains("x-ids"));
}
