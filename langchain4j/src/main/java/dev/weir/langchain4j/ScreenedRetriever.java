package dev.weir.langchain4j;

import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.rag.content.Content;
import dev.langchain4j.rag.content.retriever.ContentRetriever;
import dev.langchain4j.rag.query.Query;
import dev.weir.client.Screened;
import dev.weir.verdicts.Handover;
import dev.weir.verdicts.RedactedText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Screens retrieved pieces side by side, so that a poisoned one does not take the rest with it. */
record ScreenedRetriever(Screening screening, String source, ContentRetriever retriever)
    implements ContentRetriever {

  @Override
  public List<Content> retrieve(Query query) {
    return Screening.await(screenAll(conversationOf(query), retriever.retrieve(query)));
  }

  @Override
  public CompletableFuture<List<Content>> retrieveAsync(Query query) {
    Conversation in = conversationOf(query);
    return retriever.retrieveAsync(query).thenCompose(pieces -> screenAll(in, pieces));
  }

  private Conversation conversationOf(Query query) {
    return screening.conversationOf(
        query.metadata() == null ? null : query.metadata().chatMemoryId(), null);
  }

  private CompletableFuture<List<Content>> screenAll(Conversation in, List<Content> pieces) {
    List<CompletableFuture<Content>> screened =
        pieces.stream().map(piece -> screen(in, piece)).toList();
    return CompletableFuture.allOf(screened.toArray(CompletableFuture<?>[]::new))
        .thenApply(all -> screened.stream().map(CompletableFuture::join).toList());
  }

  private CompletableFuture<Content> screen(Conversation in, Content piece) {
    TextSegment segment = piece.textSegment();
    // A content injector can put metadata, such as a page's title, in the prompt.
    Map<String, Object> entries = segment.metadata().toMap();
    String metadata = linesOf(entries);
    List<String> parts =
        metadata.isEmpty() ? List.of(segment.text()) : List.of(segment.text(), metadata);
    return screening
        .screen(in, source, parts)
        .thenApply(screened -> Content.from(applied(screened, entries), piece.metadata()));
  }

  private static String linesOf(Map<String, Object> entries) {
    return entries.entrySet().stream()
        .map(entry -> entry.getKey() + ": " + entry.getValue())
        .collect(Collectors.joining("\n"));
  }

  private static TextSegment applied(Screened screened, Map<String, Object> entries) {
    if (!screened.isUsable() && !screened.isCut()) {
      return TextSegment.from(screened.contentOrNotice());
    }
    List<Handover> handed = screened.items();
    // A cut may run across entries, so metadata that was cut is dropped whole.
    if (handed.size() > 1 && handed.get(1).fate() == Handover.Fate.CUT) {
      return TextSegment.from(handed.get(0).text());
    }
    RedactedText lines = new RedactedText(linesOf(entries), screened.verdict().redactionsOf(1));
    Map<String, Object> masked = new HashMap<>();
    int start = 0;
    for (Map.Entry<String, Object> entry : entries.entrySet()) {
      String sent = entry.getValue().toString();
      int keyEnd = start + entry.getKey().length();
      int end = keyEnd + ": ".length() + sent.length();
      String value = lines.masked(end - sent.length(), end);
      // A value that holds no secret keeps its type.
      masked.put(lines.masked(start, keyEnd), value.equals(sent) ? entry.getValue() : value);
      start = end + 1;
    }
    return TextSegment.from(handed.get(0).text(), Metadata.from(masked));
  }
}
