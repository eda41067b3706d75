package dev.weir.console;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.weir.analysis.Trials;
import dev.weir.server.Caller;
import dev.weir.server.Calls;
import dev.weir.server.Refusal;
import io.javalin.http.Context;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A request to the API whose token has been checked. It validates parameters as they are read. */
record ApiRequest(Context http, Caller caller) {
  private static final int MAX_BODY_BYTES = 2 << 20;
  private static final int MAX_LIMIT = 1_000;
  private static final Pattern WINDOW = Pattern.compile("([1-9]\\d{0,5})([mhd])");
  private static final Duration MAX_WINDOW = Duration.ofDays(366);

  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .build();

  /** Returns null for a parameter that is absent or empty. */
  @Nullable String param(String name) {
    String value = http.queryParam(name);
    return value == null || value.isEmpty() ? null : value;
  }

  ScopeFilter scopeFilter() {
    return ScopeFilter.of(caller, param("scope"));
  }

  /** The period is {@code since}, which counts back from now, or {@code from} and {@code until}. */
  Filter filter() {
    Duration since = since();
    Instant from = instant("from");
    Instant until = instant("until");
    if (since != null && (from != null || until != null)) {
      throw new Refusal(400, "give either since, or from and until");
    }
    if (from != null && until != null && !from.isBefore(until)) {
      throw new Refusal(400, "from must be before until");
    }
    Instant start =
        since == null ? from : Instant.now().minus(since).truncatedTo(ChronoUnit.MINUTES);
    return new Filter(scopeFilter(), param("source"), start, until);
  }

  String required(String name) {
    String value = param(name);
    if (value == null) {
      throw new Refusal(400, name + " is required");
    }
    return value;
  }

  /** The key of the entry that a list is to lie around, if one is named. */
  @Nullable String around() {
    String key = param("around");
    if (key != null && !key.matches("[0-9a-f]{64}")) {
      throw new Refusal(400, "an entry's key is 64 hex digits");
    }
    return key;
  }

  Trials trials() {
    try {
      return new Trials(
          numbers("authoritative_threshold"), numbers("shadow_threshold"), param("source"));
    } catch (IllegalArgumentException e) {
      throw new Refusal(400, "a threshold must be a number above 0 and at most 1");
    }
  }

  private List<Double> numbers(String name) {
    return Stream.ofNullable(param(name)).map(Double::valueOf).toList();
  }

  Target target() {
    return Target.of(param("id"), param("key"));
  }

  int limit() {
    String limit = param("limit");
    if (limit == null) {
      return 100;
    }
    if (!limit.matches("[1-9]\\d{0,3}") || Integer.parseInt(limit) > MAX_LIMIT) {
      throw new Refusal(400, "limit must be 1 to " + MAX_LIMIT);
    }
    return Integer.parseInt(limit);
  }

  private @Nullable Duration since() {
    String since = param("since");
    if (since == null) {
      return null;
    }
    Matcher parts = WINDOW.matcher(since);
    if (parts.matches()) {
      int minutes = parts.group(2).equals("m") ? 1 : parts.group(2).equals("h") ? 60 : 1_440;
      Duration window = Duration.ofMinutes(Long.parseLong(parts.group(1)) * minutes);
      if (window.compareTo(MAX_WINDOW) <= 0) {
        return window;
      }
    }
    throw new Refusal(400, "since must be like 30m, 24h or 7d, and at most 366d");
  }

  /** Returns null for a parameter that is absent. */
  @Nullable Instant instant(String name) {
    String value = param(name);
    try {
      return value == null ? null : Instant.ofEpochMilli(Instant.parse(value).toEpochMilli());
    } catch (DateTimeParseException | ArithmeticException e) {
      throw new Refusal(400, name + " must be a time such as 2026-01-05T09:00:00Z");
    }
  }

  <T> T body(Class<T> type) {
    return body(type, MAX_BODY_BYTES);
  }

  <T> T body(Class<T> type, int maxBytes) {
    T body;
    try {
      body = JSON.readValue(Calls.body(http, maxBytes), type);
    } catch (IOException e) {
      throw new Refusal(400, cause(e));
    }
    if (body == null) {
      throw new Refusal(400, "the body must be a JSON object");
    }
    return body;
  }

  /** Jackson's own message would quote the body. */
  private static String cause(IOException fault) {
    if (fault instanceof JsonMappingException mapping
        && !(mapping.getCause() instanceof JsonProcessingException)
        && !mapping.getPath().isEmpty()) {
      String field = mapping.getPath().get(mapping.getPath().size() - 1).getFieldName();
      return (field == null ? "an entry" : field) + " has a value that it cannot take";
    }
    return "the body must be one JSON object, with no key given twice";
  }
}
