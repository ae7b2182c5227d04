#!/usr/bin/env bash
# node.sh N: node N of the sandbox, in its own network, mount and UTS namespaces.
set -euo pipefail
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

n=$1 name=node-$1 address=$LAN.1$1 dir=$STATE/node-$1
PATH=$UNPACKED/usr/bin:$PATH

# containerd, the kubelet and the network plugins all have fixed paths in these folders.
isolate() {
  hostname "$name"
  mkdir -p "$dir"/{cni,run,lib,log}
  mount --bind "$dir/run" /run
  mount --bind "$dir/lib" /var/lib
  mount --bind "$dir/log" /var/log
  mount --make-rshared /
  echo $$ >"$dir/pid"
}

# Process 1 is on the control plane's network.
connect() {
  local other
  ip link set lo up
  ip link add eth0 type veth peer name "$name" netns 1
  nsenter -t 1 -n ip link set "$name" master lan up
  nsenter -t 1 -n ip route add "10.244.$n.0/24" via "$address"
  ip addr add "$address/24" dev eth0
  ip link set eth0 up
  ip route add default via "$API"
  for other in "${NODES[@]}"; do [ "$other" = "$n" ] || ip route add "10.244.$other.0/24" via "$LAN.1$other"; done
  sysctl -qw net.ipv4.ip_forward=1 net.bridge.bridge-nf-call-iptables=1
}

start_containerd() {
  cat >"$dir/containerd.toml" <<TOML
version = 2
root = "$dir/containerd"
[plugins."io.containerd.internal.v1.opt"]
  path = "$dir/containerd/opt"
[plugins."io.containerd.grpc.v1.cri"]
  sandbox_image = "localhost/pause:1"
  restrict_oom_score_adj = true
  disable_apparmor = true
  [plugins."io.containerd.grpc.v1.cri".cni]
    bin_dir = "$UNPACKED/usr/lib/cni"
    conf_dir = "$dir/cni"
TOML
  jq -n --arg subnet "10.244.$n.0/24" '{cniVersion: "1.0.0", name: "pods", plugins: [{type: "bridge", bridge: "cni0",
    isDefaultGateway: true, hairpinMode: true, ipam: {type: "host-local", ranges: [[{$subnet}]]}}]}' >"$dir/cni/pods.conflist"
  daemon "$name-containerd" containerd --config "$dir/containerd.toml"
  await ctr version
  ctr -n k8s.io images import "$IMAGES/images.tar"
}

start_kubelet() {
  cat >"$dir/kubelet.yaml" <<YAML
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication: {x509: {clientCAFile: $STATE/pki/ca.crt}}
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
cgroupDriver: cgroupfs
cgroupsPerQOS: false
enforceNodeAllocatable: []
oomScoreAdj: 0
maxOpenFiles: 0
failSwapOn: false
clusterDomain: cluster.local
clusterDNS: [$API]
resolvConf: ""
volumePluginDir: $STATE/flex
imageGCHighThresholdPercent: 100
evictionHard: {memory.available: 0%, nodefs.available: 0%, imagefs.available: 0%}
YAML
  await kubectl get --raw /readyz
  daemon "$name-kubelet" kubelet --config "$dir/kubelet.yaml" --kubeconfig "$KUBECONFIG" --root-dir "$dir/kubelet" \
    --cert-dir "$dir/kubelet/pki" --node-ip "$address" --node-labels "topology.kubernetes.io/zone=zone-$n"
  await kubectl get node "$name"
  daemon "$name-proxy" kube-proxy --kubeconfig "$KUBECONFIG" --proxy-mode nftables --cluster-cidr 10.244.0.0/16 \
    --conntrack-max-per-core 0 --oom-score-adj 0
}

isolate
connect
start_containerd
start_kubelet
wait
