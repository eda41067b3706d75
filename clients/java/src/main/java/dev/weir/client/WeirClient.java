package dev.weir.client;

import static dev.weir.client.Futures.await;
import static dev.weir.client.Futures.handOver;

import dev.weir.verdicts.Action;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.Item;
import dev.weir.verdicts.Oversize;
import dev.weir.verdicts.Request;
import dev.weir.verdicts.Review;
import dev.weir.verdicts.Sandbox;
import dev.weir.verdicts.Topics;
import dev.weir.verdicts.Verdict;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import org.apache.kafka.clients.CommonClientConfigs;
import org.jspecify.annotations.Nullable;

/**
 * Screens content, checks actions and awaits reviews, over Kafka or the gateway. Make one for the
 * whole process: it serves any number of threads, and thousands of waiting calls.
 *
 * <pre>{@code
 * try (WeirClient weir = WeirClient.connect("localhost:9092")) {
 *   Screened page = weir.screen("web", fetch(url));
 *   agent.read(page.contentOrNotice());
 *   if (weir.checkCommand(command).isAllowed()) run(command);
 * }
 * }</pre>
 *
 * <p>When no answer comes in time, or Weir is away, content is {@code unscreened} and an action is
 * denied. A fault that waiting will not cure, such as a missing permission, is a {@link
 * WeirException}.
 *
 * <p>The methods that return futures never block, and cancelling a future ends its wait. Callbacks
 * run on a small shared pool, so give slow ones an executor of your own.
 */
public final class WeirClient implements AutoCloseable {
  private final Connection connection;
  private final @Nullable String scope;
  private final @Nullable String session;
  private final @Nullable String cwd;
  private final @Nullable Oversize oversize;

  private WeirClient(Connection connection, Builder settings) {
    this.connection = connection;
    this.scope = settings.scope;
    this.session = settings.session;
    this.cwd = settings.cwd;
    this.oversize = settings.oversize;
  }

  /**
   * Connects with the default settings.
   *
   * @throws WeirException if Kafka cannot be reached, or lacks Weir's topics
   */
  public static WeirClient connect(String bootstrapServers) {
    return builder(bootstrapServers).connect();
  }

  /** Starts from the default settings, for a cluster such as {@code localhost:9092}. */
  public static Builder builder(String bootstrapServers) {
    Builder builder = new Builder(null);
    return builder.kafka(Map.of(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers));
  }

  /**
   * Starts from the default settings, for Weir's gateway. A link that came from {@code weir dev}'s
   * file follows it through restarts.
   */
  public static Builder builder(GatewayLink gateway) {
    return new Builder(Objects.requireNonNull(gateway, "gateway"));
  }

  /**
   * Screens one piece of content, and waits for its verdict.
   *
   * @param source where it came from, such as {@code web} or {@code tool_result:fetch}
   */
  public Screened screen(String source, String content) {
    return screen(request(source, content));
  }

  /**
   * Screens a file, such as a PDF, a Word document or a mail. Its bytes decide its type.
   *
   * @param mediaType what the file is said to be, if that is known
   */
  public Screened screenFile(String source, byte[] bytes, @Nullable String mediaType) {
    return screen(Request.of(newId(), Item.ofFile(source, bytes, mediaType)));
  }

  /**
   * Screens a request with its own id, items or metadata. With no scope or session it takes the
   * client's.
   */
  public Screened screen(Request request) {
    return await(connection.screen(scoped(request)));
  }

  /** {@link #screen(String, String)}, as a future. */
  public CompletableFuture<Screened> screenAsync(String source, String content) {
    return screenAsync(request(source, content));
  }

  /** {@link #screen(Request)}, as a future. */
  public CompletableFuture<Screened> screenAsync(Request request) {
    return handOver(connection.screen(scoped(request)));
  }

  /** Asks whether this exact shell command may run. */
  public Checked checkCommand(String command) {
    return check(Action.ofCommand(newId(), null, command));
  }

  /** Asks whether this host, a name and not a URL, may be reached. */
  public Checked checkHost(String host) {
    return check(Action.ofHost(newId(), null, host, List.of()));
  }

  /**
   * Asks whether a tool may be called with exactly these arguments.
   *
   * @throws IllegalArgumentException if they are not a JSON object
   */
  public Checked checkTool(String name, String argumentsJson) {
    return check(Action.ofTool(newId(), null, name, argumentsJson));
  }

  /** Asks about any action. With no scope, session or folder it takes the client's. */
  public Checked check(Action action) {
    return await(connection.check(scoped(action)));
  }

  /** {@link #check}, as a future. */
  public CompletableFuture<Checked> checkAsync(Action action) {
    return handOver(connection.check(scoped(action)));
  }

  /**
   * Waits for a person to approve or deny held content. The first review stands, even one given
   * before this call. Content that is held for a time-out does not wait: screen it again.
   *
   * @return the content under its review; or its argument, if none came, none can apply, or it is
   *     cut
   * @throws WeirException if the reviews could not be read by the end of the wait
   */
  public Screened awaitReview(Screened held, Duration wait) {
    return await(connection.review(held, wait));
  }

  /** The same for an action that needs approval. Any other is returned at once. */
  public Checked awaitReview(Checked asked, Duration wait) {
    return await(connection.review(asked, wait));
  }

  /** {@link #awaitReview(Screened, Duration)}, as a future. */
  public CompletableFuture<Screened> awaitReviewAsync(Screened held, Duration wait) {
    return handOver(connection.review(held, wait));
  }

  /** {@link #awaitReview(Checked, Duration)}, as a future. */
  public CompletableFuture<Checked> awaitReviewAsync(Checked asked, Duration wait) {
    return handOver(connection.review(asked, wait));
  }

  /** The first review of a verdict that was kept elsewhere, or empty if none comes in time. */
  public CompletableFuture<Optional<Review>> firstReview(Verdict verdict, Duration wait) {
    return handOver(connection.firstReview(verdict, wait));
  }

  /** The same for a decision. */
  public CompletableFuture<Optional<Review>> firstReview(ActionDecision decision, Duration wait) {
    return handOver(connection.firstReview(decision, wait));
  }

  /**
   * What the policy gives the sandbox of the client's scope.
   *
   * @throws WeirException if Weir gives no answer, or the client does not use the gateway
   */
  public Sandbox sandbox() {
    return await(connection.sandbox(scope));
  }

  /** {@link #sandbox}, as a future. */
  public CompletableFuture<Sandbox> sandboxAsync() {
    return handOver(connection.sandbox(scope));
  }

  /** The session of calls that name none. */
  public Optional<String> session() {
    return Optional.ofNullable(session);
  }

  /** Calls that still wait end with a {@link WeirException}. */
  @Override
  public void close() {
    connection.close();
  }

  private Request scoped(Request request) {
    return request
        .withScope(request.scope() == null ? scope : request.scope())
        .withSession(request.session() == null ? session : request.session())
        .withOversize(request.oversize() == null ? oversize : request.oversize());
  }

  private Action scoped(Action action) {
    return action
        .withScope(action.scope() == null ? scope : action.scope())
        .withSession(action.session() == null ? session : action.session())
        .withCwd(action.cwd() == null ? cwd : action.cwd());
  }

  private static Request request(String source, String content) {
    return Request.of(
        newId(),
        Objects.requireNonNull(source, "source"),
        Objects.requireNonNull(content, "content"));
  }

  private static String newId() {
    return UUID.randomUUID().toString();
  }

  /** A client's settings. */
  public static final class Builder {
    private final Map<String, Object> kafka = new HashMap<>();
    private final @Nullable GatewayLink gateway;
    private @Nullable SSLSocketFactory tls;
    private Topics topics = new Topics(Topics.DEFAULT_PREFIX);
    private Duration timeout = Duration.ofSeconds(30);
    private @Nullable String scope;
    private @Nullable String session;
    private @Nullable String cwd;
    private @Nullable Oversize oversize;
    private boolean usesUnscreened;

    private Builder(@Nullable GatewayLink gateway) {
      this.gateway = gateway;
    }

    /** Whom to trust for an {@code https} gateway. Default: the JDK's authorities. */
    public Builder tls(SSLContext context) {
      tls = context.getSocketFactory();
      return this;
    }

    /** Adds settings for Kafka's clients, such as those for SASL or TLS. */
    public Builder kafka(Map<String, ?> settings) {
      kafka.putAll(settings);
      return this;
    }

    /** The deployment's {@code topic_prefix}. Default {@code weir}. */
    public Builder topicPrefix(String prefix) {
      topics = new Topics(prefix);
      return this;
    }

    /** The scope whose policy applies to calls that name none. Default: the floor. */
    public Builder scope(String name) {
      scope = name;
      return this;
    }

    /**
     * The agent's session, for calls that name none. Weir checks a session's actions against what
     * it read, and a {@code session} grant needs one.
     */
    public Builder session(String name) {
      session = name;
      return this;
    }

    /** The folder in which actions would run, for those that name none. */
    public Builder cwd(String folder) {
      cwd = folder;
      return this;
    }

    /** {@code FULL} has long content read whole. Default: as Weir is configured. */
    public Builder oversize(Oversize asked) {
      oversize = asked;
      return this;
    }

    /**
     * How long a call waits for its answer. Default 30 s. {@linkplain Request#extraWait Long
     * content} gets more.
     */
    public Builder timeout(Duration limit) {
      if (limit.isNegative() || limit.isZero()) {
        throw new IllegalArgumentException("timeout must be longer than 0, but is " + limit);
      }
      timeout = limit;
      return this;
    }

    /**
     * Makes content that could not be checked usable, behind a line that says so. An attacker who
     * can make a page too long, or Weir too slow, then reaches the agent.
     */
    public Builder dangerouslyUseUnscreenedContent() {
      usesUnscreened = true;
      return this;
    }

    /**
     * Over Kafka it returns once the client listens for answers, so it can miss none. The gateway
     * is first contacted by the first call.
     *
     * @throws WeirException if Kafka cannot be reached, or lacks Weir's topics
     */
    public WeirClient connect() {
      Transport transport =
          gateway == null
              ? new KafkaTransport(new KafkaSettings(kafka), topics)
              : new GatewayTransport(gateway, tls);
      return new WeirClient(new Connection(transport, timeout, usesUnscreened), this);
    }
  }
}
