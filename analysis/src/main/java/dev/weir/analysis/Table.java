package dev.weir.analysis;

/** How many requests fall in each {@link Cell}. */
public record Table(
    int bothFlag, int newlyHeld, int newlyPassed, int neitherFlags, int unavailable) {
  public static final Table EMPTY = new Table(0, 0, 0, 0, 0);

  public Table plus(Cell cell, int count) {
    return new Table(
        bothFlag + (cell == Cell.BOTH_FLAG ? count : 0),
        newlyHeld + (cell == Cell.NEWLY_HELD ? count : 0),
        newlyPassed + (cell == Cell.NEWLY_PASSED ? count : 0),
        neitherFlags + (cell == Cell.NEITHER_FLAGS ? count : 0),
        unavailable + (cell == Cell.UNAVAILABLE ? count : 0));
  }

  public int agree() {
    return bothFlag + neitherFlags;
  }

  public int disagree() {
    return newlyHeld + newlyPassed;
  }

  /** The requests that both sides answered. */
  public int answered() {
    return agree() + disagree();
  }

  public int total() {
    return answered() + unavailable;
  }

  public Rate agreement() {
    return Rate.of(agree(), answered());
  }
}
