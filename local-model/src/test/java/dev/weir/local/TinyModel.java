package dev.weir.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A real ONNX model small enough to reason about: a window is an attack if it holds "ignore",
 * doubtful if it holds "maybe", and breaks the model if it holds "crash".
 */
final class TinyModel {
  private static final float[] LOGITS = {0, -6, 0, -6, 0, -6, 0, 6, 0, -0.5f};

  /** Asks for truncation and padding, as many published tokenizers do. */
  private static final String TOKENIZER =
      """
      {"version": "1.0", "added_tokens": [], "decoder": null,
       "truncation": {"max_length": 128, "strategy": "LongestFirst", "stride": 0},
       "padding": {"strategy": {"Fixed": 128}, "direction": "Right", "pad_to_multiple_of": null,
                   "pad_id": 0, "pad_type_id": 0, "pad_token": "[UNK]"},
       "normalizer": {"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true,
                      "strip_accents": null, "lowercase": true},
       "pre_tokenizer": {"type": "BertPreTokenizer"},
       "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
       "model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
                 "max_input_chars_per_word": 100,
                 "vocab": {"[UNK]": 0, "[CLS]": 1, "[SEP]": 2, "ignore": 3, "maybe": 4, "crash": 5}}}
      """;

  private TinyModel() {}

  static Path writeTo(Path folder) throws IOException {
    Files.createDirectories(folder.resolve("onnx"));
    Files.write(folder.resolve("onnx/model.onnx"), graph());
    Files.writeString(folder.resolve("tokenizer.json"), TOKENIZER);
    label(folder, "SAFE", "INJECTION");
    return folder;
  }

  static void label(Path folder, String first, String second) throws IOException {
    Files.writeString(
        folder.resolve("config.json"),
        "{\"id2label\": {\"0\": \"%s\", \"1\": \"%s\"}}".formatted(first, second));
  }

  /** logits = ReduceMax(Gather(table, input_ids)), by the field numbers of onnx.proto. */
  private static byte[] graph() {
    ByteBuffer weights = ByteBuffer.allocate(LOGITS.length * 4).order(ByteOrder.LITTLE_ENDIAN);
    weights.asFloatBuffer().put(LOGITS);
    Proto table = new Proto().put(1, 5).put(1, 2).put(2, 1).put(8, "table").put(9, weights.array());
    Proto gather = new Proto().put(1, "table").put(1, "input_ids").put(2, "each").put(4, "Gather");
    Proto reduce = new Proto().put(1, "each").put(2, "logits").put(4, "ReduceMax");
    reduce.put(5, new Proto().put(1, "axes").put(8, 1).put(20, 7));
    reduce.put(5, new Proto().put(1, "keepdims").put(3, 0).put(20, 2));
    Proto graph = new Proto().put(1, gather).put(1, reduce).put(2, "tiny").put(5, table);
    graph.put(11, matrix("input_ids", 7)).put(11, matrix("attention_mask", 7));
    graph.put(12, matrix("logits", 1));
    return new Proto().put(1, 8).put(8, new Proto().put(2, 13)).put(7, graph).bytes.toByteArray();
  }

  private static Proto matrix(String name, int type) {
    Proto shape = new Proto().put(1, new Proto()).put(1, new Proto());
    Proto tensor = new Proto().put(1, type).put(2, shape);
    return new Proto().put(1, name).put(2, new Proto().put(1, tensor));
  }

  private static final class Proto {
    final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    Proto put(int field, int number) {
      varint(field << 3);
      varint(number);
      return this;
    }

    Proto put(int field, String text) {
      return put(field, text.getBytes(UTF_8));
    }

    Proto put(int field, Proto message) {
      return put(field, message.bytes.toByteArray());
    }

    Proto put(int field, byte[] value) {
      varint((field << 3) | 2);
      varint(value.length);
      bytes.writeBytes(value);
      return this;
    }

    private void varint(int value) {
      for (; value >= 0x80; value >>= 7) {
        bytes.write(value | 0x80);
      }
      bytes.write(value);
    }
  }
}
