package dev.weir.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.verdicts.Handover;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Screens what a server says of itself and of its tools, prompts and resources. Each entry gets a
 * verdict of its own. One that passed whole is not screened again until any part of it changes.
 */
final class Descriptions {
  private static final int AT_ONCE = 16;

  private final Inspector inspector;
  private final Map<String, Boolean> cleared = Recent.map(8_192);
  private final Map<String, Hold> heldTools = Recent.map(1_024);

  Descriptions(Inspector inspector) {
    this.inspector = inspector;
  }

  /** Masks and cuts the entry in place, and returns null; or else says why it is held. */
  @Nullable Hold screen(ObjectNode entry, String session, String what) {
    String key = Recent.keyOf(session, Json.write(entry));
    if (cleared.get(key) != null) {
      return null;
    }
    ObjectNode before = entry.deepCopy();
    Hold hold = inspector.screen(new Excerpt(entry, Sources.DESCRIPTION), session, what);
    if (hold == null && entry.equals(before)) {
      cleared.put(key, true);
    }
    return hold;
  }

  /**
   * Takes the held entries out of a list.
   *
   * @return an outage, if it left nothing: a client would keep an empty list, and never ask again
   */
  @Nullable Hold filter(ArrayNode list, boolean ofTools, String session) {
    List<JsonNode> entries = list.valueStream().toList();
    boolean[] kept = new boolean[entries.size()];
    AtomicInteger next = new AtomicInteger();
    AtomicReference<@Nullable Hold> outage = new AtomicReference<>();
    AtomicInteger outages = new AtomicInteger();
    Runnable worker =
        () -> {
          // Each further entry would wait out the same outage.
          while (outages.get() < AT_ONCE) {
            int i = next.getAndIncrement();
            if (i >= kept.length) {
              return;
            }
            Hold hold = screenEntry(entries.get(i), ofTools, session);
            kept[i] = hold == null;
            if (hold != null && hold.isOutage()) {
              outage.set(hold);
              outages.incrementAndGet();
            }
          }
        };
    Stream.generate(() -> CompletableFuture.runAsync(worker, Workers.POOL))
        .limit(Math.min(AT_ONCE, kept.length))
        .toList()
        .forEach(CompletableFuture::join);
    list.removeAll();
    IntStream.range(0, kept.length).filter(i -> kept[i]).forEach(i -> list.add(entries.get(i)));
    return list.isEmpty() || next.get() < kept.length ? outage.get() : null;
  }

  /** Why the tool was left out of the last list that had it, or null. */
  @Nullable Hold holdOf(String tool) {
    return heldTools.get(Recent.keyOf(tool));
  }

  private @Nullable Hold screenEntry(JsonNode json, boolean isTool, String session) {
    Hold unfit = new Hold(Handover.HELD_NOTICE, false);
    if (!(json instanceof ObjectNode entry)) {
      return unfit;
    }
    JsonNode name = entry.path("name");
    Hold hold = screen(entry, session, isTool ? "a tool's description" : "an entry of a list");
    if (isTool) {
      // Under a name that is masked or cut, nobody could call it.
      hold = hold == null && !entry.path("name").equals(name) ? unfit : hold;
      if (hold == null) {
        heldTools.remove(Recent.keyOf(name.asText()));
      } else if (!hold.isOutage()) {
        heldTools.put(Recent.keyOf(name.asText()), hold);
      }
    }
    return hold;
  }
}
