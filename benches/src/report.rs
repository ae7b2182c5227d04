//! Figures by row and contender, printed as a Markdown table.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use crate::contenders::Contender;

#[derive(Clone, Copy)]
pub enum Unit {
    Seconds,
    Milliseconds,
    Mebibytes,
    Bytes,
    Count,
    Average,
}

impl Unit {
    fn number(self, value: f64) -> String {
        match self {
            Self::Seconds | Self::Average => format!("{value:.2}"),
            Self::Mebibytes | Self::Milliseconds => format!("{value:.1}"),
            Self::Bytes | Self::Count => format!("{value:.0}"),
        }
    }

    fn show(self, value: f64) -> String {
        let suffix = match self {
            Self::Seconds => " s",
            Self::Milliseconds => " ms",
            Self::Mebibytes => " MiB",
            Self::Bytes => " B",
            Self::Count | Self::Average => "",
        };
        self.number(value) + suffix
    }
}

struct Row {
    work: String,
    unit: Unit,
    samples: BTreeMap<Contender, Vec<f64>>,
}

impl Row {
    fn cell(&self, contender: Contender) -> Option<String> {
        let samples = self.samples.get(&contender)?;
        let middle = self.unit.show(median(samples)?);
        let least = self.unit.number(samples.iter().copied().reduce(f64::min)?);
        let most = self.unit.number(samples.iter().copied().reduce(f64::max)?);
        Some(if least == most { middle } else { format!("{middle} ({least}–{most})") })
    }

    fn ratio(&self, over: Contender, under: Contender) -> Option<String> {
        let ratio = median(self.samples.get(&over)?)? / median(self.samples.get(&under)?)?;
        ratio.is_finite().then(|| format!("{ratio:.2}×"))
    }
}

pub struct Table {
    contenders: Vec<Contender>,
    rows: Vec<Row>,
}

impl Table {
    pub fn new(contenders: Vec<Contender>) -> Self {
        Self { contenders, rows: Vec::new() }
    }

    pub fn column(&mut self, contender: Contender) -> Column<'_> {
        Column { rows: &mut self.rows, contender }
    }

    /// Each pair is in the order in which targets are stated: "within 1.25× of the floor", "4× Strimzi".
    fn ratios(&self) -> Vec<(Contender, Contender)> {
        use Contender::{Floor, Ottla, Strimzi, Tuned};
        let present = |(over, under): &(_, _)| self.contenders.contains(over) && self.contenders.contains(under);
        [(Ottla, Floor), (Strimzi, Ottla), (Tuned, Ottla)].into_iter().filter(present).collect()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ratios = self.ratios();
        let mut heads: Vec<_> = self.contenders.iter().map(Contender::to_string).collect();
        heads.extend(ratios.iter().map(|(over, under)| format!("{over} ÷ {under}")));
        writeln!(out, "| Work | {} |", heads.join(" | "))?;
        writeln!(out, "|---|{}", "--:|".repeat(heads.len()))?;
        for row in &self.rows {
            let figures = self.contenders.iter().map(|contender| row.cell(*contender));
            let ratios = ratios.iter().map(|(over, under)| row.ratio(*over, *under));
            let cells: Vec<_> = figures.chain(ratios).map(Option::unwrap_or_default).collect();
            writeln!(out, "| {} | {} |", row.work, cells.join(" | "))?;
        }
        Ok(())
    }
}

/// Where one run of one contender records its figures.
pub struct Column<'a> {
    rows: &'a mut Vec<Row>,
    pub contender: Contender,
}

impl Column<'_> {
    pub fn record(&mut self, work: &str, unit: Unit, value: f64) {
        eprintln!("  {work}: {}", unit.show(value));
        match self.rows.iter_mut().find(|row| row.work == work) {
            Some(row) => row.samples.entry(self.contender).or_default().push(value),
            None => self.rows.push(Row { work: work.into(), unit, samples: [(self.contender, vec![value])].into() }),
        }
    }

    pub fn time(&mut self, work: &str, time: Duration) {
        self.record(work, Unit::Seconds, time.as_secs_f64());
    }
}

/// A count below a million, as a row's name gives it.
pub fn grouped(count: usize) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", count / 1000, count % 1000) }
}

pub fn median(samples: &[f64]) -> Option<f64> {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    let below = sorted.get(sorted.len().checked_sub(1)? / 2)?;
    Some((below + sorted.get(sorted.len() / 2)?) / 2.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratios_compare_medians_and_are_blank_where_undefined() {
        let mut table = Table::new(vec![Contender::Ottla, Contender::Floor]);
        for seconds in [9.0, 5.0, 6.0] {
            table.column(Contender::Ottla).record("Create", Unit::Seconds, seconds);
        }
        for seconds in [3.0, 5.0] {
            table.column(Contender::Floor).record("Create", Unit::Seconds, seconds);
        }
        table.column(Contender::Ottla).record("Idle", Unit::Count, 0.0);
        table.column(Contender::Floor).record("Idle", Unit::Count, 0.0);
        table.column(Contender::Ottla).record("Memory", Unit::Mebibytes, 20.0);

        let expected = "| Work | Ottla | Floor | Ottla ÷ Floor |\n\
                        |---|--:|--:|--:|\n\
                        | Create | 6.00 s (5.00–9.00) | 4.00 s (3.00–5.00) | 1.50× |\n\
                        | Idle | 0 | 0 |  |\n\
                        | Memory | 20.0 MiB |  |  |\n";
        assert_eq!(table.to_string(), expected);
    }
}
