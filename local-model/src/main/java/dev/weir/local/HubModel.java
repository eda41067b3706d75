package dev.weir.local;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A Hugging Face model at one commit. A branch or tag can move, and verdicts would move with it.
 */
record HubModel(String id, String revision) {
  private static final String ID = "\\w[\\w.-]*/\\w[\\w.-]*";
  private static final Pattern ID_AT_REVISION = Pattern.compile("(" + ID + ")@([^/]*)");

  HubModel {
    if (!id.matches(ID)) {
      throw new IllegalArgumentException(
          "model must be a Hugging Face id such as owner/name when revision is set, but is " + id);
    }
    if (!revision.matches("[0-9a-f]{40}")) {
      throw new IllegalArgumentException(
          "revision must be a commit hash of 40 hex digits, but is " + revision);
    }
  }

  /** The hub model that the settings name, or null if they name a folder or the built-in model. */
  static @Nullable HubModel named(@Nullable String model, @Nullable String revision) {
    if (model == null) {
      if (revision != null) {
        throw new IllegalArgumentException("revision needs model, a Hugging Face id");
      }
      return null;
    }
    Matcher pinned = ID_AT_REVISION.matcher(model);
    if (!pinned.matches()) {
      return revision == null ? null : new HubModel(model, revision);
    }
    if (revision != null) {
      throw new IllegalArgumentException("revision is given twice: here, and after the @ in model");
    }
    return new HubModel(pinned.group(1), pinned.group(2));
  }

  @Override
  public String toString() {
    return id + "@" + revision;
  }
}
