package dev.weir.policy.shell;

import java.util.regex.Pattern;

/** Tells the variables that can turn an allowed program into another from those that cannot. */
final class Settings {
  /** These are usually exported already, or are read by the shell or by many programs. */
  private static final Pattern STEERING =
      Pattern.compile(
          "\\w*PATH|path|(LD|DYLD|GIT|SSH|XDG|BASH|PYTHON|PERL|RUBY|LESS|GLIBC|SUDO|PIP|CARGO)\\w*"
              + "|\\w*(PAGER|EDITOR|_OPTIONS|_OPTS|_HOME|_COMMAND|CONFIG|CONFIG_FILE|ASKPASS)"
              + "|HOME|ENV|IFS|SHELL|SHELLOPTS|VISUAL|BROWSER|ZDOTDIR|TMPDIR|PS[0-4]|CC|CXX|MAKEFLAGS"
              + "|GOFLAGS|DOCKER_HOST|(?i:\\w+_proxy|npm_config_\\w+)");

  private static final Pattern HARMLESS =
      Pattern.compile(
          "[a-z_][a-z0-9_]*|LANG|LANGUAGE|LC_\\w+|TZ|TERM|COLUMNS|LINES|(NO|FORCE)_COLOR|CLICOLOR\\w*"
              + "|CI|DEBUG|VERBOSE|\\w*LOG_LEVEL|RUST_(LOG|BACKTRACE)|(NODE|RAILS|APP)_ENV"
              + "|PYTHON(UNBUFFERED|DONTWRITEBYTECODE|HASHSEED|UTF8)");

  private Settings() {}

  /** Before a command, a name that is not known counts too, since that program may read it. */
  static boolean mayChangeWhatRuns(String name, boolean forCommand) {
    boolean steers = name.length() > 64 || STEERING.matcher(name).matches();
    boolean harmless = HARMLESS.matcher(name).matches();
    return steers ? !(harmless && name.startsWith("PYTHON")) : forCommand && !harmless;
  }
}
