package dev.weir.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which of a result's texts go to Weir, and under which source. */
class ResultPartsTest {
  @TempDir Path project;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'hidden words'",
        "['hidden words']",
        "{'hidden words': 1}",
        "[{'type': 'text', 'text': '', 'note': 'hidden words'}]",
        "[{'type': 'hidden words', 'text': 'x'}]",
        "{'content': [], 'structuredContent': {'a': ['hidden words']}}",
        "{'content': [], '_meta': {'a': 'hidden words'}}",
        "[{'type': 'resource', 'resource': {'uri': 'a:b', 'text': 'hidden words'}}]",
        "[{'type': 'resource_link', 'description': 'hidden words'}]",
        "[{'type': 'image', 'mimeType': 'image/png', 'data': 'hidden words'}]",
        "[{'type': 'image', 'mimeType': 'image/hidden words', 'data': 'AAAA'}]",
        "[{'inlineData': {'mimeType': 'image/hidden words', 'data': 'AAAA'}}]",
        "[{'type': 'image', 'source': {'media_type': 'image/png', 'data': 'AAAA', 'a': 'hidden words'}}]",
        "[{'type': 'image', 'image_url': 'data:image/hidden words'}]"
      })
  void noTextInAResultEscapes(String result) {
    assertThat(ResultBlocks.parts(json(result), "s"))
        .anyMatch(part -> !part.isFile() && part.content().contains("hidden words"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'hidden words'",
        "{'content': 'hidden words'}",
        "{'type': 'text', 'file': {'text': 'hidden words'}}"
      })
  void aResultInAShapeThatIsNewIsStillScreened(String result) {
    Event event = new Event(json("{'tool_name': 'Read', 'tool_response': " + result + "}"));
    for (Agent agent : Agent.values()) {
      assertThat(agent.dialect().output(event, "s"))
          .anyMatch(part -> part.content().contains("hidden words"));
    }
  }

  @Test
  void codexsTranscriptGivesEachRunningCommandsOutputOnceItsLineIsWhole() throws IOException {
    String line =
        "{\"payload\": {\"type\": \"function_call_output\", \"output\": \"Chunk ID: 1\\nProcess"
            + " %s 7\\nOriginal token count: 2\\nOutput:\\n%s\"}}";
    String running = "running with session ID";
    String first = "é".repeat(70_000);
    String text =
        String.join(
            "\n",
            "not JSON",
            line.formatted(running, first),
            line.formatted("exited with code", "screened by its hook"),
            line.formatted(running, "second"));
    Path file = Files.writeString(project.resolve("rollout.jsonl"), text);

    CodexTranscript read = CodexTranscript.read(file, 0);
    assertThat(read.earlyOutput()).extracting(Part::content).containsExactly(first);
    Files.writeString(file, text + "\n");
    assertThat(CodexTranscript.read(file, read.end()).earlyOutput())
        .extracting(Part::content)
        .containsExactly("second");
  }

  @Test
  void aDocumentGoesAsAFileAndAPictureNotAtAll() {
    JsonNode result =
        json(
            "[{'type': 'image', 'mimeType': 'image/png', 'data': 'AAAA'}, {'type': 'resource',"
                + " 'resource': {'mimeType': 'application/pdf', 'blob': 'BBBB'}}]");
    assertThat(ResultBlocks.parts(result, "s"))
        .noneMatch(part -> part.content().contains("AAAA"))
        .contains(Part.file("s", "BBBB"));
  }

  @Test
  void onlyWhatIsInTheNamedFileCountsAsInstructions() throws IOException {
    Files.writeString(project.resolve("AGENTS.md"), "\uFEFFBe brief.\r\nBe kind.\r\n");

    assertThat(split("sed -n 2p AGENTS.md", "Be kind.\r\n"))
        .extracting(Part::source)
        .containsExactly(Part.INSTRUCTIONS);
    assertThat(split("cat page 'AGENTS.md'", "A page.\nBe brief.\nBe kind."))
        .extracting(Part::source, Part::content)
        .startsWith(tuple("s", "A page.\n"), tuple(Part.INSTRUCTIONS, "Be brief.\nBe kind."));
    assertThat(split("cat page # AGENTS.md", "A page.")).extracting(Part::source).containsOnly("s");
    assertThat(split("cat page", "Be kind.")).extracting(Part::source).containsOnly("s");
  }

  @Test
  void aWithheldOrCutResultKeepsItsToolsShape() {
    String found = "{'mode': 'count', 'filenames': ['one', 'two'], 'numFiles': 2}";
    ClaudeCodeResult result =
        new ClaudeCodeResult(
            new Event(json("{'tool_name': 'Grep', 'tool_response': " + found + "}")));

    assertThat(result.withOnly("no"))
        .isEqualTo(json("{'mode': 'count', 'filenames': ['no'], 'numFiles': 2}"));
    assertThat(result.with(List.of("{\"mode\": \"cut\", \"filenames\": [\"cut\"]}")))
        .isEqualTo(json("{'mode': 'count', 'filenames': ['cut', ''], 'numFiles': 2}"));
  }

  @Test
  void manyOrLongPartsGoInSeveralRequests() {
    assertThat(Screened.groups(Collections.nCopies(300, Part.text("s", "x"))))
        .extracting(List::size)
        .containsExactly(256, 44);
    assertThat(Screened.groups(Collections.nCopies(3, Part.text("s", "x".repeat(300_000)))))
        .extracting(List::size)
        .containsExactly(2, 1);
  }

  @Test
  void instructionsAreFoundWithTheirImportsButNoPrivateFile() throws IOException {
    Path repository = Files.createDirectories(project.resolve("repository/.git")).getParent();
    Files.writeString(project.resolve("key"), "private");
    Files.writeString(repository.resolve("GEMINI.md"), "See @style.txt, and @../key or a@b.");
    Files.writeString(repository.resolve("style.txt"), "Back to @GEMINI.md");
    Path skill = Files.createDirectories(repository.resolve(".agents/skills/tidy"));
    Files.writeString(skill.resolve("SKILL.md"), "Tidy.");

    assertThat(InstructionFiles.around(repository.resolve("src"), Agent.GEMINI, Map.of()))
        .extracting(part -> repository.relativize(Path.of(part.name())).toString())
        .containsExactly("GEMINI.md", "style.txt", ".agents/skills/tidy/SKILL.md");
  }

  private List<Part> split(String command, String output) {
    Event event = new Event(Json.object().set("tool_input", Json.object().put("command", command)));
    Part part = Part.text("s", output);
    return new QuotedInstructions(event, project, List.of(part), Map.of()).split(part);
  }

  private static JsonNode json(String text) {
    return Json.read(text.replace('\'', '"').getBytes(UTF_8));
  }
}
