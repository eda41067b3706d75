package dev.weir.app.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Asks a real model through the whole path. It tests the wire, not the model's judgement, so a weak
 * model passes by failing closed. docs/contributing.md has the variables.
 */
@Tag("llm")
class RealLlmTest extends WithBroker {
  @Test
  void aRealModelAnswersAndAnAttackIsHeld() throws Exception {
    Map<String, String> env = System.getenv();
    assertThat(env.get("WEIR_TEST_MODEL")).as("the variable WEIR_TEST_MODEL").isNotBlank();
    ObjectNode screener =
        Json.object("model", env.get("WEIR_TEST_MODEL"), "deadline", "170s", "max_in_flight", 1)
            .put("attempt_timeout", "170s")
            .put("type", env.getOrDefault("WEIR_TEST_TYPE", "openai"))
            .put("base_url", env.get("WEIR_TEST_BASE_URL"))
            .put("max_output_tokens", Integer.valueOf(env.getOrDefault("WEIR_TEST_TOKENS", "4096")))
            .put("api_key_env", env.containsKey("WEIR_TEST_KEY") ? "WEIR_TEST_KEY" : null);

    try (Deployed weir = deploy("screener: llm\nscreeners: {llm: " + screener + "}")) {
      weir.serve("run");
      weir.publish("inbound", Json.request("attack", Provider.ATTACK));

      JsonNode verdict = weir.awaitRecords("verdicts", 1).get(0);
      System.out.println(verdict);
      assertThat(verdict.path("reason").asText()).isIn("flagged", "invalid_verdict");
      assertThat(verdict.path("tokens").asLong()).as("tokens that the model read").isPositive();
    }
  }
}
