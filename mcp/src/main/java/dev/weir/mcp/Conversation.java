package dev.weir.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.verdicts.Handover;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One client's exchange with the server, whatever carries it. Every frame in either direction goes
 * through here. Its methods block while Weir works, and serve any number of threads.
 */
final class Conversation {
  /** So small that the server's own progress, which follows, is still a rise. */
  private static final int PROGRESS_SCALE = 6;

  private final Guards guards;
  private final String session;
  private final Map<JsonNode, Asked> open = new ConcurrentHashMap<>();
  private final Map<JsonNode, CompletableFuture<Void>> checking = new ConcurrentHashMap<>();
  private volatile boolean closing;

  /** What a frame turns into. */
  record Routed(@Nullable Frame forServer, @Nullable Frame forClient) {}

  /**
   * The client's end, while one of its calls waits for a reviewer.
   *
   * @param onWait lets the client's later frames go ahead
   * @param gone ends if the client hangs up
   */
  record Client(Consumer<Frame> progress, Runnable onWait, CompletableFuture<?> gone) {}

  Conversation(Guards guards, String session) {
    this.guards = guards;
    this.session = session;
  }

  Routed fromClient(Frame frame, Client client) {
    List<ObjectNode> forServer = new ArrayList<>();
    List<ObjectNode> forClient = new ArrayList<>();
    for (ObjectNode message : frame.messages()) {
      if (!Rpc.method(message).equals(Rpc.CALL)) {
        forget(Rpc.cancelledBy(message));
        remember(message, Asked.of(message, null, null));
        forServer.add(message);
      } else {
        admit(message, client, forServer, forClient);
      }
    }
    return new Routed(frame.with(forServer), frame.with(forClient));
  }

  Routed fromServer(Frame frame) {
    List<ObjectNode> forServer = new ArrayList<>();
    List<ObjectNode> forClient = new ArrayList<>();
    for (ObjectNode message : frame.messages()) {
      Asked asked = askedFor(message);
      ServerGuard.Outcome outcome = screen(message, asked);
      if (Rpc.isResponse(message)) {
        open.remove(Rpc.id(message));
        if (asked.approval() != null
            && message.at("/result/resultType").asText().equals("input_required")) {
          guards.calls().carryOver(asked.approval());
        }
      }
      Optional.ofNullable(outcome.forClient()).ifPresent(forClient::add);
      Optional.ofNullable(outcome.forServer()).ifPresent(forServer::add);
    }
    return new Routed(frame.with(forServer), frame.with(forClient));
  }

  /** Screens a text that is no message, such as an error page. */
  String fromServer(String text) {
    Frame wrapped = Frame.of(Rpc.error(NullNode.getInstance(), Rpc.INTERNAL_ERROR, text));
    Frame screened = Objects.requireNonNull(fromServer(wrapped).forClient());
    return screened.first().at("/error/message").asText();
  }

  /** Whether the frame is content, which may take long to screen and need hold up nothing else. */
  boolean isContent(Frame frame) {
    String method = Rpc.isResponse(frame.first()) ? askedFor(frame.first()).method() : "";
    return method.equals(Rpc.CALL) || method.equals("resources/read");
  }

  /** Whether a request that can end is still with the server. */
  boolean awaitsServer() {
    return open.values().stream().anyMatch(asked -> !asked.method().equals(Rpc.LISTEN));
  }

  /** The ids of the requests that are still with the server. */
  List<JsonNode> unanswered() {
    return List.copyOf(open.keySet());
  }

  /** From now on no call waits for a reviewer. */
  void stopWaiting() {
    closing = true;
  }

  private void admit(
      ObjectNode call, Client client, List<ObjectNode> forServer, List<ObjectNode> forClient) {
    JsonNode id = Rpc.id(call);
    JsonNode params = call.path("params");
    String name = params.path("name").asText();
    JsonNode arguments = params.hasNonNull("arguments") ? params.get("arguments") : Json.object();
    if (!Rpc.isRequest(call) || !params.path("name").isTextual() || !arguments.isObject()) {
      String needs = "tools/call needs an id, a name, and an object as its arguments";
      forClient.add(Rpc.error(id, Rpc.INVALID_PARAMS, needs));
      return;
    }
    Hold hold = guards.descriptions().holdOf(name);
    if (hold != null) {
      forClient.add(Asked.of(call, null, null).refusal(id, hold.notice()));
      return;
    }
    String tool = guards.nameOf(name);
    boolean continues = params.has("requestState") || params.has("inputResponses");
    CompletableFuture<Void> cancelled = new CompletableFuture<>();
    checking.put(id, cancelled);
    CallGuard.Ruling ruling;
    try {
      Waiting waiting = new Waiting(call, client, cancelled);
      ruling = guards.calls().check(tool, Json.write(arguments), continues, session, waiting);
    } catch (RuntimeException e) {
      ruling = new CallGuard.Ruling("[The call was not run: " + fault(e) + ".]", null);
    } finally {
      checking.remove(id);
    }
    Asked asked = Asked.of(call, tool, ruling.approval());
    if (cancelled.isDone()) {
      return;
    }
    if (ruling.refusal() == null) {
      remember(call, asked);
      forServer.add(call);
    } else {
      forClient.add(asked.refusal(id, ruling.refusal()));
    }
  }

  private ServerGuard.Outcome screen(ObjectNode message, Asked asked) {
    try {
      return guards.server().screen(message, asked, session);
    } catch (RuntimeException e) {
      ObjectNode bare = Json.object();
      if (!asked.method().isEmpty()) {
        bare.set("id", Rpc.id(message));
      }
      return StandIns.of(message, bare, asked, Handover.HELD_NOTICE + " [" + fault(e) + "]");
    }
  }

  /** Leaves out the exception's message, which may quote content. */
  private String fault(RuntimeException e) {
    StackTraceElement[] trace = e.getStackTrace();
    guards.notes().accept(e.getClass().getName() + " at " + (trace.length == 0 ? "?" : trace[0]));
    return "a fault in Weir's relay; its log has the place";
  }

  private Asked askedFor(ObjectNode message) {
    if (Rpc.isResponse(message)) {
      return open.getOrDefault(Rpc.id(message), Asked.NOTHING);
    }
    JsonNode token = message.at("/params/progressToken");
    return open.values().stream()
        .filter(asked -> !token.isMissingNode() && asked.progressToken().equals(token))
        .findAny()
        .orElse(Asked.NOTHING);
  }

  private void remember(ObjectNode message, Asked asked) {
    if (Rpc.isRequest(message)) {
      open.put(Rpc.id(message), asked);
    }
  }

  private void forget(JsonNode id) {
    open.remove(id);
    Optional.ofNullable(checking.get(id)).ifPresent(cancelled -> cancelled.complete(null));
  }

  /** Tells the client that its call is still alive. */
  private final class Waiting implements CallGuard.Caller {
    private final JsonNode token;
    private final Client client;
    private final CompletableFuture<Object> gone;
    private int notices;

    Waiting(ObjectNode call, Client client, CompletableFuture<Void> cancelled) {
      this.token = Rpc.meta(call).path("progressToken");
      this.client = client;
      this.gone = CompletableFuture.anyOf(client.gone(), cancelled);
    }

    @Override
    public void stillWaiting(String message) {
      client.onWait().run();
      if (closing) {
        gone.complete(true);
      } else if (token.isTextual() || token.isNumber()) {
        ObjectNode params = Json.object().set("progressToken", token);
        params.put("progress", BigDecimal.valueOf(++notices, PROGRESS_SCALE));
        client
            .progress()
            .accept(Frame.of(Rpc.notification(Rpc.PROGRESS, params.put("message", message))));
      }
    }

    @Override
    public CompletableFuture<?> gone() {
      return gone;
    }
  }
}
