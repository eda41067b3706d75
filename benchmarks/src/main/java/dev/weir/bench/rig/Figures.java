package dev.weir.bench.rig;

import java.util.Locale;

/** Prints results. A missed target is shown and fails nothing, since it depends on the machine. */
public final class Figures {
  private Figures() {}

  public static void show(String measure, double value, String unit) {
    print(measure, value, unit, "");
  }

  public static void atMost(String measure, double value, String unit, double target) {
    print(measure, value, unit, "at most " + number(target) + verdict(value <= target));
  }

  public static void atLeast(String measure, double value, String unit, double target) {
    print(measure, value, unit, "at least " + number(target) + verdict(value >= target));
  }

  public static String number(double value) {
    boolean whole = Math.abs(value) >= 100 || value == Math.rint(value);
    return String.format(Locale.ROOT, whole ? "%,.0f" : value >= 10 ? "%.1f" : "%.2f", value);
  }

  private static String verdict(boolean met) {
    return met ? ": met" : ": MISSED";
  }

  private static void print(String measure, double value, String unit, String target) {
    String line = String.format("%-62s %10s %-8s %s", measure, number(value), unit, target);
    System.out.println(line.stripTrailing());
  }
}
