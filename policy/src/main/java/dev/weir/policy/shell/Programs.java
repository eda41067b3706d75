package dev.weir.policy.shell;

/** The programs that any rule or table knows. */
final class Programs {
  private Programs() {}

  static boolean isKnown(String program) {
    return BuiltInRules.lists(program)
        || Packs.lists(program)
        || Scripts.SHELLS.contains(program)
        || Wrapper.named(program) != null
        || WindowsShells.lists(program)
        || Interpreters.lists(program)
        || Network.lists(program)
        || Secrets.lists(program)
        || Writers.lists(program);
  }
}
