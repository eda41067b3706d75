package dev.weir.hooks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.verdicts.Handover;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Asks Weir about one event, and words the answer in the agent's dialect. */
final class Judge {
  private final Agent agent;
  private final Dialect dialect;
  private final Event event;
  private final Gateway gateway;
  private final Map<String, String> env;

  Judge(Agent agent, Event event, Gateway gateway, Map<String, String> env) {
    this.agent = agent;
    this.dialect = agent.dialect();
    this.event = event;
    this.gateway = gateway;
    this.env = env;
  }

  /** Empty with no objection. It is never an allow, which would skip the agent's own prompt. */
  Optional<JsonNode> objection() throws IOException {
    return switch (dialect.momentOf(event)) {
      case PROMPT -> prompt();
      case BEFORE_TOOL -> beforeTool();
      case AFTER_TOOL -> afterTool();
      case AFTER_FAILURE -> afterFailure();
      case BEFORE_MODEL -> beforeModel();
      case OTHER -> other();
    };
  }

  /** Hooks that were copied from another agent's settings would otherwise check nothing. */
  private Optional<JsonNode> other() {
    for (Agent sender : Agent.values()) {
      switch (sender.dialect().momentOf(event)) {
        case PROMPT, BEFORE_TOOL, AFTER_TOOL ->
            throw new CannotJudge(
                "`weir hook " + agent + "` got another agent's event; name that agent instead");
        default -> {}
      }
    }
    return Optional.empty();
  }

  private Optional<JsonNode> prompt() throws IOException {
    Conversation conversation = conversation();
    conversation.owe(InstructionFiles.around(event.cwd(), agent, env));
    Optional<Path> transcript = codexTranscript();
    if (transcript.isPresent()) {
      conversation.oweEarlyOutput(transcript.get());
    }
    Optional<String> objection = conversation.settle();
    if (objection.isEmpty()) {
      List<Part> parts = new ArrayList<>(dialect.prompt(event));
      if (agent == Agent.CLAUDE_CODE) {
        // It attaches these after its hooks have seen the prompt.
        for (Path file : LocalFiles.mentionedIn(event.field("prompt"), event.cwd(), env)) {
          boolean instructs = InstructionFiles.isInstructionName(file.toString());
          parts.add(LocalFiles.read(file, instructs ? Part.INSTRUCTIONS : "attachment:" + file));
        }
      }
      objection = objectionTo(parts);
    }
    return objection.map(this::stop);
  }

  private Optional<JsonNode> beforeTool() throws IOException {
    Optional<String> loaded = objectionToWhatItLoads();
    if (loaded.isPresent()) {
      // Only the person gets the file's name, which an attacker may have chosen.
      String reason = "Weir has not cleared the instructions that this would load. Tell the user.";
      return Optional.of(
          Dialect.permission(event, "deny", reason)
              .put("systemMessage", "Weir stopped a call: " + Hook.oneLine(loaded.get())));
    }
    Optional<String> early = objectionToEarlyOutput();
    if (early.isPresent()) {
      String reason = "Weir stops every call: " + Hook.oneLine(early.get()) + " Tell the user.";
      return Optional.of(dialect.deny(event, reason));
    }
    JsonNode decision = gateway.check(action());
    String outcome = decision.path("decision").asText();
    if (outcome.equals("allow")) {
      return Optional.empty();
    }
    String why = decision.path("reason").asText("no reason was given");
    if (decision.hasNonNull("matched")) {
      why += " (" + Hook.oneLine(decision.path("matched").asText()) + ")";
    }
    if (!outcome.equals("require_approval")) {
      return Optional.of(dialect.deny(event, "Weir's policy denies this: " + why));
    }
    Optional<JsonNode> asked = dialect.ask(event, "Weir's policy asks about this: " + why, env);
    if (asked.isPresent()) {
      return asked;
    }
    return switch (gateway.awaitReviewOf(decision)) {
      case "approved" -> Optional.empty();
      case "" ->
          Optional.of(
              dialect.deny(
                  event,
                  "Weir's policy needs a person's approval for this, and none came in time: "
                      + why
                      + ". Tell the user, who can run `weir review approve "
                      + decision.path("id").asText()
                      + " --grant session`, or approve the next try while it waits."));
      default -> Optional.of(dialect.deny(event, "A reviewer denied this: " + why));
    };
  }

  private ObjectNode action() {
    ObjectNode action = Json.object();
    action.put("cwd", dialect.workingFolder(event).normalize().toString());
    JsonNode input = event.input();
    if (dialect.isShell(event) && input.path("command").isTextual()) {
      return action.put("command", input.path("command").asText());
    }
    if (dialect.isShell(event)) {
      throw new CannotJudge("the shell tool's command is not a text");
    }
    action.put("tool", dialect.toolName(event));
    return action.set("arguments", input.isObject() ? input : Json.object().set("input", input));
  }

  /** With a file, Claude Code loads its folder's instructions, and tells hooks too late. */
  private Optional<String> objectionToWhatItLoads() throws IOException {
    boolean loads = event.tool().equals("Read") || event.tool().equals("Skill");
    if (agent != Agent.CLAUDE_CODE || !loads) {
      return Optional.empty();
    }
    Path place = event.cwd().resolve(event.input().path("file_path").asText(""));
    Conversation conversation = conversation();
    List<Part> unseen = conversation.uncleared(InstructionFiles.around(place, agent, env));
    Optional<String> objection = objectionTo(unseen);
    if (objection.isEmpty()) {
      conversation.clear(unseen);
    }
    return objection;
  }

  /** The model has read it by now, and all that is left is to keep it from acting. */
  private Optional<String> objectionToEarlyOutput() throws IOException {
    Optional<Path> transcript = codexTranscript();
    if (transcript.isEmpty()) {
      return Optional.empty();
    }
    Conversation conversation = conversation();
    conversation.oweEarlyOutput(transcript.get());
    return conversation.settle();
  }

  private Optional<Path> codexTranscript() {
    return agent == Agent.CODEX
        ? LocalFiles.find(event.field("transcript_path"), event.cwd(), env)
        : Optional.empty();
  }

  private Optional<JsonNode> afterTool() throws IOException {
    List<Part> output = dialect.output(event, resultSource(event));
    if (output.stream().allMatch(part -> part.content().isBlank())) {
      return Optional.empty();
    }
    if (agent != Agent.CLAUDE_CODE) {
      return screenResult(output);
    }
    // Noted first, so that the check before the model also makes up for a hook that dies here.
    Conversation conversation = conversation();
    conversation.expectReplaced(event.field("tool_use_id"));
    Optional<JsonNode> objection = screenResult(output);
    if (objection.isEmpty()) {
      conversation.takeExpectation(event.field("tool_use_id"));
    }
    return objection;
  }

  private Optional<JsonNode> screenResult(List<Part> output) {
    QuotedInstructions quoted =
        new QuotedInstructions(event, dialect.workingFolder(event), output, env);
    List<List<Part>> pieces = output.stream().map(quoted::split).toList();
    List<Part> sent =
        pieces.stream().flatMap(List::stream).filter(part -> !part.content().isBlank()).toList();
    List<String> usable = new ArrayList<>();
    String id = "";
    for (List<Part> group : Screened.groups(sent)) {
      Screened screened = gateway.screen(group);
      id = screened.id();
      if (screened.usable().isEmpty()) {
        return Optional.of(dialect.withhold(event, Handover.noticeFor(id)));
      }
      usable.addAll(screened.usable().get());
    }
    if (usable.equals(sent.stream().map(Part::content).toList())) {
      return Optional.empty();
    }
    if (output.stream().anyMatch(Part::isFile)) {
      return Optional.of(dialect.withhold(event, Handover.noticeFor(id)));
    }
    Iterator<String> next = usable.iterator();
    List<String> texts = new ArrayList<>();
    for (List<Part> ofOnePart : pieces) {
      StringBuilder text = new StringBuilder();
      for (Part piece : ofOnePart) {
        text.append(piece.content().isBlank() ? piece.content() : next.next());
      }
      texts.add(text.toString());
    }
    return Optional.of(dialect.replace(event, texts));
  }

  private Optional<JsonNode> afterFailure() throws IOException {
    Part error = Part.text(resultSource(event), event.field("error"));
    conversation().owe(List.of(error.named("the output of a failed " + event.tool() + " call")));
    return Optional.empty();
  }

  private Optional<JsonNode> beforeModel() throws IOException {
    Conversation conversation = conversation();
    for (JsonNode json : event.json().path("tool_calls")) {
      Event call = new Event(json);
      // The agent drops a replacement that misfits the tool, or that another hook overwrites.
      if (conversation.takeExpectation(call.field("tool_use_id")) && !showsReplacement(call)) {
        conversation.owe(
            ResultBlocks.parts(call.response(), resultSource(call)).stream()
                .map(part -> part.named("the result of " + call.tool()))
                .toList());
      }
    }
    return conversation.settle().map(this::stop);
  }

  private static boolean showsReplacement(Event call) {
    String result = Json.text(call.response());
    return result.contains(Handover.HELD_NOTICE)
        || result.contains(Handover.CUT_MARKER)
        || result.contains("<redacted:");
  }

  /** For parts that can be kept from the model only all together. */
  private Optional<String> objectionTo(List<Part> parts) {
    for (List<Part> group : Screened.groups(parts)) {
      Screened screened = gateway.screen(group);
      if (!screened.isUsableAsSent()) {
        return Optional.of(screened.objection() + "." + screened.remedy());
      }
    }
    return Optional.empty();
  }

  private JsonNode stop(String objection) {
    return dialect.stop(event, "Weir stopped this turn: " + Hook.oneLine(objection));
  }

  private String resultSource(Event call) {
    return "tool_result:" + dialect.toolName(call);
  }

  private Conversation conversation() throws IOException {
    return new Conversation(env, event.session(), gateway);
  }
}
