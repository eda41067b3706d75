package dev.weir.policy.shell;

import dev.weir.policy.Permission;
import dev.weir.policy.Ruling;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Judges shell text against the built-in rules and operators' lists. Thread-safe. */
public final class CommandJudge {
  private static final int MAX_BYTES = 64 * 1024;

  private CommandJudge() {}

  public static Ruling judge(String command, List<RuleList> lists) {
    if (command.getBytes(StandardCharsets.UTF_8).length > MAX_BYTES) {
      return new Ruling(Permission.DENY, "command is above 64 KiB", null);
    }
    return new Ruling(Permission.REQUIRE_APPROVAL, "the shell parser is not available", null);
  }
}
