#!/usr/bin/env bash
# Process 1 of the sandbox, in namespaces with no route out. Killing it ends everything inside.
# It touches $STATE/up when the cluster is ready.
set -euo pipefail
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=cgroups.sh
source "$LIB/cgroups.sh"
# shellcheck source=control-plane.sh
source "$LIB/control-plane.sh"
# shellcheck source=storage.sh
source "$LIB/storage.sh"

# shadow FILE LINE...: gives the sandbox its own FILE, and leaves the host's as it is.
shadow() {
  local file=$1 copy=$STATE/shadows/${1##*/}
  shift
  mkdir -p "$STATE/shadows"
  printf '%s\n' "$@" >"$copy"
  [ ! -e "$file" ] || mount --bind "$copy" "$file"
}

isolate() {
  local cgroup_version=1 setting
  if has_cgroup_v2; then cgroup_version=2; fi
  mount -t proc proc /proc
  mount -t sysfs sysfs /sys
  mount_cgroups $cgroup_version

  # systemd-resolved would answer for the host, through its socket. /etc/resolv.conf may be a link into the same folder.
  if [ -d /run/systemd/resolve ]; then
    mount -t tmpfs tmpfs /run/systemd/resolve
    touch /run/systemd/resolve/{stub-,}resolv.conf
  fi
  hostname sandbox
  shadow /etc/hosts '127.0.0.1 localhost' "$API sandbox"
  shadow /etc/resolv.conf "nameserver $API" 'search cluster.local' 'options ndots:5'

  # The kubelet sets these host-wide values unless it finds them set.
  for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
    kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
    shadow "/proc/sys/${setting%=*}" "${setting#*=}"
  done

  ip link set lo up
  ip link add lan type bridge
  ip addr add "$API/24" dev lan
  ip link set lan up
}

main() {
  local n
  use_sandbox_clients
  isolate
  make_certificates
  for n in "${NODES[@]}"; do unshare --net --mount --uts "$LIB/node.sh" "$n" >"$STATE/log/node-$n" 2>&1 & done
  start_control_plane
  start_dns
  start_storage
  for n in "${NODES[@]}"; do await kubectl wait "node/node-$n" --for condition=Ready --timeout 10s; done
  await kubectl get serviceaccount default
  ip route add 10.96.0.0/16 via "$LAN.11"
  await kubectl --server https://10.96.0.1 --request-timeout 1s get --raw /readyz
  await getent hosts kubernetes.default.svc
  touch "$STATE/up"
  wait
}

# The cgroup namespace is made last, since its root is the cgroup that the process is in at that moment.
if [ "$1" = --join ]; then
  # /proc is still the host's, so this is the pid as seen from outside.
  read -r pid _ </proc/self/stat
  echo "$pid" >"$STATE/pid"
  join_cgroups
  exec unshare --cgroup "$0" --joined "$STATE"
fi
main
