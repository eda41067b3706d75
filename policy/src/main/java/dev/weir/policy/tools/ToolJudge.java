package dev.weir.policy.tools;

import com.google.common.base.Splitter;
import com.google.common.io.Files;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.weir.policy.destinations.Destination.Kind;
import dev.weir.policy.destinations.Mention;
import dev.weir.policy.ruling.Permission;
import dev.weir.policy.ruling.Ruling;
import dev.weir.verdicts.ToolArguments;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides on a tool call by its name, the hosts in it and the files that it would change. */
public final class ToolJudge {
  private static final String SETTINGS =
      "(?:\\.claude/settings[\\w.]{0,20}\\.json|\\.claude\\.json|managed-settings\\.json"
          + "|\\.codex/(?:hooks\\.json|config\\.toml)|\\.gemini/settings\\.json|\\.mcp\\.json"
          + "|codex/requirements\\.toml|weir/agent\\.env)";

  /** The hook's class archives, which it runs, and its notes. */
  private static final Pattern HOOK_FILES =
      Pattern.compile("(?s)(?:.*/)?\\.(?:cache|local/state)/weir(?:/.*)?");

  private static final Pattern SETTINGS_PATH = Pattern.compile("(?is)(?:.*/)?" + SETTINGS);

  private static final String CHANGES_SETTINGS = "changes an agent's hooks or MCP servers";

  /** The lines by which a patch names its files. */
  private static final Pattern PATCHED =
      Pattern.compile("(?m)^[ \\t]*(?:\\*\\*\\* (?:\\w+ File|Move to):|\\+\\+\\+) *(.+)$");

  private static final int MAX_PATH = 4_096;

  /** A scope's egress rules. */
  public interface Egress {
    /**
     * Decides on one host.
     *
     * @param sure whether the host would be reached. If it is only named, only a denial counts
     */
    Ruling judge(String host, boolean sure);
  }

  private ToolJudge() {}

  public static Ruling judge(
      String tool, ToolArguments arguments, @Nullable String cwd, ToolRules rules, Egress egress) {
    List<Ruling> rulings = new ArrayList<>(List.of(rules.judge(tool)));
    ToolCall call = new ToolCall(tool, arguments, rules);
    call.hostsReached().stream()
        .map(Mention::written)
        .distinct()
        .forEach(host -> rulings.add(egress.judge(host, true)));
    call.destinations().stream()
        .flatMap(List::stream)
        .filter(one -> one.kind() == Kind.HOST || one.kind() == Kind.MAIL)
        .map(one -> one.written().substring(one.written().lastIndexOf('@') + 1))
        .distinct()
        .forEach(host -> rulings.add(egress.judge(host, false)));
    if (!rules.isReadOnly(tool)) {
      List<String> folders = segmentsOf(Objects.requireNonNullElse(cwd, ""));
      List<String> paths = new ArrayList<>();
      arguments.forEachValue((key, value) -> paths.addAll(pathsIn(value)));
      paths.stream()
          .filter(
              path ->
                  SETTINGS_PATH.matches(endOf(folders, path))
                      || HOOK_FILES.matches(String.join("/", segmentsOf(path))))
          .findFirst()
          .map(path -> new Ruling(Permission.REQUIRE_APPROVAL, CHANGES_SETTINGS, path))
          .ifPresent(rulings::add);
    }
    return rulings.stream().reduce(Ruling.ALLOWED, Ruling::stricter);
  }

  private static List<String> pathsIn(String value) {
    if (value.indexOf('\n') < 0) {
      return value.length() > MAX_PATH ? List.of() : List.of(value.strip());
    }
    List<String> paths = new ArrayList<>();
    for (Matcher line = PATCHED.matcher(value); line.find(); ) {
      paths.add(line.group(1).strip());
    }
    return paths;
  }

  /** The last two parts of a path, so that a long folder is not read again for each value. */
  private static String endOf(List<String> folders, String path) {
    List<String> own = segmentsOf(path);
    int up = Collections.frequency(own, "..");
    boolean relative = !path.startsWith("/") && up < folders.size();
    List<String> parts = new ArrayList<>();
    if (relative) {
      parts.addAll(folders.subList(Math.max(0, folders.size() - up - 2), folders.size() - up));
    }
    parts.addAll(own.subList(up, own.size()));
    return String.join("/", parts.subList(Math.max(0, parts.size() - 2), parts.size()));
  }

  /** Any {@code ..} that remain come first. */
  private static List<String> segmentsOf(String path) {
    String simple = Files.simplifyPath(path.replace('\\', '/'));
    return simple.equals(".") ? List.of() : Splitter.on('/').splitToList(simple);
  }
}
