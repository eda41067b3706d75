package dev.weir.engine;

import com.google.common.io.Files;
import dev.weir.policy.ruling.Permission;
import dev.weir.policy.ruling.Ruling;
import dev.weir.verdicts.Action;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The embedded broker and its folder. That broker asks for no password, so an agent that reaches
 * either could approve its own actions. This catches those that name them, and no more.
 */
public final class OwnPlaces {
  public static final OwnPlaces NONE = new OwnPlaces(null, null, "");

  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)localhost|(?<!\\w)127\\.\\d|::1|0\\.0\\.0\\.0|kafka|kcat");
  private static final Pattern HOME = Pattern.compile("^(?:~|\\$HOME|\\$\\{HOME})(?=/)");
  private static final Pattern WORD = Pattern.compile("[^\\s=:,;|&<>()\\[\\]`]++");

  private final @Nullable Pattern port;
  private final @Nullable String folder;
  private final String home;

  private OwnPlaces(@Nullable Pattern port, @Nullable String folder, String home) {
    this.port = port;
    this.folder = folder;
    this.home = home;
  }

  public static OwnPlaces of(int brokerPort, Path dataFolder, String home) {
    return new OwnPlaces(
        Pattern.compile("(?<![\\w.])" + brokerPort + "(?!\\w)"),
        dataFolder.toAbsolutePath().normalize().toString(),
        home);
  }

  public Optional<Path> folder() {
    return Optional.ofNullable(folder).map(Path::of);
  }

  Ruling judge(Action action) {
    if (port == null || folder == null) {
      return Ruling.ALLOWED;
    }
    List<String> texts = new ArrayList<>();
    if (action.arguments() == null) {
      // A shell drops quotes and backslashes, so they could split a name anywhere.
      texts.add(action.subject().replaceAll("['\"\\\\]", ""));
    } else {
      action.arguments().forEachValue((key, value) -> texts.add(value));
    }
    if (texts.stream().anyMatch(port.asPredicate())
        && texts.stream().anyMatch(LOOPBACK.asPredicate())) {
      return new Ruling(Permission.REQUIRE_APPROVAL, "names Weir's own broker", null);
    }
    String cwd = Files.simplifyPath(Objects.requireNonNullElse(action.cwd(), "/"));
    return namesFolder(String.join("\n", texts), cwd, folder)
        ? new Ruling(Permission.REQUIRE_APPROVAL, "names Weir's own data folder", folder)
        : Ruling.ALLOWED;
  }

  private boolean namesFolder(String text, String cwd, String folder) {
    // Matched as text too, since a path with a space in it is not one word.
    String tail =
        folder.startsWith(home + "/.") || folder.startsWith(home + "/Library/")
            ? folder.substring(home.length() + 1)
            : folder;
    if (Pattern.compile(Pattern.quote(tail) + "(?![\\w.-])").matcher(text).find()) {
      return true;
    }
    // From outside, no path leads in without the folder's own name.
    String needed =
        (cwd + "/").startsWith(folder + "/") ? "" : folder.substring(folder.lastIndexOf('/') + 1);
    return WORD.matcher(text)
        .results()
        .map(word -> HOME.matcher(word.group()).replaceFirst(Matcher.quoteReplacement(home)))
        .filter(path -> path.contains(needed))
        .map(path -> Files.simplifyPath(path.startsWith("/") ? path : cwd + "/" + path))
        .anyMatch(path -> (path + "/").startsWith(folder + "/"));
  }
}
