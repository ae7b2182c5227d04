//! Flux's status contract: `Ready` is always there, with at most one of `Reconciling` and `Stalled`.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Reason;

/// The `observedGeneration` of a resource that the operator has not yet seen.
pub const NEVER_OBSERVED: i64 = -1;
pub const READY: &str = "Ready";
pub const RECONCILING: &str = "Reconciling";
pub const STALLED: &str = "Stalled";

/// Messages quote users' values, which can be of any length. An event's note holds 1,024 bytes.
const MAX_MESSAGE_BYTES: usize = 1000;

/// How a pass over one resource ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Kafka has confirmed the spec. The text may be empty.
    Ready(String),
    /// It will get there with no one's help.
    Waiting(Reason, String),
    /// A person must act.
    Stalled(Reason, String),
    Suspended,
}

impl Outcome {
    pub fn ready() -> Self {
        Self::Ready(String::new())
    }

    pub fn reason(&self) -> Reason {
        match self {
            Self::Ready(_) => Reason::Reconciled,
            Self::Waiting(reason, _) | Self::Stalled(reason, _) => *reason,
            Self::Suspended => Reason::Suspended,
        }
    }

    pub fn message(&self) -> &str {
        match self {
            Self::Ready(message) | Self::Waiting(_, message) | Self::Stalled(_, message) => message,
            Self::Suspended => "spec.suspend is set; remove it to resume",
        }
    }

    /// Whether a call failed, so that nothing but trying again will bring news.
    pub fn is_transient(&self) -> bool {
        matches!(self, Self::Waiting(Reason::KafkaUnavailable | Reason::KubernetesError, _))
    }

    /// Of two outcomes for one resource, the one that its owner most needs to see. A tie goes to `self`.
    pub fn or_worse(self, other: Self) -> Self {
        let rank = |outcome: &Self| match outcome {
            Self::Ready(_) => 0,
            Self::Suspended => 1,
            Self::Waiting(..) => 2,
            Self::Stalled(..) => 3,
        };
        if rank(&other) > rank(&self) { other } else { self }
    }

    /// The conditions that report this outcome. `previous` supplies the times of those that have not flipped.
    pub fn conditions(&self, generation: i64, previous: &[Condition], now: Timestamp) -> Vec<Condition> {
        let (ready, abnormal) = match self {
            Self::Ready(_) => (Truth::True, None),
            Self::Waiting(..) => (Truth::False, Some(RECONCILING)),
            Self::Stalled(..) => (Truth::False, Some(STALLED)),
            Self::Suspended => (Truth::Unknown, None),
        };
        [(READY, ready)]
            .into_iter()
            .chain(abnormal.map(|type_| (type_, Truth::True)))
            .map(|(type_, truth)| {
                Condition::new(type_, truth, self.reason(), self.message(), generation, previous, now)
            })
            .collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Truth {
    True,
    False,
    Unknown,
}

/// One aspect of a resource's state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Condition {
    /// The aspect: Ready; Reconciling while the operator works or waits; Stalled when a person must act.
    #[serde(rename = "type")]
    pub type_: String,
    /// Whether it holds.
    pub status: Truth,
    /// The cause, as one word.
    pub reason: String,
    /// The cause and the remedy, for people.
    pub message: String,
    /// The generation of the spec that this is about.
    pub observed_generation: i64,
    /// When `status` last changed.
    #[schemars(extend("format" = "date-time"))]
    pub last_transition_time: String,
}

impl Condition {
    pub fn new(
        type_: &str,
        status: Truth,
        reason: Reason,
        message: &str,
        generation: i64,
        previous: &[Condition],
        now: Timestamp,
    ) -> Self {
        let unflipped = find(previous, type_).filter(|old| old.status == status);
        Self {
            type_: type_.into(),
            status,
            reason: reason.to_string(),
            message: shortened(message),
            observed_generation: generation,
            last_transition_time: unflipped.map_or_else(|| format!("{now:.0}"), |old| old.last_transition_time.clone()),
        }
    }
}

pub fn find<'a>(conditions: &'a [Condition], type_: &str) -> Option<&'a Condition> {
    conditions.iter().find(|condition| condition.type_ == type_)
}

pub fn shortened(message: &str) -> String {
    match message.split_at_checked(message.floor_char_boundary(MAX_MESSAGE_BYTES)) {
        Some((start, rest)) if !rest.is_empty() => format!("{start}…"),
        _ => message.into(),
    }
}

/// Joins the first few of `items` for a message, and counts the rest.
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(8).map(|item| item.to_string()).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        rest => format!("{shown} and {rest} more"),
    }
}

/// "1 broker", "3 brokers".
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A resource whose status follows the contract.
pub trait Reported: kube::Resource<DynamicType = ()> {
    type Status: Serialize + PartialEq;

    fn status(&self) -> Option<&Self::Status>;
    fn conditions_in(status: &Self::Status) -> &[Condition];

    fn conditions(&self) -> &[Condition] {
        self.status().map_or(&[], Self::conditions_in)
    }

    fn generation(&self) -> i64 {
        self.meta().generation.unwrap_or_default()
    }

    fn is_settled(&self) -> bool {
        self.is_ready() && self.meta().deletion_timestamp.is_none()
    }

    /// Whether the status says that the current spec is carried out.
    fn is_ready(&self) -> bool {
        find(self.conditions(), READY)
            .is_some_and(|ready| ready.status == Truth::True && ready.observed_generation == self.generation())
    }
}

macro_rules! reported {
    ($($kind:ty => $status:ty),*) => {$(
        impl Reported for $kind {
            type Status = $status;

            fn status(&self) -> Option<&$status> {
                self.status.as_ref()
            }

            fn conditions_in(status: &$status) -> &[Condition] {
                &status.conditions
            }
        }
    )*};
}

reported!(
    super::KafkaCluster => super::cluster::KafkaClusterStatus,
    super::KafkaTopic => super::topic::KafkaTopicStatus,
    super::KafkaUser => super::user::KafkaUserStatus
);

#[cfg(test)]
mod tests {
    use super::*;

    fn at(second: i64) -> Timestamp {
        Timestamp::from_second(second).unwrap()
    }

    #[test]
    fn ready_is_always_there_with_at_most_one_abnormal_condition() {
        let cases = [
            (Outcome::ready(), vec![(READY, Truth::True)]),
            (Outcome::Suspended, vec![(READY, Truth::Unknown)]),
            (Outcome::Waiting(Reason::BrokerFull, "".into()), vec![(READY, Truth::False), (RECONCILING, Truth::True)]),
            (Outcome::Stalled(Reason::Conflict, "".into()), vec![(READY, Truth::False), (STALLED, Truth::True)]),
        ];
        for (outcome, expected) in cases {
            let conditions = outcome.conditions(1, &[], at(0));
            assert_eq!(conditions.iter().map(|c| (c.type_.as_str(), c.status)).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn a_transition_time_moves_only_when_the_condition_flips() {
        let waiting = Outcome::Waiting(Reason::BrokerFull, "".into()).conditions(1, &[], at(0));
        let stalled = Outcome::Stalled(Reason::Conflict, "".into()).conditions(2, &waiting, at(60));
        assert_eq!(stalled[0].last_transition_time, "1970-01-01T00:00:00Z");
        assert_eq!(stalled[1].last_transition_time, "1970-01-01T00:01:00Z");
    }

    #[test]
    fn a_long_message_is_cut_between_characters() {
        assert_eq!(shortened(&"€".repeat(400)), format!("{}…", "€".repeat(333)));
    }
}
