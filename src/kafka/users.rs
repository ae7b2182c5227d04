//! Users' passwords and quotas. Here a user is named without "User:".

use std::collections::{HashMap, HashSet};
use std::num::NonZeroU32;

use kafka_protocol::messages::alter_client_quotas_request::{EntityData, EntryData, OpData};
use kafka_protocol::messages::alter_user_scram_credentials_request::{
    ScramCredentialDeletion, ScramCredentialUpsertion,
};
use kafka_protocol::messages::describe_client_quotas_request::ComponentData;
use kafka_protocol::messages::describe_user_scram_credentials_request::UserName;
use kafka_protocol::messages::{
    AlterClientQuotasRequest, AlterUserScramCredentialsRequest, DescribeClientQuotasRequest,
    DescribeUserScramCredentialsRequest,
};
use ring::pbkdf2;

use super::{Admin, Cause, MAX_RECORDS, Refusals, Result, by_records, check, text};
use crate::model::Address;
use crate::model::rights::{QuotaChanges, Quotas};

const SCRAM_SHA_512: i8 = 2;
/// Kafka's own default. Every connection of every client pays for these.
const ITERATIONS: NonZeroU32 = NonZeroU32::MIN.saturating_add(4095);
const USER: &str = "user";
const MATCH_NAME: i8 = 0;
const MATCH_ANY_NAME: i8 = 2;

/// A password as Kafka takes it.
pub struct SaltedPassword {
    salt: Vec<u8>,
    hash: Vec<u8>,
}

impl SaltedPassword {
    /// It takes milliseconds of processor time.
    pub fn new(password: &str) -> Self {
        let (salt, mut hash) = (uuid::Uuid::new_v4().as_bytes().to_vec(), vec![0; ring::digest::SHA512_OUTPUT_LEN]);
        pbkdf2::derive(pbkdf2::PBKDF2_HMAC_SHA512, ITERATIONS, &salt, password.as_bytes(), &mut hash);
        Self { salt, hash }
    }
}

impl Admin {
    /// Those of `users` that have a SCRAM-SHA-512 password, by the broker at `via` or else any.
    pub async fn users_with_password(&self, via: Option<&Address>, users: &[String]) -> Result<HashSet<String>> {
        let mut found = HashSet::new();
        for chunk in users.chunks(MAX_RECORDS) {
            let names = chunk.iter().map(|user| UserName::default().with_name(text(user))).collect();
            let response =
                self.call_via(via, &DescribeUserScramCredentialsRequest::default().with_users(Some(names))).await?;
            check(response.error_code, response.error_message.as_ref())?;
            for result in response.results {
                match check(result.error_code, result.error_message.as_ref()) {
                    Err(rejection) if rejection.cause != Cause::NotFound => return Err(rejection.into()),
                    _ => {}
                }
                let has_one = result.credential_infos.iter().any(|credential| credential.mechanism == SCRAM_SHA_512);
                found.extend(has_one.then(|| result.user.to_string()));
            }
        }
        Ok(found)
    }

    /// Sets each user's password, or with `None` deletes it.
    pub async fn alter_passwords(&self, passwords: &[(&str, Option<&SaltedPassword>)]) -> Result<Refusals> {
        let mut refused = Refusals::new();
        for chunk in passwords.chunks(MAX_RECORDS) {
            let mut request = AlterUserScramCredentialsRequest::default();
            for (user, password) in chunk {
                match password {
                    Some(SaltedPassword { salt, hash }) => request.upsertions.push(
                        ScramCredentialUpsertion::default()
                            .with_name(text(user))
                            .with_mechanism(SCRAM_SHA_512)
                            .with_iterations(ITERATIONS.get() as i32)
                            .with_salt(salt.clone().into())
                            .with_salted_password(hash.clone().into()),
                    ),
                    None => request
                        .deletions
                        .push(ScramCredentialDeletion::default().with_name(text(user)).with_mechanism(SCRAM_SHA_512)),
                }
            }
            for result in self.call(&request).await?.results {
                let rejection = check(result.error_code, result.error_message.as_ref()).err();
                refused.extend(
                    rejection.filter(|one| one.cause != Cause::NotFound).map(|one| (result.user.to_string(), one)),
                );
            }
        }
        Ok(refused)
    }

    /// The quotas of `user`, or of every user, that are for no particular client id.
    pub async fn describe_quotas(&self, user: Option<&str>) -> Result<HashMap<String, Quotas>> {
        let component = ComponentData::default()
            .with_entity_type(USER.into())
            .with_match_type(if user.is_some() { MATCH_NAME } else { MATCH_ANY_NAME })
            .with_match(user.map(text));
        let request = DescribeClientQuotasRequest::default().with_components(vec![component]).with_strict(true);
        let response = self.call(&request).await?;
        check(response.error_code, response.error_message.as_ref())?;
        let entries = response.entries.iter().flatten().filter_map(|entry| {
            let user = entry.entity.first()?.entity_name.as_ref()?.to_string();
            Some((user, entry.values.iter().map(|quota| (quota.key.to_string(), quota.value)).collect()))
        });
        Ok(entries.collect())
    }

    pub async fn alter_quotas(&self, changes: &[(&str, &QuotaChanges)]) -> Result<Refusals> {
        let mut refused = Refusals::new();
        for chunk in by_records(changes, |(_, changes)| changes.len()) {
            let entries = chunk.iter().map(|(user, changes)| {
                let entity = EntityData::default().with_entity_type(USER.into()).with_entity_name(Some(text(user)));
                let ops = changes.iter().map(|(key, value)| {
                    OpData::default().with_key(text(key)).with_value(value.unwrap_or(0.0)).with_remove(value.is_none())
                });
                EntryData::default().with_entity(vec![entity]).with_ops(ops.collect())
            });
            for entry in self.call(&AlterClientQuotasRequest::default().with_entries(entries.collect())).await?.entries
            {
                let user = entry.entity.first().and_then(|entity| entity.entity_name.as_ref()).map(ToString::to_string);
                refused.extend(user.zip(check(entry.error_code, entry.error_message.as_ref()).err()));
            }
        }
        Ok(refused)
    }
}
