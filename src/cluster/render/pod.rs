//! The pod of a node. Any change to what this renders restarts every cluster when the operator is upgraded.

use k8s_openapi::api::core::v1::*;
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use kube::ResourceExt;

use super::files::{DATA, FILES, RUN, ports};
use super::{Desired, group_labels, selector};
use crate::api::cluster::{PodOptions, Workload, quantity};
use crate::api::{KafkaCluster, names};
use crate::cluster::inputs::{CERTIFICATE_ISSUED, PERMIT, PROPERTIES, VARIANT};
use crate::cluster::layout::{self, DATA_VOLUME, Group};
use crate::cluster::pod::CONTAINER;

/// The id of the image's user, which it gives only by name.
const KAFKA_USER: i64 = 1000;
const DEFAULT_MEMORY: &str = "1Gi";
/// The operator's volumes, and where Kafka's container has them.
pub const MOUNTS: [(&str, &str); 4] =
    [(DATA_VOLUME, DATA), ("ottla-files", FILES), ("ottla-run", RUN), ("ottla-tmp", "/tmp")];

pub(super) fn spec(cluster: &KafkaCluster, desired: &Desired, group: Group, workload: &Workload) -> PodSpec {
    let options = workload.pod.clone().unwrap_or_default();
    let kafka = container(desired, group, workload, &options);
    let init = options.init_containers.into_iter().map(|mut container| {
        container.security_context.get_or_insert_with(restricted);
        container
    });
    let spread = ["kubernetes.io/hostname", "topology.kubernetes.io/zone"].map(|key| TopologySpreadConstraint {
        max_skew: 1,
        topology_key: key.into(),
        when_unsatisfiable: "ScheduleAnyway".into(),
        label_selector: Some(selector(group_labels(cluster, group))),
        ..Default::default()
    });
    PodSpec {
        containers: vec![kafka],
        init_containers: Some(init.collect()),
        volumes: Some(volumes(&cluster.name_any(), group).into_iter().chain(options.volumes).collect()),
        security_context: Some(pod_security(options.security_context)),
        automount_service_account_token: Some(false),
        enable_service_links: Some(false),
        termination_grace_period_seconds: options.termination_grace_period_seconds,
        topology_spread_constraints: options.topology_spread_constraints.or(Some(spread.into())),
        affinity: options.affinity,
        tolerations: options.tolerations,
        node_selector: options.node_selector,
        priority_class_name: options.priority_class_name,
        image_pull_secrets: options.image_pull_secrets,
        ..PodSpec::default()
    }
}

fn container(desired: &Desired, group: Group, workload: &Workload, options: &PodOptions) -> Container {
    let is_broker = group == Group::Brokers;
    let may_vote = !is_broker || desired.layout.dedicated_controllers == 0;
    let ports = ports(may_vote, is_broker, &desired.inputs(group).listeners).into_iter();
    let ports =
        ports.map(|(name, port)| ContainerPort { name: Some(name), container_port: port.into(), ..Default::default() });
    let env = [
        field_variable("OTTLA_POD", "metadata.name".into()),
        field_variable("OTTLA_VARIANT", annotation(VARIANT)),
        field_variable("OTTLA_CERTIFICATE_ISSUED", annotation(CERTIFICATE_ISSUED)),
        EnvVar { name: "OTTLA_CLUSTER_ID".into(), value: Some(desired.record.cluster_id.clone()), value_from: None },
    ];
    let mounts =
        MOUNTS.map(|(name, path)| VolumeMount { name: name.into(), mount_path: path.into(), ..Default::default() });
    // A broker opens its ports only once it has recovered its logs and is unfenced. That can take hours, so there is no
    // probe that would kill it.
    let port = if is_broker { names::INTERNAL_PORT } else { names::CONTROLLER_PORT };
    let readiness = Probe {
        tcp_socket: Some(TCPSocketAction { port: IntOrString::Int(port.into()), host: None }),
        period_seconds: Some(1),
        failure_threshold: Some(5),
        ..Probe::default()
    };
    let resources = resources(workload);
    Container {
        name: CONTAINER.into(),
        image: Some(desired.image.clone()),
        command: Some(vec!["sh".into(), format!("{FILES}/start.sh")]),
        args: Some(java_options(&resources, &workload.jvm_options)),
        env: Some(env.into_iter().chain(options.env.iter().cloned()).collect()),
        ports: Some(ports.collect()),
        readiness_probe: Some(readiness),
        resources: Some(resources),
        security_context: Some(restricted()),
        termination_message_policy: Some("FallbackToLogsOnError".into()),
        volume_mounts: Some(mounts.into_iter().chain(options.volume_mounts.iter().cloned()).collect()),
        ..Container::default()
    }
}

fn resources(workload: &Workload) -> ResourceRequirements {
    let mut resources = workload.resources.clone().unwrap_or_default();
    if memory(&resources).is_none() {
        resources.requests.get_or_insert_default().insert("memory".into(), Quantity(DEFAULT_MEMORY.into()));
    }
    resources
}

fn memory(resources: &ResourceRequirements) -> Option<u64> {
    [&resources.limits, &resources.requests].into_iter().find_map(|list| quantity::bytes(list.as_ref()?.get("memory")?))
}

fn java_options(resources: &ResourceRequirements, own: &[String]) -> Vec<String> {
    // The other half is for the page cache, from which Kafka serves its reads.
    let heap = memory(resources).map(|bytes| format!("-Xmx{}m", bytes >> 21));
    // In a small container Java would pick a collector with long pauses. It refuses to be given two.
    let has_collector = own.iter().any(|option| option.starts_with("-XX:+Use") && option.ends_with("GC"));
    let collector = (!has_collector).then(|| "-XX:+UseG1GC".into());
    let fixed = ["-XX:MaxGCPauseMillis=20", "-XX:+ExitOnOutOfMemoryError"].map(String::from);
    // Kubernetes would expand $(NAME).
    let own = own.iter().map(|option| option.replace('$', "$$"));
    heap.into_iter().chain(collector).chain(fixed).chain(own).collect()
}

fn volumes(cluster: &str, group: Group) -> [Volume; 3] {
    let secret = |name: String| VolumeProjection {
        secret: Some(SecretProjection { name, ..Default::default() }),
        ..Default::default()
    };
    let annotations =
        [("server.properties", PROPERTIES), ("permit", PERMIT)].map(|(path, name)| DownwardAPIVolumeFile {
            path: path.into(),
            field_ref: Some(ObjectFieldSelector { field_path: annotation(name), api_version: None }),
            ..Default::default()
        });
    let config = ConfigMapProjection { name: layout::config_map(cluster), ..Default::default() };
    let mut sources = vec![
        VolumeProjection { config_map: Some(config), ..Default::default() },
        VolumeProjection {
            downward_api: Some(DownwardAPIProjection { items: Some(annotations.into()) }),
            ..Default::default()
        },
        secret(layout::node_secret(cluster)),
    ];
    sources.extend((group == Group::Brokers).then(|| secret(layout::listeners_secret(cluster))));
    let files = ProjectedVolumeSource { sources: Some(sources), default_mode: Some(0o440) };
    // In memory, because it holds a key.
    let run = EmptyDirVolumeSource { medium: Some("Memory".into()), size_limit: None };
    [
        Volume { name: "ottla-files".into(), projected: Some(files), ..Default::default() },
        Volume { name: "ottla-run".into(), empty_dir: Some(run), ..Default::default() },
        Volume { name: "ottla-tmp".into(), empty_dir: Some(EmptyDirVolumeSource::default()), ..Default::default() },
    ]
}

fn pod_security(own: Option<PodSecurityContext>) -> PodSecurityContext {
    let platform_assigns_ids = own == Some(PodSecurityContext::default());
    let mut context = own.unwrap_or_default();
    if !platform_assigns_ids {
        context.run_as_user.get_or_insert(KAFKA_USER);
        context.fs_group.get_or_insert(KAFKA_USER);
    }
    context.run_as_non_root.get_or_insert(true);
    // Otherwise the kubelet visits every file of the volume at every start.
    context.fs_group_change_policy.get_or_insert_with(|| "OnRootMismatch".into());
    context
        .seccomp_profile
        .get_or_insert_with(|| SeccompProfile { type_: "RuntimeDefault".into(), localhost_profile: None });
    context
}

fn restricted() -> SecurityContext {
    SecurityContext {
        allow_privilege_escalation: Some(false),
        read_only_root_filesystem: Some(true),
        capabilities: Some(Capabilities { drop: Some(vec!["ALL".into()]), add: None }),
        ..SecurityContext::default()
    }
}

fn annotation(name: &str) -> String {
    format!("metadata.annotations['{name}']")
}

fn field_variable(name: &str, field_path: String) -> EnvVar {
    let source =
        EnvVarSource { field_ref: Some(ObjectFieldSelector { field_path, api_version: None }), ..Default::default() };
    EnvVar { name: name.into(), value: None, value_from: Some(source) }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, from_value, json};

    use super::*;

    #[test]
    fn the_heap_is_half_the_limit_or_else_half_the_request() {
        let heap = |workload: Value| java_options(&resources(&from_value(workload).unwrap()), &[]).remove(0);
        assert_eq!(heap(json!({})), "-Xmx512m");
        assert_eq!(heap(json!({"resources": {"requests": {"memory": "3Gi"}}})), "-Xmx1536m");
        assert_eq!(
            heap(json!({"resources": {"requests": {"memory": "3Gi"}, "limits": {"memory": "8Gi"}}})),
            "-Xmx4096m"
        );
    }

    #[test]
    fn only_an_empty_security_context_leaves_the_ids_to_the_platform() {
        let ids = |own: Value| {
            let context = pod_security(from_value(own).unwrap());
            (context.run_as_user, context.fs_group, context.run_as_non_root)
        };
        assert_eq!(ids(json!(null)), (Some(1000), Some(1000), Some(true)));
        assert_eq!(ids(json!({"fsGroup": 7})), (Some(1000), Some(7), Some(true)));
        assert_eq!(ids(json!({})), (None, None, Some(true)));
    }

    #[test]
    fn the_users_collector_replaces_the_default() {
        let options = java_options(&ResourceRequirements::default(), &["-XX:+UseZGC".into()]);
        assert!(!options.contains(&"-XX:+UseG1GC".into()), "{options:?}");
    }
}
