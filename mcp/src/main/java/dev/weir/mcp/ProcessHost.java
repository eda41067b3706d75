package dev.weir.mcp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.Headers;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A server that speaks stdio, for clients that speak Streamable HTTP. This does what the server's
 * own HTTP transport would. Each session gets a process, and requests with none share one.
 */
final class ProcessHost implements Endpoint {
  private static final int MOST_SESSIONS = 32;
  private static final Duration IDLE_LIMIT = Duration.ofHours(1);

  /** A session is given up for a new one only if it has been unused for this long. */
  private static final Duration RECENT = Duration.ofSeconds(1);

  private static final Set<String> VERSIONS_WITH_SESSIONS =
      Set.of("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25");

  private final Guards guards;
  private final Sessions names;
  private final MirroredHeaders mirrored = new MirroredHeaders();
  private final Map<String, SessionSwitchboard> sessions = new ConcurrentHashMap<>();
  private final Set<Switchboard> running = ConcurrentHashMap.newKeySet();
  private @Nullable SharedSwitchboard shared;

  /**
   * @throws UncheckedIOException if the server cannot be started
   */
  ProcessHost(Guards guards, Sessions names) {
    this.guards = guards;
    this.names = names;
    // A wrong command shows now, and not at the first request.
    shared();
  }

  @Override
  public void handle(String method, Headers headers, @Nullable Frame body, Reply reply) {
    String id = headers.getFirst(Upstream.SESSION);
    String version = headers.getFirst(Upstream.VERSION);
    boolean namesNewVersion = version != null && !VERSIONS_WITH_SESSIONS.contains(version);
    if (body != null && (Rpc.version(body.first()) != null || (namesNewVersion && id == null))) {
      postAlone(headers, body, reply);
    } else if (body != null && body.has(Rpc.INITIALIZE)) {
      greet(body, reply);
    } else if (id == null && body == null) {
      reply.header("Allow", "POST");
      reply.end(405);
    } else if (id == null || namesNewVersion) {
      reply.refuse(400, id == null ? "Mcp-Session-Id is missing" : "unknown protocol version");
    } else {
      inSession(id, method, body, reply);
    }
  }

  @Override
  public void close() {
    running.stream()
        .map(board -> CompletableFuture.runAsync(board::close, Workers.POOL))
        .toList()
        .forEach(CompletableFuture::join);
  }

  private void postAlone(Headers headers, Frame body, Reply reply) {
    ObjectNode request = body.first();
    String mismatch = mirrored.mismatch(request, headers);
    if (body.isBatch() || Rpc.isResponse(request)) {
      reply.refuse(400, "with no session, the body must be one request");
    } else if (!Rpc.isRequest(request)) {
      reply.end(202); // These versions give a client no notification to send over HTTP.
    } else if (Rpc.version(request) == null
        || !Rpc.meta(request).has(Rpc.META + "clientCapabilities")) {
      String needs = "_meta must have the protocol's version and the client's capabilities";
      reply.refuse(400, Rpc.id(request), Rpc.INVALID_PARAMS, needs);
    } else if (mismatch != null) {
      String cause = "the header " + mismatch + " does not match the body";
      reply.refuse(400, Rpc.id(request), Rpc.HEADER_MISMATCH, cause);
    } else if (body.has(Rpc.INITIALIZE)) {
      // It would turn the shared process into one client's session.
      reply.refuse(404, Rpc.id(request), Rpc.METHOD_NOT_FOUND, "this version has no initialize");
    } else {
      shared().post(request, reply);
    }
  }

  private void inSession(String id, String method, @Nullable Frame body, Reply reply) {
    SessionSwitchboard session = sessions.get(id);
    if (session == null) {
      reply.refuse(404, "there is no such session");
    } else if (body != null) {
      session.post(body, reply);
    } else if (method.equals("GET")) {
      session.listen(reply);
    } else {
      end(id);
      reply.end(200);
    }
  }

  private void greet(Frame initialize, Reply reply) {
    String id = UUID.randomUUID().toString();
    SessionSwitchboard session = new SessionSwitchboard();
    synchronized (this) {
      if (!makeRoom()) {
        reply.refuse(503, "all " + MOST_SESSIONS + " sessions are in use");
        return;
      }
      start(session, names.of(id));
      sessions.put(id, session);
    }
    Workers.after(session.ended(), () -> sessions.remove(id));
    reply.header(Upstream.SESSION, id);
    session.post(initialize, reply);
  }

  /** Many clients never end their sessions. */
  private boolean makeRoom() {
    Map<String, Instant> idle = new HashMap<>();
    sessions.forEach((id, session) -> idle.put(id, session.idleSince()));
    for (String id : idle.keySet().stream().sorted(Comparator.comparing(idle::get)).toList()) {
      Duration limit = sessions.size() >= MOST_SESSIONS ? RECENT : IDLE_LIMIT;
      if (Instant.now().minus(limit).isAfter(idle.get(id))) {
        end(id);
      }
    }
    return sessions.size() < MOST_SESSIONS;
  }

  private void end(String id) {
    Optional.ofNullable(sessions.remove(id)).ifPresent(gone -> Workers.POOL.execute(gone::close));
  }

  private synchronized SharedSwitchboard shared() {
    if (shared == null || shared.ended().isDone()) {
      SharedSwitchboard fresh = new SharedSwitchboard(mirrored);
      start(fresh, names.shared());
      shared = fresh;
    }
    return shared;
  }

  private void start(Switchboard board, String session) {
    board.start(guards, session);
    running.add(board);
    Workers.after(board.ended(), () -> running.remove(board));
  }
}
