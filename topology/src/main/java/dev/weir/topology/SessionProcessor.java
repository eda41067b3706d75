package dev.weir.topology;

import dev.weir.engine.Grants;
import dev.weir.engine.Ruled;
import dev.weir.engine.sessions.SessionStore;
import dev.weir.engine.sessions.Sessions;
import dev.weir.engine.sessions.Suspicion;
import dev.weir.verdicts.Position;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.ProcessorSupplier;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.Stores;
import org.jspecify.annotations.Nullable;

/** Keeps the memory of one partition's sessions, and answers their actions from it. */
final class SessionProcessor extends ContextualProcessor<byte[], byte[], byte[], byte[]> {
  static final String STORE = "sessions";

  private static final Duration SWEEP_EVERY = Duration.ofSeconds(10);

  private final Supplier shared;

  @SuppressWarnings("NullAway.Init") // Set by init.
  private Sessions sessions;

  private SessionProcessor(Supplier shared) {
    this.shared = shared;
  }

  /** What the processors of one application share. */
  record Supplier(Grants grants, DecisionWriter out)
      implements ProcessorSupplier<byte[], byte[], byte[], byte[]> {
    @Override
    public Processor<byte[], byte[], byte[], byte[]> get() {
      return new SessionProcessor(this);
    }

    /** On disk, so that sessions take no heap. */
    @Override
    public Set<StoreBuilder<?>> stores() {
      return Set.of(
          Stores.keyValueStoreBuilder(
                  Stores.persistentKeyValueStore(STORE), Serdes.String(), Serdes.ByteArray())
              .withLoggingEnabled(TopicPlan.CHANGELOG));
    }
  }

  @Override
  public void init(ProcessorContext<byte[], byte[]> context) {
    super.init(context);
    sessions = new Sessions(new Stored(context.getStateStore(STORE)));
    shared.out().commitPromptly(context);
    context.schedule(SWEEP_EVERY, PunctuationType.WALL_CLOCK_TIME, sessions::sweep);
  }

  @Override
  public void process(Record<byte[], byte[]> record) {
    SessionEvent event = SessionEvent.decode(record.value());
    long now = context().currentSystemTimeMs();
    if (event.notes() != null) {
      sessions.remember(event.notes(), now);
    }
    Ruled action = event.action();
    if (action != null) {
      Suspicion suspicion = sessions.check(Objects.requireNonNull(action.reach()), now);
      List<CarriedHeader> headers =
          Stream.of(record.headers().toArray())
              .map(header -> new CarriedHeader(header.key(), header.value()))
              .toList();
      Position position = Objects.requireNonNull(event.position());
      shared
          .out()
          .write(context(), action.concluded(suspicion, shared.grants()), position, headers);
    }
  }

  private record Stored(KeyValueStore<String, byte[]> store) implements SessionStore {
    @Override
    public byte @Nullable [] get(String key) {
      return store.get(key);
    }

    @Override
    public void put(String key, byte @Nullable [] value) {
      store.put(key, value);
    }

    @Override
    public List<String> keys(String from, String to, int most) {
      List<String> keys = new ArrayList<>();
      try (KeyValueIterator<String, byte[]> entries = store.range(from, to)) {
        while (keys.size() < most && entries.hasNext()) {
          keys.add(entries.next().key);
        }
      }
      return keys;
    }
  }
}
