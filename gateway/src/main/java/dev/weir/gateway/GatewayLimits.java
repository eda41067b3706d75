package dev.weir.gateway;

/**
 * What may wait at once. Past either limit a call gets 429.
 *
 * @param calls for verdicts and decisions; as many again may wait for reviews
 * @param bytes in the bodies of those calls; a quarter as much again for reviews
 */
public record GatewayLimits(int calls, long bytes) {
  public static final GatewayLimits DEFAULTS = new GatewayLimits(4_096, 64L << 20);
}
