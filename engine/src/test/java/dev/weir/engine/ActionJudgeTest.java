package dev.weir.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.policy.Policy;
import dev.weir.policy.SecretMasker;
import dev.weir.verdicts.Action;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.ActionDecision.Outcome;
import dev.weir.verdicts.Grant;
import dev.weir.verdicts.GrantKind;
import dev.weir.verdicts.Wire;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ActionJudgeTest {
  private static final String SECRET = "Tok\\51F0c2a9d7e34b68";
  private static final String DELETE = "rm -rf build";

  private final Map<String, Grant> grants = new HashMap<>();
  private final ActionJudge judge =
      new ActionJudge(
          Policy.defaults(),
          SecretMasker.fromEnvironment(
              Map.of("TOKEN", SECRET), List.of("TOKEN"), List.of(), List.of()));

  @ParameterizedTest
  @ValueSource(
      strings = {"", "ls", "{\"id\":\"a\"}", "{\"id\":\"a\",\"command\":\"ls\",\"host\":\"h\"}"})
  void anUnreadableActionIsDenied(String record) {
    ActionDecision decision = judge(record.getBytes(UTF_8)).decision();

    assertThat(decision.decision()).isEqualTo(Outcome.DENY);
    assertThat(decision.reason()).isNotBlank();
  }

  @Test
  void aGrantHoldsForItsScopeSessionAndExactCommand() {
    grant("a", DELETE, "s-1");

    assertThat(decide("a", DELETE, "s-1"))
        .returns(Outcome.ALLOW, ActionDecision::decision)
        .returns(GrantKind.SESSION, ActionDecision::grant);
    assertThat(
            List.of(
                decide("a", DELETE, "s-2"),
                decide("a", DELETE, null),
                decide("b", DELETE, "s-1"),
                decide("a", DELETE + " /", "s-1")))
        .allMatch(decision -> decision.decision() == Outcome.REQUIRE_APPROVAL);
  }

  @Test
  void noGrantLiftsADenial() {
    grant("a", "mkfs /dev/sda", null);

    assertThat(decide("a", "mkfs /dev/sda", null).decision()).isEqualTo(Outcome.DENY);
  }

  @Test
  void aSecretThatUnquotingChangesIsStillMasked() {
    Action action = Action.ofCommand("c", null, "rm -rf " + SECRET);

    assertThat(judge(Wire.encode(action)).toString())
        .doesNotContain("51F0c2a9")
        .contains("<redacted:TOKEN>");
  }

  private void grant(String scope, String command, String session) {
    String sha256 = Action.ofCommand("c", scope, command).sha256();
    GrantKind kind = session == null ? GrantKind.ALWAYS : GrantKind.SESSION;
    grants.put(
        Grant.keyOf(scope, sha256, session),
        new Grant(1, scope, sha256, kind, session, command, "on-call", "2026-01-05T09:30:00Z"));
  }

  private ActionDecision decide(String scope, String command, String session) {
    return judge(Wire.encode(new Action("c", scope, command, null, List.of(), session))).decision();
  }

  private ActionJudge.Judgement judge(byte[] record) {
    return judge.judge(new Delivery(null, record, "actions-0-1"), grants::get);
  }
}
