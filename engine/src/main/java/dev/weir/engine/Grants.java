package dev.weir.engine;

import dev.weir.verdicts.Grant;
import org.jspecify.annotations.Nullable;

/** The lasting approvals that are in force. */
public interface Grants {
  Grants NONE = key -> null;

  /** The grant under a key of {@link Grant#keyOf}. */
  @Nullable Grant find(String key);

  /** These grants, sure to include every change that was made before this call. */
  default Grants asOfNow() {
    return this;
  }
}
