package dev.weir.verdicts;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A command that an agent wants to run, a host that it wants to reach, or a tool that it wants to
 * call: a record of the actions topic.
 *
 * @param arguments present exactly if {@code tool} is
 * @param audience further scopes whose egress rules apply
 * @param session the agent's session, as its harness names it
 * @param cwd the folder in which it would run
 */
public record Action(
    String id,
    @Nullable String scope,
    @Nullable String command,
    @Nullable String host,
    @Nullable String tool,
    @Nullable ToolArguments arguments,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> audience,
    @Nullable String session,
    @Nullable String cwd) {

  /** The fields that an action may have. */
  public static final List<String> FIELDS =
      List.of("id", "scope", "command", "host", "tool", "arguments", "audience", "session", "cwd");

  /** The most bytes in an action. */
  public static final int MAX_BYTES = 1 << 20;

  /** The most units in {@code cwd}. */
  public static final int MAX_CWD_UNITS = 4096;

  public Action {
    long subjects = Stream.of(command, host, tool).filter(Objects::nonNull).count();
    if (subjects != 1) {
      throw new IllegalArgumentException(
          subjects == 0
              ? "an action needs a command, a host or a tool, and this has none"
              : "an action has only one of command, host and tool");
    }
    if (tool == null && arguments != null) {
      throw new IllegalArgumentException("arguments go only with a tool");
    }
    arguments = tool != null && arguments == null ? ToolArguments.NONE : arguments;
    audience = audience == null ? List.of() : List.copyOf(audience);
  }

  /** A command or a host. */
  public Action(
      String id,
      @Nullable String scope,
      @Nullable String command,
      @Nullable String host,
      List<String> audience,
      @Nullable String session) {
    this(id, scope, command, host, null, null, audience, session, null);
  }

  public static Action ofCommand(String id, @Nullable String scope, String command) {
    return new Action(id, scope, command, null, List.of(), null);
  }

  public static Action ofHost(
      String id, @Nullable String scope, String host, List<String> audience) {
    return new Action(id, scope, null, host, audience, null);
  }

  /**
   * A call of a tool.
   *
   * @throws IllegalArgumentException if the arguments are not a JSON object
   */
  public static Action ofTool(String id, @Nullable String scope, String tool, String arguments) {
    return new Action(
        id, scope, null, null, tool, ToolArguments.parse(arguments), List.of(), null, null);
  }

  public Action withScope(@Nullable String scope) {
    return new Action(id, scope, command, host, tool, arguments, audience, session, cwd);
  }

  public Action withSession(@Nullable String session) {
    return new Action(id, scope, command, host, tool, arguments, audience, session, cwd);
  }

  public Action withCwd(@Nullable String cwd) {
    return new Action(id, scope, command, host, tool, arguments, audience, session, cwd);
  }

  /** What an action asks about. */
  public enum Kind {
    COMMAND,
    HOST,
    TOOL
  }

  public Kind kind() {
    return command != null ? Kind.COMMAND : host != null ? Kind.HOST : Kind.TOOL;
  }

  /** The command, the host, or the tool's name, a space and its arguments. */
  public String subject() {
    return command != null ? command : host != null ? host : tool + " " + arguments;
  }

  /** The digest by which a decision names the subject, if that holds no known secret. */
  public String sha256() {
    return Text.sha256(subject());
  }

  /** Reads any bytes. All text comes back well-formed. */
  public static Action parse(byte @Nullable [] record) throws InvalidRecordException {
    Envelope body = Envelope.open(record, FIELDS, MAX_BYTES);
    String cwd = optionalText(body, "cwd");
    if (cwd != null && (cwd.isEmpty() || cwd.length() > MAX_CWD_UNITS)) {
      throw body.invalid("cwd must be a string of 1 to " + MAX_CWD_UNITS + " units");
    }
    try {
      return new Action(
          body.id(),
          body.optionalName("scope"),
          optionalText(body, "command"),
          optionalText(body, "host"),
          body.optionalName("tool"),
          body.has("arguments") ? ToolArguments.of(body.field("arguments")) : null,
          Objects.requireNonNullElse(body.optionalNames("audience"), List.of()),
          body.optionalName("session"),
          cwd);
    } catch (IllegalArgumentException e) {
      throw body.invalid(String.valueOf(e.getMessage()));
    }
  }

  private static @Nullable String optionalText(Envelope body, String key)
      throws InvalidRecordException {
    return body.has(key) ? Text.wellFormed(body.string(body.field(key), key)) : null;
  }
}
