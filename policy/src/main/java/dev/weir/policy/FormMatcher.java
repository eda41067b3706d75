package dev.weir.policy;

import com.hankcs.algorithm.AhoCorasickDoubleArrayTrie;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds every form of every secret in one pass (Aho-Corasick), and sees through line breaks, which
 * base64 tools and terminals put in the middle of a value.
 *
 * <p>The library's own search reports each pattern that ends at a position, so secrets nested in
 * one another would multiply the time. This one steps the same automaton and takes the longest.
 */
@SuppressWarnings("serial") // Inherited; secrets are never serialized.
final class FormMatcher extends AhoCorasickDoubleArrayTrie<SecretForm> {
  private final SecretForm[] forms;
  private final int longest;

  FormMatcher(List<SecretForm> all) {
    // A state lists its patterns by falling index, so in this order the longest comes first.
    Map<String, SecretForm> byText = new LinkedHashMap<>();
    all.stream()
        .sorted(Comparator.comparingInt(form -> form.text().length()))
        .forEach(form -> byText.putIfAbsent(form.text(), form));
    forms = byText.values().toArray(SecretForm[]::new);
    longest = forms.length == 0 ? 0 : forms[forms.length - 1].text().length();
    if (forms.length > 0) {
      build(byText);
    }
  }

  /** The secrets that this view shows and its outer text did not, at offsets in the view. */
  List<Hits.Hit> search(TextView view) {
    Hits hits = new Hits();
    for (TextView.Range range : view.newRanges(longest + SecretForm.MAX_WIDENING)) {
      search(view.text(), range.start(), range.end(), hits);
    }
    return hits.list();
  }

  private void search(String text, int from, int to, Hits hits) {
    // A ring of where the latest characters were, since skipped line breaks hide a match's start.
    int[] positions = new int[Integer.highestOneBit(Math.min(longest, to - from) + 1) * 2];
    int wrap = positions.length - 1;
    int seen = 0;
    int state = 0;
    for (int i = from; i < to; i++) {
      char c = text.charAt(i);
      if (TextView.isLineBreak(c)) {
        continue;
      }
      positions[seen++ & wrap] = i;
      state = next(state, c);
      if (output[state] != null) {
        SecretForm form = forms[output[state][0]];
        int start = positions[(seen - form.text().length()) & wrap];
        hits.add(form.widenStart(text, start), form.widenEnd(text, i + 1), form);
      }
    }
  }

  private int next(int from, char c) {
    int state = from;
    int next = transitionWithRoot(state, c);
    while (next == -1) {
      state = fail[state];
      next = transitionWithRoot(state, c);
    }
    return next;
  }
}
