package dev.weir.policy.shell;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Programs whose output is of a known kind, though its text is not known. */
final class Lookups {
  private static final Table SETUPS = new Table("setups.txt", "", "");
  private static final Set<String> SETUP_VERBS =
      Arguments.names(
          """
          init hook shellenv env activate completion completions shell-init shell-hook shell-env
          shell-completion generate-shell-completion gen-completions init-shell virtualenv-init
          docker-env podman-env --completion --completions --bash --zsh --init
          """);
  private static final Pattern SETUP_WORD =
      Pattern.compile("-.*+|bash|zsh|sh|ksh|posix|shell|init|hook");

  private Lookups() {}

  /** Returns the output, or null if the command is none of these. */
  static @Nullable String output(SimpleCommand call) {
    List<String> words = call.arguments();
    Arguments arguments = Arguments.leading(words, Set.of(), 0);
    return switch (call.program()) {
      case "mktemp", "gmktemp" -> Unknowns.TEMPORARY + "\n";
      case "which" -> paths(arguments.operands());
      case "command" -> arguments.has("-v") ? paths(arguments.operands()) : null;
      case "type", "whence" ->
          arguments.hasAny(Set.of("-p", "-P")) ? paths(arguments.operands()) : null;
      case "pyenv", "rbenv", "nodenv", "asdf", "mise", "rustup" ->
          words.size() == 2 && words.get(0).equals("which")
              ? paths(words.subList(1, 2))
              : setup(call);
      case "xcrun" -> arguments.hasAny(Set.of("-f", "--find")) ? paths(arguments.operands()) : null;
      default -> setup(call);
    };
  }

  private static @Nullable String paths(List<String> names) {
    return names.isEmpty()
        ? null
        : names.stream()
            .map(name -> Unknowns.ON_PATH + "/" + name + "\n")
            .collect(Collectors.joining());
  }

  private static @Nullable String setup(SimpleCommand call) {
    return isSetup(call) ? Unknowns.SETUP + "\n" : null;
  }

  /**
   * Whether a tool prints its own shell setup. Running that adds no risk to running the tool, as
   * long as it is given nothing to repeat.
   */
  private static boolean isSetup(SimpleCommand call) {
    List<String> words = call.arguments();
    if (!call.inputs().isEmpty() || words.size() > 8) {
      return false;
    }
    boolean usualForm =
        !words.isEmpty()
            && SETUP_VERBS.contains(words.get(0))
            && Arguments.from(words, 1).stream().allMatch(SETUP_WORD.asMatchPredicate())
            && !Secrets.lists(call.program())
            && !DataWords.lists(call.program())
            && !Outputs.downloads(call)
            && !Interpreters.lists(call.program());
    return (usualForm || SETUPS.find(call) != null) && !Unknowns.downloadIn(String.join("", words));
  }
}
