package dev.weir.topology;

import dev.weir.verdicts.AuditRecord;
import dev.weir.verdicts.Item;
import dev.weir.verdicts.Wire;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One partition's held records, kept so that an approval can release each of them once, unless a
 * later record of its key has passed.
 *
 * <p>An old store can miss a tombstone (see {@link Changelog}), so nothing here rests on one: what
 * is settled is overwritten, and only what has expired by its own time is deleted.
 */
final class HeldRecords implements Work.Aftercare {
  private static final Logger LOG = LoggerFactory.getLogger(HeldRecords.class);

  // Three ranges of the store's negative keys: two by offset, and one by a digest of the record's
  // key.
  private static final long HOLDS = Long.MIN_VALUE;
  private static final long BODIES = HOLDS | 1L << 61;
  private static final long KEYS = HOLDS | 1L << 62;

  /** Bounds the work between two polls. */
  private static final int MOST_A_TICK = 100;

  private static final long LEAST_SWEEP_GAP_MS = 60_000;

  /** What an output to the passed topic stands for. */
  record Passed(long offset, @Nullable Long key) {}

  /**
   * What an output to the held topic stands for.
   *
   * @param body an encoded {@link Pending}
   */
  @SuppressWarnings("ArrayRecordComponent") // Stored once, and never compared.
  record Held(long offset, @Nullable Long key, String request, byte[] body) {}

  /**
   * Stored, so later releases must read it.
   *
   * @param request what a review must name; absent once one has
   */
  private record Hold(@Nullable String request, @Nullable Long key, long sinceMs) {}

  /**
   * Stored for each key that has a hold: the lowest offset that may still be released, and the last
   * one held.
   */
  private record Standing(long from, long last) {}

  private final KeyValueStore<Long, byte[]> store;
  private final ProcessorContext<byte[], byte[]> context;
  private final Approvals approvals;
  private final Exits exits;
  private final Function<Pending, Optional<String>> bar;
  private final long keptMs;
  private long lastReview;
  private long sweepAtMs;

  /**
   * @param bar why a held record must not pass now, though it is approved
   */
  HeldRecords(
      KeyValueStore<Long, byte[]> store,
      ProcessorContext<byte[], byte[]> context,
      Approvals approvals,
      Exits exits,
      Function<Pending, Optional<String>> bar,
      Duration kept) {
    this.store = store;
    this.context = context;
    this.approvals = approvals;
    this.exits = exits;
    this.bar = bar;
    this.keptMs = kept.toMillis();
  }

  /** Two keys with one digest can only keep a record from being released. */
  static @Nullable Long storeKeyOf(byte @Nullable [] key) {
    return key == null
        ? null
        : KEYS | Long.parseLong(Item.ofFile("", key, null).sha256(), 0, 15, 16);
  }

  @Override
  public void wrote(Output output) {
    if (output.answer() instanceof Passed passed) {
      Standing standing = read(passed.key(), Standing.class);
      if (standing != null && standing.from() <= standing.last()) {
        store.put(passed.key(), Wire.encode(new Standing(passed.offset() + 1, standing.last())));
      }
    } else if (output.answer() instanceof Held held) {
      store.put(
          HOLDS + held.offset(),
          Wire.encode(new Hold(held.request(), held.key(), context.currentSystemTimeMs())));
      store.put(BODIES + held.offset(), held.body());
      if (held.key() != null) {
        Standing before = read(held.key(), Standing.class);
        long from = before == null ? held.offset() : Math.min(before.from(), held.offset());
        store.put(held.key(), Wire.encode(new Standing(from, held.offset())));
      }
    }
  }

  @Override
  public boolean tick() {
    boolean released = false;
    for (int i = 0; i < MOST_A_TICK; i++) {
      var next = approvals.after(context.taskId().partition(), lastReview);
      if (next == null) {
        break;
      }
      released |= settle(next.getValue());
      lastReview = next.getKey();
    }
    if (context.currentSystemTimeMs() >= sweepAtMs) {
      sweep();
    }
    return released;
  }

  /** Returns whether it wrote anything. The first review that names it stands. */
  private boolean settle(Approvals.Decided review) {
    long offset = review.offset();
    Hold hold = read(HOLDS + offset, Hold.class);
    if (hold == null || !review.request().equals(hold.request()) || hasExpired(hold)) {
      return false;
    }
    store.put(HOLDS + offset, Wire.encode(new Hold(null, hold.key(), hold.sinceMs())));
    byte[] body = store.delete(BODIES + offset);
    if (!review.approved() || body == null) {
      return false;
    }
    Pending pending = Pending.decode(body);
    Standing standing = read(hold.key(), Standing.class);
    Optional<String> cause =
        hold.key() != null && (standing == null || offset < standing.from())
            ? Optional.of("a later record of its key has passed")
            : bar.apply(pending);
    String id = pending.request().id();
    AuditRecord told =
        new AuditRecord.Released(Wire.VERSION, id, review.request(), cause.orElse(null));
    Output.of(ScreenWork.AUDIT, id, told, List.of()).forward(context, Observer.NONE);
    if (cause.isPresent()) {
      LOG.info("{} is approved, but stays held: {}", id, cause.get());
      return true;
    }
    Output released = exits.released(pending);
    released.forward(context, Observer.NONE);
    wrote(released);
    return true;
  }

  /** Holds lie in the order of their offsets, which is nearly that of their times. */
  private void sweep() {
    Map<Long, Hold> expired = new LinkedHashMap<>();
    try (KeyValueIterator<Long, byte[]> holds = store.range(HOLDS, BODIES - 1)) {
      while (holds.hasNext() && expired.size() < MOST_A_TICK) {
        KeyValue<Long, byte[]> entry = holds.next();
        Hold hold = Wire.decode(entry.value, Hold.class);
        if (!hasExpired(hold)) {
          break;
        }
        expired.put(entry.key - HOLDS, hold);
      }
    }
    expired.forEach(this::forget);
    sweepAtMs =
        expired.size() == MOST_A_TICK ? 0 : context.currentSystemTimeMs() + LEAST_SWEEP_GAP_MS;
  }

  private void forget(long offset, Hold hold) {
    store.delete(HOLDS + offset);
    store.delete(BODIES + offset);
    Standing standing = read(hold.key(), Standing.class);
    if (standing != null && standing.last() == offset) {
      store.delete(hold.key());
    }
  }

  private boolean hasExpired(Hold hold) {
    return context.currentSystemTimeMs() - hold.sinceMs() > keptMs;
  }

  private <T> @Nullable T read(@Nullable Long key, Class<T> type) {
    byte[] stored = key == null ? null : store.get(key);
    return stored == null ? null : Wire.decode(stored, type);
  }
}
