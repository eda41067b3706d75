package dev.weir.app.logs;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.filter.Filter;
import ch.qos.logback.core.spi.FilterReply;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Lets a library repeat a warning once a minute. With no broker, each of Kafka's clients would warn
 * several times a second. Logback's own duplicate filter never lets a message through again.
 */
public final class RepeatFilter extends Filter<ILoggingEvent> {
  private static final long QUIET_MS = 60_000;
  private static final int MAX_REMEMBERED = 1_000;
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  private final Map<String, Long> shownAt = new HashMap<>();

  @Override
  public synchronized FilterReply decide(ILoggingEvent event) {
    if (!event.getLevel().equals(Level.WARN) || event.getLoggerName().startsWith("dev.weir")) {
      return FilterReply.NEUTRAL;
    }
    // Kafka numbers each retry.
    String kind = NUMBER.matcher(String.valueOf(event.getFormattedMessage())).replaceAll("");
    Long last = shownAt.get(kind);
    if (last != null && Math.abs(event.getTimeStamp() - last) < QUIET_MS) {
      return FilterReply.DENY;
    }
    if (shownAt.size() >= MAX_REMEMBERED) {
      shownAt.clear();
    }
    shownAt.put(kind, event.getTimeStamp());
    return FilterReply.NEUTRAL;
  }
}
