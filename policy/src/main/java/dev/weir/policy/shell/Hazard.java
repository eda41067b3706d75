package dev.weir.policy.shell;

import dev.weir.policy.ruling.Permission;
import dev.weir.policy.ruling.Ruling;
import org.jspecify.annotations.Nullable;

/** Risks that come from the text as a whole, and not from one simple command. */
enum Hazard {
  UNPARSABLE("text that does not parse"),
  NO_PARSER("the shell parser could not be loaded"),
  TOO_DEEP("nesting past 8 levels"),
  TOO_COMPLEX("too complex to judge"),
  COMPUTED_PROGRAM("program name computed at run time"),
  UNKNOWN_CODE("unknown text run by a shell"),
  DOWNLOAD_RUN("download run as code"),
  SENDS_CREDENTIALS("sends credentials or the environment to the network"),
  LOGS_IN_WITH_FILE("sends text from a credential file as a login"),
  FORK_BOMB("fork bomb");

  private final String reason;

  Hazard(String reason) {
    this.reason = reason;
  }

  Ruling ruling(@Nullable String matched) {
    Permission permission = this == FORK_BOMB ? Permission.DENY : Permission.REQUIRE_APPROVAL;
    return new Ruling(permission, reason, matched);
  }
}
