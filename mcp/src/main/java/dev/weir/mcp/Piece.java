package dev.weir.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.verdicts.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** One item of a request to Weir, and the places in a message that it stands for. */
final class Piece {
  private final Item item;
  private final List<Predicate<String>> writers = new ArrayList<>();
  private final List<Field> places = new ArrayList<>();
  private boolean hasTwin;

  Piece(Item item) {
    this.item = item;
  }

  /** These fields as one JSON text, in which Weir sees keys and whole values as such. */
  static Piece ofFields(String source, List<Field> fields) {
    ArrayNode objects = Json.array();
    ObjectNode object = objects.addObject();
    for (Field field : fields) {
      if (object.has(field.key())) {
        object = objects.addObject();
      }
      object.set(field.key(), field.value());
    }
    Piece piece = new Piece(new Item(source, Json.write(objects.size() == 1 ? object : objects)));
    piece.places.addAll(fields);
    piece.writers.add(text -> writeFields(Json.parse(text), fields));
    return piece;
  }

  Item item() {
    return item;
  }

  /** Whether the structured content repeats this piece. */
  boolean hasTwin() {
    return hasTwin;
  }

  /**
   * @param form makes the place's value of a text; the missing node if it cannot
   */
  void standsFor(Field place, Function<String, JsonNode> form) {
    places.add(place);
    writers.add(
        text -> {
          JsonNode value = form.apply(text);
          if (!value.isMissingNode()) {
            place.set(value);
          }
          return !value.isMissingNode();
        });
  }

  void standsForTwin(Field place, Function<String, JsonNode> form) {
    hasTwin = true;
    standsFor(place, form);
  }

  /** Puts the masked or cut text in each place. False if it no longer fits one of them. */
  boolean write(String text) {
    return item.isFile()
        || text.equals(item.content())
        || writers.stream().allMatch(writer -> writer.test(text));
  }

  void remove() {
    places.forEach(Field::remove);
  }

  private static boolean writeFields(JsonNode json, List<Field> fields) {
    List<Field> given = new ArrayList<>();
    for (JsonNode object : json.isObject() ? List.of(json) : Json.objectsIn(json)) {
      given.addAll(Field.in(object, ""));
    }
    if (!given.stream().map(Field::key).toList().equals(fields.stream().map(Field::key).toList())) {
      return false;
    }
    for (int i = 0; i < fields.size(); i++) {
      fields.get(i).set(given.get(i).value());
    }
    return true;
  }
}
