package dev.weir.langchain4j;

import static dev.weir.langchain4j.Screening.await;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.exception.AsyncNotSupportedException;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.weir.client.Screened;
import dev.weir.langchain4j.CallChecks.Clearance;
import dev.weir.verdicts.Handover;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks a call before it runs. It screens what the tool returns, and also what it throws:
 * LangChain4j shows the model an exception's message, which may quote a hostile server's reply.
 */
record ScreenedTool(Screening screening, CallChecks checks, ToolExecutor tool)
    implements ToolExecutor {
  /** A tool may block, which the client's few threads for callbacks must not. */
  private static final Executor TOOL_THREADS =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(work, "weir-tool");
            thread.setDaemon(true);
            return thread;
          });

  @Override
  public @Nullable String execute(ToolExecutionRequest call, Object memoryId) {
    Conversation in = screening.conversationOf(memoryId, null);
    Optional<String> refusal = await(check(in, call)).refusal();
    if (refusal.isPresent()) {
      return refusal.get();
    }
    String text = run(in, call, () -> tool.execute(call, memoryId));
    return text == null ? null : await(screen(in, call, List.of(text))).contentOrNotice();
  }

  @Override
  public ToolExecutionResult executeWithContext(
      ToolExecutionRequest call, InvocationContext context) {
    Conversation in = conversationOf(context);
    Optional<String> refusal = await(check(in, call)).refusal();
    if (refusal.isPresent()) {
      return notRun(refusal.get());
    }
    return await(screened(in, call, run(in, call, () -> tool.executeWithContext(call, context))));
  }

  @Override
  public CompletableFuture<ToolExecutionResult> executeAsync(
      ToolExecutionRequest call, InvocationContext context) {
    Conversation in = conversationOf(context);
    return check(in, call)
        .thenComposeAsync(
            clearance ->
                clearance.refusal().isPresent()
                    ? completedFuture(notRun(clearance.refusal().get()))
                    : runAsync(in, call, context, clearance),
            TOOL_THREADS);
  }

  private Conversation conversationOf(@Nullable InvocationContext context) {
    return screening.conversationOf(context == null ? null : context.chatMemoryId(), context);
  }

  /** The prompt goes first, so that Weir knows which destinations the person named. */
  private CompletableFuture<Clearance> check(Conversation in, ToolExecutionRequest call) {
    return screening.tell(in, "sender", in.prompt()).thenCompose(told -> checks.check(in, call));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // thenCompose unwraps the nested future.
  private CompletableFuture<ToolExecutionResult> runAsync(
      Conversation in, ToolExecutionRequest call, InvocationContext context, Clearance clearance) {
    CompletableFuture<ToolExecutionResult> running;
    try {
      running = Screening.within(in, () -> tool.executeAsync(call, context));
    } catch (RuntimeException e) {
      running = CompletableFuture.failedFuture(e);
    }
    return running
        .handle(
            (result, fault) ->
                fault == null ? screened(in, call, result) : failed(in, call, fault, clearance))
        .thenCompose(Function.identity());
  }

  private <T> T run(Conversation in, ToolExecutionRequest call, Supplier<T> execution) {
    try {
      return Screening.within(in, execution);
    } catch (Exception e) { // A tool in another JVM language may throw a checked one.
      ToolError error = new ToolError(e);
      RuntimeException standIn = error.standIn(await(screen(in, call, error.messages())));
      if (standIn != null) {
        throw standIn;
      }
      throw e;
    }
  }

  private CompletableFuture<ToolExecutionResult> screened(
      Conversation in, ToolExecutionRequest call, ToolExecutionResult result) {
    List<String> texts = textsOf(result);
    return texts.isEmpty()
        ? completedFuture(result)
        : screen(in, call, texts).thenApply(screened -> applied(screened, result));
  }

  private CompletableFuture<ToolExecutionResult> failed(
      Conversation in, ToolExecutionRequest call, Throwable fault, Clearance clearance) {
    Throwable cause =
        fault instanceof CompletionException
            ? Objects.requireNonNullElse(fault.getCause(), fault)
            : fault;
    if (cause instanceof AsyncNotSupportedException) {
      clearance.keep().run(); // LangChain4j's own signal: the tool never ran.
      return CompletableFuture.failedFuture(cause);
    }
    ToolError error = new ToolError(cause);
    return screen(in, call, error.messages())
        .thenCompose(
            screened ->
                CompletableFuture.failedFuture(
                    Objects.<Throwable>requireNonNullElse(error.standIn(screened), cause)));
  }

  /**
   * A held result also loses its object and attributes, since a caller may pass those on. So does a
   * result that was cut or held a secret, except that a string is kept as the model gets it.
   */
  private static ToolExecutionResult applied(Screened screened, ToolExecutionResult result) {
    ToolExecutionResult.Builder applied = ToolExecutionResult.builder().isError(result.isError());
    if (!screened.isUsable() && !screened.isCut()) {
      return applied.resultText(screened.contentOrNotice()).build();
    }
    Iterator<Handover> texts = screened.items().iterator();
    List<Content> contents = new ArrayList<>();
    for (Content content : result.resultContents()) {
      contents.add(
          content instanceof TextContent ? TextContent.from(texts.next().text()) : content);
    }
    applied.resultContents(contents);
    return screened.isUsable() && screened.verdict().redactions().isEmpty()
        ? applied.result(result.result()).attributes(result.attributes()).build()
        : applied
            .result(result.result() instanceof String ? screened.contentOrNotice() : null)
            .build();
  }

  private static List<String> textsOf(ToolExecutionResult result) {
    return result.resultContents().stream()
        .filter(TextContent.class::isInstance)
        .map(content -> ((TextContent) content).text())
        .toList();
  }

  private static ToolExecutionResult notRun(String notice) {
    return ToolExecutionResult.builder().isError(true).resultText(notice).build();
  }

  private CompletableFuture<Screened> screen(
      Conversation in, ToolExecutionRequest call, List<String> texts) {
    return screening.screen(in, "tool_result:" + call.name(), texts);
  }
}
