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

  List<Hits.Hit> search(String text) {
    Hits hits = new Hits();
    // A ring of where the latest characters were, since skipped line breaks hide a match's start.
    int[] positions = new int[Integer.highestOneBit(Math.min(longest, text.length()) + 1) * 2];
    int wrap = positions.length - 1;
    int seen = 0;
    int state = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\n' || c == '\r') {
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
    return hits.list();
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
