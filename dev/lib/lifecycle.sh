# shellcheck shell=bash
# Starts, finds, enters and stops the sandbox.

# The arguments tell the sandbox's first process from a stranger that has been given a stale pid.
is_init() { [[ $(tr '\0' ' ' 2>/dev/null <"/proc/$1/cmdline") == *"/init.sh --join"*" $STATE " ]]; }
is_inside() { is_init 1; }
is_running() { [ -s "$STATE/pid" ] && is_init "$(<"$STATE/pid")"; }
is_up() { [ -e "$STATE/up" ] && { is_inside || is_running; }; }
require_up() { is_up || die "the sandbox is not up. Start it with: dev/sandbox up"; }

lock_cache() {
  mkdir -p "$OTTLA_CACHE"
  exec 9>"$OTTLA_CACHE/lock"
  flock --wait 900 9 || die "another dev/sandbox command has held $OTTLA_CACHE/lock for 15 minutes."
}

check_cache_path() {
  local longest=$STATE/node-1/kubelet/pod-resources/0123456789ab
  ((${#longest} <= 107)) ||
    die "$OTTLA_CACHE is $((${#longest} - 107)) bytes too long for the sockets inside it. Set OTTLA_CACHE to a shorter path."
  [[ $OTTLA_CACHE =~ ^[A-Za-z0-9/._-]+$ ]] ||
    die "$OTTLA_CACHE may hold only letters, digits and / . _ -. Set OTTLA_CACHE to such a path."
  [[ ! $OTTLA_CACHE =~ ^/(run|var/lib|var/log)/ ]] ||
    die "$OTTLA_CACHE is in a folder that each node replaces with its own. Set OTTLA_CACHE to a path outside /run, /var/lib and /var/log."
}

check_kernel() {
  unshare --net --mount --pid --fork --cgroup true ||
    die "cannot create namespaces. In a container, the sandbox needs it to be privileged."
  [ -d /proc/sys/net/bridge ] || modprobe br_netfilter || die "the kernel module br_netfilter is missing, and Services need it."
}

# The sandbox outlives its caller, so it keeps nothing of the caller's: no terminal, signal settings, variables, folder or open files.
launch() (
  for fd in /proc/"$BASHPID"/fd/*; do
    fd=${fd##*/}
    ((fd <= 2)) || exec {fd}>&-
  done
  cd /
  exec env -i --default-signal OTTLA_CACHE="$OTTLA_CACHE" HOME="$STATE" PATH=/usr/sbin:/usr/bin:/sbin:/bin \
    setsid --fork unshare --net --mount --pid --uts --ipc --fork --kill-child "$LIB/init.sh" --join "$STATE" \
    </dev/null >"$STATE/log/init" 2>&1
)

start() {
  mkdir -p "$STATE/log"
  launch
  await test -s "$STATE/pid"
  while is_running && ! is_up; do sleep 0.2; done
  is_up && return
  tail -n 5 "$STATE"/log/* >&2
  remove_cgroups
  die "the sandbox did not start. Its logs are in $STATE/log."
}

stop() {
  ! is_inside || die "the sandbox cannot be stopped from inside."
  # Process 1 of a namespace ignores every other signal.
  if is_running; then kill -KILL "$(<"$STATE/pid")"; fi
  remove_cgroups
  rm -rf --one-file-system "$STATE"
}

# enter CMD...: replaces this process with CMD, inside the sandbox.
enter() {
  require_up
  use_sandbox_clients
  export OTTLA_SANDBOX=$STATE KAFKA_LIBS=$KAFKA/${KAFKA_VERSIONS[0]}/libs JAVA_HOME=$JDK CARGO_NET_OFFLINE=true
  export OLDEST_KAFKA_LIBS=$KAFKA/$OLDEST_EXTERNAL_KAFKA/libs
  export PATH=$STATE/bin:$JDK/bin:$PATH:$UNPACKED/usr/bin
  unset {http,https,all}_proxy {HTTP,HTTPS,ALL}_PROXY
  if is_inside; then exec "$@"; fi
  exec nsenter --target "$(<"$STATE/pid")" --net --mount --pid --uts env --chdir "$PWD" "$@"
}
