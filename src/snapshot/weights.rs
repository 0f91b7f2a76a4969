//! A weighted draw is compared with running sums, and one weight would change all that follow. They are shown as steps.

use super::items::OPEN;

const START: &str = "execute if score #drawn ";
const BEFORE: &str = " matches ..";

/// Each sum of a function as what it adds to the last.
pub(super) fn as_steps(text: &str) -> String {
    let mut last = 0;
    let mut step = |line: &str| {
        let (start, rest) = line.split_once(BEFORE).filter(|_| line.starts_with(START))?;
        let (digits, end) = rest.split_once(' ')?;
        let sum = digits.parse::<u32>().ok().filter(|sum| sum.to_string() == digits).map(i64::from)?;
        Some(format!("{start}{BEFORE}{OPEN}{:+}› {end}", sum - std::mem::replace(&mut last, sum)))
    };
    text.split_inclusive('\n').map(|line| step(line).unwrap_or_else(|| line.into())).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_sum_is_shown_as_its_weight() {
        let draw =
            |ends: [&str; 2]| ends.map(|end| format!("execute if score #drawn v matches ..{end} run say\n")).concat();
        assert_eq!(super::as_steps(&draw(["40", "200"])), draw(["‹+40›", "‹+160›"]));
        assert_eq!(super::as_steps(&draw(["07", "-1"])), draw(["07", "-1"]));
    }
}
