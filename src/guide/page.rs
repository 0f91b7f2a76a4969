//! What a page holds. Systems fill these with plain text, and `html` escapes all of it.

use serde::Serialize;

pub(crate) struct Page {
    /// Its file is `<id>.html`.
    pub id: String,
    pub title: String,
    pub intro: String,
    /// A label and its options. Choosing one brings out the chart lines that list it among their `choices`.
    pub chooser: Option<(String, Vec<String>)>,
    pub cards: Vec<Card>,
}

/// One thing that a reader can search for and link to.
pub(crate) struct Card {
    pub id: String,
    pub title: String,
    pub icon: Option<Cell>,
    pub parts: Vec<Part>,
}

pub(crate) enum Part {
    Text(String),
    Heading(String),
    Facts(Vec<(String, Cell)>),
    Table {
        head: Vec<String>,
        rows: Vec<Vec<Cell>>,
    },
    /// Rows of slots, what they make, and the station.
    Recipe {
        grid: Vec<Vec<Cell>>,
        result: Cell,
        station: String,
    },
    Pictures(Vec<Picture>),
    Slides(Vec<Picture>),
    Chart(Chart),
    /// Shown when the reader opens its label.
    Folded(String, Box<Part>),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", content = "value", rename_all = "lowercase")]
pub(crate) enum Cell {
    Text(String),
    Link {
        text: String,
        href: String,
    },
    /// A vanilla item has no icon, since the game's textures are not ours to copy.
    Item {
        name: String,
        icon: Option<String>,
        href: Option<String>,
        count: i32,
    },
    Many(Vec<Cell>),
}

pub(crate) struct Picture {
    pub caption: String,
    pub png: Vec<u8>,
}

pub(crate) struct Chart {
    pub title: String,
    pub x_label: String,
    pub lines: Vec<Line>,
}

pub(crate) struct Line {
    pub label: String,
    pub choices: Vec<String>,
    /// From left to right.
    pub points: Vec<(f64, f64)>,
}

impl Page {
    pub(crate) fn new(id: impl Into<String>, title: impl Into<String>, intro: impl Into<String>) -> Self {
        Self { id: id.into(), title: title.into(), intro: intro.into(), chooser: None, cards: Vec::new() }
    }

    pub(crate) fn cards(mut self, cards: impl IntoIterator<Item = Card>) -> Self {
        self.cards.extend(cards);
        self
    }
}

/// Each method adds a part, unless it would be empty.
impl Card {
    pub(crate) fn new(id: impl Into<String>, title: impl Into<String>) -> Self {
        Self { id: id.into(), title: title.into(), icon: None, parts: Vec::new() }
    }

    pub(crate) fn with(mut self, part: Part) -> Self {
        self.parts.extend((!part.is_empty()).then_some(part));
        self
    }

    pub(crate) fn text(self, text: impl Into<String>) -> Self {
        self.with(Part::Text(text.into()))
    }

    pub(crate) fn heading(self, text: impl Into<String>) -> Self {
        self.with(Part::Heading(text.into()))
    }

    /// Facts with an empty value are left out.
    pub(crate) fn facts<K: Into<String>>(self, facts: impl IntoIterator<Item = (K, Cell)>) -> Self {
        let given = facts.into_iter().filter(|(_, value)| !value.is_empty());
        self.with(Part::Facts(given.map(|(key, value)| (key.into(), value)).collect()))
    }

    pub(crate) fn table<H: Into<String>>(self, head: impl IntoIterator<Item = H>, rows: Vec<Vec<Cell>>) -> Self {
        self.with(Part::Table { head: head.into_iter().map(Into::into).collect(), rows })
    }

    /// Side by side.
    pub(crate) fn pictures(self, pictures: Vec<Picture>) -> Self {
        self.with(Part::Pictures(pictures))
    }

    /// One at a time, under a slider.
    pub(crate) fn slides(self, pictures: Vec<Picture>) -> Self {
        self.with(Part::Slides(pictures))
    }
}

impl Part {
    fn is_empty(&self) -> bool {
        match self {
            Self::Text(text) | Self::Heading(text) => text.is_empty(),
            Self::Facts(facts) => facts.is_empty(),
            Self::Table { rows, .. } | Self::Recipe { grid: rows, .. } => rows.is_empty(),
            Self::Pictures(pictures) | Self::Slides(pictures) => pictures.is_empty(),
            Self::Chart(chart) => chart.lines.is_empty(),
            Self::Folded(_, inner) => inner.is_empty(),
        }
    }
}

impl Cell {
    pub(crate) const EMPTY: Self = Self::Many(Vec::new());

    pub(crate) fn is_empty(&self) -> bool {
        self.words().is_empty()
    }

    /// What a reader sees of it, for the search.
    pub(crate) fn words(&self) -> String {
        match self {
            Self::Text(text) | Self::Link { text, .. } | Self::Item { name: text, .. } => text.clone(),
            Self::Many(cells) => cells.iter().map(Self::words).collect::<Vec<_>>().join(" "),
        }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::EMPTY, Into::into)
    }
}

impl FromIterator<Cell> for Cell {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        Self::Many(cells.into_iter().collect())
    }
}

/// The address of a card.
pub(super) fn href(page: &str, card: &str) -> String {
    format!("{page}.html#{}", anchor(card))
}

/// A card's id, in characters that need no escaping in an address.
pub(super) fn anchor(card: &str) -> String {
    card.replace(|c: char| !c.is_ascii_alphanumeric() && !"_-./".contains(c), "-")
}
