package dev.weir.policy.shell;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The paths whose recursive delete needs no approval.
 *
 * @param entries as {@link #entry} spells them
 */
public record Disposables(Set<String> entries) {
  public static final Disposables NONE = new Disposables(Set.of());

  /** The entry for a folder that the same command made with {@code mktemp}. */
  private static final String TEMPORARY = "$(mktemp)";

  private static final Pattern NOT_PLAIN =
      Pattern.compile("[*?\\[\\]{}()$%`\\\\:]|^~|(^|/)\\.\\.(/|$)");
  private static final int MAX_PATH = 1024;

  public Disposables {
    entries = Set.copyOf(entries);
  }

  /**
   * Checks one entry of a policy, and returns its one spelling.
   *
   * @throws IllegalArgumentException with the end of a sentence, such as "is empty"
   */
  public static String entry(String text) {
    if (text.matches("\\$\\(mktemp( -d)?\\)|mktemp")) {
      return TEMPORARY;
    } else if (!isPlain(text)) {
      throw new IllegalArgumentException(
          "must be a plain path with no .., ~, wildcard or variable, or else " + TEMPORARY);
    }
    String path = Directories.normalize(text.strip());
    if (path.isEmpty() || path.equals("/")) {
      throw new IllegalArgumentException("would make every path disposable");
    }
    return path;
  }

  /** Whether there are paths, and each is disposable wherever the command may run. */
  boolean cover(List<String> paths, SimpleCommand call) {
    SimpleCommand.Paths from = call.paths();
    if (entries.isEmpty() || paths.isEmpty() || from.elsewhere()) {
      return false;
    }
    for (String path : paths) {
      boolean covered =
          from.temporary().contains(path)
              ? entries.contains(TEMPORARY)
              : !path.isEmpty()
                  && Directories.resolve(from.directories(), path).stream()
                      .allMatch(place -> covers(place, from.start()));
      if (!covered) {
        return false;
      }
    }
    return true;
  }

  private boolean covers(String place, String start) {
    // The starting folder is no shell text, so any sign may be in its name.
    if (!isPlain(place.startsWith(start + "/") ? place.substring(start.length()) : place)) {
      return false;
    }
    String path = Directories.normalize(place);
    String root = Directories.normalize(start) + "/";
    // A name counts only below the starting folder: /usr/lib/node_modules is no project's.
    String below =
        !path.startsWith("/")
            ? path
            : start.startsWith("/") && path.startsWith(root) ? path.substring(root.length()) : "";
    return entries.stream()
        .anyMatch(
            entry ->
                entry.startsWith("/")
                    ? (path + "/").startsWith(entry + "/")
                    : ("/" + below + "/").contains("/" + entry + "/") && !below.contains(".git/"));
  }

  private static boolean isPlain(String path) {
    return path.length() <= MAX_PATH && !Unknowns.in(path) && !NOT_PLAIN.matcher(path).find();
  }
}
