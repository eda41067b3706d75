package dev.weir.verdicts;

import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A lasting approval of one exact command or tool call, or of one flagged passage: a record of the
 * compacted grants topic, under {@link #keyOf}. A tombstone revokes it.
 *
 * @param sha256 the command's, as its decision gave it, or the {@linkplain Paragraphs passage's}
 * @param session present for a {@code session} grant
 * @param command masked, for people to recognise it by
 * @param source for a passage: where it must come from
 * @param passage in place of {@code command}: its start, masked
 * @param at an RFC 3339 time
 * @param expiresAt an RFC 3339 time. Release 0.1.0 wrote none, and the console adds it to its
 *     {@code session} grants
 * @param cwd present if it holds only for actions in exactly this folder
 */
public record Grant(
    int v,
    @Nullable String scope,
    String sha256,
    GrantKind grant,
    @Nullable String session,
    @Nullable String command,
    @Nullable String source,
    @Nullable String passage,
    String reviewer,
    String at,
    @Nullable String expiresAt,
    @Nullable String cwd) {

  /** Weir is not told when a session ends, so a session's grant expires after this time. */
  public static final Duration SESSION_LIFETIME = Duration.ofHours(24);

  public Grant {
    Objects.requireNonNull(sha256, "sha256");
    if (grant != (session == null ? GrantKind.ALWAYS : GrantKind.SESSION)) {
      throw new IllegalArgumentException("a grant is either for always, or for a named session");
    }
  }

  /** A grant for any folder. */
  public Grant(
      int v,
      @Nullable String scope,
      String sha256,
      GrantKind grant,
      @Nullable String session,
      @Nullable String command,
      @Nullable String source,
      @Nullable String passage,
      String reviewer,
      String at,
      @Nullable String expiresAt) {
    this(v, scope, sha256, grant, session, command, source, passage, reviewer, at, expiresAt, null);
  }

  /** Gives a {@code session} grant its expiry, counted from {@code start}. */
  public Grant lastingFrom(Instant start) {
    return session == null ? this : endingAt(start.plus(SESSION_LIFETIME));
  }

  public Grant endingAt(Instant end) {
    return new Grant(
        v,
        scope,
        sha256,
        grant,
        session,
        command,
        source,
        passage,
        reviewer,
        at,
        end.toString(),
        cwd);
  }

  public Grant boundTo(@Nullable String cwd) {
    return new Grant(
        v, scope, sha256, grant, session, command, source, passage, reviewer, at, expiresAt, cwd);
  }

  /** An unreadable expiry counts as expired. */
  public boolean isExpired(Instant now) {
    try {
      return expiresAt != null && !now.isBefore(Instant.parse(expiresAt));
    } catch (DateTimeParseException e) {
      return true;
    }
  }

  public String key() {
    return keyOf(scope, sha256, session, cwd);
  }

  /** No two scopes, commands or sessions share a key, whatever characters they hold. */
  public static String keyOf(@Nullable String scope, String sha256, @Nullable String session) {
    return keyOf(scope, sha256, session, null);
  }

  /** The same, for a grant that may be bound to a folder. */
  public static String keyOf(
      @Nullable String scope, String sha256, @Nullable String session, @Nullable String cwd) {
    return Text.sha256(part(scope) + part(sha256) + part(session) + (cwd == null ? "" : part(cwd)));
  }

  private static String part(@Nullable String text) {
    return text == null ? "-" : text.length() + ":" + text;
  }
}
