package dev.weir.hooks.connect;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class JsonDocumentTest {
  private static final List<String> GAPS =
      List.of("", "", " ", "\n  ", "\r\n\t", " // note, }\n", "/* note, \" */");
  private static final List<String> VALUES =
      List.of("1", "-2.5e3", "null", "false", "\"//, \\\"\"", "[]", "[1,\n2]", "{\"k\":{}}");

  @Test
  void anEditChangesOnlyItsValueAndLosesNoCommentInAnyLayout() {
    Random random = new Random(18);
    JsonNode value = JsonNodeFactory.instance.objectNode().put("new", "\"é\"");
    for (int round = 0; round < 1_000; round++) {
      int size = random.nextInt(4);
      StringBuilder text = new StringBuilder("{");
      for (int i = 0; i < size; i++) {
        text.append(pick(random, GAPS)).append("\"k").append(i).append("\":");
        text.append(pick(random, VALUES)).append(pick(random, GAPS));
        text.append(i < size - 1 || random.nextBoolean() ? "," : "");
      }
      JsonDocument before = new JsonDocument(text + pick(random, GAPS) + "}");
      String key = "k" + random.nextInt(size + 1);

      JsonDocument set = before.with(List.of(key), value);
      JsonDocument unset = set.without(List.of(key));

      ObjectNode expected = before.tree().deepCopy();
      assertThat(set.tree()).as(before.text()).isEqualTo(expected.set(key, value));
      assertThat(unset.tree()).as(set.text()).isEqualTo(expected.without(key));
      assertThat(unset.text().split("note", -1)).hasSameSizeAs(before.text().split("note", -1));
    }
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
