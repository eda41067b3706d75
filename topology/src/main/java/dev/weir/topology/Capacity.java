package dev.weir.topology;

import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Bounds the requests that a process holds in memory, by number and by size. Tickets are granted in
 * order of arrival, so no partition starves another. Safe for several stream threads.
 */
final class Capacity {
  private final int maxRequests;
  private final long maxUnits;
  private final Set<Ticket> queue = new LinkedHashSet<>();
  private int requests;
  private long units;

  Capacity(int maxRequests, long maxUnits) {
    this.maxRequests = maxRequests;
    this.maxUnits = maxUnits;
  }

  /** Enough waiting requests that no slot idles between two polls, in a quarter of the heap. */
  static Capacity forSlots(int maxInFlight) {
    // A unit costs two bytes, once in its item and 1.2 times in its chunks.
    long maxUnits = Runtime.getRuntime().maxMemory() / 20;
    return new Capacity((int) Math.min(Math.max(4L * maxInFlight, 256), 65_536), maxUnits);
  }

  synchronized Ticket request(long size) {
    Ticket ticket = new Ticket(size);
    queue.add(ticket);
    grant();
    return ticket;
  }

  /** Returns a ticket, whether or not it was granted. */
  synchronized void release(Ticket ticket) {
    if (!queue.remove(ticket) && ticket.granted) {
      ticket.granted = false;
      requests--;
      units -= ticket.size;
    }
    grant();
  }

  private void grant() {
    while (!queue.isEmpty()) {
      Ticket next = queue.iterator().next();
      // A request larger than the whole allowance runs alone.
      if (requests > 0 && (requests >= maxRequests || units + next.size > maxUnits)) {
        return;
      }
      queue.remove(next);
      requests++;
      units += next.size;
      next.granted = true;
    }
  }

  /** One request's place in the queue, and then in memory. */
  static final class Ticket {
    private final long size;
    private volatile boolean granted;

    private Ticket(long size) {
      this.size = size;
    }

    boolean isGranted() {
      return granted;
    }
  }
}
