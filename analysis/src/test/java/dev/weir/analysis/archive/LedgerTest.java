package dev.weir.analysis.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.analysis.Key;
import dev.weir.analysis.Pair;
import dev.weir.analysis.Report;
import dev.weir.analysis.Trials;
import dev.weir.verdicts.Comparison;
import dev.weir.verdicts.Decision;
import dev.weir.verdicts.Item;
import dev.weir.verdicts.Position;
import dev.weir.verdicts.Wire;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LedgerTest {
  private static final Position SOMEWHERE = new Position(0, 0);

  private final Ledger ledger = new Ledger(Long.MAX_VALUE);

  @Test
  void latencyIsByNearestRankAndTokensAddUp() {
    for (int i = 1; i <= 200; i++) {
      ledger.add(comparison(i, "web"), 0, SOMEWHERE, true);
    }

    assertThat(report().shadow())
        .isEqualTo(
            new Report.Side(
                "s", "1", 0, new Report.Latency(100, 190, 198), 2000L, 1600L, 400L, 10.0));
    assertThat(report().authoritative().tokens()).isNull();
  }

  @Test
  void aComparisonOfTheFirstReleaseCountsInTheSumAlone() {
    String stored =
        """
        {"v": 1, "id": "r", "sources": ["web"], "status": "agree", "audit": {"partition": 1, "offset": 0},
         "authoritative": {"screener": "a", "version": "1", "decision": "auto", "elapsed_ms": 1},
         "shadow": {"screener": "s", "version": "1", "decision": "auto", "tokens": 30, "elapsed_ms": 1}}
        """;
    ledger.add(
        Wire.decode(stored.getBytes(StandardCharsets.UTF_8), Comparison.class), 0, SOMEWHERE, true);
    ledger.add(comparison(1, "web"), 0, SOMEWHERE, true);

    assertThat(report().shadow().tokens()).isEqualTo(40);
    assertThat(report().shadow().inputTokens()).isNull();
  }

  @Test
  void aRequestCountsOnceUnderEachOfItsSources() {
    ledger.add(comparison(1, "web", "email", "web"), 0, SOMEWHERE, true);

    assertThat(report().bySource()).extracting(Report.Group::name).containsExactly("email", "web");
    assertThat(report().bySource()).allMatch(group -> group.table().total() == 1);
  }

  @Test
  void endlessSourcesAreGroupedAndNoRequestIsLost() {
    for (int i = 0; i < 6000; i++) {
      ledger.add(comparison(i, i < 3000 ? "attachment:" + i : i + ":x"), 0, SOMEWHERE, true);
    }

    List<Report.Group> groups = report().bySource();
    assertThat(groups).hasSize(1101);
    assertThat(groups.subList(0, 2))
        .extracting(Report.Group::name)
        .containsExactlyInAnyOrder("*", "attachment:*");
    assertThat(groups.stream().mapToInt(group -> group.table().total()).sum()).isEqualTo(6000);
  }

  @Test
  void keysSortAsTheirTextDoes() {
    List<String> digests =
        IntStream.range(0, 100).mapToObj(i -> new Item("", "" + i).sha256()).sorted().toList();

    assertThat(digests.stream().map(Key::parse).toList()).isSorted();
  }

  @Test
  void replaysCostNoMemoryAndTooManyRequestsAreRefused() {
    Ledger small = new Ledger(20_000);
    for (int i = 0; i < 1000; i++) {
      small.add(comparison(1, "web"), 0, SOMEWHERE, true);
    }

    assertThatThrownBy(
            () ->
                IntStream.range(0, 1000)
                    .forEach(i -> small.add(comparison(i, "web"), 0, SOMEWHERE, true)))
        .isInstanceOf(ArchiveException.class)
        .hasMessageContaining("--since");
  }

  private Report report() {
    Pair pair = new Pair("a", "1", "s", "1");
    return new Study(pair, ledger.rows().get(pair), Map.of(), Trials.NONE, null).report();
  }

  /** With no key, so it is known by its place in the audit topic. */
  private static Comparison comparison(int number, String... sources) {
    return new Comparison(
        1,
        "r",
        null,
        List.of(sources),
        Comparison.Status.AGREE,
        new Position(0, number),
        new Comparison.Side("a", "1", Decision.AUTO, null, null, null, null, null, 1),
        new Comparison.Side("s", "1", Decision.AUTO, null, null, 10L, 8L, 2L, number),
        null,
        null);
  }
}
