package dev.weir.engine.sessions;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import dev.weir.policy.destinations.Destination.Kind;
import dev.weir.policy.destinations.Label;
import dev.weir.policy.destinations.Mention;
import dev.weir.policy.destinations.Mentions;
import dev.weir.verdicts.Text;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** Takes the fields out of structured text. */
final class Fields {
  private static final JsonFactory JSON =
      JsonFactory.builder().disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES).build();

  private static final Pattern STRUCTURE = Pattern.compile("\\s*+[\\[{]");

  /** Fields that their author fills freely, so that an address alone in one is still prose. */
  private static final Set<String> PROSE =
      Label.set(
          "body subject text content contents message comment description title note notes snippet"
              + " summary bio review html markdown stdout stderr output");

  private static final Pattern HEADERS_END = Pattern.compile("\\n\\r?\\n");
  private static final Pattern ADDRESS_HEADER =
      Pattern.compile("(?im)^(?:from|sender|reply-to|to|cc):.*+(?:\\r?\\n[ \\t].*+){0,200}+");

  private Fields() {}

  /**
   * Gives each key, string and number of JSON or JSON Lines, with the key that it stands under.
   *
   * @return false, having given nothing, if the text is neither
   */
  static boolean ofJson(String text, BiConsumer<String, String> visitor) {
    String json = Text.withoutBom(text);
    return STRUCTURE.matcher(json).lookingAt()
        && walk(json, (key, value) -> {})
        && walk(json, visitor);
  }

  static boolean isProse(String key) {
    return Label.of(key).last().hasAny(PROSE);
  }

  /** Those of its own headers. A quoted mail's are prose. */
  static List<Mention> addressesOfMail(String mail) {
    return ADDRESS_HEADER
        .matcher(HEADERS_END.split(mail, 2)[0])
        .results()
        .flatMap(header -> Mentions.in(header.group()).stream())
        .filter(one -> one.kind() == Kind.MAIL)
        .toList();
  }

  private static boolean walk(String json, BiConsumer<String, String> visitor) {
    try (JsonParser parser = JSON.createParser(json)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        JsonStreamContext place = parser.getParsingContext();
        if (token.isScalarValue() && place.inRoot()) {
          return false;
        }
        if (token == JsonToken.FIELD_NAME) {
          visitor.accept("", parser.getText());
        } else if (token == JsonToken.VALUE_STRING || token == JsonToken.VALUE_NUMBER_INT) {
          String key = (place.inArray() ? place.getParent() : place).getCurrentName();
          visitor.accept(Objects.requireNonNullElse(key, ""), parser.getText());
        }
      }
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
