# shellcheck shell=bash
# etcd, the API server, the controllers, the scheduler and DNS, as plain processes.

make_certificates() {
  cat >"$STATE/kubeadm.yaml" <<YAML
apiVersion: kubeadm.k8s.io/v1beta4
kind: InitConfiguration
localAPIEndpoint: {advertiseAddress: $API}
nodeRegistration: {name: control, criSocket: unix:///run/containerd/containerd.sock}
---
apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: $(kubelet --version | cut -d' ' -f2)
certificatesDir: $STATE/pki
encryptionAlgorithm: ECDSA-P256
networking: {serviceSubnet: 10.96.0.0/16}
YAML
  kubeadm init phase certs all --config "$STATE/kubeadm.yaml" >"$STATE/log/kubeadm" 2>&1
  kubeadm init phase kubeconfig super-admin --config "$STATE/kubeadm.yaml" --kubeconfig-dir "$STATE" >>"$STATE/log/kubeadm" 2>&1
}

start_control_plane() {
  local pki=$STATE/pki
  daemon etcd etcd --data-dir "$STATE/etcd" --unsafe-no-fsync
  daemon apiserver kube-apiserver --etcd-servers http://127.0.0.1:2379 \
    --advertise-address "$API" --service-cluster-ip-range 10.96.0.0/16 \
    --client-ca-file "$pki/ca.crt" --tls-cert-file "$pki/apiserver.crt" --tls-private-key-file "$pki/apiserver.key" \
    --service-account-key-file "$pki/sa.pub" --service-account-signing-key-file "$pki/sa.key" \
    --service-account-issuer https://kubernetes.default.svc \
    --kubelet-client-certificate "$pki/apiserver-kubelet-client.crt" --kubelet-client-key "$pki/apiserver-kubelet-client.key" \
    --kubelet-preferred-address-types InternalIP \
    --authorization-mode RBAC --enable-admission-plugins OwnerReferencesPermissionEnforcement
  await kubectl get --raw /readyz
  kubectl create clusterrolebinding apiserver-kubelet --clusterrole system:kubelet-api-admin --user kube-apiserver-kubelet-client
  daemon controllers kube-controller-manager --kubeconfig "$KUBECONFIG" --leader-elect=false --secure-port 0 \
    --root-ca-file "$pki/ca.crt" --service-account-private-key-file "$pki/sa.key" --flex-volume-plugin-dir "$STATE/flex"
  daemon scheduler kube-scheduler --kubeconfig "$KUBECONFIG" --leader-elect=false --secure-port 0
}

# corp.test stands for a cluster whose domain is not cluster.local.
start_dns() {
  cat >"$STATE/Corefile" <<COREFILE
cluster.local:53 corp.test:53 {
  bind $API
  kubernetes cluster.local corp.test {
    kubeconfig $KUBECONFIG kubernetes-super-admin@kubernetes
  }
}
.:53 {
  bind $API
  template ANY ANY {
    rcode NXDOMAIN
  }
}
COREFILE
  daemon coredns coredns -conf "$STATE/Corefile"
}
