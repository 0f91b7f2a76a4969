//! What a page holds. Systems fill these with plain text, and `html` escapes all of it.

use serde::Serialize;
use twinec_game::Id;

pub(crate) struct Page {
    /// Its file is `<id>.html`.
    pub id: String,
    pub title: String,
    /// One sentence, which the front page shows too.
    pub intro: String,
    /// How to read the page.
    pub note: String,
    /// The places that its cards' [`Figures`] can be shown for, each with the number of its kind.
    pub places: Vec<(String, usize)>,
    pub cards: Vec<Card>,
}

/// One thing that a reader can search for and link to.
pub(crate) struct Card {
    pub id: String,
    pub title: String,
    /// The item whose picture it has.
    pub icon: Option<Id>,
    pub parts: Vec<Part>,
}

pub(crate) enum Part {
    Text(String),
    Heading(String),
    Facts(Vec<(String, Cell)>),
    List(Vec<Cell>),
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
    Folded(String, Vec<Part>),
    Figures(Figures),
    /// The colours of a plan, each with what it shows.
    Legend(Vec<(u32, &'static str)>),
    /// A command that players cannot run.
    ForOperators(String),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", content = "value", rename_all = "lowercase")]
pub(crate) enum Cell {
    Text(String),
    Link {
        text: String,
        href: String,
    },
    Item {
        name: String,
        /// The item whose picture it has.
        id: Option<Id>,
        href: Option<String>,
        count: i32,
    },
    /// What a player types.
    Command(String),
    /// With commas between them.
    Many(Vec<Cell>),
    /// With spaces between them.
    Phrase(Vec<Cell>),
    /// One under another.
    Lines(Vec<Cell>),
}

/// A mob's stats. Each list has a row for each kind of place, and in that a value for each tenth of the difficulty.
#[derive(Serialize)]
pub(crate) struct Figures {
    /// The share that no rule replaces.
    pub stays: Vec<Vec<f64>>,
    pub stats: Vec<StatFigures>,
}

#[derive(Serialize)]
pub(crate) struct StatFigures {
    pub name: String,
    pub attribute: String,
    /// Without the pack.
    pub usual: f64,
    pub averages: Vec<Vec<f64>>,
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
        let (note, places, cards) = Default::default();
        Self { id: id.into(), title: title.into(), intro: intro.into(), note, places, cards }
    }

    pub(crate) fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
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

    pub(crate) fn list(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.with(Part::List(cells.into_iter().filter(|cell| !cell.is_empty()).collect()))
    }

    /// What `fill` adds is shown when the reader opens the label.
    pub(crate) fn folded(self, label: impl Into<String>, fill: impl FnOnce(Self) -> Self) -> Self {
        self.with(Part::Folded(label.into(), fill(Self::new("", "")).parts))
    }

    /// What a player can read on it, but for its title.
    pub(crate) fn words(&self) -> String {
        self.parts.iter().map(Part::words).collect::<Vec<_>>().join("\n")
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
    pub(crate) fn cells(&self) -> Vec<&Cell> {
        match self {
            Self::Facts(facts) => facts.iter().map(|(_, value)| value).collect(),
            Self::List(cells) => cells.iter().collect(),
            Self::Table { rows, .. } => rows.iter().flatten().collect(),
            Self::Recipe { grid, result, .. } => grid.iter().flatten().chain([result]).collect(),
            Self::Folded(_, inner) => inner.iter().flat_map(Self::cells).collect(),
            _ => Vec::new(),
        }
    }

    fn is_empty(&self) -> bool {
        match self {
            Self::Text(text) | Self::Heading(text) => text.is_empty(),
            Self::Facts(facts) => facts.is_empty(),
            Self::Table { rows, .. } | Self::Recipe { grid: rows, .. } => rows.is_empty(),
            Self::Pictures(pictures) | Self::Slides(pictures) => pictures.is_empty(),
            Self::Chart(chart) => chart.lines.is_empty(),
            Self::Folded(_, inner) => inner.is_empty(),
            Self::List(cells) => cells.is_empty(),
            Self::Legend(colors) => colors.is_empty(),
            Self::Figures(figures) => figures.stats.is_empty(),
            Self::ForOperators(_) => false,
        }
    }

    /// As lines of plain text.
    pub(crate) fn words(&self) -> String {
        let lines = |lines: &mut dyn Iterator<Item = String>| lines.collect::<Vec<_>>().join("\n");
        let row = |cells: &Vec<Cell>, between| {
            let each = cells.iter().map(|cell| if cell.is_empty() { "–".into() } else { cell.words() });
            each.collect::<Vec<_>>().join(between)
        };
        match self {
            Self::Text(text) | Self::Heading(text) => text.clone(),
            Self::Facts(facts) => lines(&mut facts.iter().map(|(key, value)| format!("{key}: {}", value.words()))),
            Self::List(cells) => lines(&mut cells.iter().map(Cell::words)),
            Self::Table { rows, .. } => lines(&mut rows.iter().map(|cells| row(cells, ": "))),
            Self::Recipe { grid, result, station } => {
                let first =
                    |cell: &Cell| if let Cell::Many(all) = cell { all.first().cloned().into() } else { cell.clone() };
                let rows = grid.iter().rposition(|cells| !cells.iter().all(Cell::is_empty)).map_or(0, |last| last + 1);
                let width =
                    grid.iter().filter_map(|cells| cells.iter().rposition(|cell| !cell.is_empty())).max().unwrap_or(0);
                let grid =
                    grid[..rows].iter().map(|cells| row(&cells.iter().take(width + 1).map(first).collect(), " | "));
                lines(&mut [station.clone()].into_iter().chain(grid).chain([format!("Makes {}", result.words())]))
            }
            Self::Folded(label, inner) => lines(&mut [label.clone()].into_iter().chain(inner.iter().map(Self::words))),
            Self::Figures(figures) => lines(&mut figures.stats.iter().map(|stat| stat.name.clone())),
            Self::Chart(chart) => lines(&mut chart.lines.iter().map(|line| line.label.clone())),
            Self::Pictures(_) | Self::Slides(_) | Self::Legend(_) | Self::ForOperators(_) => String::new(),
        }
    }
}

impl Cell {
    pub(crate) const EMPTY: Self = Self::Many(Vec::new());

    pub(crate) fn is_empty(&self) -> bool {
        match self {
            Self::Text(text) => text.is_empty(),
            Self::Link { .. } | Self::Item { .. } | Self::Command(_) => false,
            Self::Many(cells) | Self::Phrase(cells) | Self::Lines(cells) => cells.iter().all(Self::is_empty),
        }
    }

    pub(crate) fn link(text: impl Into<String>, page: &str, card: &str) -> Self {
        Self::Link { text: text.into(), href: href(page, card) }
    }

    pub(crate) fn phrase(cells: impl IntoIterator<Item = Self>) -> Self {
        Self::Phrase(cells.into_iter().filter(|cell| !cell.is_empty()).collect())
    }

    pub(crate) fn lines(cells: impl IntoIterator<Item = Self>) -> Self {
        Self::Lines(cells.into_iter().filter(|cell| !cell.is_empty()).collect())
    }

    /// What a reader sees of it.
    pub(crate) fn words(&self) -> String {
        let joined = |cells: &[Self], between| match cells {
            [only] => only.words(),
            _ => cells.iter().map(Self::words).collect::<Vec<_>>().join(between),
        };
        match self {
            Self::Item { name, count, .. } if *count != 1 => format!("{count} × {name}"),
            Self::Text(text) | Self::Link { text, .. } | Self::Item { name: text, .. } | Self::Command(text) => {
                text.clone()
            }
            Self::Many(cells) => joined(cells, ", "),
            Self::Phrase(cells) => joined(cells, " "),
            Self::Lines(cells) => joined(cells, "; "),
        }
    }

    /// The items whose pictures it shows.
    pub(crate) fn items(&self) -> Vec<&Id> {
        match self {
            Self::Item { id, .. } => id.iter().collect(),
            Self::Many(cells) | Self::Phrase(cells) | Self::Lines(cells) => {
                cells.iter().flat_map(Self::items).collect()
            }
            Self::Text(_) | Self::Link { .. } | Self::Command(_) => Vec::new(),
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
        Self::Many(cells.into_iter().filter(|cell| !cell.is_empty()).collect())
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
