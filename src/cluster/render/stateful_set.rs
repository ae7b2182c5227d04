//! The StatefulSet of a group.

use k8s_openapi::api::apps::v1::{StatefulSet, StatefulSetOrdinals, StatefulSetSpec, StatefulSetUpdateStrategy};
use k8s_openapi::api::core::v1::{
    PersistentVolumeClaim, PersistentVolumeClaimSpec, PodTemplateSpec, VolumeResourceRequirements,
};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use kube::ResourceExt;
use serde_json::json;

use super::{BROKER, Desired, files, group_labels, owned, pod, retained, selector, text_map};
use crate::api::cluster::{Storage, Workload};
use crate::api::{KafkaCluster, Key, names};
use crate::cluster::inputs::{Credentials, PROPERTIES};
use crate::cluster::layout::{DATA_VOLUME, Group};
use crate::cluster::record::ANNOTATION_PREFIX;
use crate::k8s::apply::digest;

/// Absent if the cluster has no such group, or its workload is refused.
pub fn stateful_set(
    cluster: &KafkaCluster,
    desired: &Desired,
    group: Group,
    credentials: &Credentials,
) -> Option<StatefulSet> {
    let wanted = desired.groups.get(&group)?;
    let spec = StatefulSetSpec {
        replicas: desired.layout.count(group).try_into().ok(),
        // A pod's suffix is its node id.
        ordinals: Some(StatefulSetOrdinals { start: Some(group.first_id()) }),
        service_name: names::nodes_service(&cluster.name_any()).into(),
        selector: selector(group_labels(cluster, group)),
        // No node is ready before a majority runs, and only the operator knows when one may restart.
        pod_management_policy: Some("Parallel".into()),
        update_strategy: Some(StatefulSetUpdateStrategy { type_: Some("OnDelete".into()), rolling_update: None }),
        template: template(cluster, desired, group, wanted.workload.as_ref()?, credentials),
        volume_claim_templates: Some(vec![claim(cluster, desired, group, &wanted.storage)]),
        ..StatefulSetSpec::default()
    };
    let metadata = owned(cluster, names::stateful_set(&cluster.name_any(), group.name()));
    Some(StatefulSet { metadata, spec: Some(spec), status: None })
}

fn template(
    cluster: &KafkaCluster,
    desired: &Desired,
    group: Group,
    workload: &Workload,
    credentials: &Credentials,
) -> PodTemplateSpec {
    let options = workload.pod.clone().unwrap_or_default();
    let mut labels = text_map([("app.kubernetes.io/name", "kafka")]);
    labels.extend(options.labels);
    labels.extend(group_labels(cluster, group));
    labels.extend(text_map((group == Group::Brokers).then_some((BROKER, "true"))));

    let spec = pod::spec(cluster, desired, group, workload);
    let mut inputs = desired.inputs(group);
    let own_settings = files::group_settings(&Key::of(cluster), desired.layout, &inputs);
    inputs.pod = digest(json!([labels, options.annotations, spec, own_settings]).to_string());

    // The settings travel with the pod, so that a container which crashes comes back with what it had.
    let all_settings = inputs.settings.clone().into_iter().chain(own_settings).collect();
    let mut annotations = options.annotations;
    annotations.insert(PROPERTIES.into(), files::properties(&all_settings));
    annotations.extend(inputs.annotations());
    annotations.extend(credentials.annotations());
    let metadata = ObjectMeta { labels: Some(labels), annotations: Some(annotations), ..ObjectMeta::default() };
    PodTemplateSpec { metadata: Some(metadata), spec: Some(spec) }
}

fn claim(cluster: &KafkaCluster, desired: &Desired, group: Group, storage: &Storage) -> PersistentVolumeClaim {
    let mut metadata = retained(cluster, DATA_VOLUME.into());
    metadata.namespace = None;
    metadata.labels = Some(group_labels(cluster, group));
    metadata.annotations.get_or_insert_default().extend(desired.record.constant().write(ANNOTATION_PREFIX));
    let requests = [("storage".into(), storage.size.clone())].into();
    let spec = PersistentVolumeClaimSpec {
        access_modes: Some(vec!["ReadWriteOnce".into()]),
        storage_class_name: storage.storage_class_name.clone(),
        resources: Some(VolumeResourceRequirements { requests: Some(requests), limits: None }),
        ..PersistentVolumeClaimSpec::default()
    };
    PersistentVolumeClaim { metadata, spec: Some(spec), status: None }
}
