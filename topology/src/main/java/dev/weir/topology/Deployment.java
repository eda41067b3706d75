package dev.weir.topology;

import dev.weir.verdicts.Topics;

/** Where one Weir lives: its cluster, its topics' names, and how they are made. */
public record Deployment(KafkaSettings kafka, Topics topics, TopicsConfig config) {}
