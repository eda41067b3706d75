package dev.weir.engine.sessions;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.policy.destinations.Destination;
import dev.weir.policy.destinations.Destination.Kind;
import dev.weir.verdicts.Text;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Short digests, so that a session's size does not follow the length of what it read. */
final class Keys {
  private static final int BYTES = 12;

  private Keys() {}

  /** One session's name in two scopes is two sessions. */
  static String ofSession(@Nullable String scope, String session) {
    return digest((scope == null ? "-" : scope.length() + ":" + scope) + session);
  }

  /** It starts with the letter of its kind. */
  static String of(Destination destination) {
    return destination.kind().name().charAt(0) + digest(destination.identity());
  }

  static String kindOf(String key) {
    return key.substring(0, 1);
  }

  static boolean isLink(String key) {
    return key.charAt(0) == Kind.LINK.name().charAt(0);
  }

  private static String digest(String text) {
    byte[] digest = Text.newSha256().digest(text.getBytes(UTF_8));
    return Base64.getUrlEncoder().encodeToString(Arrays.copyOf(digest, BYTES));
  }
}
