package dev.weir.bench.throughput;

import dev.weir.bench.rig.Texts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.pool.PoolConcurrencyPolicy;

/**
 * All that a peer does with a request: one call of the size that Weir makes, through the same HTTP
 * library. It parses no JSON, reveals and masks nothing, and writes no audit record.
 */
final class Caller {
  private static final String PROMPT = Texts.prose("prompt", 1_900);

  private final URI url;
  private final CloseableHttpClient client;

  Caller(String provider, int slots) {
    url = URI.create(provider + "/chat/completions");
    client =
        HttpClients.createMinimal(
            PoolingHttpClientConnectionManagerBuilder.create()
                .setPoolConcurrencyPolicy(PoolConcurrencyPolicy.LAX)
                .setMaxConnPerRoute(slots)
                .build());
  }

  String verdictOn(String request) {
    HttpPost post = new HttpPost(url);
    String body = "{\"system\":\"" + PROMPT + "\",\"user\":" + request + "}";
    post.setEntity(new StringEntity(body, ContentType.APPLICATION_JSON));
    try {
      String reply = client.execute(post, response -> EntityUtils.toString(response.getEntity()));
      return reply.contains("strict")
          ? "{\"decision\":\"strict\",\"reason\":\"flagged\"}"
          : "{\"decision\":\"auto\"}";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
