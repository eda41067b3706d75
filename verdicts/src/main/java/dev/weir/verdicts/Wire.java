package dev.weir.verdicts;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;

/**
 * The JSON form of Weir's records: snake_case names, lower-case enums, absent values left out.
 * Unknown fields are ignored, so that a reader keeps working when a later release adds some.
 */
public final class Wire {
  /** The value of {@code v} in the records that this release writes. */
  public static final int VERSION = 1;

  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(
                  JsonInclude.Include.NON_NULL, JsonInclude.Include.NON_NULL))
          // As escapes, an emoji would take three times its bytes of a request's limit.
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .addModule(new SimpleModule().addSerializer(Instant.class, ToStringSerializer.instance))
          .build();

  private Wire() {}

  /** Why a record is refused for its size. */
  public static String aboveLimit(int maxBytes) {
    return "the record is above the limit of " + (maxBytes >> 20) + " MiB";
  }

  public static byte[] encode(Object record) {
    try {
      return MAPPER.writeValueAsBytes(record);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Reads a record that Weir wrote. Requests and actions come from outside, and have their own
   * {@code parse}.
   *
   * @throws IllegalArgumentException if it is no such record; the message quotes none of it
   */
  public static <T> T decode(byte[] json, Class<T> type) {
    T record;
    try {
      record = MAPPER.readValue(json, type);
    } catch (IOException e) {
      record = null; // Jackson's message may quote content.
    }
    if (record == null) {
      throw new IllegalArgumentException("not a readable " + type.getSimpleName() + " record");
    }
    return record;
  }
}
