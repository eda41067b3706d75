package dev.weir.policy.destinations;

import java.util.regex.Pattern;

/**
 * A destination in a text.
 *
 * @param written as it stands there; for a host or a link, only the host
 * @param start with {@code end}, in UTF-16 units; for a host, those of its whole URL
 * @param plain nothing but its place can tell that it is a destination: a run of digits, or a
 *     dotted name with no scheme
 */
public record Mention(Destination destination, String written, int start, int end, boolean plain) {
  /** Endings that are far more often a file's than a country's. */
  private static final Pattern FILE_NAME =
      Pattern.compile(
          "(?i)env\\.\\w++|.*\\.(md|py|rs|sh|pl|pm|so|cc|tf|mk|ml|ac|am|in|ps|zip|mov|java|properties|map|pub|new|local)");

  public Destination.Kind kind() {
    return destination.kind();
  }

  /** Whether it is a bare name such as {@code setup.py}. */
  public boolean mayBeFile() {
    boolean hasPath = end - start > written.length();
    return plain && !hasPath && FILE_NAME.matcher(written).matches();
  }
}
