package dev.weir.mcp;

import static dev.weir.mcp.ScreeningTest.textOf;
import static dev.weir.mcp.Side.json;
import static dev.weir.mcp.Side.modern;
import static dev.weir.mcp.Side.notification;
import static dev.weir.mcp.Side.request;
import static dev.weir.mcp.Side.result;
import static dev.weir.mcp.Side.textResult;
import static dev.weir.mcp.WebClient.message;
import static dev.weir.mcp.WebClient.nextMessage;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.verdicts.Handover;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.HashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A server on stdio, for clients on Streamable HTTP. */
@Timeout(300)
class ListenTest {
  private static final String[] LOOK = WebClient.modern(Rpc.CALL, "Mcp-Name", "look");

  private Rig rig;

  @BeforeEach
  void prepare() throws IOException {
    rig = new Rig();
  }

  @AfterEach
  void stop() throws IOException {
    rig.close();
  }

  @Test
  void webPagesAndCallersWithoutTheTokenAreRefused() throws Exception {
    rig.env = new HashMap<>(TestWeir.env());
    rig.env.put(Listener.TOKEN, "door-key");
    WebClient web = rig.listen();
    String[] key = {"Authorization", "Bearer door-key"};

    assertThat(web.send("GET").join().statusCode()).isEqualTo(401);
    assertThat(web.send("GET", key[0], "Bearer other").join().statusCode()).isEqualTo(401);
    assertThat(web.send("GET", key).join().statusCode()).isEqualTo(405);
    assertThat(
            web.send("GET", key[0], key[1], "Origin", "http://localhost.example")
                .join()
                .statusCode())
        .isEqualTo(403);
    assertThat(web.post("{}", key[0], key[1], "Content-Type", "text/plain").join().statusCode())
        .isEqualTo(415);
    assertThat(web.post("{", key).join().statusCode()).isEqualTo(400);
    try (Side raw = new Side(new Socket(InetAddress.getLoopbackAddress(), web.url().getPort()))) {
      raw.send("GET /mcp HTTP/1.1\r\nHost: rebound.example\r\n\r");
      assertThat(raw.line()).contains("403");
    }
  }

  @Test
  void eachSessionHasAProcessThatEndsWithIt() throws Exception {
    WebClient web = rig.listen();
    var greeted = web.post(request(1, Rpc.INITIALIZE, "{}"));
    try (Side server = rig.nextServer()) {
      server.send(result(Rpc.id(server.next()), "{}"));
      String[] session = {
        Upstream.SESSION, greeted.join().headers().firstValue(Upstream.SESSION).orElseThrow()
      };

      server.send(notification("tools/list_changed", "{}"));
      Lines unasked = new Lines(web.stream("GET", "", session).join().body(), true);
      assertThat(Rpc.method(nextMessage(unasked))).endsWith("list_changed");

      var call = web.stream("POST", request(2, Rpc.CALL, "{'name':'look'}"), session);
      server.next();
      server.send(request(0, "roots/list", "{}"));
      Lines stream = new Lines(call.join().body(), true);
      assertThat(Rpc.method(nextMessage(stream))).isEqualTo("roots/list");
      assertThat(web.post(result(0, "{'roots':[]}"), session).join().statusCode()).isEqualTo(202);
      assertThat(server.next().has("result")).isTrue();
      server.send(result(2, textResult(TestWeir.ATTACK)));
      assertThat(textOf(nextMessage(stream).path("result"))).startsWith(Handover.HELD_NOTICE);

      assertThat(web.send("DELETE", session).join().statusCode()).isEqualTo(200);
      assertThat(server.line()).isNull();
      assertThat(web.send("GET", session).join().statusCode()).isEqualTo(404);
    }
  }

  @Test
  void clientsThatUseTheSameIdAndTokenGetTheirOwnAnswers() throws Exception {
    WebClient web = rig.listen();
    String call = request(1, Rpc.CALL, "{'name':'look'," + modern(",'progressToken':'p'") + "}");
    var first = web.post(call, LOOK);
    JsonNode one = rig.server.next();
    var second = web.post(call, LOOK);
    JsonNode two = rig.server.next();

    rig.server.send(
        notification(
            "progress",
            "{'progressToken':" + Rpc.meta(two).path("progressToken") + ",'progress':1}"));
    rig.server.send(result(Rpc.id(two), textResult("second")));
    rig.server.send(result(Rpc.id(one), textResult("first")));

    assertThat(message(first.join())).isEqualTo(json(result(1, textResult("first"))));
    assertThat(first.join().body()).doesNotContain("progress");
    assertThat(message(second.join())).isEqualTo(json(result(1, textResult("second"))));
    assertThat(second.join().body()).contains("\"progressToken\":\"p\"");
  }

  @Test
  void aSubscriptionKeepsItsIdAndIsCancelledByHangingUp() throws Exception {
    var response =
        rig.listen().stream(
            "POST",
            request("'mine'", Rpc.LISTEN, "{" + modern("") + "}"),
            WebClient.modern(Rpc.LISTEN));
    JsonNode id = Rpc.id(rig.server.next());
    String tagged =
        notification(
            "tools/list_changed", "{'_meta':{'io.modelcontextprotocol/subscriptionId':%s}}");

    rig.server.send(tagged.formatted(id));
    assertThat(nextMessage(new Lines(response.join().body(), true)))
        .isEqualTo(json(tagged.formatted("'mine'")));

    response.join().body().close();
    assertThat(Rpc.cancelledBy(rig.server.next())).isEqualTo(id);
  }

  @Test
  void headersMustMatchTheBodyAndAnUnknownMethodIs404() throws Exception {
    WebClient web = rig.listen();

    var mismatch =
        web.post(request(1, Rpc.CALL, "{'name':'other'," + modern("") + "}"), LOOK).join();
    assertThat(mismatch.statusCode()).isEqualTo(400);
    assertThat(message(mismatch).at("/error/code").asInt()).isEqualTo(Rpc.HEADER_MISMATCH);

    var greeting =
        web.post(
            request(1, Rpc.INITIALIZE, "{" + modern("") + "}"), WebClient.modern(Rpc.INITIALIZE));
    assertThat(greeting.join().statusCode()).isEqualTo(404);

    var unknown =
        web.post(
            request(1, "server/discover", "{" + modern("") + "}"),
            WebClient.modern("server/discover"));
    rig.server.send(
        "{'id':" + Rpc.id(rig.server.next()) + ",'error':{'code':-32601,'message':'No'}}");
    assertThat(unknown.join().statusCode()).isEqualTo(404);
  }
}
