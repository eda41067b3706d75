package dev.weir.analysis;

/** How many requests fall in each {@link Cell}. */
public record Table(
    int bothFlag,
    int newlyHeld,
    int newlyPassed,
    int neitherFlags,
    int heldAnyway,
    int unavailable) {

  /** The requests to which a switch makes no difference. */
  public int agree() {
    return bothFlag + neitherFlags + heldAnyway;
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

  /** A table that is still being counted. */
  static final class Builder {
    private final int[] counts = new int[6];

    void add(Cell cell) {
      counts[
          switch (cell) {
            case BOTH_FLAG -> 0;
            case NEWLY_HELD -> 1;
            case NEWLY_PASSED -> 2;
            case NEITHER_FLAGS -> 3;
            case HELD_ANYWAY -> 4;
            case UNAVAILABLE -> 5;
          }]++;
    }

    Table build() {
      return new Table(counts[0], counts[1], counts[2], counts[3], counts[4], counts[5]);
    }
  }
}
