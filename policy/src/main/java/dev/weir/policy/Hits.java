package dev.weir.policy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Where secrets were found, with spans that overlap joined under the longest secret's name. */
final class Hits {
  record Hit(int start, int end, SecretForm form) {}

  private static final Comparator<SecretForm> BY_LENGTH =
      Comparator.comparingInt(SecretForm::secretLength)
          .thenComparingInt(form -> form.text().length());

  private final List<Hit> hits = new ArrayList<>();

  /** Each span must end after the start of the last one. */
  void add(int start, int end, SecretForm form) {
    Hit joined = new Hit(start, end, form);
    while (!hits.isEmpty() && hits.get(hits.size() - 1).end() > joined.start()) {
      joined = join(hits.remove(hits.size() - 1), joined);
    }
    hits.add(joined);
  }

  List<Hit> list() {
    return hits;
  }

  private static Hit join(Hit earlier, Hit later) {
    boolean laterIsLonger = BY_LENGTH.compare(later.form(), earlier.form()) > 0;
    return new Hit(
        Math.min(earlier.start(), later.start()),
        Math.max(earlier.end(), later.end()),
        laterIsLonger ? later.form() : earlier.form());
  }
}
