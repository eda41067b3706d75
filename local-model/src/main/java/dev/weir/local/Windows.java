package dev.weir.local;

import ai.djl.huggingface.tokenizers.Encoding;
import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import ai.djl.huggingface.tokenizers.jni.CharSpan;
import ai.djl.util.Utils;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * Cuts a text into overlapping windows of tokens that cover all of it. The training code cuts in
 * the same way: the text is tokenized whole, and each window is wrapped in the special tokens.
 */
final class Windows implements AutoCloseable {
  /** A model's input, and the units of the text that it stands for. */
  @SuppressWarnings("ArrayRecordComponent") // Goes straight into a tensor, and is never compared.
  record Window(long[] ids, int start, int end) {}

  /** Left alone, DJL cuts text at 512 tokens without a word. */
  private static final Map<String, String> WHOLE =
      Map.of("truncation", "false", "padding", "false");

  private final HuggingFaceTokenizer tokenizer;
  private final long[] opening;
  private final long[] closing;
  private final int width;
  private final int stride;

  private Windows(HuggingFaceTokenizer tokenizer, ModelSettings settings) throws IOException {
    this.tokenizer = tokenizer;
    Encoding sample = tokenizer.encode("a", true, false);
    long[] ids = sample.getIds();
    int before = (int) Arrays.stream(sample.getSpecialTokenMask()).takeWhile(m -> m == 1).count();
    int own = tokenizer.encode("a", false, false).getIds().length;
    opening = Arrays.copyOf(ids, before);
    closing = Arrays.copyOfRange(ids, before + own, ids.length);
    width = settings.windowTokens() - opening.length - closing.length;
    stride = width - settings.overlapTokens();
    if (stride < 1) {
      throw new IOException("overlap_tokens in weir.json leaves no room in window_tokens");
    }
  }

  static Windows open(ModelFiles files, ModelSettings settings) throws IOException {
    keepDjlOffline();
    String file = files.require(ModelFiles.TOKENIZER);
    HuggingFaceTokenizer tokenizer = null;
    try (InputStream in = files.open(file)) {
      tokenizer = HuggingFaceTokenizer.newInstance(in, WHOLE);
      return new Windows(tokenizer, settings);
    } catch (IOException | RuntimeException e) {
      if (tokenizer != null) {
        tokenizer.close();
      }
      throw e instanceof IOException known
          ? known
          : new IOException(file + " cannot be loaded: " + e.getMessage(), e);
    }
  }

  /** Online, DJL asks a cloud metadata address who we are, reports that, and fetches libraries. */
  private static void keepDjlOffline() throws IOException {
    System.setProperty("ai.djl.offline", "true");
    System.setProperty("OPT_OUT_TRACKING", "true");
    if (!Utils.isOfflineMode()) {
      throw new IOException("DJL_OFFLINE must be true or unset, or the tokenizer reports its use");
    }
  }

  /** A text without tokens gives one empty window. */
  List<Window> of(String text) {
    Encoding encoding = tokenizer.encode(text, false, false);
    long[] ids = encoding.getIds();
    if (ids.length == 0) {
      return List.of(new Window(wrap(ids), 0, text.length()));
    }
    CharSpan[] spans = encoding.getCharTokenSpans();
    List<Window> windows = new ArrayList<>();
    int to = 0;
    for (int from = 0; to < ids.length; from += stride) {
      to = Math.min(from + width, ids.length);
      // The tokenizer counts code points.
      int start = text.offsetByCodePoints(0, spans[from].getStart());
      int end = text.offsetByCodePoints(0, spans[to - 1].getEnd());
      windows.add(new Window(wrap(Arrays.copyOfRange(ids, from, to)), start, end));
    }
    return windows;
  }

  private long[] wrap(long[] ids) {
    return LongStream.concat(
            LongStream.concat(Arrays.stream(opening), Arrays.stream(ids)), Arrays.stream(closing))
        .toArray();
  }

  @Override
  public void close() {
    tokenizer.close();
  }
}
