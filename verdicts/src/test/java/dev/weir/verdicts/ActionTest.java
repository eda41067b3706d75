package dev.weir.verdicts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ActionTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          { "b": 1.50, "a": [1e3, -0.0, true, null] } | {"a":[1000,0,true,null],"b":1.5}
          {"n": 0.1234567890123456789012}             | {"n":0.1234567890123456789012}
          {"t": "\\u00e9\\/\\u001F\\n\\ud83d"}        | {"t":"é/\\u001f\\n\uFFFD"}
          """)
  void argumentsHaveOneForm(String given, String canonical) throws InvalidRecordException {
    Action action = Action.ofTool("a", null, "pay", given).withCwd("/app").withSession("s");

    assertThat(action.subject()).isEqualTo("pay " + canonical);
    assertThat(Action.parse(Wire.encode(action))).isEqualTo(action);
    assertThat(Wire.decode(Wire.encode(action), Action.class)).isEqualTo(action);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "scope": "a"                                | needs a command, a host or a tool
          "command": "ls", "tool": "t"                | only one of
          "command": "ls", "arguments": {}            | only with a tool
          "tool": "t", "arguments": "{}"              | must be a JSON object
          "tool": "t", "arguments": {"n": 1e99999999} | too long
          "tool": "t", "cwd": ""                      | cwd must be
          """)
  void aRefusalNamesItsCause(String fields, String cause) {
    byte[] record = ("{\"id\": \"a\", " + fields + "}").getBytes(UTF_8);

    assertThatThrownBy(() -> Action.parse(record))
        .isInstanceOfSatisfying(
            InvalidRecordException.class, e -> assertThat(e.detail()).contains(cause));
  }

  @Test
  void keysThatBecomeOneKeepBothValues() {
    assertThat(
            ToolArguments.parse("{\"a\": 1, \"b\": 2}")
                .map(text -> text.matches("\\d") ? text : "x")
                .json())
        .isEqualTo("{\"x\":1,\"x (1)\":2}");
  }
}
