package dev.weir.policy.shell;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The built-in rule on recursive deletes. */
final class Deletes {
  static final Set<String> PROGRAMS =
      Arguments.names("rm grm srm unlink find gfind rimraf del-cli premove");

  private static final Set<String> RECURSIVE = Arguments.names("-r -R --recursive");

  /** Storage tools whose {@code rm} subcommand takes the same options as rm. */
  private static final Set<String> STORAGE_TOOLS =
      Arguments.names("aws gsutil gcloud mc hdfs hadoop s3cmd");

  private static final Set<String> STORAGE_VALUED = Arguments.names("--exclude --include");
  private static final Set<String> HARMLESS = Arguments.names("--dryrun --dry-run --help");
  private static final Set<String> FIND_VALUED =
      Arguments.names("-name -iname -path -ipath -regex -iregex -printf");
  private static final String HOME = "(~[^/]*|\\$\\{?HOME\\}?|/root|/(home|Users)(/[^/]+)?)";

  /** What makes a delete worse than most, the worst first. */
  private static final List<Map.Entry<String, Pattern>> STAKES =
      List.of(
          stake("the root folder", "/"),
          stake("a home folder", HOME),
          stake(
              "a system folder",
              "/(bin|boot|dev|etc|lib\\w*|opt|proc|sbin|srv|sys|usr|var|System|Library|Applications)"
                  + "|/(etc|boot|usr|lib\\w*|var/lib)/[^/]+"),
          stake("a repository's history", "(.*/)?\\.git"),
          stake(
              "the whole working folder, or one above it", "(\\.\\./)*+(\\.\\.)?|\\$\\{?PWD\\}?"));

  private Deletes() {}

  /** The reason to ask, or null. */
  static @Nullable String reason(SimpleCommand call, Disposables disposables) {
    List<String> words = call.arguments();
    if (STORAGE_TOOLS.contains(call.program())) {
      boolean deletes =
          (words.contains("rm") || words.contains("-rm"))
              && !Collections.disjoint(RECURSIVE, words)
              && !new Flags(words, STORAGE_VALUED).isOn(HARMLESS);
      return deletes ? "recursive delete" : null;
    }
    if (!PROGRAMS.contains(call.program())) {
      return null;
    }
    boolean finds = call.program().endsWith("find");
    Arguments arguments = Arguments.anywhere(words, Set.of());
    List<String> paths = finds ? startsOfSearch(words) : arguments.operands();
    boolean deletes = finds ? findDeletes(words) : removesTrees(call, arguments);
    boolean followsLinks = finds && (words.contains("-L") || words.contains("-follow"));
    boolean plain = !arguments.hasUnknownOption() && !followsLinks;
    if (!deletes || (plain && disposables.cover(paths, call))) {
      return null;
    }
    return "recursive delete" + (finds ? "" : stakeOf(paths, call));
  }

  private static boolean removesTrees(SimpleCommand call, Arguments arguments) {
    // BSD's rm takes --help after a path for another path.
    if (arguments.operands().isEmpty() && arguments.hasAny(Set.of("--help", "--version", "-h"))) {
      return false;
    }
    return !call.program().matches(".?rm|unlink")
        || arguments.hasAny(RECURSIVE)
        || arguments.hasUnknownOption()
        || arguments.operands().stream().anyMatch(path -> path.contains(Unknowns.FOUND));
  }

  private static boolean findDeletes(List<String> words) {
    return IntStream.range(0, words.size())
        .anyMatch(
            i ->
                words.get(i).equals("-delete")
                    && (i == 0 || !FIND_VALUED.contains(words.get(i - 1))));
  }

  private static List<String> startsOfSearch(List<String> words) {
    return words.stream().takeWhile(word -> !word.matches("(?s)[-(!].*")).toList();
  }

  private static String stakeOf(List<String> paths, SimpleCommand call) {
    List<String> places = new ArrayList<>();
    for (String path : paths.subList(0, Math.min(paths.size(), DataWords.MOST))) {
      // All that is in a folder is as good as the folder.
      String folder = call.show(path).replaceFirst("(^|/)\\.?\\*$", "$1.");
      for (String place : Directories.resolve(call.paths().directories(), folder)) {
        String normal = Directories.normalize(folder.startsWith("$") ? folder : place);
        places.add(normal);
        boolean holdsStart =
            (Directories.normalize(call.paths().start()) + "/").startsWith(normal + "/");
        places.add(holdsStart ? "" : normal);
      }
    }
    return STAKES.stream()
        .filter(stake -> places.stream().anyMatch(stake.getValue().asMatchPredicate()))
        .map(stake -> " of " + stake.getKey())
        .findFirst()
        .orElse("");
  }

  private static Map.Entry<String, Pattern> stake(String name, String paths) {
    return Map.entry(name, Pattern.compile(paths));
  }
}
