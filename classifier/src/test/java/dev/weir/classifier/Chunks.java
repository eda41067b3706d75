package dev.weir.classifier;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Short ways to make chunks and wait for their assessments. */
final class Chunks {
  private Chunks() {}

  static Chunk web(String content) {
    return Chunk.of("web", Origin.EXTERNAL, content);
  }

  static List<Chunk> pages(String... contents) {
    return Stream.of(contents).map(Chunks::web).toList();
  }

  static List<Answer> answers(CompletableFuture<List<Answer>> future) {
    return future.orTimeout(60, SECONDS).join();
  }

  static List<Assessment> assessments(CompletableFuture<List<Answer>> future) {
    return answers(future).stream().map(Answer::assessment).toList();
  }

  static Answer answer(Screener screener, String content) {
    return answers(screener.screen(pages(content), null)).get(0);
  }

  static Assessment assess(Screener screener, String content) {
    return answer(screener, content).assessment();
  }

  static Limits slots(int slots) {
    return new Limits(slots, null, null, null, null, null);
  }
}
