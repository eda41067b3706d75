package dev.weir.verdicts;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Content to screen: a record of the inbound topic.
 *
 * @param scope selects the policy; without one the organisation's floor applies
 * @param metadata echoed in the verdict, masked
 * @param expiresAt no more calls are made for the request after this
 * @param trustedSources if present, only these may count as human, host, instructions or skipped
 *     sources. It can only take trust away; the gateway sets it from the caller's token.
 * @param oversize {@code FULL} asks for long content to be read whole
 * @param session the agent's session, whose later actions are checked against this content
 */
public record Request(
    String id,
    @Nullable String scope,
    List<Item> items,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> metadata,
    @Nullable Instant expiresAt,
    @Nullable List<String> trustedSources,
    @Nullable Oversize oversize,
    @Nullable String session) {

  /** The fields that a request may have. */
  public static final List<String> FIELDS =
      List.of(
          "id",
          "scope",
          "items",
          "source",
          "content",
          "content_base64",
          "media_type",
          "metadata",
          "expires_at",
          "trusted_sources",
          "oversize",
          "session");

  /** The most bytes in a request. */
  public static final int MAX_BYTES = 5 << 20;

  /** The most units in an id, a scope or a source tag. */
  public static final int MAX_NAME_UNITS = 256;

  public static final int MAX_ITEMS = 256;

  /** The most bytes, in UTF-8, in all of the metadata's keys and values. */
  public static final int MAX_METADATA_BYTES = 4 << 10;

  /** A third of the pace of the built-in model on two cores, since requests share it. */
  private static final int UNITS_A_SECOND = 8_000;

  /** A compressed document holds more text than it has bytes. */
  private static final int UNITS_A_FILE_BYTE = 8;

  public Request {
    items = List.copyOf(items);
    metadata = Collections.unmodifiableMap(new LinkedHashMap<>(metadata));
  }

  public Request(
      String id,
      @Nullable String scope,
      List<Item> items,
      Map<String, String> metadata,
      @Nullable Instant expiresAt) {
    this(id, scope, items, metadata, expiresAt, null, null, null);
  }

  public static Request of(String id, String source, String content) {
    return of(id, new Item(source, content));
  }

  public static Request of(String id, Item item) {
    return new Request(id, null, List.of(item), Map.of(), null);
  }

  public Request withScope(@Nullable String scope) {
    return new Request(id, scope, items, metadata, expiresAt, trustedSources, oversize, session);
  }

  public Request withTrustedSources(@Nullable List<String> trustedSources) {
    return new Request(id, scope, items, metadata, expiresAt, trustedSources, oversize, session);
  }

  public Request withExpiresAt(@Nullable Instant expiresAt) {
    return new Request(id, scope, items, metadata, expiresAt, trustedSources, oversize, session);
  }

  public Request withOversize(@Nullable Oversize oversize) {
    return new Request(id, scope, items, metadata, expiresAt, trustedSources, oversize, session);
  }

  public Request withSession(@Nullable String session) {
    return new Request(id, scope, items, metadata, expiresAt, trustedSources, oversize, session);
  }

  /** How much longer than for a small request a caller must wait, since all of it may be read. */
  public Duration extraWait() {
    long units = 0;
    for (Item item : items) {
      String file = item.contentBase64();
      units += file == null ? item.content().length() : file.length() * 3L / 4 * UNITS_A_FILE_BYTE;
    }
    return Duration.ofSeconds(
        Math.max(0, Math.min(units, MAX_BYTES) - Oversize.ABOVE_UNITS) / UNITS_A_SECOND);
  }

  /** Reads any bytes. Ids, tags and metadata come back well-formed, and content as it was sent. */
  public static Request parse(byte @Nullable [] record) throws InvalidRecordException {
    return RequestReader.read(record);
  }
}
