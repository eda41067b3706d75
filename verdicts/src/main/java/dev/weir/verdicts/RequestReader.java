package dev.weir.verdicts;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Checks a request's fields against the contract. */
final class RequestReader {
  private static final List<String> ITEM_FIELDS =
      List.of("source", "content", "content_base64", "media_type");

  private RequestReader() {}

  static Request read(byte @Nullable [] record) throws InvalidRecordException {
    Envelope body = Envelope.open(record, Request.FIELDS, Request.MAX_BYTES);
    return new Request(
        body.id(),
        body.optionalName("scope"),
        items(body),
        metadata(body),
        expiresAt(body),
        body.optionalNames("trusted_sources"),
        oversize(body),
        body.optionalName("session"));
  }

  private static List<Item> items(Envelope body) throws InvalidRecordException {
    boolean shortForm = ITEM_FIELDS.stream().anyMatch(body::has);
    if (!body.has("items")) {
      if (!shortForm) {
        throw body.invalid("the request needs items, or source and content");
      }
      return List.of(item(body, body::field, ""));
    }
    if (shortForm) {
      throw body.invalid("give either items, or source and content, but not both");
    }
    JsonNode array = body.field("items");
    if (!array.isArray() || array.isEmpty() || array.size() > Request.MAX_ITEMS) {
      throw body.invalid("items must be a list of 1 to 256 items");
    }
    List<Item> items = new ArrayList<>(array.size());
    for (JsonNode node : array) {
      String path = "items[" + items.size() + "].";
      body.refuseUnknown(node, ITEM_FIELDS, path);
      items.add(item(body, node::path, path));
    }
    return items;
  }

  private static Item item(Envelope body, Function<String, JsonNode> fields, String path)
      throws InvalidRecordException {
    String source = body.name(fields.apply("source"), path + "source");
    JsonNode text = fields.apply("content");
    JsonNode file = fields.apply("content_base64");
    JsonNode type = fields.apply("media_type");
    String mediaType = isGiven(type) ? body.name(type, path + "media_type") : null;
    if (!isGiven(file)) {
      return new Item(source, body.string(text, path + "content"), null, mediaType);
    }
    if (isGiven(text)) {
      throw body.invalid("give either " + path + "content or content_base64, but not both");
    }
    // The base64 command breaks its lines.
    String digits = body.string(file, path + "content_base64").replace("\r", "").replace("\n", "");
    try {
      return Item.ofFile(source, Base64.getDecoder().decode(digits), mediaType);
    } catch (IllegalArgumentException e) {
      throw body.invalid(path + "content_base64 must be standard base64");
    }
  }

  private static boolean isGiven(JsonNode field) {
    return !field.isMissingNode() && !field.isNull();
  }

  private static @Nullable Oversize oversize(Envelope body) throws InvalidRecordException {
    if (!body.has("oversize")) {
      return null;
    }
    return switch (body.field("oversize").asText().toLowerCase(Locale.ROOT)) {
      case "full" -> Oversize.FULL;
      case "truncate" -> Oversize.TRUNCATE;
      default -> throw body.invalid("oversize must be full or truncate");
    };
  }

  private static Map<String, String> metadata(Envelope body) throws InvalidRecordException {
    if (!body.has("metadata")) {
      return Map.of();
    }
    if (!body.field("metadata").isObject()) {
      throw body.invalid("metadata must be an object of strings");
    }
    Map<String, String> metadata = new LinkedHashMap<>();
    int bytes = 0;
    for (Map.Entry<String, JsonNode> entry : body.field("metadata").properties()) {
      if (entry.getValue().isNull()) {
        continue;
      }
      String key = Text.wellFormed(entry.getKey());
      String value = Text.wellFormed(body.string(entry.getValue(), "each value in metadata"));
      bytes += key.getBytes(UTF_8).length + value.getBytes(UTF_8).length;
      if (bytes > Request.MAX_METADATA_BYTES) {
        throw body.invalid("metadata is above the limit of 4 KiB");
      }
      metadata.put(key, value);
    }
    return metadata;
  }

  private static @Nullable Instant expiresAt(Envelope body) throws InvalidRecordException {
    if (!body.has("expires_at")) {
      return null;
    }
    // RFC 3339 allows a space in place of the T, and no signed year.
    String text = body.string(body.field("expires_at"), "expires_at").replace(' ', 'T');
    String cause = "expires_at must be an RFC 3339 time, such as 2026-01-05T09:30:00Z";
    if (text.startsWith("+") || text.startsWith("-")) {
      throw body.invalid(cause);
    }
    try {
      return Instant.parse(text);
    } catch (DateTimeParseException e) {
      throw body.invalid(cause);
    }
  }
}
