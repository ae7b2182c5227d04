# shellcheck shell=bash
# Storage that behaves like a cloud's. A volume is a directory, tied to the node that the scheduler chose for it.

start_storage() {
  kubectl apply -f - <<YAML
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: standard, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
provisioner: sandbox.test/directories
volumeBindingMode: WaitForFirstConsumer
reclaimPolicy: Retain
allowVolumeExpansion: true
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fixed}
provisioner: sandbox.test/directories
volumeBindingMode: WaitForFirstConsumer
reclaimPolicy: Retain
YAML
  daemon storage serve_claims
}

# Turns a stream of claims into lines of work: a function below, and its arguments.
work_for_claims() {
  jq --unbuffered -r --arg root "$STATE/volumes" '
    select(.metadata.deletionTimestamp | not)
    | .metadata.annotations["volume.kubernetes.io/selected-node"] as $node
    | .spec.resources.requests.storage as $size
    | "pvc-\(.metadata.uid)" as $name
    | if $node and .spec.volumeName == null then
        "create_volume \($name) \({apiVersion: "v1", kind: "PersistentVolume", metadata: {$name}, spec: {
          capacity: {storage: $size}, accessModes: .spec.accessModes, storageClassName: .spec.storageClassName,
          claimRef: (.metadata | {namespace, name, uid}), local: {path: "\($root)/\($name)"},
          nodeAffinity: {required: {nodeSelectorTerms: [
            {matchExpressions: [{key: "kubernetes.io/hostname", operator: "In", values: [$node]}]}]}}}})"
      elif .status.phase == "Bound" and .status.capacity.storage != $size then
        "grow_volume \(.spec.volumeName) \(.metadata.namespace) \(.metadata.name) \($size) \(.status.capacity.storage)"
      else empty end'
}

create_volume() {
  mkdir -p "$STATE/volumes/$1"
  kubectl apply -f - <<<"$2"
}

bytes() { numfmt --from=auto "${1/k/K}"; }

grow_volume() {
  local volume=$1 namespace=$2 claim=$3 size=$4 capacity=$5
  # A claim may be bound to an old volume that is larger than it asks for.
  (($(bytes "$size") > $(bytes "$capacity"))) || return 0
  kubectl patch pv "$volume" --type merge -p "{\"spec\": {\"capacity\": {\"storage\": \"$size\"}}}" &&
    kubectl patch pvc "$claim" -n "$namespace" --subresource status --type merge -p "{\"status\": {\"capacity\": {\"storage\": \"$size\"}}}"
}

# Each watch starts with a list, so ending it every minute retries what failed.
serve_claims() {
  local work
  while sleep 0.1; do
    kubectl get pvc --all-namespaces --watch --request-timeout 60s -o json | work_for_claims |
      while read -ra work; do "${work[@]}"; done || true
  done
}
