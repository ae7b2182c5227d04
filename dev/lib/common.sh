# shellcheck shell=bash disable=SC2034
# The paths and helpers that every script in dev/ shares.

CHECKOUT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
LIB=$CHECKOUT/dev/lib

say() { echo "==> $*" >&2; }
die() { echo "error: $*" >&2; exit 1; }

[ "$(uname -s)" = Linux ] || die "the sandbox is made of Linux namespaces. Run this on Linux, or in a Linux virtual machine."
[ "$(id -u)" = 0 ] || die "the sandbox needs root, to create namespaces and cgroups. Run this as root."

OTTLA_CACHE=$(realpath -m "${OTTLA_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/ottla}")
export OTTLA_CACHE
STATE=$OTTLA_CACHE/state
TOOLS=$OTTLA_CACHE/kubernetes/bin
UNPACKED=$OTTLA_CACHE/unpacked
JDK=$OTTLA_CACHE/jdk/lib/jvm
KAFKA=$OTTLA_CACHE/kafka
IMAGES=$OTTLA_CACHE/images

# The first is the one whose Java tools `dev/sandbox run` offers.
KAFKA_VERSIONS=(4.4.0 4.3.2 4.2.2 4.1.2)
# The oldest that an external cluster may run. It has jars but no image.
OLDEST_EXTERNAL_KAFKA=3.9.1
NODES=(1 2 3)
LAN=10.200.0
API=$LAN.1

# CI starts from a fresh clone, which would otherwise rebuild every dependency.
if [ "${CI:-}" = true ]; then export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$OTTLA_CACHE/target}; fi

# Points kubectl and helm at the sandbox, and away from the user's own files.
use_sandbox_clients() {
  export PATH=$TOOLS:$PATH KUBECONFIG=$STATE/super-admin.conf KUBECACHEDIR=$STATE/kubectl KUBERC=off
  export HELM_CACHE_HOME=$STATE/helm HELM_CONFIG_HOME=$STATE/helm HELM_DATA_HOME=$STATE/helm
  unset "${!HELM_KUBE@}" HELM_NAMESPACE
}

# await CMD...: retries CMD quietly until it succeeds, for three minutes at most.
await() {
  local deadline=$((SECONDS + 180)) output
  until output=$("$@" 2>&1); do
    ((SECONDS < deadline)) || die "timed out waiting for: $*"$'\n'"$output"
    sleep 0.3
  done
}

# daemon NAME CMD...: starts CMD in the background, with a log and a pid file.
daemon() {
  local name=$1
  shift
  "$@" >"$STATE/log/$name" 2>&1 &
  echo $! >"$STATE/$name.pid"
}
