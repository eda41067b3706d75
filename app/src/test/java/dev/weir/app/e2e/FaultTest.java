package dev.weir.app.e2e;

import static dev.weir.app.e2e.MainJob.describe;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FaultTest extends WithBroker {
  private static final int SLOTS = 8;

  @Test
  void eachRecordGetsOneVerdictThoughTheProcessIsKilledTwiceInMidCall() throws Exception {
    try (Provider provider = new Provider();
        Deployed weir = deployOn(provider, "deadline: 10m, max_in_flight: " + SLOTS)) {
      WeirProcess process = weir.serve("run");
      List<String> expected = new ArrayList<>();
      for (int i = 0; i < 100; i++) {
        boolean hostile = i % 3 == 0;
        weir.publish("inbound", Json.request("r-" + i, i + (hostile ? Provider.ATTACK : ": fine")));
        expected.add("r-" + i + (hostile ? " strict" : " auto"));
      }

      for (int kill = 0; kill < 2; kill++) {
        provider.answer(30);
        // Some answers are committed, some are about to be, and every slot has a call open.
        provider.awaitCalls((30 + SLOTS) * (kill + 1));
        process.close();
        assertThat(weir.committed("verdicts")).hasSizeLessThan(100);
        // The dead process's calls must not take the next one's answers.
        provider.answer(SLOTS);
        process = weir.serve("run");
      }
      provider.answer(1_000);
      weir.awaitRecords("verdicts", 100);
      assertThat(process.terminate()).isZero();

      assertThat(describe(weir.committed("verdicts"), "/id", "/decision"))
          .containsExactlyInAnyOrderElementsOf(expected);
      assertThat(describe(weir.committed("audit"), "/verdict/id", "/verdict/decision"))
          .containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  @Test
  void aProviderThatHangsPastTheTransactionTimeoutGivesUnscreenedOnce() throws Exception {
    // Longer than Kafka's 10 s, past which a blocking step would be fenced and start again.
    try (Provider provider = new Provider();
        Deployed weir = deployOn(provider, "deadline: 12s, attempt_timeout: 12s")) {
      weir.serve("run");
      weir.publish("inbound", Json.request("hung", "text"));

      assertThat(describe(weir.awaitRecords("verdicts", 1), "/id", "/decision", "/reason"))
          .containsExactly("hung unscreened screen_unavailable");
      assertThat(provider.calls).hasSize(1);

      provider.answer(10);
      weir.publish("inbound", Json.request("next", "text"));
      assertThat(describe(weir.awaitRecords("verdicts", 2), "/id", "/decision"))
          .containsExactlyInAnyOrder("hung unscreened", "next auto");
    }
  }

  @Test
  void anActionDoesNotQueueBehindModelCalls() throws Exception {
    try (Provider provider = new Provider();
        Deployed weir = deployOn(provider, "deadline: 10m, max_in_flight: 1")) {
      weir.serve("run");
      // More than the process holds in memory, so that it stops reading requests.
      for (int i = 0; i < 400; i++) {
        weir.publish("inbound", Json.request("r-" + i, "text " + i));
      }
      provider.awaitCalls(1);
      weir.publish("actions", Json.object("id", "a", "command", "ls"));

      assertThat(describe(weir.awaitRecords("decisions", 1), "/decision")).containsExactly("allow");
      assertThat(weir.committed("verdicts")).isEmpty();
    }
  }

  @Test
  void aHungShadowDelaysNoVerdict() throws Exception {
    try (Provider provider = new Provider();
        Deployed weir =
            deploy(
                "screener: rules\nscreeners: {llm: " + provider.screener("deadline: 10m") + "}")) {
      weir.serve("run");
      weir.serve("shadow", "llm");
      weir.publish("inbound", Json.request("first", "text"));
      provider.awaitCalls(1);

      weir.publish("inbound", Json.request("second", Provider.ATTACK));

      assertThat(describe(weir.awaitRecords("verdicts", 2), "/decision"))
          .containsExactlyInAnyOrder("auto", "strict");
      assertThat(weir.committed("comparisons")).isEmpty();
      provider.answer(2);
      assertThat(describe(weir.awaitRecords("comparisons", 2), "/status")).containsOnly("agree");
    }
  }

  private Deployed deployOn(Provider provider, String limits) throws Exception {
    return deploy("screener: llm\nscreeners: {llm: " + provider.screener(limits) + "}");
  }
}
