# shellcheck shell=bash
# The images that every node starts with: a pause image, and a stand-in for each version of apache/kafka.
# A stand-in has only what the operator may rely on: sh, java, /opt/kafka/libs and uid 1000.

shell_root() {
  local root=$1 applet
  install -D "$(find "$UNPACKED" -path '*/bin/busybox' -type f -print -quit)" "$root/bin/busybox"
  install -d -m 1777 "$root/tmp"
  for applet in $("$root/bin/busybox" --list); do [ "$applet" = busybox ] || ln -s busybox "$root/bin/$applet"; done
}

java_root() {
  local root=$1 binaries
  "$JDK/bin/jlink" --output "$root/opt/java" --generate-cds-archive --no-header-files --no-man-pages \
    --add-modules java.se,jdk.crypto.ec,jdk.unsupported,jdk.management,jdk.management.agent,jdk.security.auth,jdk.net,jdk.zipfs >&2
  mapfile -t binaries < <(find "$root/opt/java" -type f \( -name '*.so' -o -name java \))
  copy_libraries "$root" "${binaries[@]}"
  # Kafka's compression codecs unpack native libraries that need the C++ runtime.
  install -D -t "$root/lib" "$(gcc -print-file-name=libstdc++.so.6)" "$(gcc -print-file-name=libgcc_s.so.1)"
  mkdir -p "$root/etc"
  echo 'appuser:x:1000:1000::/tmp:/bin/sh' >"$root/etc/passwd"
}

node_images() {
  local work=$1/work shell java jars version
  say "Building the images"
  mkdir -p "$work/archive"
  shell_root "$work/shell"
  shell=$(add_layer "$work/archive" "$work/shell")
  add_image "$work/archive" localhost/pause:1 '{"Entrypoint": ["/bin/sleep", "inf"], "User": "65535"}' "$shell"

  java_root "$work/java"
  java=$(add_layer "$work/archive" "$work/java")
  for version in "${KAFKA_VERSIONS[@]}"; do
    install -D -m 644 -t "$work/$version/opt/kafka/libs" "$KAFKA/$version"/libs/*
    jars=$(add_layer "$work/archive" "$work/$version")
    # The quick compiler alone: on a few cores the optimising one costs more than it gains.
    add_image "$work/archive" "apache/kafka:$version" \
      '{"User": "appuser", "Env": ["PATH=/opt/java/bin:/bin", "JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1"]}' "$shell" "$java" "$jars"
  done
  write_archive "$work/archive" "$1/images.tar"
  rm -rf "$work"
}

get_images() {
  cached "$IMAGES" node_images "${KAFKA_VERSIONS[@]}" "$(declare -f shell_root java_root)" "$(cat "$KAFKA"/*/.recipe "$LIB/kafka-pom.xml")"
}
