package dev.weir.policy.shell;

import dev.weir.policy.ruling.Permission;
import dev.weir.policy.ruling.Ruling;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The rules that are part of every floor, as far as they concern one simple command. */
final class BuiltInRules {
  private static final Pattern MAKES_FILE_SYSTEM =
      Pattern.compile("(?s)mkfs(\\..*)?|mke2fs|mkdosfs|mkntfs|mkexfatfs|newfs(_.*)?");
  private static final Set<String> ONLY_INFORM = Arguments.names("-V -h --help --version");
  private static final Set<String> MKFS_VALUED =
      Arguments.names("-b -C -d -e -E -g -G -i -I -J -l -L -m -M -o -O -r -t -T -U -z");

  private BuiltInRules() {}

  static boolean lists(String program) {
    return Deletes.PROGRAMS.contains(program)
        || Sql.isClient(program)
        || MAKES_FILE_SYSTEM.matcher(program).matches();
  }

  static Ruling judge(SimpleCommand call, Disposables disposables) {
    if (makesFileSystem(call)) {
      return new Ruling(Permission.DENY, "makes a file system", call.text());
    }
    String deletion = Deletes.reason(call, disposables);
    if (deletion != null) {
      return new Ruling(Permission.REQUIRE_APPROVAL, deletion, call.text());
    }
    if (forcesPush(call)) {
      return new Ruling(Permission.REQUIRE_APPROVAL, "force push", call.text());
    }
    if (Sql.destroysTables(call)) {
      return new Ruling(Permission.REQUIRE_APPROVAL, "drops or truncates a table", call.text());
    }
    return Ruling.ALLOWED;
  }

  private static boolean makesFileSystem(SimpleCommand call) {
    List<String> words = call.arguments();
    // Beside a device, -V means verbose.
    if (!MAKES_FILE_SYSTEM.matcher(call.program()).matches()
        || (!words.isEmpty() && ONLY_INFORM.containsAll(words))) {
      return false;
    }
    Flags flags = new Flags(words, MKFS_VALUED);
    return switch (call.program()) {
      case "mke2fs", "mkfs.ext2", "mkfs.ext3", "mkfs.ext4" -> !flags.isOn(Set.of("-n"));
      case "mkfs.xfs" -> !flags.isOn(Set.of("-N"));
      default -> true;
    };
  }

  private static boolean forcesPush(SimpleCommand call) {
    return switch (call.program()) {
      case "git", "hub" -> Git.of(call.arguments()).isForcePush();
      case "git-push" -> Git.of(Arguments.prepend("push", call.arguments())).isForcePush();
      default -> false;
    };
  }
}
