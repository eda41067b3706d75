package dev.weir.bench.throughput;

import dev.weir.bench.rig.Figures;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A bar chart in SVG, with a group of bars for each number of calls in flight. */
final class Plot {
  private static final List<String> NAMES =
      List.of("Bare HTTP client, no Kafka", "Weir", "Parallel Consumer", "Blocking Streams step");
  private static final int WIDTH = 720;
  private static final int LABELS = 210;
  private static final int LONGEST_BAR = 440;
  private static final int ROW = 26;

  private final Map<Integer, List<Double>> rates = new LinkedHashMap<>();

  void add(int slots, double bare, double weir, double parallel, double blocking) {
    rates.put(slots, List.of(bare, weir, parallel, blocking));
  }

  String svg() {
    double most = rates.values().stream().flatMap(List::stream).reduce(1.0, Math::max);
    StringBuilder marks = new StringBuilder();
    int y = 30;
    marks.append(
        text(
            16, y, "font-size=\"16\" font-weight=\"bold\"", "Answers a second, with 200 ms calls"));
    for (Map.Entry<Integer, List<Double>> group : rates.entrySet()) {
      y += ROW + 10;
      marks.append(
          text(16, y, "font-weight=\"bold\"", Figures.number(group.getKey()) + " calls in flight"));
      for (int i = 0; i < NAMES.size(); i++) {
        y += ROW;
        marks.append(bar(y, NAMES.get(i), group.getValue().get(i), most));
      }
    }
    return """
        <svg xmlns="http://www.w3.org/2000/svg" width="%s" height="%s" font-family="sans-serif" \
        font-size="13" fill="#1f2933">
        <rect width="100%%" height="100%%" fill="#fff"/>
        %s</svg>
        """
        .formatted(WIDTH, y + 22, marks);
  }

  private static String bar(int y, String name, double rate, double most) {
    long length = Math.max(1, Math.round(LONGEST_BAR * rate / most));
    String colour = name.equals("Weir") ? "#0b6e99" : "#b4bec8";
    return text(LABELS - 10, y, "text-anchor=\"end\"", name)
        + "<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"18\" fill=\"%s\"/>\n"
            .formatted(LABELS, y - 14, length, colour)
        + text(LABELS + length + 6, y, "text-anchor=\"start\"", Figures.number(Math.rint(rate)));
  }

  private static String text(long x, int y, String attributes, String words) {
    return "<text x=\"%s\" y=\"%s\" %s>%s</text>\n".formatted(x, y, attributes, words);
  }
}
