package dev.weir.server;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Ticker;
import dev.weir.verdicts.Item;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Limits how many different wrong tokens one address may try in a minute. One stale token, sent
 * again and again, counts once.
 *
 * <p>Past the limit even a right token is refused, or the answer would still tell right from wrong.
 * But all callers may share a proxy's address, so a token that is too long to guess always works:
 * nobody can lock its holder out.
 */
final class Guesses {
  static final Duration WINDOW = Duration.ofMinutes(1);
  static final int MOST = 10;

  private static final Logger LOG = LoggerFactory.getLogger(Guesses.class);
  private static final int UNGUESSABLE_UNITS = 32;

  private final Cache<String, Set<String>> wrongByAddress;

  Guesses(Ticker time) {
    wrongByAddress =
        Caffeine.newBuilder()
            .expireAfterWrite(WINDOW)
            .maximumSize(10_000)
            .ticker(time)
            .executor(Runnable::run)
            .build();
  }

  /** Counts a wrong token. Returns false if the caller must not learn whether this one is right. */
  boolean admit(String address, String token, boolean right) {
    if (token.isEmpty() || (right && token.length() >= UNGUESSABLE_UNITS)) {
      return true;
    }
    Set<String> wrong =
        right
            ? wrongByAddress.getIfPresent(address)
            : wrongByAddress.get(address, first -> new HashSet<>());
    if (wrong == null) {
      return true;
    }
    String digest = new Item("token", token).sha256();
    synchronized (wrong) {
      if (wrong.size() >= MOST) {
        return wrong.contains(digest);
      }
      if (!right && wrong.add(digest) && wrong.size() == MOST) {
        LOG.warn("{} has sent {} wrong tokens, and is throttled", address, MOST);
      }
      return true;
    }
  }
}
