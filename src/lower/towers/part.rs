//! The pieces that hold no maze, by name.

use twinec_game::nbt::Nbt;
use twinec_game::{Area, offset};

use super::annex::{self, Mini, Passage, Purpose};
use super::grid::{Grid, Pos, Side, up};
use super::maze::{ENTRANCE, EXITS};
use super::shell::{self, Wall};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Part {
    Wall(Wall),
    ChestRoom { goes_down: bool, deck: usize },
    Roof,
    Plinth,
    Porch,
    Bridge(i32),
    Mini(Mini),
    Passage(Passage),
}

impl Part {
    /// Towers in worlds keep these names, to find their frames by.
    pub(super) fn name(self) -> String {
        let word = |applies: bool, word: &'static str| if applies { word } else { "" };
        match self {
            Self::Wall(Wall { side, doorways: [low, high], has_entrance, has_windows }) => {
                let words = [(low, "_low"), (high, "_high"), (has_entrance, "_entrance"), (!has_windows, "_blind")];
                format!("wall/{}{}", side.name(), words.map(|(applies, text)| word(applies, text)).concat())
            }
            Self::ChestRoom { goes_down, deck } => {
                format!("chest_room/{}_{deck}", if goes_down { "down" } else { "up" })
            }
            Self::Roof => "roof".into(),
            Self::Plinth => "plinth".into(),
            Self::Porch => "porch".into(),
            Self::Bridge(length) => format!("bridge/{length}"),
            Self::Mini(Mini { storeys, purpose, link }) => {
                let purpose = [(Purpose::Locksmith, "_locksmith"), (Purpose::Beacon, "_beacon")]
                    .map(|(which, text)| word(purpose == which, text));
                format!(
                    "mini/{storeys}{}{}",
                    purpose.concat(),
                    link.map_or(String::new(), |side| format!("_{}", side.name()))
                )
            }
            Self::Passage(Passage { rise, shift }) => format!("passage/{rise}_{shift}"),
        }
    }

    pub(super) fn draw(self, exit_word: &Nbt) -> Grid {
        match self {
            Self::Wall(wall) => wall.draw(),
            Self::ChestRoom { goes_down, deck } => shell::chest_room(goes_down, EXITS[deck], exit_word),
            Self::Roof => shell::roof(),
            Self::Plinth => shell::plinth(),
            Self::Porch => shell::porch(),
            Self::Bridge(length) => annex::bridge(length),
            Self::Mini(mini) => mini.draw(),
            Self::Passage(passage) => passage.draw(),
        }
    }

    /// Those of what `draw` gives.
    pub(super) fn bounds(self) -> Area {
        let [min, max] = match self {
            Self::Wall(wall) => wall.bounds(),
            Self::ChestRoom { .. } => [[-1, 0, -1], [16, 5, 16]],
            Self::Roof => [[-2, 0, -2], [17, shell::ROOF_HEIGHT - 1, 17]],
            Self::Plinth => [[-2, -2, -1], [17, -1, 17]],
            Self::Porch => [[-2, -2, shell::FOOT[2]], [17, 3, -2]],
            Self::Bridge(length) => [[0; 3], [2, 3, length - 2]],
            Self::Mini(mini) => [[0; 3], mini.corner()],
            Self::Passage(passage) => [[0; 3], passage.corner()],
        };
        Area { min, max }
    }

    /// Places between which a player must be able to walk, from the first to the second.
    pub(super) fn routes(self) -> Vec<[Pos; 2]> {
        let both_ways = |[a, b]: [Pos; 2]| vec![[a, b], [b, a]];
        match self {
            Self::ChestRoom { goes_down: false, deck } => vec![[up(EXITS[deck], -1), up(ENTRANCE, -1)]],
            Self::ChestRoom { goes_down: true, deck } => vec![[up(EXITS[deck], 3), up(ENTRANCE, 3)]],
            Self::Porch => both_ways([up(shell::FOOT, 1), [7, 1, -2]]),
            Self::Bridge(length) => both_ways([[1, 1, 0], [1, 1, length - 2]]),
            Self::Mini(mini) => {
                let links = mini.link.map(|side| side.step(Mini::MIDDLE, 4));
                let ends = [offset(Mini::MIDDLE, [1, mini.top(), 0])].into_iter().chain(links);
                ends.flat_map(|end| both_ways([Mini::DOOR, end])).collect()
            }
            Self::Passage(passage) => both_ways(passage.ends()),
            Self::Wall(_) | Self::Roof | Self::Plinth => Vec::new(),
        }
    }
}

/// A part in a tower. Its drawing is turned to `facing` about its own zero, which then goes to `origin`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placed {
    pub part: Part,
    pub origin: Pos,
    pub facing: Side,
    /// The number of the floor that it belongs to, from 1.
    pub floor: i32,
}

impl Placed {
    pub(super) fn at(self, pos: Pos) -> Pos {
        offset(self.origin, self.facing.turn(pos))
    }

    pub(super) fn bounds(self) -> Area {
        let Area { min, max } = self.part.bounds();
        Area::new(self.at(min), self.at(max))
    }
}
