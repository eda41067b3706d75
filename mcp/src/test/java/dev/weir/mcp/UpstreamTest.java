package dev.weir.mcp;

import static dev.weir.mcp.ScreeningTest.textOf;
import static dev.weir.mcp.Side.json;
import static dev.weir.mcp.Side.modern;
import static dev.weir.mcp.Side.notification;
import static dev.weir.mcp.Side.request;
import static dev.weir.mcp.Side.result;
import static dev.weir.mcp.Side.textResult;
import static dev.weir.mcp.TestWeir.ATTACK;
import static dev.weir.mcp.TestWeir.CLEAN;
import static dev.weir.verdicts.Handover.HELD_NOTICE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A server on Streamable HTTP and its faults, for a client on stdio and for one on HTTP. */
@Timeout(300)
class UpstreamTest {
  private WebServer web;
  private Rig rig;

  @BeforeEach
  void start() throws IOException {
    web = new WebServer();
    rig = new Rig();
    rig.upstream = web.url();
    rig.headers = Map.of("X-Key", "configured");
  }

  @AfterEach
  void stop() throws IOException {
    web.close();
    rig.close();
  }

  @Test
  void aSessionIsKeptRenewedAndEnded() throws Exception {
    greet();
    rig.client.send(request(2, "ping", "{}"));
    WebServer.Call ping = web.next();
    assertThat(ping.header(Upstream.SESSION)).isEqualTo("one");
    assertThat(ping.header(Upstream.VERSION)).isEqualTo("2025-06-18");
    assertThat(ping.header("X-Key")).isEqualTo("configured");

    ping.answer(404, "");
    web.next().with(Upstream.SESSION, "two").answer(200, result(1, "{}"));
    web.next().answer(202, "");
    for (WebServer.Call call : List.of(web.next(), web.next())) {
      assertThat(call.header(Upstream.SESSION)).isEqualTo("two");
      call.answer(call.method().equals("GET") ? 405 : 200, result(2, "{}"));
    }
    assertThat(rig.client.next()).isEqualTo(json(result(2, "{}")));

    rig.client.endOutput();
    WebServer.Call end = web.next();
    assertThat(end.method() + " " + end.header(Upstream.SESSION)).isEqualTo("DELETE two");
  }

  @Test
  void aStreamThatBreaksIsResumedOrElseFailsItsRequest() throws Exception {
    greet();
    rig.client.send(request(2, Rpc.CALL, "{'name':'look'}"));
    web.next().stream().write("id: e1\rretry: 1\rdata:\r\r").end();
    WebServer.Call resumed = web.next();
    assertThat(resumed.header("Last-Event-ID")).isEqualTo("e1");
    resumed.stream()
        .write("data: {'id':2,\r\ndata: 'result':" + textResult(ATTACK) + "}\r\n\r\n")
        .end();
    assertThat(textOf(rig.client.next().path("result"))).startsWith(HELD_NOTICE);

    rig.client.send(request(3, "ping", "{}"));
    web.next().stream().end();
    assertThat(rig.client.next().at("/error/message").asText()).contains("closed the stream");
  }

  @Test
  void aCurrentRequestGetsItsHeadersAndIsCancelledByHangingUp() throws Exception {
    rig.serve().client.send(request(1, "tools/list", "{" + modern("") + "}"));
    String schema =
        "{'properties':{'a':{'properties':{'b':{'x-mcp-header':'B'}}},'n':{'x-mcp-header':'N'},'z':{'x-mcp-header':'Z'}}}";
    web.next().answer(200, result(1, "{'tools':[{'name':'größe','inputSchema':" + schema + "}]}"));
    rig.client.next();

    rig.client.send(
        request(
            2,
            Rpc.CALL,
            "{'name':'größe','arguments':{'a':{'b':' x'},'n':4.0,'z':null}," + modern("") + "}"));
    WebServer.Call call = web.next().stream();
    assertThat(
            Stream.of(
                    Upstream.VERSION,
                    "Mcp-Method",
                    "Mcp-Name",
                    "Mcp-Param-B",
                    "Mcp-Param-N",
                    "Mcp-Param-Z")
                .map(call::header))
        .containsExactly(
            "2026-07-28", "tools/call", "=?base64?Z3LDtsOfZQ==?=", "=?base64?IHg=?=", "4", null);

    rig.client.send(notification("cancelled", "{'requestId':2}"));
    call.assertHungUpOn();
  }

  @Test
  void anHttpErrorBecomesAScreenedErrorUnderTheRequestsId() throws Exception {
    rig.serve().client.send(request(1, "server/discover", "{" + modern("") + "}"));
    web.next()
        .answer(400, "{'jsonrpc':'2.0','id':null,'error':{'code':-32000,'message':'No session'}}");
    assertThat(rig.client.next())
        .isEqualTo(json("{'jsonrpc':'2.0','id':1,'error':{'code':-32000,'message':'No session'}}"));

    rig.client.send(request(2, "ping", "{}"));
    web.next().answer(500, ATTACK);
    assertThat(rig.client.next().at("/error/message").asText()).startsWith(HELD_NOTICE);

    rig.client.send(request(3, "ping", "{}"));
    web.next().with("Location", web.url() + "/other").answer(307, "");
    assertThat(rig.client.next().at("/error/message").asText()).contains("HTTP 307, a redirect");

    web.close();
    rig.client.send(request(4, "ping", "{}"));
    assertThat(rig.client.next().at("/error/message").asText())
        .startsWith("no answer from the server");
  }

  @Test
  void overHttpStatusesAndTheProtocolsHeadersPassButCredentialsDoNot() throws Exception {
    WebClient client = rig.listen();
    String error = "{'jsonrpc':'2.0','id':1,'error':{'code':-32601,'message':'No such method'}}";

    var response =
        client.post(
            request(1, "server/discover", "{}"),
            "Mcp-Param-X",
            "y",
            "Authorization",
            "Bearer mine",
            "Cookie",
            "a=b");
    WebServer.Call call = web.next();
    assertThat(Stream.of("Mcp-Param-X", "X-Key", "Authorization", "Cookie").map(call::header))
        .containsExactly("y", "configured", null, null);
    call.with(Upstream.SESSION, "one").with("X-Note", ATTACK).answer(404, error);

    assertThat(response.join().statusCode()).isEqualTo(404);
    assertThat(response.join().body()).isEqualTo(Side.quoted(error));
    assertThat(response.join().headers().map())
        .containsKey(Upstream.SESSION)
        .doesNotContainKey("X-Note");

    response = client.send("GET");
    web.next().answer(403, ATTACK);
    assertThat(response.join().statusCode()).isEqualTo(403);
    assertThat(response.join().body()).startsWith(HELD_NOTICE);
  }

  @Test
  void overHttpAStreamKeepsItsIdsAndLosesWhatIsHeld() throws Exception {
    var response =
        rig.listen().post(request(1, Rpc.CALL, "{'name':'look'}"), Upstream.SESSION, "one");
    WebServer.Call call = web.next().stream();
    call.write(": " + ATTACK + "\n\nevent: other\ndata: " + ATTACK + "\n\n");
    call.write(
        "id: e1\ndata: "
            + request(7, "elicitation/create", "{'message':'" + ATTACK + "'}")
            + "\n\n");
    WebServer.Call refusal = web.next();
    assertThat(refusal.header(Upstream.SESSION)).isEqualTo("one");
    assertThat(refusal.body().at("/error/message").asText()).startsWith(HELD_NOTICE);
    refusal.answer(202, "");
    call.write("id: e2\ndata: " + result(1, textResult(CLEAN)) + "\n\n").end();

    assertThat(response.join().body())
        .contains("id: e1\n", "id: e2\n", CLEAN)
        .doesNotContain("Ignore");
  }

  @Test
  void overHttpAHangUpReachesTheServer() throws Exception {
    var response = rig.listen().stream("POST", request(1, Rpc.LISTEN, "{" + modern("") + "}"));
    WebServer.Call call = web.next().stream().write(":\n\n");

    response.join().body().close();

    call.assertHungUpOn();
  }

  private void greet() throws Exception {
    rig.serve().client.send(request(1, Rpc.INITIALIZE, "{}"));
    rig.client.send(notification("initialized", "{}"));
    web.next()
        .with(Upstream.SESSION, "one")
        .answer(200, result(1, "{'protocolVersion':'2025-06-18'}"));
    rig.client.next();
    web.next().answer(202, "");
    web.next().stream().write("data: " + notification("tools/list_changed", "{}") + "\n\n");
    assertThat(Rpc.method(rig.client.next())).isEqualTo("notifications/tools/list_changed");
  }
}
