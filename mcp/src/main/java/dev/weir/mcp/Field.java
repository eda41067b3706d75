package dev.weir.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A place in a message, with the value that stood there and the ways to change it. */
record Field(String key, JsonNode value, Consumer<JsonNode> setter, Runnable remover) {
  /** The fields of an object, or the elements of an array under the array's own key. */
  static List<Field> in(JsonNode container, String arrayKey) {
    List<Field> fields = new ArrayList<>();
    if (container instanceof ObjectNode object) {
      object.fieldNames().forEachRemaining(key -> fields.add(of(object, key)));
    } else if (container instanceof ArrayNode array) {
      for (int i = 0; i < array.size(); i++) {
        int index = i;
        fields.add(
            new Field(
                arrayKey,
                array.get(i),
                value -> array.set(index, value),
                () -> array.setNull(index)));
      }
    }
    return fields;
  }

  static Field of(ObjectNode parent, String key) {
    return new Field(
        key, parent.path(key), value -> parent.set(key, value), () -> parent.remove(key));
  }

  /** Stands for this field's key alone. */
  Field keyAlone() {
    return new Field(key, NullNode.getInstance(), value -> {}, remover);
  }

  void set(JsonNode other) {
    setter.accept(other);
  }

  void remove() {
    remover.run();
  }
}
