package dev.weir.langchain4j;

import dev.weir.verdicts.Item;
import dev.weir.verdicts.Request;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Texts that reach a model together, and so are screened together. */
record Texts(String source, List<String> parts) {
  Request request() {
    List<Item> items = parts.stream().map(part -> new Item(source, part)).toList();
    return new Request(UUID.randomUUID().toString(), null, items, Map.of(), null);
  }
}
