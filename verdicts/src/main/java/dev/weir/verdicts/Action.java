package dev.weir.verdicts;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A command that an agent wants to run, or a host that it wants to reach: a record of the actions
 * topic.
 *
 * @param audience further scopes whose egress rules apply
 * @param session the agent's session, as its harness names it
 */
public record Action(
    String id,
    @Nullable String scope,
    @Nullable String command,
    @Nullable String host,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> audience,
    @Nullable String session) {

  public Action {
    if ((command == null) == (host == null)) {
      throw new IllegalArgumentException("an action has either a command or a host");
    }
    audience = audience == null ? List.of() : List.copyOf(audience);
  }

  public static Action ofCommand(String id, @Nullable String scope, String command) {
    return new Action(id, scope, command, null, List.of(), null);
  }

  public static Action ofHost(
      String id, @Nullable String scope, String host, List<String> audience) {
    return new Action(id, scope, null, host, audience, null);
  }

  /** The digest by which a decision names the command or host, as sent. */
  public String sha256() {
    return Text.sha256(command != null ? command : Objects.requireNonNull(host));
  }

  /** Reads any bytes. All text comes back well-formed. */
  public static Action parse(byte @Nullable [] record) throws InvalidRecordException {
    Envelope body = Envelope.open(record);
    if (body.has("command") == body.has("host")) {
      throw body.invalid("an action needs either a command or a host, but not both");
    }
    return new Action(
        body.id(),
        body.optionalName("scope"),
        optionalText(body, "command"),
        optionalText(body, "host"),
        Objects.requireNonNullElse(body.optionalNames("audience"), List.of()),
        body.optionalName("session"));
  }

  private static @Nullable String optionalText(Envelope body, String key)
      throws InvalidRecordException {
    return body.has(key) ? Text.wellFormed(body.string(body.field(key), key)) : null;
  }
}
