package dev.weir.langchain4j;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.weir.client.Screened;
import dev.weir.client.WeirClient;
import dev.weir.verdicts.Item;
import dev.weir.verdicts.Oversize;
import dev.weir.verdicts.Reason;
import dev.weir.verdicts.Request;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How one guard's wrappers have content screened, and in which session. */
final class Screening {
  /** LangChain4j's memory id where a service has no {@code @MemoryId}. */
  private static final String NO_MEMORY_ID = "default";

  /** Set while a tool runs. A service that it calls is in its session, with no person's prompt. */
  private static final ThreadLocal<String> CALLING_SESSION = new ThreadLocal<>();

  private final WeirClient weir;
  private final Duration reviewWait;
  private final String ownSession;
  private final Recent<Boolean> told = new Recent<>();

  Screening(WeirClient weir, Duration reviewWait) {
    this.weir = weir;
    this.reviewWait = reviewWait;
    this.ownSession = weir.session().orElseGet(() -> UUID.randomUUID().toString());
  }

  Conversation conversationOf(@Nullable Object memoryId, @Nullable InvocationContext context) {
    String outer = CALLING_SESSION.get();
    if (outer != null) {
      return new Conversation(outer, null);
    }
    String named = memoryId == null ? "" : memoryId.toString();
    String session = named.isEmpty() || named.equals(NO_MEMORY_ID) ? ownSession : named;
    return new Conversation(
        session.length() > Request.MAX_NAME_UNITS ? Recent.digest(session) : session,
        context == null || context.parentInvocationId() != null ? null : promptOf(context));
  }

  static <T> T within(Conversation conversation, Supplier<T> tool) {
    String outer = CALLING_SESSION.get();
    CALLING_SESSION.set(conversation.session());
    try {
      return tool.get();
    } finally {
      CALLING_SESSION.set(outer);
    }
  }

  /** Texts that reach a model together, and so are screened together. */
  CompletableFuture<Screened> screen(Conversation in, String source, List<String> texts) {
    CompletableFuture<Screened> screened = weir.screenAsync(request(in.session(), source, texts));
    return reviewWait.isZero()
        ? screened
        : screened.thenCompose(held -> weir.awaitReviewAsync(held, reviewWait));
  }

  /** Lets Weir learn, once for each session, the destinations in text that is not screened here. */
  CompletableFuture<Void> tell(Conversation in, String source, @Nullable String text) {
    String key = in.session() + "\0" + source + "\0" + text;
    if (text == null || text.isEmpty() || told.get(key) != null) {
      return completedFuture(null);
    }
    return weir.screenAsync(request(in.session(), source, List.of(text)))
        .thenAccept(
            screened -> {
              if (wasAnswered(screened)) {
                told.put(key, true);
              }
            });
  }

  static boolean wasAnswered(Screened screened) {
    Reason reason = screened.verdict().reason();
    return reason != Reason.SCREEN_UNAVAILABLE && reason != Reason.EXPIRED;
  }

  static Request request(@Nullable String session, String source, List<String> texts) {
    List<Item> items = texts.stream().map(text -> new Item(source, text)).toList();
    return new Request(UUID.randomUUID().toString(), null, items, Map.of(), null)
        .withSession(session)
        .withOversize(Oversize.FULL);
  }

  /** Unlike {@code join}, it can be interrupted, and throws the fault itself. */
  static <T> T await(CompletableFuture<T> future) {
    try {
      return future.get();
    } catch (InterruptedException e) {
      future.cancel(false);
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted while waiting for Weir");
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException fault ? fault : new CompletionException(e);
    }
  }

  /** The original, since retrieved text is added to the message that the model gets. */
  private static @Nullable String promptOf(InvocationContext context) {
    UserMessage message = context.originalUserMessage();
    if (message == null) {
      return null;
    }
    return message.contents().stream()
        .filter(TextContent.class::isInstance)
        .map(content -> ((TextContent) content).text())
        .collect(Collectors.joining("\n"));
  }
}
