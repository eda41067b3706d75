package dev.weir.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.weir.verdicts.Handover;
import dev.weir.verdicts.Item;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * All of a server's own wording in one message, as items for Weir, with the way back into the
 * message. Each text and each file is an item of its own, so that it is read as what it is. Every
 * other field that is not the {@linkplain Vocabulary protocol's}, known or unknown, goes in one
 * item of JSON. Where structured content repeats a text, one item stands for both.
 *
 * <p>{@link #write} and {@link #strip} change the message in place.
 */
final class Excerpt {
  /** Leaves room in a request for files and fields. Further texts go with the fields. */
  private static final int MOST_TEXTS = 200;

  /** The keys under which the SDKs wrap a result that is no object. */
  private static final Set<String> WRAPPERS = Set.of("structuredContent", "content", "result");

  private final Map<Item, Piece> pieces = new LinkedHashMap<>();
  private final Map<String, List<Field>> fieldsBySource = new LinkedHashMap<>();
  private final List<Map.Entry<Field, String>> structured = new ArrayList<>();

  /** What structured content may repeat. */
  private final Map<JsonNode, Consumer<Field>> originals = new HashMap<>();

  /** The message's result or parameters. */
  private final JsonNode body;

  private final List<Piece> all;
  private final boolean hasTwoForms;

  Excerpt(ObjectNode message, String source) {
    body = message.path(Rpc.isResponse(message) ? "result" : "params");
    walk(message, source);
    hasTwoForms = !structured.isEmpty() && !pieces.isEmpty();
    if (hasTwoForms) {
      pieces.values().forEach(this::offerAsJson);
    }
    for (Map.Entry<Field, String> each : structured) {
      if (originals.isEmpty() || !pairTwins(each.getKey(), each.getValue())) {
        addField(each.getKey(), each.getValue());
      }
    }
    all = new ArrayList<>(pieces.values());
    fieldsBySource.forEach((its, fields) -> all.add(Piece.ofFields(its, fields)));
  }

  List<Item> items() {
    return all.stream().map(Piece::item).toList();
  }

  /**
   * Applies masks and cuts. False if they do not fit, or if a cut would reach only one of a
   * result's two forms, since the other may say the same in other words.
   */
  boolean write(List<Handover> given) {
    for (int i = 0; i < all.size(); i++) {
      Handover.Fate fate = given.get(i).fate();
      boolean isOneSided = fate == Handover.Fate.CUT && hasTwoForms && !all.get(i).hasTwin();
      if (fate == Handover.Fate.WITHHELD || isOneSided || !all.get(i).write(given.get(i).text())) {
        return false;
      }
    }
    return true;
  }

  /** Leaves only the protocol's words and media in the message. */
  void strip() {
    all.forEach(Piece::remove);
  }

  private void walk(ObjectNode parent, String source) {
    for (Field field : Field.in(parent, "")) {
      if (!Vocabulary.covers(field.key(), field.value())) {
        take(parent, field, source);
      }
    }
  }

  private void take(ObjectNode parent, Field field, String source) {
    String key = field.key();
    JsonNode value = field.value();
    List<ObjectNode> parts = value instanceof ObjectNode one ? List.of(one) : Json.objectsIn(value);
    Encoded encoded = Encoded.in(parent, field);
    if (encoded != null) {
      addBytes(field, encoded, source);
    } else if (key.equals("text") && value.isTextual() && pieces.size() < MOST_TEXTS) {
      addText(field, new Item(source, value.textValue()), TextNode::valueOf);
    } else if (key.equals("structuredContent") && !value.isNull()) {
      structured.add(Map.entry(field, source));
    } else if (key.equals("inputRequests") && isAskingForInput(parent)) {
      addField(field, Sources.INSTRUCTIONS);
    } else if (Vocabulary.isStructure(key) && !parts.isEmpty()) {
      // A prompt is meant to instruct, but a resource that it quotes is not.
      boolean isQuoted = key.equals("resource") && source.equals(Sources.INSTRUCTIONS);
      parts.forEach(part -> walk(part, isQuoted ? Sources.RESOURCE : source));
    } else {
      addField(field, source);
    }
  }

  /** The same words deeper in a result ask for nothing, and earn no milder reading. */
  @SuppressWarnings("ReferenceEquality") // It is about the place, not the value.
  private boolean isAskingForInput(ObjectNode parent) {
    return parent == body
        && (body.path("resultType").asText().equals("input_required")
            || body.path("status").asText().equals("input_required"));
  }

  private void addBytes(Field field, Encoded encoded, String source) {
    if (encoded.text() != null) {
      addText(field, new Item(source, encoded.text()), text -> new TextNode(encoded.with(text)));
    } else if (encoded.isMedia()) {
      originals.put(field.value(), twin -> {});
    } else {
      addText(field, encoded.asFile(source), TextNode::valueOf);
    }
  }

  private void addText(Field field, Item item, Function<String, JsonNode> form) {
    Piece piece = pieces.computeIfAbsent(item, Piece::new);
    piece.standsFor(field, form);
    originals.put(field.value(), twin -> piece.standsForTwin(twin, form));
  }

  private void addField(Field field, String source) {
    fieldsBySource.computeIfAbsent(source, unused -> new ArrayList<>()).add(field);
  }

  private void offerAsJson(Piece piece) {
    JsonNode json = Json.parse(piece.item().content());
    if (json.isContainerNode() || json.isTextual()) {
      originals.putIfAbsent(json, twin -> piece.standsForTwin(twin, Json::parse));
    }
  }

  /** If anything in the field repeats a piece, pairs that and takes the rest. Else does nothing. */
  private boolean pairTwins(Field field, String source) {
    Consumer<Field> original = originals.get(field.value());
    List<Field> inside = original == null ? Field.in(field.value(), field.key()) : List.of();
    List<Field> unpaired = new ArrayList<>();
    for (Field each : inside) {
      if (!pairTwins(each, source)) {
        unpaired.add(each);
      }
    }
    if (original != null) {
      original.accept(field);
    } else if (unpaired.size() == inside.size()) {
      return false;
    }
    unpaired.stream()
        .filter(each -> !Vocabulary.covers(each.key(), each.value()))
        .forEach(each -> addField(each, source));
    if (!WRAPPERS.contains(field.key()) && !Vocabulary.isStructure(field.key())) {
      addField(field.keyAlone(), source);
    }
    return true;
  }
}
