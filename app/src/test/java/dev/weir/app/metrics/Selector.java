package dev.weir.app.metrics;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A metric that a file names, with one label's value if the file asks for one. */
record Selector(String name, String label) {
  private static final Pattern METRIC =
      Pattern.compile("\\b((?:weir|jvm|process|system)_[a-z0-9_]+)(?:\\{([^}]*)})?");
  private static final Pattern MATCHER = Pattern.compile("(\\w+)(?:=~|!~|!=|=)\"([^\"]*)\"");

  /** Prometheus adds these as it scrapes. */
  private static final List<String> TARGET_LABELS = List.of("job", "instance");

  static List<Selector> allIn(String text) {
    List<Selector> all = new ArrayList<>();
    for (MatchResult metric : METRIC.matcher(text.replace("\\\"", "\"")).results().toList()) {
      all.add(new Selector(metric.group(1), ""));
      String labels = metric.group(2) == null ? "" : metric.group(2);
      for (MatchResult matcher : MATCHER.matcher(labels).results().toList()) {
        if (!TARGET_LABELS.contains(matcher.group(1))) {
          for (String value : matcher.group(2).split("\\|", -1)) {
            all.add(new Selector(metric.group(1), matcher.group(1) + "=\"" + value + "\""));
          }
        }
      }
    }
    return all;
  }

  boolean selects(String series) {
    return Endpoint.nameOf(series).equals(name)
        && Pattern.compile(label.isEmpty() ? "" : "[{,]" + label).matcher(series).find();
  }
}
