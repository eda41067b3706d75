package dev.weir.policy.shell;

import java.util.ArrayList;
import java.util.List;

/** Collects the words that an expansion yields, splitting what was not quoted. */
final class Fields {
  private final Budget budget;
  private final List<String> done = new ArrayList<>();
  private final StringBuilder current = new StringBuilder();
  private boolean started;

  Fields(Budget budget) {
    this.budget = budget;
  }

  void add(String text) {
    budget.spend(Budget.ITEM + text.length());
    current.append(text);
    started = true;
  }

  void addSplit(String text, String separators) {
    budget.spend(Budget.ITEM + text.length() * (1L + separators.length() / Budget.ITEM));
    for (int i = 0; i < text.length(); i++) {
      if (separators.indexOf(text.charAt(i)) >= 0) {
        end();
      } else {
        current.append(text.charAt(i));
        started = true;
      }
    }
  }

  void end() {
    if (started) {
      budget.spend(Budget.ITEM);
      done.add(current.toString());
      current.setLength(0);
      started = false;
    }
  }

  List<String> finish() {
    end();
    return done;
  }
}
