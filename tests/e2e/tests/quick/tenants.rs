//! Teams that use a cluster from their own namespaces, with only their own namespaces' rights.

use ottla_e2e::prelude::*;

/// A namespace, and a person who may edit it and nothing else.
struct Team {
    namespace: Namespace,
    prefix: String,
    cluster_ref: Value,
}

impl Team {
    fn create(name: &str, cluster: &Cluster) -> Self {
        let namespace = Namespace::create(name);
        namespace.kubectl(&["create", "rolebinding", "team", "--clusterrole", "edit", "--user", namespace.name()]).ok();
        let cluster_ref = json!({"clusterRef": {"name": "main", "namespace": cluster.namespace.name()}});
        Self { namespace, prefix: format!("{name}."), cluster_ref }
    }

    fn tenant(&self, more: Value) -> Value {
        manifest::merged(json!({"namespace": self.namespace.name(), "prefixes": [self.prefix]}), more)
    }

    fn applying(&self, manifest: Value) -> ottla_e2e::command::Command {
        let manifest = manifest::merged(manifest, json!({"spec": self.cluster_ref}));
        self.namespace.applying(&manifest).args(&["--as", self.namespace.name()])
    }

    fn topic(&self, name: &str, spec: Value) -> Object {
        self.applying(manifest::topic(name, spec)).ok();
        self.namespace.object("kafkatopic", name)
    }

    fn user(&self, name: &str, spec: Value) -> Object {
        self.applying(manifest::user(name, spec)).ok();
        self.namespace.object("kafkauser", name)
    }

    fn client(&self, user: &str) -> Client {
        Client::of_user(&self.namespace.object("kafkauser", user))
    }

    /// The topic `<prefix>data` with one record, and the user `app` who may write and read it.
    fn settle(&self) -> Client {
        let topic = self.topic(&format!("{}data", self.prefix), json!({"access": manifest::full_access("app")}));
        self.user("app", json!({}));
        topic.await_ready();
        let client = self.client("app");
        assert_eq!(client.produce(topic.name(), &["private"]), Ok(()));
        client
    }
}

/// One broker, with the tenants `shop` and `bank`. `limits` are the shop's.
fn two_tenants(purpose: &str, limits: Value) -> (Cluster, Team, Team) {
    let cluster = Cluster::in_namespace(Namespace::create(purpose));
    let [shop, bank] = ["shop", "bank"].map(|name| Team::create(name, &cluster));
    let spec = json!({
        "brokers": {"replicas": 1},
        "listeners": [{"name": "tls", "port": 9093}, manifest::scram_listener()],
        "authorization": {"superUsers": ["CN=root", "root"]},
        "tenants": [shop.tenant(limits), bank.tenant(json!({}))],
    });
    cluster.apply(spec).await_ready();
    (cluster, shop, bank)
}

fn allowing(resource: Value, operation: &str) -> Value {
    json!({"authorization": {"acls": [{"resource": resource, "operations": [operation]}]}})
}

#[test]
fn a_team_works_within_its_partitions_and_shares_a_topic_until_it_stops_being_a_tenant() {
    let (cluster, shop, bank) = two_tenants("teams", json!({"maxPartitions": 5}));
    let (shop_app, bank_app) = (shop.settle(), bank.settle());
    assert_eq!(shop_app.consume("shop.data", "shop.app").unwrap(), ["private"]);
    let principal = format!("User:CN={}_app", shop.namespace.name());
    assert_eq!(shop.namespace.object("kafkauser", "app").field("/status/principal"), principal);

    shop.topic("shop.more", json!({"partitions": 4})).await_ready();
    let excess = shop.applying(manifest::topic("shop.excess", json!({"partitions": 1}))).refused();
    assert_mentions(&excess, &["shop.excess", "5 of 5"]);
    let usage = json!([
        {"namespace": shop.namespace.name(), "partitions": 5, "maxPartitions": 5},
        {"namespace": bank.namespace.name(), "partitions": 1},
    ]);
    cluster.resource.within(PROMPTLY).await_field("/status/tenants", usage);

    assert_eq!(bank_app.consume("shop.data", "bank.app"), Err(TopicAuthorizationFailed));
    let guest = json!({"user": "app", "namespace": bank.namespace.name(), "role": "Consumer"});
    shop.topic("shop.data", json!({"access": [{"user": "app", "role": "Producer"}, guest]})).await_ready();
    assert_eq!(bank_app.await_allowed("shop.data", "bank.app"), ["private"]);
    assert_eq!(bank_app.produce("shop.data", &["forged"]), Err(TopicAuthorizationFailed));

    cluster.resource.edit(json!({"tenants": [bank.tenant(json!({}))]})).await_ready();
    shop.namespace.await_reasons("kafkatopics,kafkausers", &[("NotPermitted", 3)], PROMPTLY);
    shop_app.await_denied("shop.data");
    let admin = cluster.admin();
    assert_eq!(admin.java.acls_of(&principal), Vec::<String>::new());
    shop.namespace.delete_all("kafkausers");
    shop.namespace.await_reasons("kafkausers", &[], PROMPTLY);
    assert_eq!(admin.client.consume("shop.data", "audit").unwrap(), ["private"]);
    assert_eq!(bank_app.consume("bank.data", "bank.app").unwrap(), ["private"]);
}

#[test]
fn nothing_that_a_tenant_can_write_reaches_beyond_its_prefixes() {
    let (cluster, shop, bank) = two_tenants("fences", json!({}));
    let bank_app = bank.settle();
    let admin = cluster.admin();
    let acls = admin.java.acls();
    let operator_secret = cluster.namespace.object("secret", "main-operator").get();

    let topic = |name: &str| json!({"type": "topic", "name": name});
    let prefixed = |kind, name: &str| json!({"type": kind, "name": name, "patternType": "prefix"});
    let users = [
        allowing(topic("*"), "Read"),
        allowing(topic("bank.data"), "Read"),
        allowing(prefixed("topic", "shop"), "Read"),
        allowing(prefixed("group", "b"), "Read"),
        allowing(json!({"type": "transactionalId", "name": "*"}), "Write"),
        allowing(json!({"type": "cluster"}), "Describe"),
        allowing(prefixed("topic", "shop."), "Create"),
        allowing(prefixed("topic", "shop."), "All"),
        json!({"authorization": {"streams": [{"applicationId": "bank.scores"}]}}),
        json!({"deletionPolicy": "Retain"}),
    ];
    for (index, spec) in users.into_iter().enumerate() {
        let refusal = shop.user(&format!("user-{index}"), spec).await_stalled("NotPermitted");
        assert!(refusal.starts_with("spec.") && !refusal.contains(bank.namespace.name()), "{refusal}");
    }
    // Kafka takes "." and "_" for the same, and a refusal must not tell which names exist.
    for (index, name) in ["bank.data", "bank_data", "bank.absent", "shop", "__consumer_offsets"].into_iter().enumerate()
    {
        let spec = json!({"topicName": name, "deletionPolicy": "Delete", "access": manifest::full_access("root")});
        let topic = shop.topic(&format!("topic-{index}"), spec);
        let refusal = topic.await_stalled("NotPermitted");
        assert!(refusal.starts_with("spec.topicName") && !refusal.contains(bank.namespace.name()), "{refusal}");
        topic.delete();
    }
    let access = json!([{"user": "root", "role": "Consumer", "group": "bank.app"}]);
    shop.user("root", json!({"secretName": "main-operator"}));
    assert_mentions(
        &shop.topic("shop.bait", json!({"access": access})).await_stalled("NotPermitted"),
        &["spec.access"],
    );

    let password = json!({"valueFrom": {"secretKeyRef": {"name": "main-cluster-ca", "key": "ca.key"}}});
    let peeking = manifest::merged(manifest::scram(), json!({"authentication": {"password": password}}));
    shop.user("peeker", peeking).await_waiting("SecretNotFound");
    assert_eq!(shop.client("root").consume("bank.data", "bank.app"), Err(TopicAuthorizationFailed));
    assert_eq!(cluster.namespace.object("secret", "main-operator").get(), operator_secret);

    let stranger = Team::create("stranger", &cluster);
    for object in [stranger.topic("stranger.data", json!({})), stranger.user("app", allowing(topic("*"), "Read"))] {
        let refusal = object.await_stalled("NotPermitted");
        assert!(!refusal.contains("shop") && !refusal.contains("bank"), "{refusal}");
    }
    assert_eq!(stranger.namespace.list("secrets"), Vec::<Value>::new());

    let granted = Vec::from_iter(admin.java.acls().difference(&acls).cloned());
    assert!(granted.iter().all(|acl| acl.contains(" shop.")), "{granted:?}");
    assert_eq!(bank_app.consume("bank.data", "bank.app").unwrap(), ["private"]);

    let tenants = [shop.tenant(json!({"clientsMayCreateTopics": true})), bank.tenant(json!({}))];
    cluster.resource.edit(json!({"tenants": tenants}));
    Admin::new(shop.client("user-7")).create_topic("shop.own", 1, 1, &[]);
}

#[test]
fn tenants_that_could_reach_each_other_are_refused() {
    let namespace = Namespace::create("bad-tenants");
    let tenant = |namespace, prefix| json!({"namespace": namespace, "prefixes": [prefix]});
    let cases = [
        (json!({"tenants": [tenant("shop", "shop."), tenant("outlet", "shop.outlet.")]}), "overlaps"),
        (json!({"tenants": [tenant("shop", "shop.")], "authorization": {"type": "none"}}), "none"),
    ];
    for (spec, cause) in cases {
        assert_mentions(&namespace.trying(&manifest::cluster("main", spec)).refused(), &["tenants", cause]);
    }
}

#[test]
fn the_usual_roles_cover_topics_and_users_and_let_nobody_edit_a_cluster() {
    let namespace = Namespace::create("roles");
    for role in ["view", "edit"] {
        namespace.kubectl(&["create", "rolebinding", role, "--clusterrole", role, "--user", role]).ok();
    }
    let cases = [
        ("view", ["list", "kafkaclusters"], "yes"),
        ("view", ["get", "kafkausers"], "yes"),
        ("view", ["create", "kafkatopics"], "no"),
        ("edit", ["create", "kafkatopics"], "yes"),
        ("edit", ["delete", "kafkausers"], "yes"),
        ("edit", ["create", "kafkaclusters"], "no"),
    ];
    let can = |user, action: &[&str]| namespace.kubectl(&["auth", "can-i", "--as", user]).args(action).run().stdout;
    for (user, action, answer) in cases {
        eventually(&format!("{user} may {action:?}: {answer}"), PROMPTLY, || same(can(user, &action).trim(), answer));
    }
    // A status records what its resource owns.
    assert_eq!(can("edit", &["patch", "kafkatopics", "--subresource", "status"]).trim(), "no");
}
