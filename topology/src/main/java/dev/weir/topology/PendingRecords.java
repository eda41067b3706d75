package dev.weir.topology;

import dev.weir.verdicts.Wire;
import java.util.ArrayDeque;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/**
 * The unanswered records of one partition, for as long as one stream thread owns it. That thread
 * calls every method and never waits; workers only add to {@code finished}.
 */
final class PendingRecords {
  private final AsyncProcessor.Supplier shared;
  private final ProcessorContext<byte[], byte[]> context;
  private final KeyValueStore<Long, byte[]> store;
  private final TopicPartition partition;
  private final Backlog.Progress progress;
  private final NavigableMap<Long, Job> jobs = new TreeMap<>();
  private final Queue<Job> waiting = new ArrayDeque<>();
  private final Queue<Job> finished = new ConcurrentLinkedQueue<>();
  private long mostFetched;
  private boolean forwarded;
  private long lastCommitMs;

  PendingRecords(AsyncProcessor.Supplier shared, ProcessorContext<byte[], byte[]> context) {
    this.shared = shared;
    this.context = context;
    this.store = context.getStateStore(AsyncProcessor.STORE);
    this.partition = new TopicPartition(shared.topic(), context.taskId().partition());
    this.progress = shared.backlog().open(partition);
  }

  void resubmit() {
    try (KeyValueIterator<Long, byte[]> stored = store.all()) {
      while (stored.hasNext()) {
        KeyValue<Long, byte[]> entry = stored.next();
        waiting.add(enqueue(entry.key, entry.value.length));
      }
    }
    publishProgress();
  }

  void admit(Record<byte[], byte[]> record) {
    RecordMetadata metadata = context.recordMetadata().orElseThrow();
    long offset = metadata.offset();
    // A shadow that was rewound meets again what it still has in the store.
    if (!jobs.containsKey(offset)) {
      Work.Intake intake = shared.work().admit(record, metadata);
      if (intake instanceof Work.Intake.Later later) {
        hold(offset, later.pending());
      } else {
        forward(((Work.Intake.Now) intake).outputs());
      }
    }
    mostFetched = Math.max(mostFetched, progress.returned - offset);
    publishProgress();
    progress.processed = offset;
  }

  private void hold(long offset, Pending pending) {
    store.put(offset, Wire.encode(pending));
    Job job = enqueue(offset, pending.units());
    if (job.ticket.isGranted()) {
      start(job, pending);
    } else {
      waiting.add(job);
    }
  }

  private Job enqueue(long offset, long units) {
    Job job = new Job(offset, shared.capacity().request(units));
    jobs.put(offset, job);
    return job;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // finish reads the outcome from the job.
  private void start(Job job, Pending pending) {
    job.outputs = shared.work().start(pending);
    job.outputs.whenComplete((outputs, fault) -> finished.add(job));
  }

  void tick(long nowMs) {
    for (Job job = finished.poll(); job != null; job = finished.poll()) {
      finish(job);
    }
    while (!waiting.isEmpty() && waiting.element().ticket.isGranted()) {
      Job job = waiting.remove();
      start(job, Pending.decode(store.get(job.offset)));
    }
    publishProgress();
    shared.pace().observe(nowMs, mostFetched, !waiting.isEmpty());
    mostFetched = 0;
    if (forwarded && shared.pace().isDue(nowMs, lastCommitMs)) {
      forwarded = false;
      lastCommitMs = nowMs;
      context.commit();
    }
  }

  private void finish(Job job) {
    List<Output> outputs;
    try {
      outputs = Objects.requireNonNull(job.outputs).join();
    } catch (CancellationException | CompletionException e) {
      if (e instanceof CancellationException || e.getCause() instanceof CancellationException) {
        return; // The screener is closing. The record stays in the store for the next start.
      }
      throw e;
    }
    forward(outputs);
    store.delete(job.offset);
    jobs.remove(job.offset);
    shared.capacity().release(job.ticket);
  }

  private void forward(List<Output> outputs) {
    for (Output output : outputs) {
      output.forward(context, shared.observer());
      forwarded = true;
    }
  }

  private void publishProgress() {
    progress.full = !waiting.isEmpty();
    progress.oldestPending = jobs.isEmpty() ? Long.MAX_VALUE : jobs.firstKey();
    progress.holding(jobs.size(), jobs.isEmpty() ? 0 : jobs.firstEntry().getValue().since);
  }

  /** Whoever owns the partition next answers from the store, so late results are dropped. */
  void close() {
    shared.backlog().close(partition, progress);
    for (Job job : jobs.values()) {
      if (job.outputs != null) {
        job.outputs.cancel(true);
      }
      shared.capacity().release(job.ticket);
    }
    jobs.clear();
    waiting.clear();
  }

  /** A record that is in the store. It has no future until there is room for it in memory. */
  private static final class Job {
    final long offset;
    final long since = System.nanoTime();
    final Capacity.Ticket ticket;
    @Nullable CompletableFuture<List<Output>> outputs;

    Job(long offset, Capacity.Ticket ticket) {
      this.offset = offset;
      this.ticket = ticket;
    }
  }
}
