//! Reading, creating and deleting ACLs.

use std::collections::HashMap;

use kafka_protocol::ResponseError;
use kafka_protocol::messages::create_acls_request::AclCreation;
use kafka_protocol::messages::delete_acls_request::DeleteAclsFilter;
use kafka_protocol::messages::{CreateAclsRequest, DeleteAclsRequest, DescribeAclsRequest};

use super::{Admin, MAX_RECORDS, Refusals, Rejection, Result, check, text};
use crate::model::Address;
use crate::model::acl::{Acl, Acls};

/// In a filter: every resource type, pattern type, operation or permission.
const ANY: i8 = 1;

impl Admin {
    /// The ACLs of `principal`, or of everyone, by principal.
    pub async fn describe_acls(&self, principal: Option<&str>) -> Result<HashMap<String, Acls>> {
        self.describe_acls_via(None, principal).await
    }

    /// The same, as the broker at `via` has them.
    pub async fn describe_acls_via(
        &self,
        via: Option<&Address>,
        principal: Option<&str>,
    ) -> Result<HashMap<String, Acls>> {
        let request = DescribeAclsRequest::default()
            .with_resource_type_filter(ANY)
            .with_resource_name_filter(None)
            .with_pattern_type_filter(ANY)
            .with_principal_filter(principal.map(text))
            .with_host_filter(None)
            .with_operation(ANY)
            .with_permission_type(ANY);
        let response = self.call_via(via, &request).await?;
        // A cluster with no authorizer has no ACLs. It says so when one is created.
        if response.error_code != ResponseError::SecurityDisabled.code() {
            check(response.error_code, response.error_message.as_ref())?;
        }
        let mut all = HashMap::<String, Acls>::new();
        for resource in &response.resources {
            for entry in &resource.acls {
                all.entry(entry.principal.to_string()).or_default().insert(Acl {
                    resource_type: resource.resource_type,
                    name: resource.resource_name.to_string(),
                    pattern_type: resource.pattern_type,
                    operation: entry.operation,
                    permission: entry.permission_type,
                    host: entry.host.to_string(),
                });
            }
        }
        Ok(all)
    }

    /// Takes pairs of principal and entry, and returns the principals for which Kafka refused any.
    pub async fn create_acls(&self, acls: &[(&str, &Acl)]) -> Result<Refusals> {
        let mut refused = Refusals::new();
        for chunk in acls.chunks(MAX_RECORDS) {
            let creations = chunk.iter().map(|(principal, acl)| {
                AclCreation::default()
                    .with_resource_type(acl.resource_type)
                    .with_resource_name(text(&acl.name))
                    .with_resource_pattern_type(acl.pattern_type)
                    .with_principal(text(principal))
                    .with_host(text(&acl.host))
                    .with_operation(acl.operation)
                    .with_permission_type(acl.permission)
            });
            let response = self.call(&CreateAclsRequest::default().with_creations(creations.collect())).await?;
            let results = response.results.iter().map(|result| check(result.error_code, result.error_message.as_ref()));
            refused.extend(refusals(chunk, results));
        }
        Ok(refused)
    }

    /// Like [`Self::create_acls`]. An entry that does not exist is no error.
    pub async fn delete_acls(&self, acls: &[(&str, &Acl)]) -> Result<Refusals> {
        let mut refused = Refusals::new();
        for chunk in acls.chunks(MAX_RECORDS) {
            let filters = chunk.iter().map(|(principal, acl)| {
                DeleteAclsFilter::default()
                    .with_resource_type_filter(acl.resource_type)
                    .with_resource_name_filter(Some(text(&acl.name)))
                    .with_pattern_type_filter(acl.pattern_type)
                    .with_principal_filter(Some(text(principal)))
                    .with_host_filter(Some(text(&acl.host)))
                    .with_operation(acl.operation)
                    .with_permission_type(acl.permission)
            });
            let response = self.call(&DeleteAclsRequest::default().with_filters(filters.collect())).await?;
            let results = response.filter_results.iter().map(|one| check(one.error_code, one.error_message.as_ref()));
            refused.extend(refusals(chunk, results));
        }
        Ok(refused)
    }
}

/// Kafka answers in the order of the request.
fn refusals(
    asked: &[(&str, &Acl)],
    results: impl Iterator<Item = Result<(), Rejection>>,
) -> impl Iterator<Item = (String, Rejection)> {
    let results = results.chain(std::iter::repeat_with(|| Err(Rejection::transient("no answer"))));
    asked.iter().zip(results).filter_map(|((principal, _), result)| Some((principal.to_string(), result.err()?)))
}
