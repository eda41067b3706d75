package dev.weir.analysis;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The labels that are a random sample of some requests, as a {@link Sampler} found them.
 *
 * @param until the sample stands for the requests compared before this; absent if for all
 * @param newer the requests that have been compared since
 * @param needed how many more labels, from the top of the list, make it grow
 */
record Sample(List<Labelled> members, @Nullable Instant until, int newer, int needed) {

  int size() {
    return members.size();
  }

  /** A sentence on what it leaves out, which starts with a space; empty if nothing. */
  String reach(String noun) {
    return until == null
        ? ""
        : String.format(
            Locale.ROOT,
            " That stands for what was compared before %s; %,d more %s since.",
            until,
            newer,
            newer == 1 ? noun + " has come" : noun + "s have come");
  }

  /** A sentence on what to do next, which starts with a space; empty if nothing is left to do. */
  String next() {
    return needed == 0
        ? ""
        : String.format(
            Locale.ROOT,
            " It needs %,d more label%s, from the top of the list, to %s.",
            needed,
            needed == 1 ? "" : "s",
            members.isEmpty() ? "start" : "grow");
  }
}
