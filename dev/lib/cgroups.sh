# shellcheck shell=bash
# The sandbox lives in one cgroup of each hierarchy and sees it as the root, so removing those folders removes all that
# its containers made. $STATE/cgroups lists them.

V1_CONTROLLERS='cpu|cpuacct|cpuset|memory|devices|freezer|blkio|pids|name=systemd'

has_cgroup_v2() { [ -e /sys/fs/cgroup/cgroup.controllers ]; }

# Prints "CONTROLLERS PATH" for each v1 hierarchy that this process is in. Controllers may share one, as in cpu,cpuacct.
v1_hierarchies() { grep -E "[:,]($V1_CONTROLLERS)[:,]" /proc/self/cgroup | cut -d: -f2- | sed 's/:/ /'; }

enter_cgroup() {
  echo "$1" >>"$STATE/cgroups"
  mkdir -p "$1"
  if ! has_cgroup_v2 && [ -e "$1/cpuset.cpus" ]; then
    cat "$1/../cpuset.cpus" >"$1/cpuset.cpus"
    cat "$1/../cpuset.mems" >"$1/cpuset.mems"
  fi
  echo $$ >"$1/cgroup.procs"
}

# Lets the children of the root cgroup use the controllers that containers need.
delegate_v2_controllers() {
  echo '+cpu +cpuset +memory +pids' >/sys/fs/cgroup/cgroup.subtree_control ||
    die "cannot enable the cpu, cpuset, memory and pids controllers in /sys/fs/cgroup. In a container, its root cgroup must hold no process."
}

# Runs before the cgroup namespace is made.
join_cgroups() {
  local name controllers path mount
  name=ottla-$(sha256sum <<<"$STATE" | cut -c1-8)
  if has_cgroup_v2; then
    # A v2 cgroup that holds processes, as the caller's does, cannot give controllers to a child.
    delegate_v2_controllers
    enter_cgroup "/sys/fs/cgroup/$name"
    return
  fi
  while read -r controllers path; do
    mount=/sys/fs/cgroup/${controllers#name=}
    # A container may have only its own part of the hierarchy mounted.
    [ -d "$mount$path" ] || path=
    enter_cgroup "$mount${path%/}/$name"
  done <<<"$(v1_hierarchies)"
}

# Runs inside the cgroup namespace, on a fresh /sys.
mount_cgroups() {
  local version=$1 controllers
  if [ "$version" = 2 ]; then
    mount -t cgroup2 cgroup2 /sys/fs/cgroup
    mkdir /sys/fs/cgroup/system
    echo $$ >/sys/fs/cgroup/system/cgroup.procs
    delegate_v2_controllers
    return
  fi
  mount -t tmpfs cgroup /sys/fs/cgroup
  while read -r controllers _; do
    mkdir "/sys/fs/cgroup/${controllers#name=}"
    mount -t cgroup -o "${controllers/name=/none,name=}" cgroup "/sys/fs/cgroup/${controllers#name=}"
  done <<<"$(v1_hierarchies)"
}

remove_cgroups() {
  local cgroup
  [ -e "$STATE/cgroups" ] || return 0
  while read -r cgroup; do
    # A cgroup stays busy until its last process has exited.
    [ ! -d "$cgroup" ] || await find "$cgroup" -depth -type d -delete
  done <"$STATE/cgroups"
}
