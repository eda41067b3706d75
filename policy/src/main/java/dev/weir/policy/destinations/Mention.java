package dev.weir.policy.destinations;

/**
 * A destination in a text.
 *
 * @param written as it stands there; for a host or a link, only the host
 * @param start with {@code end}, in UTF-16 units; for a host, those of its whole URL
 * @param plain nothing but its place can tell that it is a destination: a run of digits, or a
 *     dotted name with no scheme
 */
public record Mention(Destination destination, String written, int start, int end, boolean plain) {
  public Destination.Kind kind() {
    return destination.kind();
  }
}
