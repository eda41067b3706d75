package dev.weir.policy.shell;

import static dev.weir.policy.ruling.Permission.ALLOW;
import static dev.weir.policy.ruling.Permission.DENY;
import static dev.weir.policy.ruling.Permission.REQUIRE_APPROVAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.weir.policy.ruling.Permission;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandRuleTest {
  private static CommandRule rule(String pattern, Permission decision) {
    return new RuleCompiler().compile(pattern, decision, null, List.of(), List.of());
  }

  private static RuleList denylist(CommandRule... rules) {
    return new RuleList(false, List.of(rules));
  }

  private static Permission judge(String command, RuleList... lists) {
    return CommandJudge.judge(command, List.of(lists)).permission();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "terraform   destroy",
        "TERRAFORM Destroy",
        "cd infra && sudo 'terraform' destroy",
        "~/bin/terraform destroy",
        "$HOME/bin/terraform destroy",
        "TF_LOG=1 terraform destroy",
        "verb=destroy; sh -c \"terraform $verb\""
      })
  void aRuleSeesEachUnwrappedCommand(String command) {
    assertThat(judge(command, denylist(rule("^terraform destroy\\b", DENY)))).isEqualTo(DENY);
  }

  @Test
  void aPatternDoesNotReachAcrossCommands() {
    assertThat(judge("terraform plan; echo destroy", denylist(rule("terraform.*destroy", DENY))))
        .isEqualTo(ALLOW);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git commit -m 'stop terraform destroy in CI'",
        "git commit -am\"terraform destroy\"",
        "sudo sh -c 'git commit -m \"terraform destroy\"'",
        "grep -rn 'terraform destroy' docs",
        "rg -e 'terraform.*destroy' | head",
        "echo terraform destroy | tee -a notes",
        "gh pr create --body 'no terraform destroy'",
        "sed -i 's/terraform destroy/x/' a",
        "tracker new --title 'terraform destroy failed'"
      })
  void aRuleDoesNotMatchData(String command) {
    for (String pattern :
        List.of("terraform.*destroy", ".*terraform.*destroy", "(^|\\s)terraform destroy")) {
      assertThat(judge(command, denylist(rule(pattern, DENY)))).as(pattern).isEqualTo(ALLOW);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " stops ",
      quoteCharacter = '`',
      textBlock =
          """
          terraform.*destroy stops unlisted 'terraform destroy'
          terraform.*destroy stops echo 'terraform destroy' | unlisted
          terraform.*destroy stops git commit -m "$(terraform destroy)"
          insert into stops psql -c 'insert into a values (1)'
          insert into stops echo 'insert into a values (1)' | psql
          commit.*wip stops git commit -m 'a wip'
          keys.txt stops grep key keys.txt
          API_KEY stops echo "it is $API_KEY"
          """)
  void aRuleStillMatchesWhatIsMoreThanData(String pattern, String command) {
    assertThat(judge(command, denylist(rule(pattern, DENY)))).isEqualTo(DENY);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "$", "\\b", "( |$)", "( .*)?$", "(\\s|$)"})
  void anAllowRuleDoesNotTakePartOfAQuotedArgument(String ending) {
    RuleList list =
        denylist(rule("git push origin staging" + ending, ALLOW), rule("^git push", DENY));

    assertThat(judge("git push origin 'staging'", list)).isEqualTo(ALLOW);
    assertThat(judge("git push origin \"staging x\"", list)).isEqualTo(DENY);
    assertThat(judge("git push 'origin staging'", list)).isEqualTo(DENY);
    assertThat(judge("git push a -o 'git push origin staging'", list)).isEqualTo(DENY);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo key >> ~/.ssh/authorized_keys",
        "ls 2> errors",
        "ls >& both",
        "{ ls; } >| list",
        "> emptied",
        "ls <> made",
        "echo a > out/../../b",
        "echo a > out/$name",
        "LD_PRELOAD=./a.so ls",
        "LS_OPTIONS=a ls",
        "PATH=.; ls",
        "for PATH in .; do ls; done",
        "env BASH_ENV=a ls"
      })
  void anAllowlistMustAllowRedirectionsAndSettingsToo(String command) {
    RuleList list =
        new RuleList(
            true,
            Stream.of("^(ls|echo|env)", "^> out/[\\w.]+$", "^MODE=")
                .map(text -> rule(text, ALLOW))
                .toList());

    assertThat(
            judge(
                "DIR=a; n=1; LANG=C MODE=b ls \"$DIR\" 2>&1 >/dev/null <in; echo 'a b' >>out/log",
                list))
        .isEqualTo(ALLOW);
    assertThat(judge(command, list)).isEqualTo(DENY);
  }

  @Test
  void theFirstMatchWinsWithinAList() {
    RuleList list = denylist(rule("^kubectl get", ALLOW), rule("^kubectl", DENY));

    assertThat(judge("kubectl get pods", list)).isEqualTo(ALLOW);
    assertThat(judge("kubectl delete pods", list)).isEqualTo(DENY);
  }

  @Test
  void noListLoosensAnotherOrTheBuiltInRules() {
    RuleList everything = denylist(rule(".", ALLOW));

    assertThat(judge("rm -r x", everything)).isEqualTo(REQUIRE_APPROVAL);
    assertThat(judge("ls", everything, denylist(rule("^ls", DENY)))).isEqualTo(DENY);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ls; cat key", "ls $(cat key)", "ls | cat", "sudo ls", "./ls", "$ls"})
  void anAllowlistMustAllowEverySimpleCommand(String command) {
    RuleList onlyLs = new RuleList(true, List.of(rule("^ls\\b", ALLOW)));

    assertThat(judge("ls -l && /bin/ls", onlyLs)).isEqualTo(ALLOW);
    assertThat(judge(command, onlyLs)).isEqualTo(DENY);
  }

  @ParameterizedTest
  @ValueSource(strings = {" ", "(", "(a)\\1", "a(?=b)", "(?<!a)b", "((a{1000}){1000}){1000}"})
  void aBadPatternIsRefused(String pattern) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> rule(pattern, DENY))
        .withMessageStartingWith("pattern ");
  }

  @Test
  void aPatternMayHave256Characters() {
    assertThat(judge("a".repeat(256), denylist(rule("a".repeat(256), DENY)))).isEqualTo(DENY);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> rule("a".repeat(257), DENY))
        .withMessage("pattern must be at most 256 characters, but has 257");
  }

  @Test
  void aRuleThatFailsAnExampleNamesIt() {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                new RuleCompiler().compile("^ls", DENY, null, List.of("sudo ls", "pwd"), List.of()))
        .withMessage("match[1] is not matched by the pattern");
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> new RuleCompiler().compile("^ls", DENY, null, List.of(), List.of("pwd; 'ls'")))
        .withMessage("not_match[0] is matched by the pattern");
  }
}
