package dev.weir.policy.shell;

import java.util.BitSet;
import java.util.List;

/**
 * A simple command as operators' patterns see it: its text, and which parts are one word or data.
 */
final class CommandText {
  /** Stands for white space inside a word, so that a pattern cannot take it for a word's end. */
  private static final char JOINER = '\u00A0';

  private static final String AROUND_A_WORD = " \t\n'\"=;|&()";

  final SimpleCommand call;
  private final BitSet data = new BitSet();
  private final BitSet insideSpacedWord = new BitSet();
  private final String withoutData;
  private final String joined;

  /**
   * @param dataWords the parts that are only text, such as a commit message
   */
  CommandText(SimpleCommand call, List<String> dataWords) {
    this.call = call;
    StringBuilder blanked = new StringBuilder(call.text());
    for (String word : dataWords) {
      int start = placeOf(word, blanked);
      for (int i = start; start > 0 && i < start + word.length(); i++) {
        data.set(i);
        blanked.setCharAt(i, JOINER);
      }
    }
    withoutData = blanked.toString();
    StringBuilder whole = new StringBuilder(call.text());
    int start = 0;
    for (String word : call.shown()) {
      boolean spaced = false;
      for (int i = 0; i < word.length(); i++) {
        if (Character.isWhitespace(word.charAt(i))) {
          whole.setCharAt(start + i, JOINER);
          spaced = true;
        }
      }
      if (spaced) {
        insideSpacedWord.set(start + 1, start + word.length());
      }
      start += word.length() + 1;
    }
    joined = whole.toString();
  }

  /** The last place where the text stands on its own, or -1. */
  private static int placeOf(String word, StringBuilder text) {
    int start = word.isEmpty() ? -1 : text.lastIndexOf(word);
    for (int tries = 0; start > 0 && tries < DataWords.MOST; tries++) {
      int end = start + word.length();
      if ((AROUND_A_WORD.indexOf(text.charAt(start - 1)) >= 0 || word.contains(" "))
          && (end == text.length() || AROUND_A_WORD.indexOf(text.charAt(end)) >= 0)) {
        return start;
      }
      start = text.lastIndexOf(word, start - 1);
    }
    return -1;
  }

  String withoutData() {
    return withoutData;
  }

  /** The text in which only the spaces between words are white space. */
  String joined() {
    return joined;
  }

  /** Whether a match that starts here starts in data, or just before it. */
  boolean startsData(int offset) {
    return data.get(offset) || (data.get(offset + 1) && call.text().charAt(offset) == ' ');
  }

  /** Whether a match that starts or ends here takes only a part of a quoted phrase. */
  boolean cutsPhrase(int offset) {
    return insideSpacedWord.get(offset);
  }
}
