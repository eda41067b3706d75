package dev.weir.analysis.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.analysis.Key;
import dev.weir.analysis.Labelling;
import dev.weir.analysis.Pair;
import dev.weir.analysis.Row;
import dev.weir.analysis.Selection;
import dev.weir.analysis.Trials;
import dev.weir.client.Extent;
import dev.weir.client.TopicReader;
import dev.weir.verdicts.Comparison;
import dev.weir.verdicts.Label;
import dev.weir.verdicts.Position;
import dev.weir.verdicts.Topics;
import dev.weir.verdicts.Wire;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.jspecify.annotations.Nullable;

/**
 * A deployment's comparisons, labels and audited content, for one thread to read. Whatever goes
 * wrong is an {@link ArchiveException}, or from Kafka a {@link dev.weir.client.WeirException}.
 */
public final class Archive implements AutoCloseable {
  /** The rest is for Kafka's buffers, for sorting, and for the collector to work in. */
  private static final double SHARE_OF_HEAP = 0.6;

  /** Hears how far the reading of the comparisons has come. */
  public interface Progress {
    void show(long done, long total);
  }

  private final Topics topics;
  private final TopicReader scans;
  private final TopicReader lookups;
  private long unreadable;

  /**
   * @param kafka what a plain Kafka client needs to reach the cluster
   */
  public Archive(Map<String, Object> kafka, Topics topics) {
    this.topics = topics;
    // The next partition's fetch queues behind one that waits at the end of the last.
    scans =
        new TopicReader(
            kafka,
            Map.of(
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                5_000,
                ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                10));
    lookups = TopicReader.forLookups(kafka, IsolationLevel.READ_COMMITTED);
  }

  /**
   * One study for each pair, the largest first. Their cases can be read until this is closed.
   *
   * @param shadow selects the pairs with that shadow; absent for all
   */
  public List<Study> read(
      Selection selection, @Nullable String shadow, Trials trials, Progress progress) {
    Extent comparisons = scans.extent(topics.comparisons(), selection.since());
    if (comparisons.ranges().isEmpty()) {
      throw new ArchiveException(
          "there is no topic " + topics.comparisons() + "; check topic_prefix, or run weir shadow");
    }
    // Read after the comparisons, so that it includes every audit record that they point to.
    Extent audit = scans.extent(topics.audit(), null);
    Map<Key, Labelling> labels = labels();
    Ledger ledger = new Ledger((long) (SHARE_OF_HEAP * Runtime.getRuntime().maxMemory()));
    scan(
        comparisons,
        progress,
        record -> {
          if (selection.includes(record.timestamp())) {
            Comparison comparison = comparisonIn(record);
            if (selection.includes(comparison.scope(), comparison.sources())
                && (shadow == null || shadow.equals(comparison.shadow().screener()))) {
              Position content = comparison.audit();
              ledger.add(
                  comparison,
                  record.timestamp(),
                  new Position(record.partition(), record.offset()),
                  audit.holds(content.partition(), content.offset()));
            }
          }
        });
    CaseLookup lookup = new CaseLookup(lookups, comparisons, audit);
    return ledger.rows().entrySet().stream()
        .map(pair -> new Study(pair.getKey(), pair.getValue(), labels, trials, lookup))
        .sorted(
            Comparator.comparingInt((Study study) -> -study.report().requests())
                .thenComparing(study -> study.pair().toString()))
        .toList();
  }

  /**
   * Hands over every request that the studies counted, without its content. It reads the topic
   * through once more, which is far quicker than looking each one up.
   */
  public void forEachCounted(
      Selection selection, List<Study> studies, Progress progress, Consumer<Case> to) {
    Map<Pair, Study> byPair = new HashMap<>();
    studies.forEach(study -> byPair.put(study.pair(), study));
    scan(
        scans.extent(topics.comparisons(), selection.since()),
        progress,
        record -> {
          Comparison comparison = comparisonIn(record);
          Study study = byPair.get(Pair.of(comparison));
          if (study != null) {
            study
                .countedAt(comparison, new Position(record.partition(), record.offset()))
                .ifPresent(to);
          }
        });
  }

  /** How many records were passed over because they are no comparison or no label. */
  public long unreadable() {
    return unreadable;
  }

  @Override
  public void close() {
    scans.close();
    lookups.close();
  }

  private Map<Key, Labelling> labels() {
    Map<Key, Labelling> labels = new HashMap<>();
    scan(
        scans.extent(topics.labels(), null),
        (done, total) -> {},
        record -> {
          Key key = Key.parse(record.key() == null ? "" : new String(record.key(), UTF_8));
          // Even a record that cannot be read replaces the label, as it will once compacted.
          labels.remove(key);
          if (record.value() != null) {
            Label label = Wire.decode(record.value(), Label.class);
            labels.put(key, new Labelling(label.label(), record.timestamp()));
          }
        });
    return labels;
  }

  /** One partition after another, so that the same topic is always read in the same order. */
  private void scan(Extent extent, Progress progress, Consumer<ConsumerRecord<byte[], byte[]>> to) {
    long total = extent.ranges().values().stream().mapToLong(Extent.Range::size).sum();
    long done = 0;
    for (Map.Entry<Integer, Extent.Range> partition : extent.ranges().entrySet()) {
      long before = done;
      scans.read(
          new Extent(extent.topic(), Map.ofEntries(partition)),
          record -> {
            try {
              to.accept(record);
            } catch (IllegalArgumentException e) {
              unreadable++;
            }
          },
          passed -> progress.show(before + passed, total));
      done += partition.getValue().size();
    }
  }

  private static Comparison comparisonIn(ConsumerRecord<byte[], byte[]> record) {
    return Row.checked(
        Wire.decode(Objects.requireNonNullElse(record.value(), new byte[0]), Comparison.class));
  }
}
