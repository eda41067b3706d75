package dev.weir.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallActionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mcp__box__Bash | {"command": "ls", "timeout": 5}          | ls
          terminal       | {"commands": ["cd a", "ls"]}             | cd a;ls
          runCommand     | {"arg0": "ls"}                           | ls
          runShellScript | {"code": "ls", "cwd": "/a"}              | ls
          shell          | {"args": ["rm", "-r", "a"]}              | rm -r a
          run-command    | {"command": "rm", "args": ["-r", "a b"]} | rm -r 'a b'
          shell          | {"command": "ls", "args": []}            | ls
          sh             | {"arg0": "cat", "arg1": "x"}             | cat;x;the call
          box_shell      | {"command": "ls"}                        | ls;the call
          shell          | {"cmd": "cat", "stdin": "x"}             | cat;the call
          getTerminal    | {"city": "Oslo"}                         | the call
          execute        | {"query": "select 1"}                    | the call
          robot          | {"command": "left"}                      | the call
          """)
  void aShellToolIsCheckedAsItsCommands(String tool, String arguments, String checked) {
    ToolExecutionRequest call =
        ToolExecutionRequest.builder().name(tool).arguments(arguments).build();

    assertThat(new CallActions(Map.of()).of(call))
        .map(action -> action.command() == null ? "the call" : action.command())
        .containsExactly(checked.split(";", -1));
  }
}
