package dev.weir.policy.shell;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One shell word before expansion, and how it was written. */
record Word(List<Part> parts, String source) {
  static final Word EMPTY = new Word(List.of(), "");

  private static final Pattern ASSIGNMENT = Pattern.compile("[A-Za-z_]\\w*+(\\[[^=]*\\])?\\+?=");

  sealed interface Part {}

  record Text(String text, boolean quoted) implements Part {}

  /** Such as {@code $name} or <code>${name[subscript]:-operand}</code>. */
  record Parameter(
      String name,
      @Nullable Word subscript,
      String operator,
      Word operand,
      boolean quoted,
      String source)
      implements Part {}

  record Substitution(Statement body, boolean quoted, String source) implements Part {}

  /** {@code <(body)}, or {@code >(body)} when it {@code reads} what the command writes. */
  record ProcessSubstitution(Statement body, boolean reads) implements Part {}

  /** A number, of which only the substitutions inside matter. */
  record Arithmetic(Word expression, String source) implements Part {}

  /** The parentheses of {@code name=(a b)}. */
  record Elements(List<Word> words) implements Part {}

  static Word literal(String text) {
    return new Word(List.of(new Text(text, true)), text);
  }

  boolean isAssignment() {
    return source.indexOf('=') > 0 && ASSIGNMENT.matcher(source.replace("\\\n", "")).lookingAt();
  }

  /** Whether a command's output supplies what follows the last slash. */
  boolean endsInSubstitution() {
    boolean found = false;
    for (Part part : parts) {
      boolean slash = part instanceof Text text && text.text().contains("/");
      found = part instanceof Substitution || (found && !slash);
    }
    return found;
  }
}
