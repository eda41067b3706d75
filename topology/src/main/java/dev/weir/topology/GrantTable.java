package dev.weir.topology;

import dev.weir.engine.Grants;
import dev.weir.verdicts.Grant;
import dev.weir.verdicts.Wire;
import java.util.Objects;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.ProcessorSupplier;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.Stores;
import org.jspecify.annotations.Nullable;

/**
 * The grants topic as a global store: every instance holds all of it, has read it before it judges
 * an action, and follows it from then on.
 */
final class GrantTable implements Grants, ProcessorSupplier<String, byte[], Void, Void> {
  private static final String STORE = "grants";

  /** Set before any record is screened. The store is safe to read from other threads. */
  private volatile @Nullable KeyValueStore<String, byte[]> grants;

  private final TableProgress progress;

  GrantTable(TableProgress progress) {
    this.progress = progress;
  }

  /** Kafka is asked only if a grant is looked for, which for most records none is. */
  @Override
  public Grants asOfNow() {
    long now = System.nanoTime();
    return key -> {
      progress.awaitAsOf(now);
      return find(key);
    };
  }

  static StoreBuilder<KeyValueStore<String, byte[]>> store() {
    return Stores.keyValueStoreBuilder(
            Stores.inMemoryKeyValueStore(STORE), Serdes.String(), Serdes.ByteArray())
        .withLoggingDisabled();
  }

  /** A record that cannot be read as a grant is treated as absent. */
  @Override
  public @Nullable Grant find(String key) {
    KeyValueStore<String, byte[]> store = grants;
    byte[] stored = store == null ? null : store.get(key);
    try {
      return stored == null ? null : Wire.decode(stored, Grant.class);
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  @Override
  public Processor<String, byte[], Void, Void> get() {
    return new Processor<>() {
      @Override
      public void init(ProcessorContext<Void, Void> context) {
        grants = context.getStateStore(STORE);
      }

      @Override
      public void process(Record<String, byte[]> record) {
        if (record.key() != null) {
          Objects.requireNonNull(grants).put(record.key(), record.value());
        }
      }
    };
  }
}
