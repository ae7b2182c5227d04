//! Leader election. Every write is conditional on the version read, and expiry is judged by this process's own clock.
//!
//! kube-lease-manager is not used, because it never tells a holder that its renewals are failing.

use std::time::Duration;

use anyhow::anyhow;
use jiff::Timestamp;
use k8s_openapi::api::coordination::v1::{Lease as Record, LeaseSpec};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::MicroTime;
use kube::Api;
use kube::api::{ObjectMeta, PostParams};
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tracing::warn;

use super::Options;
use crate::k8s::{self, Context, bounded};

const DURATION: Duration = Duration::from_secs(15);
/// A holder that has not renewed for this long exits, which leaves a margin before another may take over.
const RENEW_WITHIN: Duration = Duration::from_secs(10);
const RENEW_EVERY: Duration = Duration::from_secs(3);
const POLL_EVERY: Duration = Duration::from_secs(1);

pub struct Lease {
    api: Api<Record>,
    name: String,
    identity: String,
}

impl Lease {
    pub fn new(context: &Context, options: &Options) -> Self {
        Self { api: context.api(&options.namespace), name: options.name.clone(), identity: options.pod.clone() }
    }

    /// Waits for the lease, and returns the time from which it runs.
    pub async fn acquire(&self) -> Instant {
        let mut last_change = (None, Instant::now());
        loop {
            let started = Instant::now();
            let attempt = async {
                let record = self.read().await?;
                if record.metadata.resource_version != last_change.0 {
                    last_change = (record.metadata.resource_version.clone(), Instant::now());
                }
                // Under its own name is this pod's previous container, which has stopped.
                let is_free = holder(&record).is_none_or(|holder| holder == self.identity);
                if !is_free && last_change.1.elapsed() < DURATION {
                    return Ok(false);
                }
                self.take(record).await.map(|()| true)
            };
            match attempt.await {
                Ok(true) => return started,
                Err(error) if !error.is_conflict() => warn!(%error, "cannot take the lease"),
                _ => {}
            }
            sleep(POLL_EVERY).await;
        }
    }

    /// Renews the lease for as long as it can, and returns why it could not.
    pub async fn hold(&self, mut renewed_at: Instant) -> anyhow::Error {
        let mut pause = RENEW_EVERY;
        loop {
            let attempt = async {
                sleep(pause).await;
                let started = Instant::now();
                let record = self.read().await?;
                match holder(&record).filter(|holder| *holder != self.identity) {
                    Some(other) => Ok(Err(anyhow!("{other} has taken the lease"))),
                    None => self.take(record).await.map(|()| Ok(started)),
                }
            };
            match timeout_at(renewed_at + RENEW_WITHIN, attempt).await {
                Ok(Ok(Ok(started))) => (renewed_at, pause) = (started, RENEW_EVERY),
                Ok(Ok(Err(lost))) => return lost,
                Ok(Err(error)) => {
                    warn!(%error, "cannot renew the lease");
                    pause = POLL_EVERY;
                }
                Err(_) => return anyhow!("could not renew the lease for {} s", RENEW_WITHIN.as_secs()),
            }
        }
    }

    /// Lets another replica take over at once.
    pub async fn release(&self) {
        let release = async {
            let mut record = self.read().await?;
            if holder(&record) != Some(&self.identity) {
                return Ok(());
            }
            record.spec.get_or_insert_default().holder_identity = None;
            self.write(&record).await
        };
        if !matches!(timeout(RENEW_EVERY, release).await, Ok(Ok(()))) {
            warn!("cannot release the lease; it will expire");
        }
    }

    /// A lease that does not exist reads as one with no holder and no version.
    async fn read(&self) -> k8s::Result<Record> {
        let metadata = ObjectMeta { name: Some(self.name.clone()), ..ObjectMeta::default() };
        Ok(bounded(self.api.get_opt(&self.name)).await?.unwrap_or(Record { metadata, spec: None }))
    }

    async fn take(&self, mut record: Record) -> k8s::Result<()> {
        let (now, is_renewal) = (Some(MicroTime(Timestamp::now())), holder(&record) == Some(&self.identity));
        let before = record.spec.take().unwrap_or_default();
        record.spec = Some(LeaseSpec {
            holder_identity: Some(self.identity.clone()),
            lease_duration_seconds: Some(DURATION.as_secs() as i32),
            acquire_time: if is_renewal { before.acquire_time } else { now.clone() },
            renew_time: now,
            lease_transitions: Some(before.lease_transitions.map_or(0, |count| count + i32::from(!is_renewal))),
            ..LeaseSpec::default()
        });
        self.write(&record).await
    }

    async fn write(&self, record: &Record) -> k8s::Result<()> {
        match record.metadata.resource_version {
            Some(_) => bounded(self.api.replace(&self.name, &PostParams::default(), record)).await.map(drop),
            None => bounded(self.api.create(&PostParams::default(), record)).await.map(drop),
        }
    }
}

fn holder(record: &Record) -> Option<&str> {
    record.spec.as_ref()?.holder_identity.as_deref().filter(|holder| !holder.is_empty())
}
