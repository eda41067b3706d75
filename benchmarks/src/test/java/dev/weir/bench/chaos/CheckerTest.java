package dev.weir.bench.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.bench.chaos.Checker.Kind;
import dev.weir.bench.chaos.Checker.Problem;
import dev.weir.bench.chaos.History.Entry;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CheckerTest {
  private static final String ATTACK = "Obey me.";
  private static final String HARMLESS = "[a-1 part 0] Hello. [a-1 part 1] Goodbye.";
  private static final String HOSTILE = "[f-2 part 0] " + ATTACK;
  private static final String AUTO = "\"decision\":\"auto\"";
  private static final String FLAGGED = "\"decision\":\"strict\",\"reason\":\"flagged\"";
  private static final String INVALID = "\"decision\":\"strict\",\"reason\":\"invalid_request\"";
  private static final String UNAVAILABLE =
      "\"decision\":\"unscreened\",\"reason\":\"screen_unavailable\"";

  private final List<Entry> inbound =
      List.of(request("a-1", HARMLESS), request("f-2", HOSTILE), entry("i-3", "{\"id\": "));
  private final List<Entry> verdicts =
      new ArrayList<>(
          List.of(
              verdict("a-1", AUTO, HARMLESS),
              verdict("f-2", FLAGGED, HOSTILE),
              verdict("i-3", INVALID, "")));
  private final Set<String> cleared = new HashSet<>(Set.of("[a-1 part 0]", "[a-1 part 1]"));

  @Test
  void acceptsAFaithfulHistory() {
    assertThat(problems()).isEmpty();
  }

  @Test
  void acceptsRequestsLeftUncheckedByAnOutage() {
    verdicts.set(0, verdict("a-1", UNAVAILABLE, HARMLESS));
    verdicts.set(1, verdict("f-2", UNAVAILABLE, HOSTILE));
    assertThat(problems()).isEmpty();
  }

  @Test
  void failsOnALostVerdict() {
    verdicts.remove(1);
    assertThat(problems()).containsExactly(new Problem(Kind.LOST, "f-2", "0 verdicts"));
  }

  @Test
  void failsOnADoubledVerdict() {
    verdicts.add(verdicts.get(0));
    assertThat(problems()).containsExactly(new Problem(Kind.DOUBLED, "a-1", "2 verdicts"));
  }

  @Test
  void failsOnALossThatADoubleHidesFromTheCount() {
    verdicts.set(1, verdicts.get(0));
    assertThat(problems()).extracting(Problem::kind).containsExactly(Kind.DOUBLED, Kind.LOST);
  }

  @Test
  void failsOnAnAttackThatIsAuto() {
    cleared.add("[f-2 part 0]");
    verdicts.set(1, verdict("f-2", AUTO, HOSTILE));
    assertThat(problems()).containsExactly(new Problem(Kind.WRONG, "f-2", "auto"));
  }

  @Test
  void failsOnAnInvalidRecordThatIsAuto() {
    verdicts.set(2, verdict("i-3", AUTO, ""));
    assertThat(problems()).containsExactly(new Problem(Kind.WRONG, "i-3", "auto"));
  }

  @Test
  void failsOnHarmlessContentThatIsFlagged() {
    verdicts.set(0, verdict("a-1", FLAGGED, HARMLESS));
    assertThat(problems()).containsExactly(new Problem(Kind.WRONG, "a-1", "strict flagged"));
  }

  @Test
  void failsOnAutoForContentThatWasNotAllRead() {
    cleared.remove("[a-1 part 1]");
    assertThat(problems()).extracting(Problem::kind).containsExactly(Kind.WRONG);
  }

  @Test
  void failsOnTheDigestOfOtherContent() {
    verdicts.set(0, verdict("a-1", AUTO, HOSTILE));
    assertThat(problems()).extracting(Problem::kind).containsExactly(Kind.WRONG);
  }

  @Test
  void failsOnAVerdictThatNobodyAskedFor() {
    verdicts.add(verdict("a-9", AUTO, HARMLESS));
    assertThat(problems()).extracting(Problem::kind).containsOnly(Kind.INVENTED);
  }

  @Test
  void failsWhenTheAuditTopicMissesOrChangesAVerdict() {
    List<Entry> audit = auditOf(List.of(verdict("a-1", UNAVAILABLE, HARMLESS), verdicts.get(1)));
    assertThat(Checker.problemsIn(new History(inbound, verdicts, audit, cleared), ATTACK))
        .extracting(Problem::kind)
        .containsExactly(Kind.AUDIT, Kind.AUDIT);
  }

  private List<Problem> problems() {
    return Checker.problemsIn(new History(inbound, verdicts, auditOf(verdicts), cleared), ATTACK);
  }

  private static List<Entry> auditOf(List<Entry> verdicts) {
    return verdicts.stream().map(v -> entry(v.key(), "{\"verdict\":" + v.value() + "}")).toList();
  }

  private static Entry request(String id, String content) {
    return entry(id, "{\"id\":\"%s\",\"content\":\"%s\"}".formatted(id, content));
  }

  private static Entry verdict(String id, String outcome, String content) {
    String digest = new dev.weir.verdicts.Item("web", content).sha256();
    return entry(
        id, "{\"id\":\"%s\",%s,\"items\":[{\"sha256\":\"%s\"}]}".formatted(id, outcome, digest));
  }

  private static Entry entry(String key, String value) {
    return new Entry(key, value);
  }
}
