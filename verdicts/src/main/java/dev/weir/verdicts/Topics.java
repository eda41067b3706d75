package dev.weir.verdicts;

import java.util.List;
import java.util.regex.Pattern;

/** The names of one deployment's topics, and of the applications that serve them. */
public record Topics(String prefix) {
  /** The most bytes in a record of any of these topics, with room above the limits of a request. */
  public static final int MAX_MESSAGE_BYTES = 8 << 20;

  public static final String DEFAULT_PREFIX = "weir";

  private static final Pattern LEGAL = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,99}");

  public Topics {
    if (!LEGAL.matcher(prefix).matches()) {
      throw new IllegalArgumentException(
          "topic_prefix must be 1 to 100 letters, digits, dots, underscores or hyphens,"
              + " and start with a letter or digit");
    }
  }

  public String inbound() {
    return prefix + ".inbound";
  }

  public String verdicts() {
    return prefix + ".verdicts";
  }

  public String audit() {
    return prefix + ".audit";
  }

  public String comparisons() {
    return prefix + ".comparisons";
  }

  public String actions() {
    return prefix + ".actions";
  }

  public String decisions() {
    return prefix + ".decisions";
  }

  /** What requests and actions tell and ask their sessions. Only the pipeline uses it. */
  public String sessions() {
    return prefix + ".sessions";
  }

  public String reviews() {
    return prefix + ".reviews";
  }

  public String grants() {
    return prefix + ".grants";
  }

  public String labels() {
    return prefix + ".labels";
  }

  public List<String> all() {
    return List.of(
        inbound(),
        verdicts(),
        audit(),
        comparisons(),
        actions(),
        decisions(),
        sessions(),
        reviews(),
        grants(),
        labels());
  }

  /** The pipeline's consumer group, which also starts its transactional ids and its changelog. */
  public String pipelineApplication() {
    return prefix + "-pipeline";
  }

  /** What every shadow's group, transactional ids and changelog start with. */
  public String shadowPrefix() {
    return prefix + "-shadow-";
  }
}
