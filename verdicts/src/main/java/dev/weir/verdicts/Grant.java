package dev.weir.verdicts;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A lasting approval of one exact command: a record of the compacted grants topic, under {@link
 * #keyOf}. A tombstone revokes it.
 *
 * @param sha256 of the command as sent
 * @param session present for a {@code session} grant
 * @param command masked, for people to recognise it by
 * @param at an RFC 3339 time
 */
public record Grant(
    int v,
    @Nullable String scope,
    String sha256,
    GrantKind grant,
    @Nullable String session,
    String command,
    String reviewer,
    String at) {

  public Grant {
    Objects.requireNonNull(sha256, "sha256");
    if (grant != (session == null ? GrantKind.ALWAYS : GrantKind.SESSION)) {
      throw new IllegalArgumentException("a grant is either for always, or for a named session");
    }
  }

  /** No two scopes, commands or sessions share a key, whatever characters they hold. */
  public static String keyOf(@Nullable String scope, String sha256, @Nullable String session) {
    return Text.sha256(part(scope) + part(sha256) + part(session));
  }

  private static String part(@Nullable String text) {
    return text == null ? "-" : text.length() + ":" + text;
  }
}
