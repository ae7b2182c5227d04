//! The floor for new users whose deletion can be followed. A user costs a finalizer, a Secret, a status and, for SCRAM,
//! a salted password. A batch costs one Kafka request for its ACLs and one for its passwords. No certificate is made.

use std::num::NonZeroU32;

use anyhow::{Result, ensure};
use futures::future::try_join_all;
use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::Secret;
use kafka_protocol::messages::alter_user_scram_credentials_request::ScramCredentialUpsertion;
use kafka_protocol::messages::create_acls_request::AclCreation;
use kafka_protocol::messages::{AlterUserScramCredentialsRequest, CreateAclsRequest};
use kube::api::{NotUsed, Object, ObjectMeta, Patch, PatchParams, PostParams};
use kube::{Api, ResourceExt};
use ring::{digest, pbkdf2};
use serde::Deserialize;
use serde_json::json;

use super::{queue, report_ready};
use crate::harness::kafka::Connection;
use crate::harness::load::send_all;
use crate::harness::workload::Authentication;

// These numbers, and those of the enums below, are Kafka's.
const LITERAL: i8 = 3;
const ALLOW: i8 = 3;
const SCRAM_SHA_512: i8 = 2;
/// The fewest that Kafka accepts.
const ITERATIONS: NonZeroU32 = NonZeroU32::new(4096).unwrap();

type User = Object<Spec, NotUsed>;

#[derive(Clone, Debug, Deserialize)]
pub struct Spec {
    authentication: Authentication,
    authorization: Authorization,
}

#[derive(Clone, Debug, Deserialize)]
struct Authorization {
    acls: Vec<Rule>,
}

#[derive(Clone, Debug, Deserialize)]
struct Rule {
    resource: Resource,
    operations: Vec<Operation>,
}

#[derive(Clone, Debug, Deserialize)]
struct Resource {
    r#type: ResourceType,
    name: String,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
enum ResourceType {
    Topic = 2,
    Group = 3,
}

#[derive(Clone, Copy, Debug, Deserialize)]
enum Operation {
    Read = 3,
    Describe = 8,
}

pub async fn reconcile(api: Api<User>, secrets: Api<Secret>, mut kafka: Connection) -> Result<()> {
    let mut new = queue(api.clone(), |user| user.finalizers().is_empty() && user.metadata.deletion_timestamp.is_none());
    let finalizer = Patch::Merge(json!({"metadata": {"finalizers": ["floor.ottla.dev/cleanup"]}}));
    let mut batch = Vec::new();
    while new.recv_many(&mut batch, usize::MAX).await > 0 {
        // Other threads salt while this one waits for the API server.
        let with_password = batch.iter().filter(|user| user.spec.authentication == Authentication::Scram);
        let salting = with_password.map(User::name_any).map(|name| tokio::task::spawn_blocking(|| salted(name)));
        let passwords = try_join_all(salting);
        send_all(batch.iter().map(async |user| {
            api.patch(&user.name_any(), &PatchParams::default(), &finalizer).await?;
            secrets.create(&PostParams::default(), &secret(user)).await
        }))
        .await?;
        create_acls(&mut kafka, &batch).await?;
        set_passwords(&mut kafka, passwords.await?).await?;
        send_all(batch.iter().map(|user| {
            report_ready(&api, user, json!({"principal": principal(user), "binding": {"name": user.name_any()}}))
        }))
        .await?;
        batch.clear();
    }
    Ok(())
}

/// Filler, in as many entries and about as many bytes as Ottla writes. The table shows both sizes.
fn secret(user: &User) -> Secret {
    let (entries, bytes) = match user.spec.authentication {
        Authentication::Tls => (15, 7600),
        Authentication::Scram => (17, 3700),
    };
    let data = (0..entries).map(|entry| (format!("entry-{entry}"), ByteString(vec![b'x'; bytes / entries])));
    let metadata = ObjectMeta { name: Some(user.name_any()), ..ObjectMeta::default() };
    Secret { metadata, data: Some(data.collect()), ..Secret::default() }
}

fn principal(user: &User) -> String {
    match user.spec.authentication {
        Authentication::Tls => format!("User:CN={}", user.name_any()),
        Authentication::Scram => format!("User:{}", user.name_any()),
    }
}

/// Nobody logs in, so the name serves as password and salt.
fn salted(name: String) -> ScramCredentialUpsertion {
    let mut hash = vec![0; digest::SHA512_OUTPUT_LEN];
    pbkdf2::derive(pbkdf2::PBKDF2_HMAC_SHA512, ITERATIONS, name.as_bytes(), name.as_bytes(), &mut hash);
    ScramCredentialUpsertion::default()
        .with_name(name.clone().into())
        .with_mechanism(SCRAM_SHA_512)
        .with_iterations(ITERATIONS.get().cast_signed())
        .with_salt(name.into())
        .with_salted_password(hash.into())
}

async fn create_acls(kafka: &mut Connection, users: &[User]) -> Result<()> {
    let mut request = CreateAclsRequest::default();
    for user in users {
        for Rule { resource, operations } in &user.spec.authorization.acls {
            request.creations.extend(operations.iter().map(|operation| {
                AclCreation::default()
                    .with_resource_type(resource.r#type as i8)
                    .with_resource_name(resource.name.clone().into())
                    .with_resource_pattern_type(LITERAL)
                    .with_principal(principal(user).into())
                    .with_host("*".into())
                    .with_operation(*operation as i8)
                    .with_permission_type(ALLOW)
            }));
        }
    }
    for result in kafka.send(3, &request).await?.results {
        ensure!(result.error_code == 0, "Kafka refused an ACL: {result:?}");
    }
    Ok(())
}

async fn set_passwords(kafka: &mut Connection, passwords: Vec<ScramCredentialUpsertion>) -> Result<()> {
    if passwords.is_empty() {
        return Ok(());
    }
    for result in kafka.send(0, &AlterUserScramCredentialsRequest::default().with_upsertions(passwords)).await?.results
    {
        ensure!(result.error_code == 0, "Kafka refused a password: {result:?}");
    }
    Ok(())
}
