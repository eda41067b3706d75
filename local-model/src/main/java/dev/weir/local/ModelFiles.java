package dev.weir.local;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A model's files, in a folder or in the jar. Each list names the places where exporters put one.
 */
final class ModelFiles {
  static final List<String> GRAPH =
      List.of("model.onnx", "onnx/model.onnx", "model_quantized.onnx", "onnx/model_quantized.onnx");
  static final List<String> TOKENIZER = List.of("tokenizer.json", "onnx/tokenizer.json");
  static final List<String> CONFIG = List.of("config.json", "onnx/config.json");
  static final List<String> SETTINGS = List.of("weir.json");

  private static final ObjectMapper JSON = new ObjectMapper();

  private final @Nullable Path folder;

  /** Loading reads the graph three times, and unpacking it is slow. */
  private final Map<String, byte[]> unpacked = new ConcurrentHashMap<>();

  private ModelFiles(@Nullable Path folder) {
    this.folder = folder;
  }

  static ModelFiles builtIn() {
    return new ModelFiles(null);
  }

  static ModelFiles in(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new IOException("there is no such folder, and a Hugging Face id needs a revision");
    }
    return new ModelFiles(folder);
  }

  /** Where a large graph keeps its weights. */
  static List<String> weightsBeside(String graph) {
    return List.of(graph + "_data", graph + ".data");
  }

  String require(List<String> places) throws IOException {
    String file = find(places);
    if (file == null) {
      throw new IOException(places.get(0) + " is missing");
    }
    return file;
  }

  private @Nullable String find(List<String> places) {
    return places.stream().filter(this::has).findFirst().orElse(null);
  }

  private boolean has(String file) {
    return folder == null
        ? ModelFiles.class.getResource("builtin/" + file) != null
        : Files.isRegularFile(folder.resolve(file));
  }

  InputStream open(String file) throws IOException {
    return folder == null
        ? new ByteArrayInputStream(unpack(file))
        : Files.newInputStream(folder.resolve(file));
  }

  /** A file of the built-in model. */
  byte[] unpack(String file) throws IOException {
    byte[] bytes = unpacked.get(file);
    if (bytes == null) {
      try (InputStream in = ModelFiles.class.getResourceAsStream("builtin/" + file)) {
        bytes = Objects.requireNonNull(in).readAllBytes();
      }
      unpacked.put(file, bytes);
    }
    return bytes;
  }

  /** The file's path, or null when it is in the jar. */
  @Nullable Path path(String file) {
    return folder == null ? null : folder.resolve(file);
  }

  JsonNode json(String file) throws IOException {
    try (InputStream in = open(file)) {
      JsonNode json = JSON.readTree(in);
      if (!json.isObject()) {
        throw new IOException(file + " is not a JSON object");
      }
      return json;
    } catch (JsonProcessingException e) {
      throw new IOException(file + " is not valid JSON", e);
    }
  }

  JsonNode optionalJson(List<String> places) throws IOException {
    String file = find(places);
    return file == null ? MissingNode.getInstance() : json(file);
  }

  /** A digest of the weights and the tokenizer, so that a retrained model is a new version. */
  interface Digest {
    String await() throws IOException;
  }

  Digest startDigest() {
    CompletableFuture<Digest> outcome =
        CompletableFuture.supplyAsync(
            () -> {
              try {
                String digest = digest();
                return () -> digest;
              } catch (IOException e) {
                return () -> {
                  throw e;
                };
              }
            });
    return () -> outcome.join().await();
  }

  private String digest() throws IOException {
    MessageDigest digest = sha256();
    for (List<String> places : List.of(GRAPH, weightsBeside(require(GRAPH)), TOKENIZER)) {
      String file = find(places);
      if (file != null) {
        try (InputStream in = new DigestInputStream(open(file), digest)) {
          in.transferTo(OutputStream.nullOutputStream());
        }
      }
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }
}
