package dev.weir.policy.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.weir.policy.ruling.Permission;
import dev.weir.policy.ruling.Ruling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

class PacksTest {
  private static Ruling judge(String command, String... packsOff) {
    return CommandJudge.judge(
        command, null, new CommandRules(List.of(), Set.of(packsOff), Disposables.NONE, null));
  }

  @Test
  void everyRulePassesItsExamples() {
    SoftAssertions softly = new SoftAssertions();
    for (PackRule rule : Packs.rules()) {
      for (String command : rule.match()) {
        softly.assertThat(judge(command).reason()).as(command).isEqualTo(rule.reason());
      }
      for (String command : rule.notMatch()) {
        softly.assertThat(judge(command)).as(command).isEqualTo(Ruling.ALLOWED);
      }
    }
    softly.assertAll();
  }

  @Test
  void aPackThatIsOffStopsNothing() {
    SoftAssertions softly = new SoftAssertions();
    String[] all = Packs.names().toArray(String[]::new);
    for (PackRule rule : Packs.rules()) {
      rule.match()
          .forEach(one -> softly.assertThat(judge(one, all)).as(one).isEqualTo(Ruling.ALLOWED));
    }
    softly.assertAll();
    assertThat(judge("git reset --hard", "cloud").permission())
        .isEqualTo(Permission.REQUIRE_APPROVAL);
    assertThat(judge("git push --force", all).reason()).isEqualTo("force push");
  }

  @Test
  void theIndexNamesEveryFile() throws IOException {
    try (Stream<Path> files =
        Files.list(Path.of("src/main/resources/dev/weir/policy/shell/packs"))) {
      assertThat(
              files
                  .map(file -> file.getFileName().toString())
                  .filter(name -> name.endsWith(".yaml")))
          .containsExactlyInAnyOrderElementsOf(
              Packs.names().stream().map(name -> name + ".yaml").toList());
    }
  }

  @Test
  void aRuleWithoutExamplesOrWithAnUnknownKeyIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PackFile.parse("a", "rules: [{reason: a, command: [a], match: [a]}]"))
        .withMessage("rules[0].not_match needs at least one example");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PackFile.parse("a", "rules: [{reason: a, comand: [a]}]"))
        .withMessageStartingWith("rules[0].comand is an unknown key");
  }
}
