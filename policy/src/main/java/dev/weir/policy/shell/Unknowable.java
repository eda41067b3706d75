package dev.weir.policy.shell;

/** Ends the reading of text whose effect cannot be told. */
final class Unknowable extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Hazard hazard;

  Unknowable(Hazard hazard) {
    super(hazard.name(), null, false, false);
    this.hazard = hazard;
  }

  static Unknowable unparsable() {
    return new Unknowable(Hazard.UNPARSABLE);
  }

  Hazard hazard() {
    return hazard;
  }
}
