//! `authorization.type: none`. The authorizer stays on, and everyone gets ACLs, so that switching restarts nothing.

use crate::kafka::{Link, Result};
use crate::model::acl::{EVERYONE, open_access};

/// Gives everyone open access, or takes it away. Other ACLs of `User:*` are left alone.
pub async fn set_open(is_open: bool, link: &Link) -> Result<()> {
    let present = link.admin.describe_acls(Some(EVERYONE)).await?.remove(EVERYONE).unwrap_or_default();
    let open = open_access();
    let wrong: Vec<_> = open.iter().filter(|acl| present.contains(acl) != is_open).map(|acl| (EVERYONE, acl)).collect();
    let refused = if is_open { link.admin.create_acls(&wrong).await? } else { link.admin.delete_acls(&wrong).await? };
    refused.into_values().next().map_or(Ok(()), |rejection| Err(rejection.into()))
}
