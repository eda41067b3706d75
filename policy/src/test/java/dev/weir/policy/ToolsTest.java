package dev.weir.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.policy.destinations.DestinationRules;
import dev.weir.policy.ruling.Permission;
import dev.weir.policy.tools.ToolRules;
import dev.weir.verdicts.Sandbox;
import dev.weir.verdicts.ToolArguments;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ToolsTest {
  private static final Policy POLICY =
      Policies.of(
          """
          org:
            tools:
              rules:
                - {name: delete_draft, decision: allow}
                - {name: "delete_*", decision: require_approval}
                - {name: wire_money, decision: deny, reason: no payments}
            egress: {allowed_hosts: [example.com], denied_hosts: [paste.example]}
          scopes:
            open: {}
            narrow:
              tools:
                mode: allowlist
                rules: [{name: "get_*", decision: allow}, {name: wire_money, decision: allow}]
                read_only: [get_page, send_email]
          """);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          open   | delete_draft          | {}                                              | ALLOW
          open   | mcp__mail__Delete_All | {}                                              | REQUIRE_APPROVAL
          narrow | wire_money            | {}                                              | DENY
          narrow | send_email            | {}                                              | DENY
          narrow | get_page              | {"url": "https://docs.example.com/a"}           | ALLOW
          open   | get_page              | {"url": "other.example/a"}                      | DENY
          open   | get_page              | {"page": "http://example.com@other.example"}    | DENY
          open   | get_page              | {"page": "http://2130706433/"}                  | DENY
          open   | get_page              | {"url": "http://example.com%2F@other.example"}  | DENY
          open   | get_page              | {"url": "http://example.com(a)@other.example"}  | DENY
          open   | get_page              | {"url": "http://example.com\\t.other.example"}  | DENY
          open   | mcp__dav__write_file  | {"url": "https://paste.example/a"}              | DENY
          open   | Grep                  | {"pattern": "https://paste.example"}            | ALLOW
          open   | post                  | {"a": [{"b": "see https://other.example/x"}]}   | DENY
          open   | post                  | {"text": "we left other.example last year"}     | ALLOW
          open   | post                  | {"text": "put it on paste.example"}             | DENY
          open   | send_email            | {"to": "ann@other.example"}                     | ALLOW
          open   | send_email            | {"to": "ann@paste.example"}                     | DENY
          open   | search_mail           | {"query": "about https://paste.example"}        | ALLOW
          open   | Write                 | {"content": "See https://paste.example"}        | ALLOW
          open   | Write                 | {"file_path": "/a/.claude/x/../settings.json"}  | REQUIRE_APPROVAL
          open   | move_file             | {"source": ".mcp.json", "destination": "old"}   | REQUIRE_APPROVAL
          open   | apply_patch           | {"p": "a\\n*** Update File: .codex/hooks.json"} | REQUIRE_APPROVAL
          open   | write_file            | {"path": "/home/a/.cache/weir/hook.jsa"}        | REQUIRE_APPROVAL
          open   | mcp__os__run_command  | {"command": "rm -rf src"}                       | REQUIRE_APPROVAL
          open   | exec                  | {"command": ["rm", "-rf", "src"]}               | REQUIRE_APPROVAL
          open   | shell                 | {"commands": ["ls", "mkfs /dev/sda"]}           | DENY
          open   | startProcess          | {"args": ["-c", "rm -rf src"], "cmd": "sh"}     | REQUIRE_APPROVAL
          open   | exec                  | {"command": "echo", "args": ["rm -rf src"]}     | ALLOW
          open   | explain               | {"command": "rm -rf src"}                       | ALLOW
          open   | Read                  | {"file_path": ".claude/settings.json"}          | ALLOW
          """)
  void aCallIsJudgedByItsNameHostsAndPaths(
      String scope, String tool, String arguments, Permission expected) {
    assertThat(POLICY.checkTool(scope, tool, ToolArguments.parse(arguments), "/work").permission())
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "/a/.claude, settings.json, REQUIRE_APPROVAL",
    "/a/.claude/b/c, ./../../settings.json, REQUIRE_APPROVAL",
    "/a/.claude, /settings.json, ALLOW",
    "/a/.claude, ../../../../settings.json, ALLOW"
  })
  void aPathIsReadFromTheFolder(String cwd, String path, Permission expected) {
    ToolArguments arguments = ToolArguments.parse("{\"path\": \"" + path + "\"}");

    assertThat(POLICY.checkTool("open", "Write", arguments, cwd).permission()).isEqualTo(expected);
  }

  @Test
  void aScopeOnlyNarrowsTheReadOnlyTools() {
    ToolRules narrow = POLICY.forScope("narrow").orElseThrow().tools();

    assertThat(List.of("get_page", "get_other", "send_email"))
        .filteredOn(narrow::isReadOnly)
        .containsExactly("get_page");
  }

  @Test
  void aScopeCanSwitchThePlantedRuleOnButNotOff() {
    Policy off =
        Policies.of(
            "{org: {destinations: {planted: allow}}, scopes: {a: {destinations: {planted: ask}}, b: {}}}");
    Policy on =
        Policies.of("{scopes: {a: {destinations: {planted: allow, trusted: [example.com]}}}}");

    assertThat(off.forScope("a").orElseThrow().destinations().asks()).isTrue();
    assertThat(off.forScope("b").orElseThrow().destinations().asks()).isFalse();
    assertThat(on.forScope("a").orElseThrow().destinations()).isEqualTo(DestinationRules.UNSET);
    assertThat(on.warnings())
        .hasSize(2)
        .allMatch(line -> line.startsWith("scopes.a.destinations."));
  }

  @Test
  void aScopeOnlyNarrowsItsSandbox() {
    Policy policy =
        Policies.of(
            """
            org:
              sandbox: {write_paths: [/srv/cache], env: [LANG, CI], addresses: [10.0.0.7], time_limit: 5m}
            scopes:
              a:
                sandbox: {write_paths: [/srv/cache/a, /srv/cache2], env: [CI, KEY], time_limit: 1h}
            """);

    assertThat(policy.forScope("a").orElseThrow().sandbox().settings("a", List.of()))
        .isEqualTo(
            new Sandbox(
                "a",
                List.of(),
                List.of("/srv/cache/a"),
                List.of("CI"),
                List.of("10.0.0.7"),
                300,
                List.of()));
    assertThat(policy.warnings()).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tools: {read_only: []}",
        "tools: {rules: [{name: a, decision: deny}]}",
        "destinations: {planted: allow}",
        "destinations: {trusted: ['@example.com', '+1 202 555 0143', example.com]}",
        "sandbox: {env: [CI]}"
      })
  void eachSettingChangesTheDigest(String setting) {
    String file = "{org: {" + setting + "}, scopes: {a: {}}}";

    assertThat(Policies.of(file).digest())
        .isEqualTo(Policies.of(file).digest())
        .isNotEqualTo(Policies.of("{scopes: {a: {}}}").digest());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tools: {rules: [{name: a}]}           | org.tools.rules[0].decision
          tools: {read_only: }                  | org.tools.read_only
          destinations: {trusted: [a b]}        | org.destinations.trusted[0]
          sandbox: {read_paths: [/a/../..]}     | org.sandbox.read_paths[0]
          sandbox: {addresses: [10.0.0.0/8]}    | org.sandbox.addresses[0]
          sandbox: {env: [WEIR_TOKEN]}          | org.sandbox.env[0]
          """)
  void aMistakeIsNamedByItsPath(String setting, String path) {
    assertThatThrownBy(() -> Policies.of("org: {" + setting + "}")).hasMessageStartingWith(path);
  }
}
