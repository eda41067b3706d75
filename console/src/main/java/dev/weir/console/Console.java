package dev.weir.console;

import dev.weir.engine.rescreen.Rescreener;
import dev.weir.policy.SecretMasker;
import dev.weir.server.Access;
import dev.weir.server.Routes;
import dev.weir.verdicts.Topics;
import io.javalin.config.RoutesConfig;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The web page and the API for reviewers and analysts. Any number may serve one deployment. */
public final class Console implements Routes, AutoCloseable {
  private final KafkaAccess kafkaAccess;
  private final Index index;
  private final Indexer indexer;
  private final TopicWriter topicWriter;
  private final AuditReader auditReader;
  private final GrantSweeper sweeper;
  private final Unanswered unanswered;
  private final Api api;
  private volatile @Nullable Webhook webhook;

  private Console(
      KafkaAccess kafkaAccess,
      Index index,
      Trial trial,
      SecretMasker masker,
      @Nullable LocalPipeline local) {
    this.kafkaAccess = kafkaAccess;
    this.index = index;
    this.indexer = new Indexer(kafkaAccess, index);
    this.topicWriter = new TopicWriter(kafkaAccess, indexer);
    this.auditReader = new AuditReader(kafkaAccess, index, indexer, topicWriter);
    this.unanswered = new Unanswered(kafkaAccess, index, indexer, masker::mask);
    ReviewQueue queue = new ReviewQueue(index, indexer);
    Grants grants = new Grants(index, indexer, topicWriter);
    this.sweeper = new GrantSweeper(grants);
    Reviews reviews = new Reviews(queue, auditReader, topicWriter, grants, masker::mask);
    Rescreener rescreener =
        new Rescreener(trial.engine().admitter().policy(), trial.engine().screening());
    this.api =
        new Api(
            new Overview(index),
            new Health(index, indexer, kafkaAccess, unanswered, local),
            queue,
            auditReader,
            reviews,
            new Releases(index),
            new Rescreens(queue, auditReader, topicWriter, reviews, rescreener),
            grants,
            new Labels(index, indexer, topicWriter),
            new History(index, indexer, auditReader),
            new Comparisons(index, indexer),
            trial);
  }

  /**
   * Starts to index the topics, and does not wait for that.
   *
   * @param kafka settings for Kafka's clients
   * @param folder for the index, which may be deleted whenever no console runs
   * @param masker for reviewers' notes
   * @param local absent if the pipeline runs in another process
   * @throws ConsoleException if the topics cannot be reached, or the folder cannot be used
   */
  public static Console start(
      Map<String, ?> kafka,
      Topics topics,
      Path folder,
      Trial trial,
      SecretMasker masker,
      @Nullable LocalPipeline local) {
    KafkaAccess kafkaAccess = new KafkaAccess(kafka, topics);
    Index index = null;
    try {
      index = Index.open(folder);
      return new Console(kafkaAccess, index, trial, masker, local);
    } catch (ConsoleException e) {
      kafkaAccess.close();
      if (index != null) {
        index.close();
      }
      throw e;
    }
  }

  /**
   * From now on, posts to that URL when something new waits for a review.
   *
   * @param servedAt where this console listens
   */
  public void tell(WebhookConfig config, URI url, String servedAt) {
    webhook = new Webhook(index, indexer, config, url, servedAt);
  }

  /** Whether the index has all that the topics held when it last began to read them. */
  public boolean hasCaughtUp() {
    return indexer.hasCaughtUp();
  }

  @Override
  public void addTo(RoutesConfig routes, Access access) {
    api.addTo(routes, access);
    Page.addTo(routes);
  }

  @Override
  public void close() {
    Webhook telling = webhook;
    try (kafkaAccess;
        index;
        topicWriter;
        auditReader;
        unanswered;
        telling) {
      sweeper.close();
      indexer.close();
    }
  }
}
