package dev.weir.runtime.config;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.weir.console.WebhookConfig;
import dev.weir.routes.RouteConfig;
import dev.weir.server.HttpConfig;
import dev.weir.topology.TopicsConfig;
import dev.weir.verdicts.Oversize;
import dev.weir.yaml.Entry;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The configuration file's top level, as it was written. */
record WeirConfig(
    @JsonPropertyDescription(
            "Settings passed on to Kafka's clients. Default: bootstrap.servers is localhost:9092.")
        @Nullable Map<String, String> kafka,
    @JsonPropertyDescription(
            "Starts the name of every topic, application and transactional id. Default weir.")
        @Nullable String topicPrefix,
    @JsonPropertyDescription("How topics are made.") @Nullable TopicsConfig topics,
    @JsonPropertyDescription(
            "The screener whose verdicts count: a name under screeners, or local or rules."
                + " Default local, unless that would leave all of screeners unused.")
        @Nullable String screener,
    @JsonPropertyDescription(
            "Screeners that run, dev and demo start as shadows. Default: none; rules in the demo.")
        @Nullable List<String> shadows,
    @JsonPropertyDescription("Screeners by name, each with a type.")
        @Nullable Map<String, Entry> screeners,
    @JsonPropertyDescription(
            "Above 16,000 units: truncate screens head and tail, full screens all."
                + " Default truncate.")
        @Nullable Oversize oversize,
    @JsonPropertyDescription(
            "The most units that a request may have read whole by asking for oversize: full. Default: no limit.")
        @Nullable Integer oversizeLimit,
    @JsonPropertyDescription(
            "Environment variables whose values are secrets; * matches any text. Each entry must"
                + " mask something. Default: none.")
        @Nullable List<String> maskEnv,
    @JsonPropertyDescription(
            "Variables that mask_env matches but that are harmless. Default: none.")
        @Nullable List<String> maskExcept,
    @JsonPropertyDescription("The policy file. Default: posture auto, and the built-in rules.")
        @Nullable Path policyFile,
    @JsonPropertyDescription("Routes by name, each from one topic to two others. Default: none.")
        @Nullable Map<String, RouteConfig> routes,
    @JsonPropertyDescription("The HTTP server.") @Nullable HttpConfig http,
    @JsonPropertyDescription("Where the console says that something waits. Default: nowhere.")
        @Nullable WebhookConfig webhook) {
  WeirConfig {
    if (oversizeLimit != null && oversizeLimit < 0) {
      throw new IllegalArgumentException(
          "oversize_limit must be 0 or more, but is " + oversizeLimit);
    }
  }
}
