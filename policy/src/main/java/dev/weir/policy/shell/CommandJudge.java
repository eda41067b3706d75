package dev.weir.policy.shell;

import dev.weir.policy.ruling.Permission;
import dev.weir.policy.ruling.Ruling;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Judges shell text without running it. Thread-safe.
 *
 * <p>{@code allow} means that no rule objected to anything the text shows. A script on disk, or
 * code in another language, can still do what the rules would have stopped.
 */
public final class CommandJudge {
  private static final int MAX_BYTES = 64 * 1024;

  private CommandJudge() {}

  /**
   * As {@link #judge(String, String, CommandRules)}, with only these lists and in no known folder.
   */
  public static Ruling judge(String command, List<RuleList> lists) {
    return judge(command, null, CommandRules.of(lists));
  }

  /**
   * The strictest answer that any rule gives to anything in the text. What cannot be known needs
   * approval, and text above 64 KiB of UTF-8 is denied.
   *
   * @param cwd the folder that the command starts in, if that is known
   */
  public static Ruling judge(String command, @Nullable String cwd, CommandRules rules) {
    if (isTooLarge(command)) {
      return new Ruling(Permission.DENY, "command is above 64 KiB", null);
    }
    Budget budget = new Budget();
    Strictest strictest = new Strictest(rules, budget);
    Shell.unwrap(command, cwd, budget, strictest);
    return strictest.ruling();
  }

  static boolean isTooLarge(String command) {
    return command.length() > MAX_BYTES
        || command.getBytes(StandardCharsets.UTF_8).length > MAX_BYTES;
  }
}
