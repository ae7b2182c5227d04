# shellcheck shell=bash
# Builds the operator, packs it as the Dockerfile does, loads it into the nodes and installs the chart.

REPOSITORY=localhost/ottla

# Prints the path of the binary.
build_operator() {
  local profile=${OTTLA_PROFILE:-release}
  [[ $profile =~ ^(release|dev)$ ]] || die "OTTLA_PROFILE is \"$profile\". It must be release or dev."
  cargo build --manifest-path "$CHECKOUT/Cargo.toml" --profile "$profile" --locked -p ottla --message-format json-render-diagnostics |
    jq -r 'select(.executable and .target.name == "ottla") | .executable'
}

# operator_root ROOT BINARY
operator_root() {
  local root=$1 libc
  install -D "$2" "$root/usr/local/bin/ottla"
  copy_libraries "$root" "$2"
  # Before 2.34, glibc loads its resolvers at run time, where ldd does not see them.
  libc=$(dirname "$(ldd "$2" | awk '$1 == "libc.so.6" {print $3}')")
  install -D -t "$root$libc" "$libc"/lib{nss_dns,nss_files,resolv}.so.2
  mkdir -p "$root/etc"
  echo 'hosts: files dns' >"$root/etc/nsswitch.conf"
  echo 'nonroot:x:65532:65532::/:/sbin/nologin' >"$root/etc/passwd"
}

node_images_command() {
  local n=$1
  shift
  "$UNPACKED/usr/bin/ctr" --address "$STATE/node-$n/run/containerd/containerd.sock" --namespace k8s.io images "$@"
}

# load_operator BINARY: prints the tag of its image.
load_operator() (
  umask 022
  work=$(mktemp -d -p "$STATE")
  trap 'rm -rf "$work"' EXIT
  mkdir "$work/archive"
  operator_root "$work/root" "$1"
  layer=$(add_layer "$work/archive" "$work/root")
  # The letter keeps Helm and YAML from reading a hash of digits as a number.
  tag=h${layer:0:12}
  add_image "$work/archive" "$REPOSITORY:$tag" '{"Entrypoint": ["/usr/local/bin/ottla"], "User": "65532:65532"}' "$layer"
  write_archive "$work/archive" "$work/image.tar"
  for n in "${NODES[@]}"; do
    [ -n "$(node_images_command "$n" list --quiet "name==$REPOSITORY:$tag")" ] || node_images_command "$n" import "$work/image.tar" >/dev/null
  done
  echo "$tag"
)

install_operator() {
  local binary tag
  require_up
  say "Building the operator"
  binary=$(build_operator)
  install -D "$binary" "$STATE/bin/ottla"
  tag=$(load_operator "$STATE/bin/ottla")
  printf 'image:\n  repository: %s\n  tag: %s\n' "$REPOSITORY" "$tag" >"$STATE/values.yaml"

  say "Installing $REPOSITORY:$tag"
  (enter kubectl apply -f - >/dev/null) <<YAML
apiVersion: v1
kind: Namespace
metadata: {name: ottla-system, labels: {pod-security.kubernetes.io/enforce: restricted}}
YAML
  enter helm upgrade --install ottla "$CHECKOUT/charts/ottla" -n ottla-system \
    --set "image.repository=$REPOSITORY" --set "image.tag=$tag" --wait --timeout 2m "$@"
}
