//! Requests as the API server counts them, in `apiserver_request_total`.
//!
//! That metric does not say who asked. Nothing else in the sandbox uses an operator's API group, so the requests to it
//! are the operator's and the benchmark's own.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Result, ensure};

use super::command::kubectl;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind {
    pub group: String,
    pub resource: String,
    subresource: String,
    verb: String,
}

#[derive(Clone, Default)]
pub struct Requests(BTreeMap<Kind, f64>);

impl Requests {
    pub async fn so_far() -> Result<Self> {
        let requests = Self::parse(&kubectl(&["get", "--raw", "/metrics"]).await?);
        ensure!(!requests.0.is_empty(), "the API server's metrics have no apiserver_request_total");
        Ok(requests)
    }

    /// Leaves out watches, which are counted when they time out and so say nothing of the work.
    fn parse(metrics: &str) -> Self {
        let mut requests = Self::default();
        for (kind, count) in metrics.lines().filter_map(parse_line).filter(|(kind, _)| kind.verb != "WATCH") {
            *requests.0.entry(kind).or_default() += count;
        }
        requests
    }

    /// Those made since `earlier`, of the kinds that `counts` accepts.
    pub fn since(mut self, earlier: &Self, counts: impl Fn(&Kind) -> bool) -> Self {
        self.0.retain(|kind, count| {
            *count -= earlier.0.get(kind).unwrap_or(&0.0);
            *count > 0.0 && counts(kind)
        });
        self
    }

    pub fn total_for(&self, resource: &str) -> f64 {
        self.clone().since(&Self::default(), |kind| kind.resource == resource).total()
    }

    pub fn total(&self) -> f64 {
        // An empty `sum` of floats is negative zero, which prints its sign.
        self.0.values().fold(0.0, |total, count| total + count)
    }
}

fn parse_line(line: &str) -> Option<(Kind, f64)> {
    let (labels, count) = line.strip_prefix("apiserver_request_total{")?.split_once("} ")?;
    let labels: BTreeMap<_, _> = labels.split(',').filter_map(|pair| pair.split_once('=')).collect();
    let label = |name| Some(labels.get(name)?.trim_matches('"').to_owned());
    let kind = Kind {
        group: label("group")?,
        resource: label("resource")?,
        subresource: label("subresource")?,
        verb: label("verb")?,
    };
    Some((kind, count.parse().ok()?))
}

impl fmt::Display for Requests {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let describe = |(Kind { resource, subresource, verb, .. }, count): (&Kind, &f64)| {
            format!("{count} {verb} {resource}/{subresource}").trim_end_matches('/').to_owned()
        };
        let kinds: Vec<_> = self.0.iter().map(describe).collect();
        if kinds.is_empty() { out.write_str("none") } else { out.write_str(&kinds.join(", ")) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(code: u16, group: &str, verb: &str, count: &str) -> String {
        let labels = format!(r#"code="{code}",group="{group}",resource="topics",subresource="status",verb="{verb}""#);
        format!("apiserver_request_total{{{labels}}} {count}\n")
    }

    #[test]
    fn counts_new_requests_of_every_code_but_no_watches() {
        let earlier = Requests::parse(&line(200, "a", "PATCH", "999999"));
        let later = [
            line(200, "a", "PATCH", "1.000003e+06"),
            line(409, "a", "PATCH", "2"),
            line(200, "a", "WATCH", "1"),
            line(200, "b", "PATCH", "50"),
        ];
        let made = Requests::parse(&later.concat()).since(&earlier, |kind| kind.group == "a");
        assert_eq!(made.to_string(), "6 PATCH topics/status");
    }
}
