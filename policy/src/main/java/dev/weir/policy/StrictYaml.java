package dev.weir.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/**
 * Reads one YAML document, and refuses what Jackson's own tree reader would silently misread: it
 * keeps the last of two equal keys, takes an alias for its anchor's name, and drops tags.
 */
final class StrictYaml {
  private static final int MAX_BYTES = 3 << 20;
  private static final YAMLFactory YAML = new YAMLFactory();
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private StrictYaml() {}

  static Entry read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new IllegalArgumentException("the policy file is larger than 3 MiB");
      }
      return parse(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (NoSuchFileException e) {
      throw new IllegalArgumentException("the policy file does not exist", e);
    } catch (AccessDeniedException e) {
      throw new IllegalArgumentException("the policy file cannot be read: permission denied", e);
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException("the policy file is not UTF-8 text", e);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("the policy file is not valid YAML: " + causeOf(e), e);
    } catch (IOException e) {
      throw new IllegalArgumentException("the policy file cannot be read: " + e.getMessage(), e);
    }
  }

  private static Entry parse(String text) throws IOException {
    try (YAMLParser parser = YAML.createParser(text)) {
      if (parser.nextToken() == null) {
        return new Entry("", NODES.missingNode());
      }
      Entry root = new Entry("", value(parser, ""));
      if (parser.nextToken() != null) {
        throw root.fault("must be one YAML document, but a second starts at " + line(parser));
      }
      return root;
    }
  }

  private static JsonNode value(YAMLParser parser, String path) throws IOException {
    if (parser.isCurrentAlias() || parser.getTypeId() != null) {
      throw new Entry(path, NODES.missingNode())
          .fault("is a YAML alias or tag; write the value out, in quotes if it starts with * or !");
    }
    return switch (parser.currentToken()) {
      case START_OBJECT -> mapping(parser, path);
      case START_ARRAY -> list(parser, path);
      case VALUE_NULL -> NODES.nullNode();
      case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> NODES.pojoNode(parser.getText());
      default -> NODES.textNode(parser.getText());
    };
  }

  private static JsonNode mapping(YAMLParser parser, String path) throws IOException {
    ObjectNode mapping = NODES.objectNode();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = parser.currentName();
      if (mapping.has(key)) {
        throw new Entry(path, mapping).get(key).fault("is given twice, again at " + line(parser));
      }
      parser.nextToken();
      mapping.set(key, value(parser, Entry.pathOf(path, key)));
    }
    return mapping;
  }

  private static JsonNode list(YAMLParser parser, String path) throws IOException {
    ArrayNode list = NODES.arrayNode();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      list.add(value(parser, path + "[" + list.size() + "]"));
    }
    return list;
  }

  private static String line(YAMLParser parser) {
    return "line " + parser.currentTokenLocation().getLineNr();
  }

  private static String causeOf(JsonProcessingException e) {
    if (e.getCause() instanceof MarkedYAMLException marked) {
      return "line %d, column %d: %s"
          .formatted(
              marked.getProblemMark().getLine() + 1,
              marked.getProblemMark().getColumn() + 1,
              Entry.shown(marked.getProblem()));
    }
    return Entry.shown(e.getOriginalMessage());
  }
}
