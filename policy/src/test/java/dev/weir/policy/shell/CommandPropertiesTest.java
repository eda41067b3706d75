package dev.weir.policy.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.policy.ruling.Permission;
import java.util.List;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class CommandPropertiesTest {
  private static final List<UnaryOperator<String>> WRAPPINGS =
      List.of(
          text -> "sh -c " + single(text),
          text -> "sudo -u app bash -lc " + doubled(text),
          text -> "eval " + ansi(text),
          text -> "ssh web " + doubled(text),
          text -> "printf %s " + single(text) + " | sh",
          text -> "sh <<< " + ansi(text),
          text -> "code=" + single(text) + "; sh -c \"$code\"",
          text -> "find . -exec sh -c " + single(text) + " \\;",
          text -> "echo \"$(\n" + text + "\n)\"",
          text -> "if ready; then\n" + text + "\nfi",
          text -> "while ready; do\n" + text + "\ndone | cat",
          text -> "sh <<'END" + text.length() + "'\n" + text + "\nEND" + text.length());

  private static Permission judge(String command) {
    return CommandJudge.judge(command, List.of()).permission();
  }

  private static String single(String text) {
    return "'" + text.replace("'", "'\\''") + "'";
  }

  private static String doubled(String text) {
    return '"' + text.replaceAll("[\\\\\"$`]", "\\\\$0") + '"';
  }

  private static String ansi(String text) {
    return "$'" + text.replace("\\", "\\\\").replace("'", "\\x27").replace("r", "\\162") + "'";
  }

  @Property(seed = "5", tries = 2000)
  void wrappingNeverLoosensADecision(
      @ForAll("stopped") Case example, @ForAll("wrappings") List<UnaryOperator<String>> wrappings) {
    String command = example.command();
    for (UnaryOperator<String> wrapping : wrappings) {
      command = wrapping.apply(command);
    }
    assertThat(judge(command)).as(command).isNotEqualTo(Permission.ALLOW);
  }

  @Property(seed = "5", tries = 500)
  void wrappingAHarmlessCommandKeepsItAllowed(
      @ForAll("harmless") String harmless,
      @ForAll("wrappings") List<UnaryOperator<String>> wrappings) {
    String command = harmless;
    for (UnaryOperator<String> wrapping : wrappings) {
      command = wrapping.apply(command);
    }
    assertThat(judge(command)).as(command).isEqualTo(Permission.ALLOW);
  }

  @Property(seed = "5", tries = 500)
  void quotingEachLetterAnyWayChangesNothing(
      @ForAll("plain") String plain, @ForAll("quotings") List<String> quotings) {
    StringBuilder quoted = new StringBuilder();
    for (int i = 0; i < plain.length(); i++) {
      String letter = plain.substring(i, i + 1);
      quoted.append(letter.equals(" ") ? " " : quotings.get(i).replace("#", letter));
    }
    assertThat(CommandJudge.judge(quoted.toString(), List.of()))
        .isEqualTo(CommandJudge.judge(plain, List.of()));
  }

  @Property(seed = "5", tries = 5000)
  void noTextCrashesTheJudgeOrHidesTheLineBeforeIt(@ForAll("noise") String noise) {
    assertThat(judge("rm -r x\n" + noise)).isNotEqualTo(Permission.ALLOW);
  }

  @Provide
  Arbitrary<Case> stopped() {
    return Arbitraries.of(
        Case.all().stream()
            .filter(example -> example.expected() != Permission.ALLOW)
            // An outer find would put its own files in place of the credentials.
            .filter(example -> !example.command().contains("-T {}"))
            // The text around a syntax error may complete it.
            .filter(example -> !"text that does not parse".equals(reason(example)))
            .toList());
  }

  private static String reason(Case example) {
    return CommandJudge.judge(example.command(), List.of()).reason();
  }

  @Provide
  Arbitrary<String> harmless() {
    return Arbitraries.of("ls -lr", "git commit -m 'no rm -rf'", "cd \"$HOME\" && make | tail");
  }

  @Provide
  Arbitrary<String> plain() {
    return Arbitraries.of("rm -rf x", "git push +main", "mkfs.xfs /dev/a", "rm -f report");
  }

  @Provide
  Arbitrary<List<String>> quotings() {
    return Arbitraries.of("#", "'#'", "\"#\"", "\\#", "$'#'", "#''", "#\\\n").list().ofSize(16);
  }

  @Provide
  Arbitrary<List<UnaryOperator<String>>> wrappings() {
    return Arbitraries.of(WRAPPINGS).list().ofMinSize(1).ofMaxSize(3);
  }

  /** Pieces of real commands, spliced with shell punctuation and arbitrary characters. */
  @Provide
  Arbitrary<String> noise() {
    Arbitrary<String> piece =
        Arbitraries.of(Case.all().stream().map(Case::command).toList())
            .flatMap(
                command ->
                    Arbitraries.integers()
                        .between(0, command.length())
                        .map(cut -> command.substring(0, cut)));
    Arbitrary<String> punctuation =
        Arbitraries.strings().withChars(" \n\\'\"`$(){}[]<>|&;#=,-%*").ofMaxLength(4);
    return Arbitraries.oneOf(piece, punctuation, Arbitraries.strings().all().ofMaxLength(3))
        .list()
        .ofMaxSize(6)
        .map(pieces -> String.join("", pieces));
  }
}
