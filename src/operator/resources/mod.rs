//! The loop for one cluster's topics, users and moves. It gathers what has changed, and starts a pass at once.

mod pass;

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, timeout_at};

use crate::api::{KafkaTopic, KafkaUser, Key, Reason};
use crate::k8s::Context;
use crate::kafka::Link;
use crate::reassignment::Mover;
use crate::topic::Topics;
use crate::user::Users;

/// How often settings, ACLs and Secrets are checked for drift.
const SWEEP_EVERY: Duration = Duration::from_secs(30);
const FIRST_RETRY: Duration = Duration::from_millis(100);
const LAST_RETRY: Duration = Duration::from_secs(5);

pub enum Message {
    /// `is_edited` if its spec or its listeners changed, and not only the rest of its status.
    Cluster {
        is_edited: bool,
    },
    ClusterSecret,
    Topic {
        old: Option<Arc<KafkaTopic>>,
        new: Option<Arc<KafkaTopic>>,
    },
    User {
        old: Option<Arc<KafkaUser>>,
        new: Option<Arc<KafkaUser>>,
    },
    UserSecret(Key),
}

struct Resources {
    context: Context,
    key: Key,
    topics: Topics,
    users: Users,
    mover: Mover,
    link: Option<Link>,
    gather_until: Instant,
    /// Why the last pass could not use Kafka.
    hindrance: Option<Reason>,
    passes: u32,
    /// Whether everyone's ACLs are still to be checked against `authorization.type`.
    check_everyone: bool,
}

pub async fn run(context: Context, key: Key, mut inbox: UnboundedReceiver<Message>) {
    let mut this = Resources {
        topics: Topics::new(context.clone(), key.clone()),
        users: Users::new(context.clone(), key.clone()),
        mover: Mover::new(context.clone(), key.clone()),
        context,
        key,
        link: None,
        gather_until: Instant::now(),
        hindrance: None,
        passes: 0,
        check_everyone: true,
    };
    let mut next_sweep = Instant::now() + SWEEP_EVERY;
    let (mut next_retry, mut backoff) = (None, FIRST_RETRY);
    loop {
        std::iter::from_fn(|| inbox.try_recv().ok()).for_each(|message| this.receive(message));
        if this.topics.is_empty() && this.users.is_empty() && this.context.caches.clusters.get(&this.key).is_none() {
            return;
        }
        if next_sweep <= Instant::now() {
            next_sweep = Instant::now() + SWEEP_EVERY;
            this.sweep();
        }
        if next_retry.take_if(|at| *at <= Instant::now()).is_some() {
            this.topics.queue.retry();
            this.users.queue.retry();
        }

        let next_list = this.pass().await;

        if next_list.is_some() && !this.topics.queue.has_failures() && !this.users.queue.has_failures() {
            (next_retry, backoff) = (None, FIRST_RETRY);
        } else if next_retry.is_none() {
            (next_retry, backoff) = (Some(Instant::now() + backoff), LAST_RETRY.min(backoff * 2));
        }
        if this.topics.queue.has_work() || this.users.queue.has_work() {
            tokio::task::yield_now().await;
        } else {
            let wake = [next_list, next_retry].into_iter().flatten().fold(next_sweep, Instant::min);
            timeout_at(wake, inbox.recv()).await.into_iter().flatten().for_each(|message| this.receive(message));
        }
    }
}

impl Resources {
    fn sweep(&mut self) {
        self.topics.sweep();
        self.users.sweep();
        self.check_everyone = true;
    }

    fn receive(&mut self, message: Message) {
        match message {
            Message::Cluster { is_edited } => {
                self.link.iter_mut().for_each(Link::expire);
                if is_edited {
                    self.sweep();
                }
            }
            Message::ClusterSecret => self.users.sweep(),
            Message::UserSecret(user) => self.users.touch(user),
            Message::Topic { old, new } => {
                self.topics.note(old.as_deref(), new.as_deref());
                self.users.note_topic(old.as_deref(), new.as_deref());
                // Another claimant of the name may have become the one that grants, or stopped being it.
                for claimant in old.or(new).iter().flat_map(|topic| self.topics.claimants(topic.topic_name())) {
                    claimant.spec.access.iter().for_each(|access| self.users.touch(claimant.grantee(access)));
                }
            }
            Message::User { old, new } => {
                // Topics say which of the users that they name do not exist.
                if let (Some(user), None) | (None, Some(user)) = (&old, &new) {
                    let granting = self.users.granting(&Key::of(&**user));
                    granting.iter().for_each(|topic| self.topics.touch(topic.topic_name().into()));
                }
                self.users.note(old.as_deref(), new.as_deref());
            }
        }
    }
}
