package dev.weir.hooks;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Parts, and the gateway's verdict on them. */
record Screened(List<Part> parts, JsonNode verdict) {
  private static final int MAX_ITEMS = 256;

  /** Leaves room in a request's 5 MiB for UTF-8 and escapes. */
  private static final int GROUP_UNITS = 800_000;

  /** The parts in order, in groups that each fit a request, unless one part alone does not. */
  static List<List<Part>> groups(List<Part> parts) {
    List<List<Part>> groups = new ArrayList<>();
    long units = 0;
    for (Part part : parts) {
      units += part.content().length();
      if (groups.isEmpty()
          || units > GROUP_UNITS
          || groups.get(groups.size() - 1).size() == MAX_ITEMS) {
        groups.add(new ArrayList<>());
        units = part.content().length();
      }
      groups.get(groups.size() - 1).add(part);
    }
    return groups;
  }

  String id() {
    return verdict.path("id").asText();
  }

  /** Each part's content as a model may have it, masked and cut, or empty if they are held. */
  Optional<List<String>> usable() {
    List<String> contents = new ArrayList<>();
    if (passed() && !holdsSecret()) {
      for (Part part : parts) {
        contents.add(part.content());
      }
      return Optional.of(contents);
    }
    for (JsonNode content : verdict.path(passed() ? "masked" : "cleaned")) {
      contents.add(content.asText());
    }
    return contents.size() == parts.size() ? Optional.of(contents) : Optional.empty();
  }

  /** Whether they may reach a model where a hook can neither mask nor cut. */
  boolean isUsableAsSent() {
    return !holdsSecret() && (passed() || verdict.path("doubts_only").asBoolean());
  }

  boolean holdsSecret() {
    return !verdict.path("redactions").isEmpty();
  }

  /** Whether asking again would give the same verdict. */
  boolean isFinal() {
    String reason = verdict.path("reason").asText();
    return passed() || reason.equals("flagged") || reason.equals("unreadable");
  }

  /** Why they are not usable as sent. It leaves out {@code detail}, which a model may write. */
  String objection() {
    if (holdsSecret()) {
      JsonNode first = verdict.path("redactions").path(0);
      return nameOf(first) + " holds the secret " + first.path("name").asText();
    }
    String reason = verdict.path("reason").asText();
    return reason.equals("flagged")
        ? nameOf(verdict.path("findings").path(0)) + " is flagged as prompt injection"
        : nameOf(verdict.path("unread").path(0)) + " could not be screened (" + reason + ")";
  }

  /** How a person can overrule the objection, as a sentence, or nothing if they cannot. */
  String remedy() {
    if (holdsSecret()) {
      return "";
    }
    String grant = verdict.path("findings").isEmpty() ? "" : " --grant always";
    return " To see it, run `weir review show "
        + id()
        + "`; if it is harmless, `weir review approve "
        + id()
        + grant
        + "`.";
  }

  private boolean passed() {
    String decision = verdict.path("decision").asText();
    return decision.equals("auto") || decision.equals("skipped");
  }

  private String nameOf(JsonNode span) {
    int item = span.path("item").asInt();
    return parts.get(item >= 0 && item < parts.size() ? item : 0).name();
  }
}
