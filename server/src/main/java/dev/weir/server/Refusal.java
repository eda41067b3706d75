package dev.weir.server;

/** Ends an HTTP call with this status and {@code {"error": cause}}. The cause quotes no content. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;

  public Refusal(int status, String cause) {
    super(cause, null, false, false);
    this.status = status;
  }

  public int status() {
    return status;
  }
}
