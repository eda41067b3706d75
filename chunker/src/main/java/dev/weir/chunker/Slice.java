package dev.weir.chunker;

/** The part of a chunk that belongs to one item, with any separator or marker that follows it. */
public final class Slice {
  private final int item;
  private final String text;
  private final int screenedStart;
  private final Span itemInJoined;
  private final Cut cut;

  Slice(int item, String text, int screenedStart, Span itemInJoined, Cut cut) {
    this.item = item;
    this.text = text;
    this.screenedStart = screenedStart;
    this.itemInJoined = itemInJoined;
    this.cut = cut;
  }

  /** The item's index in the list given to {@link Layout#of}. */
  public int item() {
    return item;
  }

  public String text() {
    return text;
  }

  /**
   * The span of the item under a span of {@link #text}, clamped to both. One that crosses the
   * truncation marker takes in what was cut; one on the marker or the separator alone is empty.
   */
  public Span toItem(int start, int end) {
    int from = clamp(start, 0, text.length());
    int to = clamp(end, from, text.length());
    Span joined = cut.toJoined(screenedStart + from, screenedStart + to);
    return new Span(inItem(joined.start()), inItem(joined.end()));
  }

  private int inItem(int joined) {
    return clamp(joined, itemInJoined.start(), itemInJoined.end()) - itemInJoined.start();
  }

  private static int clamp(int value, int low, int high) {
    return Math.max(low, Math.min(value, high));
  }
}
