package dev.weir.engine;

import dev.weir.verdicts.Grant;
import org.jspecify.annotations.Nullable;

/** The lasting approvals that are in force. */
public interface Grants {
  Grants NONE = key -> null;

  /** The grant under a key of {@link Grant#keyOf}. */
  @Nullable Grant find(String key);
}
