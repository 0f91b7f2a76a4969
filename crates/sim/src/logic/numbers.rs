//! Number providers, and values that grow with an enchantment's level.

use twinec_game::Version;
use twinec_game::nbt::{Nbt, NbtPath};
use twinec_game::reader::Reader;

use super::Context;
use crate::{Run, Sim, fail, unsupported};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Precision {
    Int,
    Float,
}

pub(super) fn by_level(value: &Nbt, level: i32) -> Run<f64> {
    let (field, n) = (|key| value.float(key).unwrap_or(0.0), f64::from(level));
    let inner = |key| by_level(value.get(key).unwrap_or(&Nbt::Int(0)), level);
    Ok(match value.name("type") {
        None => value.as_f64().unwrap_or(0.0),
        Some("linear") => field("base") + field("per_level_above_first") * (n - 1.0),
        Some("levels_squared") => n * n + field("added"),
        Some("clamped") => inner("value")?.max(field("min")).min(field("max")),
        Some("fraction") => Some(inner("denominator")?)
            .filter(|by| *by != 0.0)
            .map_or(Ok(0.0), |by| inner("numerator").map(|top| top / by))?,
        Some("exponent") => inner("base")?.powf(inner("power")?),
        Some("lookup") => {
            value.each("values").get(level as usize - 1).and_then(Nbt::as_f64).map_or_else(|| inner("fallback"), Ok)?
        }
        Some(other) => return unsupported(format!("the level-based value `{other}`")),
    })
}

impl Sim<'_> {
    pub(crate) fn int(&mut self, provider: Option<&Nbt>, context: &Context) -> Run<i32> {
        provider.map_or(Ok(0), |provider| self.number(provider, context, Precision::Int).map(|n| n as i32))
    }

    pub(crate) fn number(&mut self, provider: &Nbt, context: &Context, precision: Precision) -> Run<f64> {
        let exact = self.evaluate(provider, context, precision)?;
        let is_stored_int = provider.name("type") == Some("storage");
        match precision {
            Precision::Float if exact.is_finite() => Ok((exact as f32).into()),
            // Before 26.3 there are only floats, which are rounded where a whole number is wanted.
            Precision::Int if self.facts.version < Version::V26_3 && !is_stored_int => {
                Ok((f64::from(exact as f32) + 0.5).floor().clamp(i32::MIN.into(), i32::MAX.into()))
            }
            Precision::Int if (f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(&exact.trunc()) => Ok(exact.trunc()),
            _ => fail("the number is out of range"),
        }
    }

    fn evaluate(&mut self, provider: &Nbt, context: &Context, precision: Precision) -> Run<f64> {
        if provider.as_str().is_some() {
            let registry = if precision == Precision::Int { "context_int_provider" } else { "context_float_provider" };
            return self.evaluate(self.data.inline(registry, provider)?, &context.deeper()?, precision);
        }
        let part = |sim: &mut Self, key: &str, precision| {
            provider.get(key).map_or(Ok(0.0), |inner| sim.number(inner, context, precision))
        };
        let pair = |sim: &mut Self, a, b| Ok((part(sim, a, precision)?, part(sim, b, precision)?));
        Ok(match provider.name("type").unwrap_or("uniform") {
            _ if provider.number_kind().is_some() => provider.as_f64().unwrap_or(0.0),
            "constant" => provider.float("value").unwrap_or(0.0),
            "uniform" => match (pair(self, "min", "max")?, precision) {
                ((min, max), Precision::Int) => self.random_int(min as i32, max as i32).into(),
                ((min, max), Precision::Float) => min + self.random_unit() * (max - min).max(0.0),
            },
            "binomial" => {
                let (tosses, chance) = (part(self, "n", Precision::Int)?, part(self, "p", Precision::Float)?);
                (0..(tosses as i32).min(1 << 20)).filter(|_| self.chance(chance)).count() as f64
            }
            "score" => {
                let target = provider.get("target").unwrap_or(provider);
                let entity = target.as_name().or(target.name("target")).and_then(|target| context.entity(target));
                let holder = target.get("name").and_then(Nbt::as_str).or(entity.map(|id| &*self.world[id].name));
                match holder
                    .zip(provider.get("score").and_then(Nbt::as_str))
                    .and_then(|(holder, objective)| self.world.scores.get(holder, objective))
                {
                    Some(score) => f64::from(score) * provider.float("scale").unwrap_or(1.0),
                    None => part(self, "fallback", precision)?,
                }
            }
            "storage" => {
                let path =
                    provider.get("path").and_then(Nbt::as_str).and_then(|path| Reader::whole(path, NbtPath::read).ok());
                let root = provider.id("storage").and_then(|id| self.world.storage.get(&id));
                match path
                    .zip(root)
                    .and_then(|(path, root)| if let [only] = path.get(root)[..] { only.as_f64() } else { None })
                {
                    Some(stored) => stored,
                    None => part(self, "fallback", precision)?,
                }
            }
            "enchantment_level" => by_level(provider.get("amount").unwrap_or(provider), context.enchantment_level)?,
            "conditional" => {
                let passes = self.is_allowed(provider, context)?;
                part(self, if passes { "on_true" } else { "on_false" }, precision)?
            }
            "number_dispatcher" => {
                for case in provider.each("cases") {
                    if self.is_allowed(case, context)? {
                        return self.number(case.get("value").unwrap_or(&Nbt::Int(0)), context, precision);
                    }
                }
                part(self, "default", precision)?
            }
            "weighted_list" => {
                let options = provider.each("distribution");
                let drawn = self.weighted(options.iter().map(|option| option.int("weight").unwrap_or(1)));
                drawn
                    .and_then(|index| options[index].get("data"))
                    .map_or(Ok(0.0), |inner| self.number(inner, context, precision))?
            }
            kind @ ("sum" | "add" | "mul" | "min" | "max" | "avg" | "length") => {
                let each = if kind == "sum" { Precision::Float } else { precision };
                let inputs = provider.each(if kind == "sum" { "summands" } else { "inputs" }).iter();
                let inputs = inputs.map(|input| self.number(input, context, each)).collect::<Run<Vec<_>>>()?;
                match kind {
                    // Unlike the other old providers, a sum is rounded down (`Sum.getInt`).
                    "sum" if precision == Precision::Int => {
                        inputs.iter().map(|n| *n as f32).sum::<f32>().floor().into()
                    }
                    "mul" => inputs.iter().product(),
                    "min" => inputs.into_iter().fold(f64::INFINITY, f64::min),
                    "max" => inputs.into_iter().fold(f64::NEG_INFINITY, f64::max),
                    "avg" => inputs.iter().sum::<f64>() / inputs.len() as f64,
                    "length" => inputs.iter().map(|n| n * n).sum::<f64>().sqrt(),
                    _ => inputs.iter().sum(),
                }
            }
            kind @ ("sub" | "div" | "mod" | "floor_div" | "floor_mod") => match (kind, pair(self, "left", "right")?) {
                ("sub", (a, b)) => a - b,
                ("div", (a, b)) => a / b,
                ("mod", (a, b)) => a % b,
                ("floor_div", (a, b)) => (a / b).floor(),
                (_, (a, b)) => a - (a / b).floor() * b,
            },
            "pow" => pair(self, "base", "exponent").map(|(base, exponent)| base.powf(exponent))?,
            "from_int" => part(self, "input", Precision::Int)?,
            "from_float" => part(self, "input", Precision::Float)?,
            kind => {
                let input = part(self, "input", precision)?;
                match kind {
                    "abs" => input.abs(),
                    "negate" => -input,
                    "sqrt" => input.sqrt(),
                    "sin" => input.sin(),
                    "cos" => input.cos(),
                    "floor" => input.floor(),
                    "ceil" => input.ceil(),
                    "round" => (input + 0.5).floor(),
                    "truncate" => input.trunc(),
                    _ => return unsupported(format!("the number provider `{kind}`")),
                }
            }
        })
    }
}
