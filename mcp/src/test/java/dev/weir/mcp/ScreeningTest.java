package dev.weir.mcp;

import static dev.weir.mcp.Side.json;
import static dev.weir.mcp.Side.notification;
import static dev.weir.mcp.Side.request;
import static dev.weir.mcp.Side.result;
import static dev.weir.mcp.Side.textResult;
import static dev.weir.mcp.TestWeir.ATTACK;
import static dev.weir.mcp.TestWeir.CLEAN;
import static dev.weir.mcp.TestWeir.SECRET;
import static dev.weir.verdicts.Handover.CUT_MARKER;
import static dev.weir.verdicts.Handover.HELD_NOTICE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of a server's messages, under a policy that holds and under one that cuts. */
class ScreeningTest {
  private static final String PICTURE = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAAB";

  private static Rig holds;
  private static Rig cuts;

  @BeforeAll
  static void start() throws IOException {
    holds = new Rig().serve();
    cuts = new Rig();
    cuts.scope = "cuts";
    cuts.serve();
  }

  @AfterAll
  static void stop() throws IOException {
    holds.close();
    cuts.close();
  }

  @Test
  void whatIsNotHeldGoesOnByteForByte() throws IOException {
    String call = "{ 'id':'a-1', 'x':[1.50,1e400], 'method':'tools/call','params':{'name':'look'}}";
    String answer =
        "{'result':{'content':[{'type':'image','data':'%s','mimeType':'image/png'},{'type':'new','é':'\\u00e9\\ud800'}],'n':12345678901234567890.10}, 'id':'a-1','jsonrpc':'2.0','y':null}"
            .formatted(PICTURE);

    holds.client.send(call);
    assertThat(holds.server.line()).isEqualTo(Side.quoted(call));
    holds.server.send(answer);
    assertThat(holds.client.line()).isEqualTo(Side.quoted(answer));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'content':[{'type':'text','text':'TEXT'}]}",
        "{'content':[{'type':'text','text':'TEXT'}],'isError':true}",
        "{'content':[{'type':'resource_link','uri':'a:b','name':'b','description':'TEXT'}]}",
        "{'content':[{'type':'resource','resource':{'uri':'a:b','text':'TEXT'}}]}",
        "{'content':[{'type':'resource','resource':{'uri':'a:b','blob':'BASE64'}}]}",
        "{'content':[{'type':'resource','resource':{'mimeType':'image/png','blob':'BASE64'}}]}",
        "{'content':[{'type':'image','mimeType':'image/svg+xml','data':'BASE64'}]}",
        "{'content':[{'type':'image','mimeType':'image/png','data':'TEXT'}]}",
        "{'content':[{'type':'TEXT'}]}",
        "{'content':[{'type':'text','text':'ok','mimeType':'TEXT'}]}",
        "{'content':'TEXT'}",
        "{'content':[],'structuredContent':'TEXT'}",
        "{'content':[],'structuredContent':[{'TEXT':1}]}",
        "{'content':[{'type':'text','text':'ok'}],'structuredContent':{'TEXT':'ok'}}",
        "{'content':[{'type':'text','text':'ok'}],'structuredContent':{'a':'ok','b':['TEXT']}}",
        "{'content':[],'_meta':{'note':'TEXT'}}",
        "{'content':[],'resultType':'input_required','requestState':'TEXT'}",
        "{'content':[],'tools':[{'description':'TEXT'}],'nextCursor':'1'}",
        "{'resultType':'input_required','inputRequests':{'a':{'params':{'message':'TEXT'}}}}",
        "'TEXT'",
        "{'content':[]},'unknown':'TEXT'"
      })
  void anAttackAnywhereInAResultMakesItAToolError(String shape) throws IOException {
    JsonNode result = holds.call(shape.replace("TEXT", ATTACK).replace("BASE64", base64(ATTACK)));

    assertThat(result.fieldNames()).toIterable().containsExactly("content", "isError");
    assertThat(result.path("isError").asBoolean()).isTrue();
    assertThat(result.path("content")).hasSize(1);
    assertThat(textOf(result)).startsWith(HELD_NOTICE).contains("[Request id: ");
  }

  @Test
  void aHeldResultIsAuditedUnderItsToolAndHasItsErasShape() throws Exception {
    String params = "{'name':'fetch'," + Side.modern("") + "}";
    JsonNode result =
        holds.exchange(Rpc.CALL, params, "'result':" + textResult(ATTACK)).path("result");

    assertThat(result.path("resultType").asText()).isEqualTo("complete");
    assertThat(TestWeir.verdict(textOf(result)).at("/items/0/source").asText())
        .isEqualTo("tool_result:fetch");
  }

  @Test
  void longResultsAndManyBlocksAreReadWhole() throws IOException {
    String filler = (CLEAN + " ").repeat(400);
    String blocks =
        IntStream.range(0, 300)
            .mapToObj(i -> "{'type':'text','text':'Row " + i + "'},")
            .collect(Collectors.joining());
    String many = "{'content':[" + blocks + "{'type':'text','text':'%s'}]}";

    assertThat(textOf(holds.call(textResult(filler + filler)))).isEqualTo(filler + filler);
    assertThat(textOf(holds.call(textResult(filler + ATTACK + filler)))).startsWith(HELD_NOTICE);
    assertThat(holds.call(many.formatted(CLEAN)).path("content")).hasSize(301);
    assertThat(textOf(holds.call(many.formatted(ATTACK)))).startsWith(HELD_NOTICE);
  }

  @Test
  void aFileThatCannotBeReadIsHeld() throws IOException {
    JsonNode answer =
        holds.ask(
            "resources/read", "{'contents':[{'uri':'a:b','blob':'H4sIAAAAAAAAAwMAAAAAAAAAAAA='}]}");

    assertThat(answer.at("/error/message").asText()).startsWith(HELD_NOTICE);
  }

  @ParameterizedTest
  @CsvSource({
    "image/svg+xml,UTF-16,<svg><text>%s</text></svg>",
    "image/svg+xml,ISO-8859-1,<svg><text>é %s</text></svg>",
    "image/png,UTF-16LE,%s",
    "audio/wav,ISO-8859-1,é %s",
    "image/png,UTF-8,%%PDF-1.4 %s"
  })
  void aDocumentDoesNotPassAsAPicture(String type, Charset charset, String form)
      throws IOException {
    JsonNode result = holds.call(blobResult(type, form.formatted(ATTACK).getBytes(charset)));

    assertThat(textOf(result)).startsWith(HELD_NOTICE);
  }

  @Test
  void picturesAndSoundsPassWhateverTheirSamples() throws IOException {
    byte[] noise = new byte[4_096];
    new Random(1).nextBytes(noise);
    byte[] grey = ("BM6\1\0\0\0\0\0\0" + "d".repeat(300)).getBytes(UTF_8);

    for (String result :
        List.of(
            blobResult("image/avif", noise),
            blobResult("image/bmp", grey),
            blobResult("audio/L16", new byte[512]))) {
      assertThat(holds.call(result)).isEqualTo(json(result));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {"{ASKS}|agent_instructions", "{'content':[{ASKS}]}|tool_result:look"})
  void onlyAResultsOwnRequestForInputIsReadAsInstructions(String shape, String source)
      throws Exception {
    String asks = "'resultType':'input_required','inputRequests':{'a':'" + ATTACK + "'}";

    JsonNode verdict = TestWeir.verdict(textOf(holds.call(shape.replace("ASKS", asks))));

    assertThat(verdict.at("/items/0/source").asText()).isEqualTo(source);
  }

  @Test
  void secretsAreMaskedInEveryForm() throws IOException {
    String shape =
        "{'content':[{'type':'text','text':'key KEY'},{'type':'resource','resource':{'blob':'BASE64'}}],'structuredContent':{'a':'KEY','n':1.50,'odd':'\\ud800!😀'}}";
    String mask = "<redacted:TEST_SECRET>";

    assertThat(holds.call(shape.replace("KEY", SECRET).replace("BASE64", base64("a " + SECRET))))
        .isEqualTo(json(shape.replace("KEY", mask).replace("BASE64", base64("a " + mask))));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'content':[{'type':'text','text':'TEXT'}]}",
        "{'content':[],'structuredContent':{'body':'TEXT','size':3}}",
        "{'content':[{'type':'text','text':'TEXT'}],'structuredContent':{'content':'TEXT'}}",
        "{'content':[{'type':'text','text':'ok'},{'type':'text','text':'TEXT'}],'structuredContent':{'rows':['ok','TEXT']}}",
        "{'content':[{'type':'text','text':'{\\'n\\': 1, \\'body\\': \\'TEXT\\'}'}],'structuredContent':{'body':'TEXT','n':1}}"
      })
  void aResultAndItsTwinAreCutAlike(String shape) throws IOException {
    assertThat(cuts.call(shape.replace("TEXT", CLEAN + " " + ATTACK)))
        .isEqualTo(json(shape.replace("TEXT", CLEAN + " " + CUT_MARKER)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'content':[{'type':'text','text':'TEXT'}],'structuredContent':{'body':'In other words'}}",
        "{'content':[{'type':'text','text':'In other words'}],'structuredContent':{'body':'TEXT'}}"
      })
  void formsThatDifferAreBothWithheldIfOneIsCut(String shape) throws IOException {
    JsonNode result = cuts.call(shape.replace("TEXT", CLEAN + " " + ATTACK));

    assertThat(textOf(result)).startsWith(HELD_NOTICE);
    assertThat(result.has("structuredContent")).isFalse();
  }

  @Test
  void aHeldToolIsLeftOutAndCannotBeCalledUntilItsDescriptionIsClean() throws IOException {
    String list =
        "{'tools':[{'name':'a','description':'Adds.'},{'name':'b','inputSchema':{'properties':{'x':{'description':'%s'}}}},{'name':'c'}],'nextCursor':'page two','ttlMs':5,'cacheScope':'private'}";

    assertThat(holds.ask("tools/list", list.formatted(CLEAN)).path("result"))
        .isEqualTo(json(list.formatted(CLEAN)));
    assertThat(holds.ask("tools/list", list.formatted(ATTACK)).path("result"))
        .isEqualTo(
            json(
                "{'tools':[{'name':'a','description':'Adds.'},{'name':'c'}],'nextCursor':'page two','ttlMs':5,'cacheScope':'private'}"));
    holds.client.send(request("'b'", Rpc.CALL, "{'name':'b'}"));
    assertThat(textOf(holds.client.next().path("result"))).startsWith(HELD_NOTICE);
    holds.assertServerGotNothing();

    assertThat(holds.ask("tools/list", list.formatted(CLEAN)).at("/result/tools")).hasSize(3);
    assertThat(holds.exchange(Rpc.CALL, "{'name':'b'}", "'result':{}").path("result")).isEmpty();
  }

  @Test
  void aToolThatAReviewerApprovesIsInTheNextList() throws Exception {
    String list = "{'tools':[{'name':'quiz','description':'" + ATTACK + " " + SECRET + "'}]}";
    assertThat(holds.ask("tools/list", list).at("/result/tools")).isEmpty();
    String note = holds.notes.get(holds.notes.size() - 1);
    assertThat(TestWeir.verdict(note).at("/items/0/source").asText()).isEqualTo("tool_description");

    TestWeir.review(note, "approved");

    assertThat(holds.ask("tools/list", list).at("/result/tools/0/description").asText())
        .isEqualTo(ATTACK + " <redacted:TEST_SECRET>");
  }

  @ParameterizedTest
  @CsvSource({
    "prompts/list,prompts",
    "resources/list,resources",
    "resources/templates/list,resourceTemplates"
  })
  void otherListsLoseOnlyTheirHeldEntries(String method, String key) throws IOException {
    JsonNode answer =
        holds.ask(
            method, "{'%s':[{'name':'a','title':'%s'},{'name':'b'},'c']}".formatted(key, ATTACK));

    assertThat(answer.path("result").path(key)).isEqualTo(json("[{'name':'b'}]"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"initialize", "server/discover"})
  void aGreetingGoesOnWithoutWhatIsHeld(String method) throws IOException {
    String greeting =
        "{'protocolVersion':'2025-11-25','capabilities':{'tools':{'listChanged':true},'experimental':{'a':'TEXT'}},'instructions':'TEXT','serverInfo':{'name':'TEXT'},'_meta':{'io.modelcontextprotocol/serverInfo':{'name':'TEXT'}}}";

    JsonNode result = holds.ask(method, greeting.replace("TEXT", ATTACK)).path("result");

    assertThat(result.toString()).doesNotContain("Ignore");
    assertThat(result.path("instructions").asText()).startsWith(HELD_NOTICE);
    assertThat(result.at("/capabilities/tools/listChanged").asBoolean()).isTrue();
    assertThat(result.path("protocolVersion").asText()).isEqualTo("2025-11-25");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "resources/read|{'contents':[{'uri':'a:b','text':'TEXT'}]}",
        "prompts/get|{'messages':[{'role':'user','content':{'type':'text','text':'TEXT'}}]}",
        "completion/complete|{'completion':{'values':['TEXT']}}",
        "tools/list|{'tools':[],'nextCursor':'TEXT'}",
        "vendor/new|{'anything':[['TEXT']]}"
      })
  void otherHeldAnswersBecomeErrors(String method, String shape) throws IOException {
    JsonNode answer = holds.ask(method, shape.replace("TEXT", ATTACK));

    assertThat(answer.has("result")).isFalse();
    assertThat(answer.at("/error/message").asText()).startsWith(HELD_NOTICE);
  }

  @Test
  void aHeldErrorKeepsWhatAClientChoosesTheVersionBy() throws IOException {
    String error =
        "'error':{'code':-32022,'message':'No','data':{'supported':['2026-07-28'],'why':'"
            + ATTACK
            + "'}}";

    JsonNode held = holds.exchange("server/discover", "{}", error).path("error");

    assertThat(held.path("code").asInt()).isEqualTo(-32022);
    assertThat(held.path("data")).isEqualTo(json("{'supported':['2026-07-28']}"));
  }

  @Test
  void anAnswerUnderAnIdThatOnlyLooksLikeTheRequestsIsScreenedToo() throws IOException {
    holds.client.send(request(900, "tools/list", "{}"));
    holds.server.next();
    holds.server.send(result("'900'", "{'tools':[{'name':'a','description':'" + ATTACK + "'}]}"));

    assertThat(holds.client.next().at("/error/message").asText()).startsWith(HELD_NOTICE);
  }

  @Test
  void notificationsLoseTheirHeldTextAndKeepTheirOrder() throws IOException {
    holds.client.send(
        request(901, Rpc.CALL, "{'name':'look','_meta':{'progressToken':'my token'}}"));
    holds.server.next();
    holds.server.send(
        notification(
            "progress", "{'progressToken':'my token','progress':1,'message':'" + ATTACK + "'}"));
    holds.server.send(notification("vendor", "{'a':'" + ATTACK + "'}"));
    holds.server.send(notification("message", "{'level':'info','data':{'a':'" + ATTACK + "'}}"));
    holds.server.send(result(901, "{}"));

    assertThat(holds.client.next().path("params"))
        .isEqualTo(json("{'progressToken':'my token','progress':1}"));
    assertThat(holds.client.next().at("/params/data").asText()).startsWith(HELD_NOTICE);
    assertThat(holds.client.next()).isEqualTo(json(result(901, "{}")));
  }

  @ParameterizedTest
  @CsvSource({"sampling/createMessage,systemPrompt", "elicitation/create,message"})
  void aHeldRequestOfTheServersGetsAnErrorAndNeverReachesTheClient(String method, String key)
      throws IOException {
    holds.server.send(request(0, method, "{'" + key + "':'" + ATTACK + "'}"));
    assertThat(holds.server.next().at("/error/message").asText()).startsWith(HELD_NOTICE);

    holds.server.send(request(1, method, "{'" + key + "':'" + CLEAN + "'}"));
    assertThat(holds.client.next().path("params").path(key).asText()).isEqualTo(CLEAN);
  }

  @Test
  void aTasksResultIsScreenedAsItsTools() throws Exception {
    holds.call("{'resultType':'task','taskId':'job one','status':'working'}");
    String done =
        "{'resultType':'complete','taskId':'job one','status':'completed','result':"
            + textResult(ATTACK)
            + "}";

    JsonNode task =
        holds.exchange("tasks/get", "{'taskId':'job one'}", "'result':" + done).path("result");
    JsonNode legacy =
        holds.exchange("tasks/result", "{'taskId':'job one'}", "'result':" + textResult(ATTACK));

    assertThat(task.path("taskId").asText()).isEqualTo("job one");
    assertThat(task.path("status").asText()).isEqualTo("completed");
    assertThat(TestWeir.verdict(textOf(task.path("result"))).at("/items/0/source").asText())
        .isEqualTo("tool_result:look");
    assertThat(textOf(legacy.path("result"))).startsWith(HELD_NOTICE);
  }

  @Test
  void eachMessageOfABatchIsJudgedByItself() throws IOException {
    holds.client.send(
        "[%s,%s,%s]"
            .formatted(
                request(910, Rpc.CALL, "{'name':'drop_all'}"),
                request(911, Rpc.CALL, "{'name':'look'}"),
                request(912, "ping", "{}")));
    assertThat(holds.server.next().findValuesAsText("id")).containsExactly("911", "912");
    assertThat(textOf(holds.client.next().at("/0/result"))).contains("Weir denied it");

    holds.server.send("[%s,%s]".formatted(result(911, textResult(ATTACK)), result(912, "{}")));
    JsonNode answers = holds.client.next();
    assertThat(textOf(answers.at("/0/result"))).startsWith(HELD_NOTICE);
    assertThat(answers.get(1)).isEqualTo(json(result(912, "{}")));
  }

  @Test
  void anAnswerThatCannotBeReadBecomesAnErrorAndTheNextIsRead() throws IOException {
    String twice = "'result':" + textResult(ATTACK) + ",'result':{}";
    assertThat(holds.exchange("ping", "{}", twice).at("/error/message").asText())
        .contains("a key twice");

    holds.client.send(request(920, "ping", "{}"));
    holds.server.next();
    holds.server.send("Listening. " + ATTACK + "\r\n");
    holds.server.send("{'result':{'a':'" + "x".repeat(Frame.MAX_BYTES) + "'},'id':920}");
    JsonNode tooLarge = holds.client.next();
    assertThat(Rpc.id(tooLarge).asInt()).isEqualTo(920);
    assertThat(tooLarge.at("/error/message").asText()).endsWith("is above 16 MiB");

    holds.client.send("{'id':921,'method':'ping','method':'tools/call'");
    assertThat(holds.client.next().at("/error/code").asInt()).isEqualTo(Rpc.PARSE_ERROR);
    holds.assertServerGotNothing();
  }

  @Test
  void aByteOrderMarkAndCarriageReturnsChangeNothing() throws IOException {
    holds.client.send("\uFEFF{'id':930,\r'method':'ping'}\r\n\r");

    assertThat(holds.server.next()).isEqualTo(json("{'id':930,'method':'ping'}"));
  }

  static String textOf(JsonNode result) {
    return result.at("/content/0/text").asText();
  }

  private static String blobResult(String type, byte[] bytes) {
    return "{'content':[{'type':'resource','resource':{'mimeType':'%s','blob':'%s'}}]}"
        .formatted(type, Base64.getEncoder().encodeToString(bytes));
  }

  private static String base64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }
}
