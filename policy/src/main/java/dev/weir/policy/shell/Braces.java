package dev.weir.policy.shell;

import dev.weir.policy.shell.Word.Part;
import dev.weir.policy.shell.Word.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Brace expansion: <code>a{b,c}</code> becomes {@code ab ac}. */
final class Braces {
  private static final Pattern PIECE = Pattern.compile("[{,}]|[^{,}]++");
  private static final Pattern LETTERS = Pattern.compile("[A-Za-z]\\.\\.[A-Za-z](\\.\\.-?\\d++)?");
  private static final Text OPEN = new Text("{", false);
  private static final Text COMMA = new Text(",", false);
  private static final Text CLOSE = new Text("}", false);
  private static final Text RANGE_END = new Text("", false);

  private record Group(List<List<Part>> prefixes, List<List<Part>> alternatives) {}

  private Braces() {}

  /** A range of numbers stays as written: no rule turns on it, and it may be huge. */
  static List<List<Part>> expand(List<Part> parts, Budget budget) {
    if (parts.stream().noneMatch(Braces::mayOpen)) {
      return List.of(parts);
    }
    List<Part> pieces = pieces(parts, budget);
    BitSet active = activePunctuation(pieces);
    if (active.isEmpty()) {
      return List.of(parts);
    }
    Deque<Group> open = new ArrayDeque<>();
    List<List<Part>> words = List.of(new ArrayList<>());
    for (int i = 0; i < pieces.size(); i++) {
      Part piece = pieces.get(i);
      if (!active.get(i)) {
        budget.spend(4L * words.size());
        words.forEach(word -> word.add(piece));
        continue;
      }
      if (OPEN.equals(piece)) {
        open.push(new Group(words, new ArrayList<>()));
      } else {
        open.element().alternatives().addAll(words);
      }
      words = CLOSE.equals(piece) ? product(open.pop(), budget) : List.of(new ArrayList<>());
    }
    return words;
  }

  private static boolean mayOpen(Part part) {
    return part instanceof Text text && !text.quoted() && text.text().indexOf('{') >= 0;
  }

  private static List<Part> pieces(List<Part> parts, Budget budget) {
    List<Part> pieces = new ArrayList<>();
    for (Part part : parts) {
      if (!(part instanceof Text text) || text.quoted()) {
        pieces.add(part);
        continue;
      }
      for (Matcher piece = PIECE.matcher(text.text()); piece.find(); ) {
        budget.spend(Budget.ITEM);
        String found = piece.group();
        boolean enclosed =
            text.text().startsWith("{", piece.start() - 1)
                && text.text().startsWith("}", piece.end());
        if (enclosed && LETTERS.matcher(found).matches()) {
          addRange(found.charAt(0), found.charAt(3), pieces);
          budget.spend(26 * Budget.STEP);
        } else {
          pieces.add(new Text(found, false));
        }
      }
    }
    return pieces;
  }

  private static void addRange(char first, char last, List<Part> pieces) {
    for (int letter = first; letter != last; letter += Integer.signum(last - first)) {
      pieces.add(new Text(Character.toString(letter), true));
      pieces.add(COMMA);
    }
    pieces.add(new Text(String.valueOf(last), true));
    pieces.add(RANGE_END);
  }

  private static boolean isRangeOfOne(List<Part> pieces, int close) {
    return RANGE_END.equals(pieces.get(close - 1));
  }

  /** The braces that pair up around a comma, and those commas. */
  private static BitSet activePunctuation(List<Part> pieces) {
    BitSet active = new BitSet();
    Deque<List<Integer>> open = new ArrayDeque<>();
    for (int i = 0; i < pieces.size(); i++) {
      Part piece = pieces.get(i);
      if (OPEN.equals(piece)) {
        open.push(new ArrayList<>(List.of(i)));
      } else if (COMMA.equals(piece) && !open.isEmpty()) {
        open.element().add(i);
      } else if (CLOSE.equals(piece) && !open.isEmpty()) {
        List<Integer> group = open.pop();
        if (group.size() > 1 || isRangeOfOne(pieces, i)) {
          group.forEach(active::set);
          active.set(i);
        }
      }
    }
    return active;
  }

  private static List<List<Part>> product(Group group, Budget budget) {
    List<List<Part>> words = new ArrayList<>();
    for (List<Part> prefix : group.prefixes()) {
      for (List<Part> alternative : group.alternatives()) {
        budget.spend(Budget.STEP + 4L * (prefix.size() + alternative.size()));
        List<Part> word = new ArrayList<>(prefix);
        word.addAll(alternative);
        words.add(word);
      }
    }
    return words;
  }
}
