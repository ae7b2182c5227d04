//! Waits for the brokers to apply what the controller has acknowledged.
//!
//! A client that is denied gives up, where one that finds no topic tries again. So Ready must not come before every
//! broker has a user's rights. Brokers apply changes in order, so the last of each kind stands for its whole batch.

use std::time::Duration;

use futures::future::join_all;

use crate::kafka::{Link, Result};
use crate::model::Address;
use crate::model::acl::Acl;

/// A broker that is further behind than this will soon be fenced, and must not hold up the others' users.
const PATIENCE: Duration = Duration::from_secs(2);
const POLL_EVERY: Duration = Duration::from_millis(10);

/// A change that a broker can be asked about, and whether it should now be there.
pub enum Mark<'a> {
    Acl { principal: &'a str, acl: &'a Acl, is_present: bool },
    Password { user: &'a String, is_present: bool },
}

pub async fn await_brokers(link: &Link, marks: &[Mark<'_>]) {
    let catch_up = async |address: &Address| {
        for mark in marks {
            // A broker that cannot be asked serves no clients either.
            while shows(link, address, mark).await.is_ok_and(|shows| !shows) {
                tokio::time::sleep(POLL_EVERY).await;
            }
        }
    };
    let live = link.snapshot.brokers().values().filter(|broker| !broker.fenced);
    let _ = tokio::time::timeout(PATIENCE, join_all(live.map(|broker| catch_up(&broker.address)))).await;
}

async fn shows(link: &Link, address: &Address, mark: &Mark<'_>) -> Result<bool> {
    Ok(match *mark {
        Mark::Acl { principal, acl, is_present } => {
            let found = link.admin.describe_acls_via(Some(address), Some(principal)).await?;
            found.get(principal).is_some_and(|acls| acls.contains(acl)) == is_present
        }
        Mark::Password { user, is_present } => {
            link.admin.users_with_password(Some(address), std::slice::from_ref(user)).await?.contains(user)
                == is_present
        }
    })
}
