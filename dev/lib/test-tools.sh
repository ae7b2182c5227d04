#!/usr/bin/env bash
# Gets what dev/test needs before it starts a sandbox.
set -euo pipefail
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=lifecycle.sh
source "$LIB/lifecycle.sh"
# shellcheck source=tools.sh
source "$LIB/tools.sh"

check_prerequisites
check_cache_path
# All but shellcheck are for rdkafka, which compiles librdkafka.
apt_install shellcheck build-essential pkg-config libssl-dev zlib1g-dev
cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
lock_cache
get_kubernetes
