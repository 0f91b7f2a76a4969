//! Template pools. Towers have tens of thousands of elements, so these are written with no tree of values between.

use serde::Serialize;
use twinec_game::Id;

use crate::emit::to_bytes;
use crate::pack::Element;

const PROJECTION: &str = "rigid";

#[derive(Serialize)]
struct Pool<'a> {
    fallback: &'a Id,
    elements: Vec<Weighted<'a>>,
}

#[derive(Serialize)]
struct Weighted<'a> {
    weight: i32,
    element: Placing<'a>,
}

#[derive(Serialize)]
#[serde(tag = "element_type")]
enum Placing<'a> {
    #[serde(rename = "minecraft:single_pool_element")]
    Single { location: &'a Id, processors: &'a Id, projection: &'a str },
    #[serde(rename = "minecraft:list_pool_element")]
    List { elements: Vec<Placing<'a>>, projection: &'a str },
}

pub(super) fn file(elements: &[Element], fallback: Option<&Id>) -> Vec<u8> {
    let empty = &Id::vanilla("empty");
    let elements = elements.iter().map(|Element { templates, processors, weight }| {
        let processors = processors.as_ref().unwrap_or(empty);
        let single = |location| Placing::Single { location, processors, projection: PROJECTION };
        let element = match &templates[..] {
            [only] => single(only),
            layers => Placing::List { elements: layers.iter().map(single).collect(), projection: PROJECTION },
        };
        Weighted { weight: *weight, element }
    });
    to_bytes(&Pool { fallback: fallback.unwrap_or(empty), elements: elements.collect() })
}
