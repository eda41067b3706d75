package dev.weir.hooks.connect;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * A settings file's text. An edit changes one value and leaves every other character, so that
 * comments and layout stay. A path is a list of keys, with an element's index as its key.
 */
interface Document {
  String text();

  JsonNode tree();

  /** Replaces a value, or adds it to its parent, which must exist. */
  Document with(List<String> path, JsonNode value);

  Document without(List<String> path);
}
