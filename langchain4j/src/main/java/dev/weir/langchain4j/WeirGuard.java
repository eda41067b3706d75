package dev.weir.langchain4j;

import dev.langchain4j.rag.content.retriever.ContentRetriever;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolProviderRequest;
import dev.langchain4j.service.tool.ToolProviderResult;
import dev.langchain4j.service.tool.ToolService;
import dev.weir.client.Screened;
import dev.weir.client.WeirClient;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Wraps an AI service's tools and retrievers, so that their text is screened before the model or
 * its memory gets it. {@link Screened#HELD_NOTICE} replaces what is held, and a marker what is cut.
 * Images, audio and files pass unread. Each tool call is checked before it runs.
 *
 * <p>A conversation's session is its {@code @MemoryId}. With none, it is the client's session, or
 * else one for this guard.
 *
 * <pre>{@code
 * WeirGuard guard = new WeirGuard(weir);
 * Assistant assistant = AiServices.builder(Assistant.class)
 *     .chatModel(model)
 *     .tools(guard.tools(new Browser()))
 *     .contentRetriever(guard.retriever("wiki", wiki))
 *     .build();
 * }</pre>
 */
public final class WeirGuard {
  /** How the notice starts that the model gets for a call that did not run. */
  public static final String NOT_RUN_NOTICE =
      "[Not run: the security policy did not clear this call.";

  private final WeirClient weir;
  private final Duration reviewWait;
  private final Map<String, String> shellTools;
  private final Screening screening;
  private final CallChecks checks;
  private final Descriptions descriptions;

  /** The client's scope and time-out apply, and the caller closes it. */
  public WeirGuard(WeirClient weir) {
    this(Objects.requireNonNull(weir, "weir"), Duration.ZERO, Map.of());
  }

  private WeirGuard(WeirClient weir, Duration reviewWait, Map<String, String> shellTools) {
    this.weir = weir;
    this.reviewWait = reviewWait;
    this.shellTools = shellTools;
    screening = new Screening(weir, reviewWait);
    checks = new CallChecks(weir, reviewWait, new CallActions(shellTools));
    descriptions = new Descriptions(weir, screening);
  }

  /** A new guard, whose calls and held results wait this long for a person. Default: no wait. */
  public WeirGuard withReviewWait(Duration wait) {
    if (wait.isNegative()) {
      throw new IllegalArgumentException("the wait must be 0 or longer, but is " + wait);
    }
    return new WeirGuard(weir, wait, shellTools);
  }

  /** A new guard, which checks that argument of that tool as a shell command. */
  public WeirGuard withShellTool(String tool, String argument) {
    Map<String, String> more = new HashMap<>(shellTools);
    more.put(tool, argument);
    return new WeirGuard(weir, reviewWait, Map.copyOf(more));
  }

  /** The {@code @Tool} methods of these objects. Each has the source {@code tool_result:<name>}. */
  public List<AiServiceTool> tools(Object... objectsWithTools) {
    return screened(
        Arrays.stream(objectsWithTools)
            .flatMap(object -> ToolService.findTools(object).stream())
            .toList());
  }

  /** Whatever tools a provider gives, such as those of an MCP server. A held one is left out. */
  public ToolProvider toolProvider(ToolProvider provider) {
    return new ToolProvider() {
      @Override
      public @Nullable ToolProviderResult provideTools(ToolProviderRequest request) {
        ToolProviderResult provided = provider.provideTools(request);
        if (provided == null) {
          return null;
        }
        Conversation in = screening.conversationOf(request.chatMemoryId(), null);
        return new ToolProviderResult(
            screened(descriptions.cleared(in, provided.aiServiceTools())));
      }

      @Override
      public boolean isDynamic() {
        return provider.isDynamic();
      }
    };
  }

  /** One tool that is defined in code. */
  public ToolExecutor toolExecutor(ToolExecutor executor) {
    return new ScreenedTool(screening, checks, executor);
  }

  /**
   * Each piece that it retrieves is screened by itself, with its metadata.
   *
   * @param source where the pieces come from, such as {@code wiki}
   */
  public ContentRetriever retriever(String source, ContentRetriever retriever) {
    return new ScreenedRetriever(screening, source, retriever);
  }

  private List<AiServiceTool> screened(List<AiServiceTool> tools) {
    return tools.stream()
        .map(tool -> tool.toBuilder().toolExecutor(toolExecutor(tool.toolExecutor())).build())
        .toList();
  }
}
