FROM eclipse-temurin:17-jdk-noble AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    ./mvnw -B -q -ntp -Pdist -Dmaven.test.skip=true -pl dist -am package \
    && mkdir /opt/weir \
    && tar -xzf dist/target/weir-*.tar.gz -C /opt/weir --strip-components=1 --no-same-owner

# Not Alpine: the model's runtime and the shell parser need glibc.
FROM eclipse-temurin:17-jre-noble
RUN groupadd --gid 10001 weir \
    && useradd --uid 10001 --gid weir --home-dir /var/lib/weir --create-home weir
COPY --from=build /opt/weir /opt/weir
COPY dist/docker/weir.yaml /etc/weir/weir.yaml
COPY --chmod=755 dist/docker/healthcheck /usr/local/bin/healthcheck

# The launcher sets the telemetry switches too; these cover anyone who starts Java directly.
ENV PATH=/opt/weir/bin:$PATH \
    JAVA_OPTS=-XX:MaxRAMPercentage=50 \
    ORT_DISABLE_TELEMETRY=1 OPT_OUT_TRACKING=true DJL_OFFLINE=true

# Native libraries are unpacked into /tmp and the home folder, so neither may be mounted noexec.
USER 10001:10001
WORKDIR /var/lib/weir
VOLUME /var/lib/weir
EXPOSE 8420
HEALTHCHECK --interval=10s --timeout=5s --start-period=90s CMD ["healthcheck"]
ENTRYPOINT ["weir"]
CMD ["run", "--config", "/etc/weir/weir.yaml"]
