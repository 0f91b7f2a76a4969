//! Draws as `sim luck` fixes them, and a search for the lucks that tell each chance from any other.

use std::collections::BTreeSet;
use std::fmt;

/// How closely a chance is pinned.
const MARGIN: f64 = 0.0005;

#[derive(Clone, Copy)]
pub(super) struct Luck {
    pub threshold: f64,
    /// Whether each range gives its greatest value or its least.
    pub is_high: bool,
    pub difficulty: u32,
}

impl Luck {
    pub(super) const fn new(threshold: f64, is_high: bool, difficulty: u32) -> Self {
        Self { threshold, is_high, difficulty }
    }

    pub(super) fn commands(self) -> String {
        let (threshold, pick, difficulty) = (self.threshold, u8::from(self.is_high), self.difficulty);
        format!("sim luck {threshold} {pick}\nfunction twine:difficulty/fix {{value:{difficulty}}}\n")
    }
}

impl fmt::Display for Luck {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ranges = if self.is_high { "high" } else { "low" };
        write!(f, "difficulty {}, chances above {}, {ranges} ranges", self.difficulty, self.threshold)
    }
}

/// A rule's number, and one of its chances in millionths.
type Asked = (u32, u32);

pub(super) struct Dice {
    pub luck: Luck,
    asked: BTreeSet<Asked>,
}

impl Dice {
    pub(super) fn fixed(&mut self, rule: u32, percent: f64) -> bool {
        if percent < 100.0 {
            self.asked.insert((rule, (percent * 10_000.0) as u32));
        }
        percent / 100.0 > self.luck.threshold
    }

    /// C31. The scale is a second draw, which at its highest asks for the difficulty at which the chance is whole.
    pub(super) fn scaled(&mut self, rule: u32, percent: f64) -> bool {
        let needed = self.between(1, (10_000.0 / percent.max(100.0)).ceil() as u32);
        self.fixed(rule, percent) && self.luck.difficulty >= needed
    }

    pub(super) fn between(&self, least: u32, most: u32) -> u32 {
        if self.luck.is_high { most } else { least }
    }
}

/// The chances that have been tried from below, and from above.
#[derive(Default)]
pub(super) struct Search(BTreeSet<(Asked, bool)>);

impl Search {
    /// Plays with each luck, and then just under and just over each chance that is met for the first time.
    pub(super) fn play(&mut self, lucks: &[Luck], play: impl Fn(&mut Dice) -> String) -> String {
        let run = |luck| {
            let mut dice = Dice { luck, asked: BTreeSet::new() };
            (play(&mut dice), dice.asked)
        };
        let (mut text, mut waiting, mut tried) = (String::new(), BTreeSet::new(), BTreeSet::new());
        for (case, asked) in lucks.iter().copied().map(run) {
            text += &case;
            waiting.extend(asked);
        }
        while let Some(chance) = waiting.pop_first() {
            tried.insert(chance);
            for is_over in [false, true] {
                let threshold = f64::from(chance.1) / 1e6 + if is_over { MARGIN } else { -MARGIN };
                let (case, asked) = run(Luck::new(threshold, false, 100));
                if asked.contains(&chance) && self.0.insert((chance, is_over)) {
                    text += &case;
                }
                waiting.extend(asked.difference(&tried));
            }
        }
        text
    }
}
