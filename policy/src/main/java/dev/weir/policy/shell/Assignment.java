package dev.weir.policy.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An expanded {@code name=value}, {@code name+=value} or {@code name[subscript]=value}. */
record Assignment(String name, @Nullable String subscript, boolean appends, String value) {
  private static final Pattern TARGET =
      Pattern.compile("([A-Za-z_]\\w*+)(?:\\[([^=]*)\\])?(\\+?)=");

  static @Nullable Assignment parse(String text) {
    Matcher target = TARGET.matcher(text);
    if (!target.lookingAt()) {
      return null;
    }
    return new Assignment(
        target.group(1), target.group(2), !target.group(3).isEmpty(), text.substring(target.end()));
  }

  /** The index that a subscript or a positional parameter's name spells, or else -1. */
  static int index(String text) {
    boolean digits = text.chars().allMatch(c -> c >= '0' && c <= '9');
    return digits && !text.isEmpty() && text.length() < 9 ? Integer.parseInt(text) : -1;
  }

  void applyTo(Variables variables) {
    if (subscript == null && !appends) {
      variables.set(name, value);
    } else {
      List<String> changed = variables.get(name).stream().map(this::change).toList();
      variables.set(name, variables.union(List.of(changed)));
    }
  }

  private String change(String old) {
    // What is appended to a variable from outside may be all that it holds.
    boolean unset = old.equals(Unknowns.VALUE);
    List<String> elements = new ArrayList<>(unset ? List.of() : Variables.elements(old));
    int index = subscript == null ? 0 : index(subscript);
    if (value.startsWith("\0")) {
      elements.addAll(Variables.elements(value));
    } else if (index >= 0 && index < elements.size()) {
      elements.set(index, appends ? elements.get(index) + value : value);
    } else {
      elements.add(value);
    }
    return Variables.array(elements);
  }
}
