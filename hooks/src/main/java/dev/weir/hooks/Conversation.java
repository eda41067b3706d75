package dev.weir.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.client.GatewayLink;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the hooks of one session remember between them, as files in a folder.
 *
 * <p>Some text is in the agent's conversation before a hook can object, and no hook can take it
 * out: a failed tool's error, or instructions that were loaded at the start. Such text is a
 * <em>debt</em>. While the conversation has one that Weir has not cleared, no turn may go on, since
 * each turn sends the model all of it again.
 */
final class Conversation {
  private static final Duration KEPT = Duration.ofDays(30);
  private static final String DEBT = ".debt";
  private static final String CLEARED = ".cleared";
  private static final String REPLACED = ".replaced";
  private static final String READ = ".read";

  private final Path folder;
  private final Gateway gateway;

  Conversation(Map<String, String> env, String session, Gateway gateway) throws IOException {
    Path link = GatewayLink.file(env).orElse(null);
    if (link == null) {
      throw new CannotJudge("the hook needs a folder for its notes; set HOME or XDG_STATE_HOME");
    }
    Path sessions = link.resolveSibling("sessions");
    this.folder = sessions.resolve(fileName(session));
    this.gateway = gateway;
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      forgetOld(sessions);
    }
    if (!Files.isWritable(folder)) {
      throw new CannotJudge("the hook cannot write its notes in " + folder);
    }
  }

  /** The parts that have not been cleared in this session. */
  List<Part> uncleared(List<Part> parts) {
    List<Part> left = new ArrayList<>();
    for (Part part : parts) {
      if (!part.content().isBlank() && !Files.exists(noteOn(part, CLEARED))) {
        left.add(part);
      }
    }
    return left;
  }

  void clear(List<Part> parts) throws IOException {
    for (Part part : parts) {
      Files.write(noteOn(part, CLEARED), new byte[0]);
    }
  }

  /** Notes text that the conversation holds, and that no hook can take out. */
  void owe(List<Part> parts) throws IOException {
    for (Part part : uncleared(parts)) {
      Path debt = noteOn(part, DEBT);
      if (!Files.exists(debt)) {
        write(debt, part.item().put("name", part.name()));
      }
    }
  }

  /** Notes what Codex has given its model unscreened, since this was last called. */
  void oweEarlyOutput(Path transcript) throws IOException {
    Path mark = folder.resolve(fileName(transcript.toString()) + READ);
    long from = Files.exists(mark) ? Json.read(Files.readAllBytes(mark)).path("to").asLong() : 0;
    CodexTranscript read = CodexTranscript.read(transcript, from);
    owe(read.earlyOutput());
    write(mark, Json.object().put("to", read.end()));
  }

  /** Has the debts screened. Empty if none is left, and otherwise why the turn must not go on. */
  Optional<String> settle() throws IOException {
    List<Part> unjudged = new ArrayList<>();
    String objection = null;
    for (Path debt : list(folder, "*" + DEBT)) {
      JsonNode note = read(debt);
      if (note.has("source")) {
        unjudged.add(Part.of(note, note.path("name").asText()));
      } else if (note.has("verdict") && gateway.reviewOf(note.path("verdict")).equals("approved")) {
        String name = String.valueOf(debt.getFileName());
        Files.write(debt.resolveSibling(name.replace(DEBT, CLEARED)), new byte[0]);
        Files.deleteIfExists(debt);
      } else if (note.has("objection")) {
        objection = note.path("objection").asText();
      }
    }
    if (objection != null) {
      return Optional.of(objection);
    }
    for (List<Part> group : Screened.groups(unjudged)) {
      Screened screened = gateway.screen(group);
      if (!screened.isUsableAsSent()) {
        return Optional.of(hold(screened));
      }
      clear(group);
      for (Part part : group) {
        Files.deleteIfExists(noteOn(part, DEBT));
      }
    }
    return Optional.empty();
  }

  /** Notes that this call's result must not reach the model as it was. */
  void expectReplaced(String call) throws IOException {
    Files.write(folder.resolve(fileName(call) + REPLACED), new byte[0]);
  }

  /** Whether that was noted. It is then forgotten. */
  boolean takeExpectation(String call) throws IOException {
    return Files.deleteIfExists(folder.resolve(fileName(call) + REPLACED));
  }

  private String hold(Screened screened) throws IOException {
    String objection = screened.objection() + ", and the agent has it in this conversation.";
    if (!screened.isFinal() && !screened.holdsSecret()) {
      return objection + " Send the prompt again to retry, or start a new conversation.";
    }
    objection += " Start a new conversation without it." + screened.remedy();
    // The verdict takes the text's place, so that no attack or secret stays on disk.
    ObjectNode note = Json.object().put("objection", objection);
    if (!screened.holdsSecret()) {
      note.set("verdict", screened.verdict().<ObjectNode>deepCopy().without("cleaned"));
    }
    for (Part part : screened.parts()) {
      write(noteOn(part, DEBT), note);
    }
    return objection;
  }

  private Path noteOn(Part part, String kind) {
    return folder.resolve(digest(Json.bytes(part.item())) + kind);
  }

  /** Whole or not at all, since the hooks of parallel calls read the folder meanwhile. */
  private void write(Path file, JsonNode note) throws IOException {
    Path draft = folder.resolve(ProcessHandle.current().pid() + ".draft");
    Files.move(Files.write(draft, Json.bytes(note)), file, ATOMIC_MOVE);
  }

  private static JsonNode read(Path debt) throws IOException {
    try {
      JsonNode note = Json.read(Files.readAllBytes(debt));
      if (!note.has("source") && !note.has("objection")) {
        throw new CannotJudge(debt + " is damaged; start a new conversation");
      }
      return note;
    } catch (NoSuchFileException e) {
      return Json.object(); // Another hook has just cleared it.
    }
  }

  /** A debt stays, since its conversation can be resumed at any time. */
  private static void forgetOld(Path sessions) throws IOException {
    Instant limit = Instant.now().minus(KEPT);
    for (Path session : list(sessions, "*")) {
      try {
        if (Files.getLastModifiedTime(session).toInstant().isBefore(limit)
            && list(session, "*" + DEBT).isEmpty()) {
          for (Path note : list(session, "*")) {
            Files.delete(note);
          }
          Files.delete(session);
        }
      } catch (IOException e) {
        // Another hook is at it, or the folder is not the hook's. Neither concerns this session.
      }
    }
  }

  private static List<Path> list(Path folder, String glob) throws IOException {
    List<Path> files = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
      for (Path file : entries) {
        files.add(file);
      }
    }
    return files;
  }

  private static String fileName(String id) {
    return id.matches("[\\w-]{1,100}") ? id : digest(id.getBytes(UTF_8));
  }

  private static String digest(byte[] bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
