package dev.weir.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArgumentsTest {
  @Test
  void whatFollowsTheDashesIsTheServersOwn() {
    RelaySettings settings =
        Arguments.parse(List.of("--scope", "a", "--name=b", "--", "npx", "--name", "--"), Map.of());

    assertThat(settings.command()).containsExactly("npx", "--name", "--");
    assertThat(settings.scope() + settings.name()).isEqualTo("ab");
  }

  @Test
  void aHeaderTakesVariablesFromTheEnvironment() {
    List<String> args =
        List.of(
            "--upstream=http://localhost/?a=b",
            "--header",
            "Authorization: Bearer ${KEY}\r",
            "--header=x-a:1=",
            "--header",
            "X-A : 2");

    assertThat(Arguments.parse(args, Map.of("KEY", "a$1\n")).headers())
        .isEqualTo(Map.of("Authorization", "Bearer a$1", "x-a", "1=, 2"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"hush", "A: hush\nB: b", "Host: hush", "A: hush ${UNSET}", "A: hush é"})
  void aBadHeaderIsRefusedWithoutItsValue(String line) {
    List<String> args = List.of("--upstream=http://localhost", "--header", line);

    assertThatThrownBy(() -> Arguments.parse(args, Map.of()))
        .hasMessageContaining("--header")
        .hasMessageNotContaining("hush");
  }

  @ParameterizedTest
  @CsvSource({
    "--, name one server",
    "--upstream http://localhost -- cat, name one server",
    "--upstream localhost:80, must be a URL",
    "--upstream http://a:b@localhost, must be a URL",
    "--upstream http://^, is no URL",
    "--header a:b -- cat, needs --upstream",
    "--listen 70000 -- cat, 0 to 65535",
    "--wait soon -- cat, number of seconds",
    "--timeout 0 -- cat, longer than 0",
    "--scope -- cat, needs a value",
    "--name a --name b -- cat, given twice",
    "--fast -- cat, unknown option"
  })
  void aMistakeIsNamed(String args, String cause) {
    assertThatThrownBy(() -> Arguments.parse(List.of(args.split(" ")), Map.of()))
        .hasMessageContaining(cause);
  }
}
