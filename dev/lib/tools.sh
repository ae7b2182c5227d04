# shellcheck shell=bash
# Gets the programs that the sandbox runs.

check_prerequisites() {
  command -v apt-get >/dev/null || die "apt-get is missing. The sandbox takes containerd and its network tools from Debian's or Ubuntu's packages."
  command -v micromamba >/dev/null || die "micromamba is missing. Install it and put it on root's PATH: it fetches Kubernetes, Helm and Java."
  command -v cargo >/dev/null || die "cargo is missing. Install Rust with rustup and put it on root's PATH."
}

apt_update() {
  [ -n "${apt_is_fresh:-}" ] || apt-get update -qq
  apt_is_fresh=yes
}

# apt_install PACKAGE...: installs those that are missing.
apt_install() {
  local package missing=()
  for package; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "Installing ${missing[*]}"
  apt_update
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=120 "${missing[@]}" >/dev/null
}

# cached DIR MAKER ARG...: runs `MAKER DIR ARG...`, unless DIR is the finished work of the same function and arguments.
cached() {
  local dir=$1 maker=$2 recipe
  shift 2
  recipe=$({ declare -f "$maker"; echo "$@"; } | sha256sum)
  [ "$(cat "$dir/.recipe" 2>/dev/null)" != "$recipe" ] || return 0
  rm -rf "$dir"
  "$maker" "$dir" "$@"
  echo "$recipe" >"$dir/.recipe"
}

conda_packages() {
  local dir=$1
  shift
  say "Fetching $*"
  micromamba create --quiet --yes --root-prefix "$OTTLA_CACHE/mamba" --prefix "$dir" --override-channels --channel conda-forge "$@" >&2
}

# Installing containerd would conflict with Docker's, and start a service.
unpacked_packages() {
  local dir=$1 package
  shift
  say "Fetching $*"
  apt_update
  mkdir -p "$dir"
  (cd "$dir" && apt-get download -qq -o APT::Sandbox::User=root "$@")
  for package in "$dir"/*.deb; do
    dpkg -x "$package" "$dir"
    rm "$package"
  done
}

# Maven runs on the system's Java, which trusts the system's certificates.
kafka_jars() {
  say "Fetching Kafka $2"
  command -v mvn >/dev/null || apt_install maven
  mvn --quiet --batch-mode -Dstyle.color=never --file "$LIB/kafka-pom.xml" -Dmaven.repo.local="$OTTLA_CACHE/maven" -Dkafka="$2" \
    dependency:copy-dependencies -DincludeScope=runtime -DoutputDirectory="$1/libs" -DmarkersDirectory="$1/markers" >&2
}

get_kubernetes() {
  cached "${TOOLS%/bin}" conda_packages kubernetes-{server,node,client}=1.34 kubernetes-helm etcd runc coredns
}

get_tools() {
  apt_install iproute2 iptables nftables conntrack procps jq gcc libc6-dev
  get_kubernetes
  cached "${JDK%/lib/jvm}" conda_packages openjdk=21
  cached "$UNPACKED" unpacked_packages containerd containernetworking-plugins busybox-static
  local version
  for version in "${KAFKA_VERSIONS[@]}" "$OLDEST_EXTERNAL_KAFKA"; do cached "$KAFKA/$version" kafka_jars "$version"; done
}
