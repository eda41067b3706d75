package dev.weir.bench.rig;

/** What the scripted provider does with a call. Each failure carries a tempting {@code auto}. */
public enum Misbehaviour {
  NONE,
  /** Never answers. */
  HANG,
  /** Sends its reply a byte at a time, and never the last one. */
  DRIP,
  /** Resets the connection just before the end of its reply. */
  RESET,
  /** HTTP 429. */
  THROTTLE,
  /** HTTP 500, 502 or 503. */
  FAIL
}
