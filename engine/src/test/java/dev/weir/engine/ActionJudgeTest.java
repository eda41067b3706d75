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
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
  void aGrantCanBeBoundToItsFolderAndCoverAToolCall() {
    Action call = Action.ofTool("c", "a", "Write", "{\"path\": \".mcp.json\"}");
    Grant grant = store(grantOf("a", call.sha256(), null).boundTo("/app"));

    assertThat(judge(Wire.encode(call.withCwd("/app"))))
        .returns(grant.key(), ActionJudge.Judgement::grantKey)
        .matches(judgement -> judgement.decision().answers(call.withCwd("/app")))
        .matches(judgement -> !judgement.decision().answers(call.withCwd("/")));
    assertThat(List.of(call, call.withCwd("/app/sub")))
        .map(action -> judge(Wire.encode(action)).decision().decision())
        .containsOnly(Outcome.REQUIRE_APPROVAL);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          kcat -b localhost:9092 -t weir.reviews -P | REQUIRE_APPROVAL
          nc 127.0.0.1 '90'92                       | REQUIRE_APPROVAL
          ls ~/.local/share/weir/kafka              | REQUIRE_APPROVAL
          ls ../.local/./share/weir                 | REQUIRE_APPROVAL
          ls ~/.local/share/weird                   | ALLOW
          curl localhost:19092                      | ALLOW
          """)
  void anActionThatNamesTheEmbeddedBrokerOrItsFolderAsks(String command, Outcome expected) {
    OwnPlaces places = OwnPlaces.of(9092, Path.of("/home/ann/.local/share/weir"), "/home/ann");
    byte[] action = Wire.encode(Action.ofCommand("c", null, command).withCwd("/home/ann/app"));

    assertThat(
            judge.guarding(places).rule(new Delivery(null, action, "place")).decision().decision())
        .isEqualTo(expected);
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

  @Test
  void aSessionGrantExpiresAndOneForAlwaysDoesNot() {
    Instant yesterday = Instant.now().minus(Grant.SESSION_LIFETIME);
    store(grant("a", DELETE, "old").lastingFrom(yesterday));
    store(grant("a", DELETE, "new").lastingFrom(yesterday.plusSeconds(3_600)));
    store(grant("b", DELETE, null).lastingFrom(Instant.EPOCH));

    assertThat(decide("a", DELETE, "old").decision()).isEqualTo(Outcome.REQUIRE_APPROVAL);
    assertThat(decide("a", DELETE, "new").decision()).isEqualTo(Outcome.ALLOW);
    assertThat(decide("b", DELETE, "old").decision()).isEqualTo(Outcome.ALLOW);
  }

  @Test
  void aSessionGrantThatLostItsSessionIsNotOneForAlways() {
    Grant always = grant("elsewhere", DELETE, null);
    grants.put(Grant.keyOf("a", always.sha256(), "s-1"), always);

    assertThat(decide("a", DELETE, "s-1").decision()).isEqualTo(Outcome.REQUIRE_APPROVAL);
  }

  @Test
  void aDecisionCoversItsOwnKindAudienceAndSessionOnly() {
    Action asked = new Action("c", null, "blocked.example", null, List.of("a"), "s-1");

    ActionDecision decision = judge(Wire.encode(asked)).decision();

    assertThat(decision.covers(asked)).isTrue();
    assertThat(
            List.of(
                new Action("c", null, null, "blocked.example", List.of("a"), "s-1"),
                new Action("c", null, "blocked.example", null, List.of("a", "b"), "s-1"),
                new Action("c", null, "blocked.example", null, List.of("a"), "s-2")))
        .noneMatch(decision::answers);
  }

  @Test
  void anUnknownFieldIsDeniedByName() {
    Map<String, String> action = Map.of("id", "c", "command", "ls", "scpoe", "a");

    assertThat(judge(Wire.encode(action)).decision())
        .returns(Outcome.DENY, ActionDecision::decision)
        .matches(decision -> decision.reason().contains("\"scpoe\""));
  }

  @Test
  void aDecisionTellsNothingOfASecretAndCoversNothingThatHidesUnderIt() {
    Action asked = Action.ofCommand("c", null, "echo " + SECRET);
    ActionJudge elsewhere =
        new ActionJudge(Policy.defaults(), SecretMasker.of(Map.of("TOKEN", "x".repeat(20))));
    Action other = Action.ofCommand("c", null, "echo " + "x".repeat(20));

    ActionJudge.Judgement judgement = judge(Wire.encode(asked));

    assertThat(judgement)
        .isEqualTo(elsewhere.judge(new Delivery(null, Wire.encode(other), "place"), Grants.NONE));
    assertThat(judgement.decision().answers(asked)).isTrue();
    assertThat(judgement.decision().covers(other)).isFalse();
  }

  @Test
  void aGrantForACommandWithASecretCoversNoOtherSpelling() {
    String command = "rm -rf " + SECRET;
    store(grantOf("a", decide("a", command, null).sha256(), null));

    assertThat(decide("a", command, null).decision()).isEqualTo(Outcome.ALLOW);
    assertThat(decide("a", "rm -rf <redacted:TOKEN>", null).grant()).isNull();
    assertThat(List.of(command.replace("c2", "c\n2"), command.replace("\\", "%5C")))
        .map(spelling -> decide("a", spelling, null))
        .allMatch(
            decision -> decision.decision() == Outcome.REQUIRE_APPROVAL && decision.onceOnly());
  }

  @Test
  void aGrantByTheDigestOfTheWholeCommandStillHolds() {
    grant("a", "rm -rf " + SECRET, "s-1");

    assertThat(decide("a", "rm -rf " + SECRET, "s-1").decision()).isEqualTo(Outcome.ALLOW);
  }

  private Grant grant(String scope, String command, String session) {
    return store(grantOf(scope, Action.ofCommand("c", scope, command).sha256(), session));
  }

  private static Grant grantOf(String scope, String sha256, String session) {
    GrantKind kind = session == null ? GrantKind.ALWAYS : GrantKind.SESSION;
    return new Grant(
        1,
        scope,
        sha256,
        kind,
        session,
        "shown",
        null,
        null,
        "on-call",
        "2026-01-05T09:30:00Z",
        null);
  }

  private Grant store(Grant grant) {
    grants.put(grant.key(), grant);
    return grant;
  }

  private ActionDecision decide(String scope, String command, String session) {
    return judge(Wire.encode(new Action("c", scope, command, null, List.of(), session))).decision();
  }

  private ActionJudge.Judgement judge(byte[] record) {
    return judge.judge(new Delivery(null, record, "actions-0-1"), grants::get);
  }
}
