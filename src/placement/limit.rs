//! The budget. A broker hosts at most factor × b × r replicas, for b brokers and replication factor r. Over the whole
//! cluster r cancels, which leaves factor × b² partitions.
//!
//! The reconciler and the webhook both decide with [`Budget`].

use crate::api::cluster::{LimitMode, PartitionLimit};
use crate::api::status::counted;
use crate::api::tenant::Tenant;
use crate::api::{KafkaCluster, Key};

/// From this share of the budget on, growth gets a warning.
const NEAR_PERCENT: u64 = 80;

#[derive(Clone, Debug, PartialEq)]
pub struct Budget {
    pub cluster: Key,
    pub rule: PartitionLimit,
    pub brokers: u32,
    /// The partitions of every topic but Kafka's own.
    pub used: u64,
}

/// A new topic, or more partitions for one that exists.
#[derive(Clone, Copy, Debug)]
pub struct Growth<'a> {
    pub topic: &'a str,
    pub from: u32,
    pub to: u32,
    pub replicas: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    /// Accepted, though near the limit or, with `mode: Warn`, over it.
    Warned(String),
    Refused(String),
}

/// Judges growth by a tenant whose topics have `used` partitions. The cluster's `mode` does not soften it.
pub fn judge_tenant(tenant: &Tenant, used: u64, growth: Growth) -> Result<(), String> {
    let Some(max) = tenant.max_partitions else { return Ok(()) };
    let room = u64::from(max).saturating_sub(used);
    if growth.added() <= room {
        return Ok(());
    }
    Err(format!(
        "{} but tenant {} has room for {room} ({used} of {max} used). {}, or ask for a higher maxPartitions.",
        growth.needs(),
        tenant.namespace,
        growth.fitting(room)
    ))
}

impl Growth<'_> {
    pub fn added(&self) -> u64 {
        self.to.saturating_sub(self.from).into()
    }

    pub fn needs(&self) -> String {
        let unit = if self.from == 0 { "partition" } else { "more partition" };
        format!("topic {:?} needs {}", self.topic, counted(self.added(), unit))
    }

    /// The remedy that fits in `room`.
    fn fitting(&self, room: u64) -> String {
        match room {
            0 => "Delete a topic".into(),
            _ => format!("Use {} or fewer", u64::from(self.from) + room),
        }
    }
}

impl Budget {
    pub fn new(cluster: &KafkaCluster, used: u64) -> Self {
        Self { cluster: Key::of(cluster), rule: cluster.spec.partition_limit, brokers: cluster.budget_brokers(), used }
    }

    pub fn limit(&self) -> u64 {
        self.limit_for(self.brokers)
    }

    pub fn room(&self) -> u64 {
        self.limit().saturating_sub(self.used)
    }

    pub fn judge_growth(&self, growth: Growth) -> Verdict {
        let Growth { topic, replicas, .. } = growth;
        let Self { cluster, used, brokers, rule } = self;
        let (added, limit, room) = (growth.added(), self.limit(), self.room());
        let after = used + added;
        if added == 0 || after * 100 < limit * NEAR_PERCENT {
            return Verdict::Accepted;
        }
        if added <= room {
            let percent = after * 100 / limit;
            return Verdict::Warned(format!(
                "topic {topic:?} takes cluster {cluster} to {percent}% of the partition limit ({after} of {limit})"
            ));
        }
        let (needs, fewer) = (growth.needs(), growth.fitting(room));
        let per_broker = u64::from(rule.factor) * u64::from(*brokers) * u64::from(replicas);
        let sum = format!("{} × {} × {}", rule.factor, counted(*brokers, "broker"), counted(replicas, "replica"));
        let more = counted(self.brokers_for(after) - u64::from(*brokers), "broker");
        self.over(format!(
            "{needs} but cluster {cluster} has room for {room} ({used} of {limit} used; \
             {sum} = {per_broker} per broker). {fewer}, or add {more}."
        ))
    }

    /// Judges a change to `brokers` brokers.
    pub fn judge_scale(&self, brokers: u32) -> Verdict {
        let (Self { cluster, used, rule, .. }, limit) = (self, self.limit_for(brokers));
        if brokers >= self.brokers || *used <= limit {
            return Verdict::Accepted;
        }
        let keep = counted(self.brokers_for(*used).min(self.brokers.into()), "broker");
        self.over(format!(
            "spec.brokers.replicas: cluster {cluster} holds {used} partitions, but with {} it has room for {limit} \
             ({} × {brokers} × {brokers}). Keep {keep}, or delete {}.",
            counted(brokers, "broker"),
            rule.factor,
            counted(used - limit, "partition"),
        ))
    }

    fn over(&self, message: String) -> Verdict {
        match self.rule.mode {
            LimitMode::Enforce => Verdict::Refused(message),
            LimitMode::Warn => Verdict::Warned(message),
        }
    }

    fn limit_for(&self, brokers: u32) -> u64 {
        u64::from(self.rule.factor).saturating_mul(u64::from(brokers).pow(2))
    }

    /// The fewest brokers whose budget holds `partitions`, which is at least 1.
    fn brokers_for(&self, partitions: u64) -> u64 {
        (partitions.div_ceil(self.rule.factor.max(1).into()) - 1).isqrt() + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn budget(brokers: u32, used: u64) -> Budget {
        Budget { cluster: Key::new("kafka", "main"), rule: PartitionLimit::default(), brokers, used }
    }

    fn clicks(from: u32, to: u32) -> Growth<'static> {
        Growth { topic: "clicks", from, to, replicas: 3 }
    }

    #[test]
    fn a_refusal_gives_the_numbers_and_two_remedies() {
        let expected = "topic \"clicks\" needs 200 partitions but cluster kafka/main has room for 60 (840 of 900 used; \
                        100 × 3 brokers × 3 replicas = 900 per broker). Use 60 or fewer, or add 1 broker.";
        assert_eq!(budget(3, 840).judge_growth(clicks(0, 200)), Verdict::Refused(expected.into()));
    }

    #[test]
    fn the_remedy_for_growth_is_the_total_that_fits() {
        let Verdict::Refused(message) = budget(3, 840).judge_growth(clicks(40, 801)) else { panic!("accepted") };
        assert!(message.contains("needs 761 more partitions"), "{message}");
        assert!(message.ends_with("Use 100 or fewer, or add 2 brokers."), "{message}");
    }

    #[test]
    fn a_cluster_over_its_limit_refuses_only_growth() {
        assert_eq!(budget(3, 950).judge_growth(clicks(950, 950)), Verdict::Accepted);
        assert_eq!(budget(3, 950).judge_scale(4), Verdict::Accepted);
        assert!(matches!(budget(3, 950).judge_growth(clicks(0, 1)), Verdict::Refused(m) if m.contains("room for 0")));
    }

    #[test]
    fn growth_is_warned_of_from_four_fifths() {
        assert_eq!(budget(3, 700).judge_growth(clicks(0, 19)), Verdict::Accepted);
        assert!(matches!(budget(3, 700).judge_growth(clicks(0, 20)), Verdict::Warned(m) if m.contains("80%")));
    }

    #[test]
    fn warn_mode_admits_what_enforce_refuses_in_the_same_words() {
        let Verdict::Refused(message) = budget(3, 0).judge_growth(clicks(0, 901)) else { panic!("accepted") };
        let lenient = Budget { rule: PartitionLimit { factor: 100, mode: LimitMode::Warn }, ..budget(3, 0) };
        assert_eq!(lenient.judge_growth(clicks(0, 901)), Verdict::Warned(message));
    }

    #[test]
    fn four_brokers_holding_901_partitions_cannot_become_three() {
        assert_eq!(budget(4, 900).judge_scale(3), Verdict::Accepted);
        let expected = "spec.brokers.replicas: cluster kafka/main holds 901 partitions, but with 3 brokers it has room \
                        for 900 (100 × 3 × 3). Keep 4 brokers, or delete 1 partition.";
        assert_eq!(budget(4, 901).judge_scale(3), Verdict::Refused(expected.into()));
    }
}
