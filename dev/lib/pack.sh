# shellcheck shell=bash
# Makes container images without Docker, in the form that `docker save` writes.

# copy_libraries ROOT FILE...: copies into ROOT the system's shared libraries that the files need.
copy_libraries() {
  local root=$1 library
  shift
  { ldd "$@" 2>/dev/null || true; } | sed -nE 's|.*\s(/(usr/)?lib\S+) \(.*|\1|p' | sort -u |
    while read -r library; do install -D "$library" "$root$library"; done
}

# add_layer DIR ROOT: stores ROOT as a layer in DIR, and prints its digest. The same files give the same digest.
add_layer() {
  local digest
  tar -C "$2" --sort=name --mtime=@0 --owner=0 --group=0 --numeric-owner -cf "$1/layer" .
  digest=$(sha256sum <"$1/layer" | cut -c1-64)
  mv "$1/layer" "$1/$digest.tar"
  echo "$digest"
}

# add_image DIR NAME CONFIG LAYER...: describes in DIR an image made of layers that are stored there.
add_image() {
  local dir=$1 name=$2 config=$3 file=${2//[\/:]/-}
  shift 3
  jq -n --argjson config "$config" --arg architecture "$(dpkg --print-architecture)" \
    '{$architecture, os: "linux", $config, rootfs: {type: "layers", diff_ids: $ARGS.positional | map("sha256:" + .)}}' \
    --args "$@" >"$dir/$file.json"
  jq -n --arg name "$name" --arg config "$file.json" \
    '{Config: $config, RepoTags: [$name], Layers: $ARGS.positional | map(. + ".tar")}' --args "$@" >"$dir/$file.entry"
}

# write_archive DIR FILE: writes all the images in DIR to one archive.
write_archive() {
  jq -s . "$1"/*.entry >"$1/manifest.json"
  (cd "$1" && tar -cf "$2" -- *.json *.tar)
}
