//! Access control entries.

use std::collections::BTreeSet;
use std::fmt;

use crate::api::user::{Operation, PatternType, Permission, ResourceType};

/// The name of the cluster resource.
pub const CLUSTER_NAME: &str = "kafka-cluster";
/// As a name or a host: all of them.
pub const ANY: &str = "*";

/// One entry of a principal. It keeps Kafka's codes, because a broker may hold kinds that the API has no word for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Acl {
    pub resource_type: i8,
    pub name: String,
    pub pattern_type: i8,
    pub operation: i8,
    pub permission: i8,
    pub host: String,
}

pub type Acls = BTreeSet<Acl>;

impl Acl {
    /// Allows `operation` from any host.
    pub fn allow(operation: Operation, resource: ResourceType, pattern: PatternType, name: &str) -> Self {
        Self {
            resource_type: resource as i8,
            name: name.into(),
            pattern_type: pattern as i8,
            operation: operation as i8,
            permission: Permission::Allow as i8,
            host: ANY.into(),
        }
    }

    pub fn is_deny(&self) -> bool {
        self.permission == Permission::Deny as i8
    }
}

impl fmt::Display for Acl {
    /// For example: `allow Read on topic prefix "chess-"`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Codes 0 and 1 mean "unknown" and "any", which no stored entry has.
        let word = |words: &'static str, code: i8| {
            usize::try_from(code).ok().and_then(|code| words.split(' ').nth(code.checked_sub(2)?)).unwrap_or("other")
        };
        let operations = "All Read Write Create Delete Alter Describe ClusterAction DescribeConfigs AlterConfigs \
                          IdempotentWrite CreateTokens DescribeTokens TwoPhaseCommit";
        let resource = word("topic group cluster transactionalId delegationToken user", self.resource_type);
        let prefix = if self.pattern_type == PatternType::Prefix as i8 { " prefix" } else { "" };
        let (permission, operation) = (word("deny allow", self.permission), word(operations, self.operation));
        write!(f, "{permission} {operation} on {resource}{prefix} {:?}", self.name)?;
        if self.host == ANY { Ok(()) } else { write!(f, " from {}", self.host) }
    }
}

/// The principal that every client matches.
pub const EVERYONE: &str = "User:*";

/// What `authorization.type: none` gives [`EVERYONE`]: all but the rights to alter the cluster.
pub fn open_access() -> Acls {
    let all = [ResourceType::Topic, ResourceType::Group, ResourceType::TransactionalId]
        .map(|kind| (Operation::All, kind, ANY));
    let cluster = [Operation::Describe, Operation::DescribeConfigs, Operation::IdempotentWrite]
        .map(|operation| (operation, ResourceType::Cluster, CLUSTER_NAME));
    all.into_iter()
        .chain(cluster)
        .map(|(operation, kind, name)| Acl::allow(operation, kind, PatternType::Literal, name))
        .collect()
}
