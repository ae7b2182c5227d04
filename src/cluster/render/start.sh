# Starts one Kafka node. Its arguments are Java's options.
# Pods that an older operator created run this file too, so it may rely on nothing that they lack.
set -eu
trap 'exit 143' TERM

files=/etc/ottla
run=/var/run/ottla
log=/var/lib/kafka/data/log
id=${OTTLA_POD##*-}
own=$files/node-$id-$OTTLA_VARIANT.properties

pause() { sleep 0.1 2>/dev/null || sleep 1; }

refuse() {
  printf '%s\n' "$1" >&2
  printf '%s\n' "$1" >/dev/termination-log
  exit 78
}

# Mounted files lag behind the objects that they come from. The wait for the certificate is bounded, because a clock
# that was set back makes a newer one look older.
until [ -e "$own" ]; do pause; done
tries=0
while [ "$(cat "$files/issued")" -lt "$OTTLA_CERTIFICATE_ISSUED" ] && [ $((tries += 1)) -le 900 ]; do pause; done

# Kafka would reload the internal ports' files for some of its connections and not for others, so it gets copies.
(
  umask 077
  cat "$files/node.pem" >"$run/node.pem"
  cat "$files/ca.crt" >"$run/ca.crt"
  cat "$files/server.properties" "$own" >"$run/server.properties"
)

# Only a permit starts a quorum, and only once: the file outlasts the permit, and a second quorum would split the cluster.
may_bootstrap() { [ -s "$files/permit" ] && [ ! -e "$run/formatted" ]; }
may_join() { [ "$(cat "$files/founder")" != "$id" ]; }

format() {
  may_bootstrap || may_join || echo "Waiting for the operator's permit to start the quorum, or for word that it has formed"
  until may_bootstrap || may_join; do pause; done
  if may_join; then
    set -- --no-initial-controllers
  elif [ "$(cat "$files/permit")" = latest ]; then
    set -- --standalone
  else
    set -- --standalone --release-version "$(cat "$files/permit")"
  fi
  output=$(java -cp '/opt/kafka/libs/*' -XX:+UseSerialGC -XX:TieredStopAtLevel=1 \
    -Dlog4j2.loggerContextFactory=org.apache.logging.log4j.simple.SimpleLoggerContextFactory \
    kafka.tools.StorageTool format --config "$run/server.properties" --cluster-id="$OTTLA_CLUSTER_ID" "$@" 2>&1) ||
    refuse "$output"
  printf '%s\n' "$output"
}

if [ -e "$log/meta.properties" ]; then
  while IFS='=' read -r key value; do
    if [ "$key" = cluster.id ] && [ "$value" != "$OTTLA_CLUSTER_ID" ]; then
      refuse "the disk belongs to cluster $value, not to $OTTLA_CLUSTER_ID, and is left untouched; to recover that cluster, set spec.clusterId"
    fi
  done <"$log/meta.properties"
else
  format
fi
: >"$run/formatted"

exec java -cp '/opt/kafka/libs/*' -Dlog4j2.configurationFile="$files/log4j2.properties" \
  -Djava.security.properties="$files/java.security" "$@" kafka.Kafka "$run/server.properties"
