package dev.weir.bench.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.weir.bench.chaos.History.Entry;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Judges a history by the published contract. It uses none of Weir's classes, so that a fault in
 * them cannot hide itself. Each inbound record must have a key of its own.
 */
final class Checker {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern MARK = Pattern.compile("\\[[a-z]-\\d+ part \\d+]");

  enum Kind {
    LOST,
    DOUBLED,
    WRONG,
    INVENTED,
    AUDIT
  }

  record Problem(Kind kind, String id, String what) {}

  private final History history;
  private final String attack;
  private final List<Problem> problems = new ArrayList<>();

  private Checker(History history, String attack) {
    this.history = history;
    this.attack = attack;
  }

  /**
   * @param attack the text that the provider flags
   */
  static List<Problem> problemsIn(History history, String attack) {
    Checker checker = new Checker(history, attack);
    checker.check();
    return checker.problems;
  }

  /** Content is strewn with marks, so that the provider can say which parts of it were read. */
  static List<String> marksIn(String text) {
    return MARK.matcher(text).results().map(MatchResult::group).toList();
  }

  /** How many verdicts have each decision and reason. */
  static Map<String, Long> outcomesIn(History history) {
    return history.verdicts().stream()
        .collect(
            Collectors.groupingBy(
                verdict -> outcome(parse(verdict.value())), TreeMap::new, Collectors.counting()));
  }

  private void check() {
    Map<String, List<Entry>> verdicts = byKey(history.verdicts());
    Map<String, List<Entry>> audit = byKey(history.audit());
    for (Entry request : history.inbound()) {
      List<Entry> given = Objects.requireNonNullElse(verdicts.remove(request.key()), List.of());
      List<Entry> audited = Objects.requireNonNullElse(audit.remove(request.key()), List.of());
      if (given.size() != 1) {
        add(given.isEmpty() ? Kind.LOST : Kind.DOUBLED, request.key(), given.size() + " verdicts");
      } else {
        JsonNode verdict = parse(given.get(0).value());
        checkVerdict(request, verdict);
        checkAudit(request, verdict, audited);
      }
    }
    verdicts.keySet().forEach(id -> add(Kind.INVENTED, id, "a verdict with no request"));
    audit.keySet().forEach(id -> add(Kind.INVENTED, id, "an audit record with no request"));
  }

  private void checkVerdict(Entry request, JsonNode verdict) {
    JsonNode content = parse(request.value()).path("content");
    String outcome = outcome(verdict);
    if (!verdict.path("id").asText().equals(request.key())) {
      add(Kind.WRONG, request.key(), "another request's id");
    } else if (!allowedFor(content).contains(outcome)) {
      add(Kind.WRONG, request.key(), outcome);
    } else if (content.isTextual()
        && !verdict.at("/items/0/sha256").asText().equals(sha256(content.asText()))) {
      add(Kind.WRONG, request.key(), "the digest of other content");
    } else if (outcome.equals("auto")
        && !history.cleared().containsAll(marksIn(content.asText()))) {
      add(Kind.WRONG, request.key(), "auto, though the provider did not clear all of it");
    }
  }

  /** A provider's fault may leave a request unchecked, and may do nothing else. */
  private Set<String> allowedFor(JsonNode content) {
    if (!content.isTextual()) {
      return Set.of("strict invalid_request");
    }
    String checked = content.asText().contains(attack) ? "strict flagged" : "auto";
    return Set.of(checked, "unscreened screen_unavailable");
  }

  private void checkAudit(Entry request, JsonNode verdict, List<Entry> audited) {
    if (audited.size() != 1) {
      add(Kind.AUDIT, request.key(), audited.size() + " audit records");
    } else if (!parse(audited.get(0).value()).path("verdict").equals(verdict)) {
      add(Kind.AUDIT, request.key(), "the audit record holds another verdict");
    }
  }

  private void add(Kind kind, String id, String what) {
    problems.add(new Problem(kind, id, what));
  }

  private static String outcome(JsonNode verdict) {
    return (verdict.path("decision").asText() + " " + verdict.path("reason").asText()).strip();
  }

  private static Map<String, List<Entry>> byKey(List<Entry> entries) {
    return entries.stream()
        .collect(Collectors.groupingBy(Entry::key, HashMap::new, Collectors.toList()));
  }

  private static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }

  private static String sha256(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
