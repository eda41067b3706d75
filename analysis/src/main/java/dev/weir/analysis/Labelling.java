package dev.weir.analysis;

import dev.weir.verdicts.Label;

/**
 * What is counted of a label.
 *
 * @param at when it was given, in milliseconds since the epoch
 */
public record Labelling(Label.Value value, long at) {}
