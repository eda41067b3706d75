package dev.weir.classifier.rules;

import java.util.List;

/** A list of rules that can be run over a text. */
interface RuleSet {
  /** What a rule matched, in units of the text. */
  record Match(String category, int start, int end) {}

  List<Match> find(String text);

  /** The rules as text, which changes whenever one of them does. */
  String source();
}
