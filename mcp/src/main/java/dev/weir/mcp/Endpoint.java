package dev.weir.mcp;

import com.sun.net.httpserver.Headers;
import org.jspecify.annotations.Nullable;

/** What stands behind the relay's own Streamable HTTP endpoint. */
interface Endpoint extends AutoCloseable {
  /**
   * Sees to it that the reply ends. It may block, or return before that.
   *
   * @param body present for a POST
   */
  void handle(String method, Headers headers, @Nullable Frame body, Reply reply);

  @Override
  void close();
}
