FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked -p ottla

# The image holds the binary and the libraries that it links, as the one that `dev/sandbox install` packs does.
WORKDIR /image
RUN install -D /src/target/release/ottla usr/local/bin/ottla \
 && for library in $(ldd usr/local/bin/ottla | grep -o '/[^ ]*'); do install -D "$library" ".$library"; done \
 && mkdir etc \
 && echo 'hosts: files dns' >etc/nsswitch.conf \
 && echo 'nonroot:x:65532:65532::/:/sbin/nologin' >etc/passwd

FROM scratch
COPY --from=build /image /
USER 65532:65532
ENTRYPOINT ["/usr/local/bin/ottla"]
