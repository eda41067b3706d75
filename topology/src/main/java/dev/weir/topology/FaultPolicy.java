package dev.weir.topology;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.FencedInstanceIdException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.streams.errors.MissingSourceTopicException;

/**
 * Decides what follows the death of a stream thread. A new thread starts from the last commit, so
 * it is always safe; but a process that can never get further should exit and say why.
 */
final class FaultPolicy {
  private static final int MAX_RESTARTS = 5;
  private static final Duration WINDOW = Duration.ofMinutes(1);

  private static final List<Class<? extends Throwable>> LASTING =
      List.of(
          Error.class,
          SetupException.class,
          ConfigException.class,
          AuthenticationException.class,
          AuthorizationException.class,
          FencedInstanceIdException.class,
          RecordTooLargeException.class,
          MissingSourceTopicException.class);

  private final Deque<Long> restarts = new ArrayDeque<>();

  synchronized boolean isWorthAnotherThread(Throwable fault, long nowNanos) {
    for (Throwable cause = fault; cause != null; cause = cause.getCause()) {
      for (Class<? extends Throwable> lasting : LASTING) {
        if (lasting.isInstance(cause)) {
          return false;
        }
      }
    }
    restarts.removeIf(then -> nowNanos - then > WINDOW.toNanos());
    restarts.add(nowNanos);
    return restarts.size() <= MAX_RESTARTS;
  }
}
