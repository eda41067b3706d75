package dev.weir.engine.sessions;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.weir.verdicts.AuditRecord.Planted;
import dev.weir.verdicts.Wire;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The memory of some sessions. Each has a summary under {@code s} and its digest, and each of its
 * destinations an entry under {@code d}, that digest and its own. So a request costs what it names,
 * however much its session holds. A later release reads these records. Not thread-safe.
 */
public final class Sessions {
  /** Weir is not told when a session ends, so it forgets one that has been idle for this long. */
  public static final Duration LIFETIME = Duration.ofDays(7);

  /** A summary is rewritten for the time alone no more often than this. */
  private static final long TOUCH_MS = Duration.ofHours(1).toMillis();

  private static final int MOST_SHOWN = 8;
  private static final int SWEEP_STEPS = 2_000;
  private static final String LAST = "~";

  /**
   * @param counts by kind; with a {@code +} for those that somebody vouched for
   * @param overflowed the kinds of which it has read more than it holds
   */
  private record Summary(long usedAtMs, Map<String, Integer> counts, Set<String> overflowed) {}

  /**
   * @param vouched the person or a whole field named it. If not, the rest says which prose did
   */
  private record Entry(
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean vouched,
      @Nullable String request,
      @Nullable String source,
      @Nullable String passage) {}

  private static final Entry VOUCHED = new Entry(true, null, null, null);

  private final SessionStore store;
  private String sweptTo = "s";

  public Sessions(SessionStore store) {
    this.store = store;
  }

  public void remember(Notes notes, long nowMs) {
    String session = notes.session();
    Summary before = summaryOf(session);
    Map<String, Integer> counts = new TreeMap<>(before.counts);
    Set<String> overflowed = new TreeSet<>(before.overflowed);
    overflowed.addAll(notes.overflowed());
    // Results must not use up the room for what the person names.
    notes.named().forEach(key -> vouch(session, key, counts, 2 * Notes.MOST_OF_A_KIND));
    notes.fields().forEach(key -> vouch(session, key, counts, Notes.MOST_OF_A_KIND));
    for (Notes.Sighting seen : notes.sightings()) {
      String kind = Keys.kindOf(seen.key());
      if (entryOf(session, seen.key()) != null) {
        continue;
      }
      if (counts.getOrDefault(kind, 0) < Notes.MOST_OF_A_KIND) {
        counts.merge(kind, 1, Integer::sum);
        String request = Keys.isLink(seen.key()) ? null : notes.request();
        put(session, seen.key(), new Entry(false, request, seen.source(), seen.passage()));
      } else {
        overflowed.add(kind);
      }
    }
    if (!counts.equals(before.counts) || !overflowed.equals(before.overflowed)) {
      store.put("s" + session, Wire.encode(new Summary(nowMs, counts, overflowed)));
    } else {
      touch(session, before, nowMs);
    }
  }

  public Suspicion check(Reach reach, long nowMs) {
    String session = reach.session();
    Summary summary = summaryOf(session);
    if (summary.counts.isEmpty()) {
      return Suspicion.NONE;
    }
    touch(session, summary, nowMs);
    Map<String, Planted> planted = new LinkedHashMap<>();
    List<Reach.Target> targets = reach.targets();
    String unknown = targets.size() > Reach.MOST_TARGETS ? targets.get(0).name() : null;
    for (Reach.Target target : targets) {
      Entry entry = nearestEntry(session, target);
      if (entry == null && summary.overflowed.contains(Keys.kindOf(target.keys().get(0)))) {
        unknown = target.name();
      } else if (entry != null && !entry.vouched && planted.size() < MOST_SHOWN) {
        planted.putIfAbsent(
            target.name(),
            new Planted(
                target.name(),
                Objects.toString(entry.request, ""),
                Objects.toString(entry.source, ""),
                Objects.toString(entry.passage, "")));
      }
    }
    return new Suspicion(List.copyOf(planted.values()), unknown);
  }

  /** Looks at the next sessions, and removes those that have expired. It does bounded work. */
  public void sweep(long nowMs) {
    int steps = SWEEP_STEPS;
    List<String> keys = store.keys(sweptTo, "s" + LAST, steps);
    for (String key : keys) {
      sweptTo = key;
      String session = key.substring(1);
      if (nowMs - summaryOf(session).usedAtMs > LIFETIME.toMillis() + TOUCH_MS) {
        List<String> entries = store.keys("d" + session, "d" + session + LAST, Integer.MAX_VALUE);
        entries.forEach(entry -> store.put(entry, null));
        store.put(key, null);
        steps -= entries.size();
        if (steps <= 0) {
          return;
        }
      }
    }
    sweptTo = keys.size() < SWEEP_STEPS ? "s" : sweptTo;
  }

  private @Nullable Entry nearestEntry(String session, Reach.Target target) {
    Entry link = target.link() == null ? null : entryOf(session, target.link());
    if (link != null && (link.vouched || target.onlyFollows())) {
      return VOUCHED;
    }
    for (String key : target.keys()) {
      Entry entry = entryOf(session, key);
      if (entry != null) {
        return entry;
      }
    }
    return null;
  }

  /** One that finds no room is dropped, which can only make an action ask. */
  private void vouch(String session, String key, Map<String, Integer> counts, int most) {
    Entry known = entryOf(session, key);
    String kind = "+" + Keys.kindOf(key);
    if (known == null && counts.getOrDefault(kind, 0) < most) {
      counts.merge(kind, 1, Integer::sum);
      put(session, key, VOUCHED);
    } else if (known != null && !known.vouched) {
      put(session, key, VOUCHED);
    }
  }

  private void touch(String session, Summary summary, long nowMs) {
    if (nowMs - summary.usedAtMs > TOUCH_MS) {
      store.put("s" + session, Wire.encode(new Summary(nowMs, summary.counts, summary.overflowed)));
    }
  }

  private Summary summaryOf(String session) {
    byte[] stored = store.get("s" + session);
    return stored == null ? new Summary(0, Map.of(), Set.of()) : Wire.decode(stored, Summary.class);
  }

  private @Nullable Entry entryOf(String session, String key) {
    byte[] stored = store.get("d" + session + key);
    return stored == null ? null : Wire.decode(stored, Entry.class);
  }

  private void put(String session, String key, Entry entry) {
    store.put("d" + session + key, Wire.encode(entry));
  }
}
