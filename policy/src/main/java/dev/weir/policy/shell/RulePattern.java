package dev.weir.policy.shell;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.weir.policy.ruling.Permission;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An operator's pattern, compiled, and the spellings of a command that it is matched against. */
final class RulePattern {
  private static final int MAX_LENGTH = 256;
  private static final long MAX_SIZE = 10_000;
  private static final int MAX_TRIES = 8;
  private static final Set<String> MATCHES_ALL = Set.of(".", ".*", ".+", "^", "^.*", "^.*$");
  private static final int STEPS_PER_UNICODE_CLASS = 100;
  private static final Set<String> SYSTEM_DIRECTORIES =
      Arguments.names("/bin/ /sbin/ /usr/bin/ /usr/sbin/ /usr/local/bin/");
  private static final Pattern REPEAT = Pattern.compile("\\{(?:\\d*,)?(\\d{1,4}),?\\}");

  private final Pattern pattern;

  RulePattern(String text) {
    if (text.isBlank()) {
      throw new IllegalArgumentException("pattern is required");
    }
    if (text.length() > MAX_LENGTH) {
      throw new IllegalArgumentException(
          "pattern must be at most " + MAX_LENGTH + " characters, but has " + text.length());
    }
    // RE2/J unrolls counted repeats with no limit of its own, and nested ones multiply.
    long size = 1;
    for (var repeat = REPEAT.matcher(text); repeat.find() && size <= MAX_SIZE; ) {
      long count = Math.max(1, Long.parseLong(repeat.group(1)));
      size =
          repeat.start() > 0 && text.charAt(repeat.start() - 1) == ')'
              ? size * count
              : size + count;
    }
    if (size > MAX_SIZE) {
      throw new IllegalArgumentException(
          "pattern must repeat at most " + MAX_SIZE + " times in all");
    }
    try {
      pattern = Pattern.compile(text, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "pattern must be RE2, which has no backreferences or lookarounds: " + e.getDescription(),
          e);
    }
  }

  String text() {
    return pattern.pattern();
  }

  /** About how much memory it takes, in steps of RE2's program. */
  int steps() {
    // A Unicode class such as \pL is one step that holds hundreds of ranges.
    int unicodeClasses = text().split("\\\\[pP]", -1).length - 1;
    return pattern.programSize() + STEPS_PER_UNICODE_CLASS * unicodeClasses;
  }

  /**
   * A rule that stops a program stops it in any directory. One that allows it does so only in the
   * system's, because {@code ./ls} may be anything.
   */
  boolean matches(CommandText text, Permission decision) {
    SimpleCommand call = text.call;
    boolean allows = decision == Permission.ALLOW;
    if (allows ? allowsFrom(0, text) : stopsFrom(0, text)) {
      return true;
    }
    String first = call.shown().get(0);
    String directory = first.substring(0, first.lastIndexOf('/') + 1);
    if (directory.isEmpty()) {
      return false;
    }
    boolean trusted = SYSTEM_DIRECTORIES.contains(directory);
    return allows
        ? trusted && allowsFrom(directory.length(), text)
        : stopsFrom(directory.length(), text);
  }

  /** A match may reach into data, as one for {@code git commit.*wip} does, but not start there. */
  private boolean stopsFrom(int start, CommandText text) {
    Matcher found = pattern.matcher(text.call.text().substring(start));
    if (!found.find()) {
      return false;
    }
    boolean startsAnywhere = text().startsWith(".*") || text().startsWith("^.*");
    return (!startsAnywhere && !text.startsData(start + found.start()))
        || pattern.matcher(text.withoutData().substring(start)).find();
  }

  /** A match must take a quoted phrase whole or leave it, and must not start in data. */
  private boolean allowsFrom(int start, CommandText text) {
    Matcher found = pattern.matcher(text.joined().substring(start));
    for (int tries = 0; tries < MAX_TRIES && found.find(); tries++) {
      int from = start + found.start();
      if (!text.startsData(from)
          && !text.cutsPhrase(from)
          && !text.cutsPhrase(start + found.end())) {
        return true;
      }
    }
    return false;
  }

  /** Whether it matches from the start, and through the head's last sign. */
  boolean matchesEffect(String head, String rest) {
    Matcher found = pattern.matcher(head + rest);
    boolean spellsHead =
        text().contains(head.equals("> ") ? ">" : "=") || MATCHES_ALL.contains(text());
    return spellsHead
        && found.lookingAt()
        && (found.end() >= head.strip().length() || MATCHES_ALL.contains(text()));
  }

  /** Whether anything in the example matches, or its text if no command can be told. */
  boolean matchesExample(String example, Permission decision) {
    List<SimpleCommand> calls = callsIn(example);
    if (calls.isEmpty()) {
      return pattern.matcher(example).find();
    } else if (decision == Permission.ALLOW) {
      return allowsEffectIn(example)
          || calls.stream()
              .anyMatch(call -> matches(new CommandText(call, DataWords.of(call)), decision));
    }
    CommandRule rule = new CommandRule(this, decision, null, List.of());
    OperatorRules alone = new OperatorRules(List.of(new RuleList(false, List.of(rule))));
    Shell.unwrap(example, alone);
    return alone.ruling().permission() == decision;
  }

  private boolean allowsEffectIn(String example) {
    List<Boolean> matched = new ArrayList<>();
    Shell.unwrap(
        example,
        new Findings() {
          @Override
          public void write(String path, List<String> resolved, @Nullable SimpleCommand by) {
            matched.add(by == null && matchesEffect("> ", Directories.normalize(path)));
          }

          @Override
          public void setting(String name, String value, boolean forCommand) {
            matched.add(matchesEffect(name + "=", value));
          }
        });
    return matched.contains(true);
  }

  /** Whether the pattern is found in a command of the example at all, data and phrases included. */
  boolean isFoundInExample(String example) {
    return callsIn(example).stream().anyMatch(call -> pattern.matcher(call.text()).find());
  }

  private static List<SimpleCommand> callsIn(String example) {
    List<SimpleCommand> calls = new ArrayList<>();
    Shell.unwrap(
        example,
        new Findings() {
          @Override
          public void command(SimpleCommand call) {
            calls.add(call);
          }
        });
    return calls;
  }
}
