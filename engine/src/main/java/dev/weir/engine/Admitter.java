package dev.weir.engine;

import dev.weir.chunker.Revealed;
import dev.weir.classifier.Origin;
import dev.weir.engine.Admitted.PreparedItem;
import dev.weir.engine.Unpacker.Unpacked;
import dev.weir.engine.sessions.NoteTaker;
import dev.weir.engine.sessions.Notes;
import dev.weir.policy.Policy;
import dev.weir.policy.ScopePolicy;
import dev.weir.policy.SecretMasker;
import dev.weir.reading.Readers;
import dev.weir.reading.Reading;
import dev.weir.verdicts.Decision;
import dev.weir.verdicts.InvalidRecordException;
import dev.weir.verdicts.Item;
import dev.weir.verdicts.Oversize;
import dev.weir.verdicts.Reason;
import dev.weir.verdicts.RedactedText;
import dev.weir.verdicts.Request;
import dev.weir.verdicts.Verdict;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The engine's first half: any bytes in, a refusal or a masked request out. It makes no calls. */
public final class Admitter {
  private static final Logger LOG = LoggerFactory.getLogger(Admitter.class);

  private final Policy policy;
  private final SecretMasker masker;
  private final ReadingRules rules;
  private final Unpacker unpacker;

  /** One that takes every text as it stands, with no readers. */
  public Admitter(Policy policy, SecretMasker masker, Oversize oversize) {
    this(policy, masker, new ReadingRules(oversize, ReadingRules.NO_LIMIT, Readers.NONE));
  }

  public Admitter(Policy policy, SecretMasker masker, ReadingRules rules) {
    this.policy = policy;
    this.masker = masker;
    this.rules = rules;
    this.unpacker = Unpacker.masking(masker);
  }

  /**
   * Never throws: a record that stopped the pipeline would stop it again at every restart. It waits
   * for the parsers of any documents.
   */
  public Admission admit(Delivery delivery) {
    return admit(delivery, rules.readers()::read);
  }

  /** The same, except that a record that needs a parser is {@link Admission.Deferred}. */
  public Admission admitAtOnce(Delivery delivery) {
    return admit(delivery, rules.readers()::readAtOnce);
  }

  /** As {@link #admit(Delivery)}, for a request that Weir has made itself. */
  public Admission admit(Request request) {
    return admit(request, new Delivery(null, null, request.id()), rules.readers()::read);
  }

  public Admission admitAtOnce(Request request) {
    return admit(request, new Delivery(null, null, request.id()), rules.readers()::readAtOnce);
  }

  private Admission admit(Delivery delivery, Function<Item, Optional<Reading>> reader) {
    try {
      return admit(Request.parse(delivery.value()), delivery, reader);
    } catch (InvalidRecordException e) {
      return refusal(delivery.fallbackId(e.id(), masker), null, e.detail());
    } catch (RuntimeException | StackOverflowError | LinkageError e) {
      return fault(delivery.fallbackId(null, masker), null, delivery.place(), e);
    }
  }

  private Admission admit(
      Request request, Delivery delivery, Function<Item, Optional<Reading>> reader) {
    try {
      return prepare(request, reader);
    } catch (Readers.WouldWait e) {
      return new Admission.Deferred(request.id());
    } catch (InvalidRecordException e) {
      return refusal(delivery.fallbackId(e.id(), masker), request, e.detail());
    } catch (RuntimeException | StackOverflowError | LinkageError e) {
      return fault(delivery.fallbackId(request.id(), masker), request, delivery.place(), e);
    }
  }

  private Admission fault(String id, @Nullable Request request, String place, Throwable fault) {
    LOG.error("Could not prepare {}: {}", place, Faults.describe(fault));
    return refusal(id, request, "the content could not be prepared; Weir's log has the fault");
  }

  public Admission.Refused refuse(Request request, String cause) {
    return refusal(request.id(), request, cause);
  }

  /** Refuses a record for a cause that lies outside its body, such as its headers. */
  public Admission.Refused refuse(Delivery delivery, String cause) {
    try {
      Request request = Request.parse(delivery.value());
      return refusal(delivery.fallbackId(request.id(), masker), request, cause);
    } catch (InvalidRecordException e) {
      return refusal(delivery.fallbackId(e.id(), masker), null, cause);
    }
  }

  /** The text with the redactions that a verdict would give it; empty if it is too large. */
  public Optional<RedactedText> redacted(String text) {
    return unpacker
        .revealer()
        .reveal(text, SizeBudget.MAX_MASKED_BYTES)
        .map(revealed -> Redactions.ofItem(0, text, revealed.secrets()));
  }

  public Policy policy() {
    return policy;
  }

  public Oversize oversize() {
    return rules.oversize();
  }

  private Admitted prepare(Request request, Function<Item, Optional<Reading>> reader)
      throws InvalidRecordException {
    // These two are echoed unchanged for the client to check, so they cannot be masked.
    if (holdsSecret(request.id()) || holdsSecret(request.scope())) {
      throw new InvalidRecordException("the id or the scope holds a secret", request.id());
    }
    ScopePolicy scope =
        policy
            .forScope(request.scope())
            .orElseThrow(
                () ->
                    new InvalidRecordException(
                        "unknown scope: the policy does not list it", request.id()));
    SizeBudget budget = new SizeBudget(request.id());
    Map<String, String> metadata = masked(request.metadata());
    for (Map.Entry<String, String> entry : metadata.entrySet()) {
      budget.spend(entry.getKey());
      budget.spend(entry.getValue());
    }
    List<PreparedItem> items = new ArrayList<>();
    for (Item item : request.items()) {
      List<String> vouched = request.trustedSources();
      boolean trusted = vouched == null || vouched.contains(item.source());
      // Text that nobody screens needs no reader. A file does, to be searched for secrets.
      boolean isRead =
          item.isFile() || (scope.screens() && !(trusted && scope.skips(item.source())));
      Unpacked unpacked =
          unpacker.unpack(item, isRead ? reader.apply(item).orElse(null) : null, budget);
      items.add(prepare(items.size(), item, unpacked, trusted, scope, budget));
    }
    Admitted.Terms terms =
        new Admitted.Terms(
            policy.digest(),
            scope.posture().wireName(),
            scope.posture().toolApprovals(),
            scope.screens(),
            scope.holdsUnscreened(),
            scope.removesFlagged(),
            scope.holdsPictures());
    Instant expiresAt = request.expiresAt();
    Long expiresAtMs = expiresAt == null ? null : expiresAt.toEpochMilli();
    return new Admitted(
        request.id(),
        request.scope(),
        items,
        metadata,
        expiresAtMs,
        rules.oversizeFor(request.oversize(), items),
        terms,
        notesOf(request, items, scope, budget));
  }

  private static @Nullable Notes notesOf(
      Request request, List<PreparedItem> items, ScopePolicy scope, SizeBudget budget)
      throws InvalidRecordException {
    if (request.session() == null || !scope.destinations().asks()) {
      return null;
    }
    NoteTaker taker = new NoteTaker(request.scope(), request.session(), request.id());
    for (int i = 0; i < items.size(); i++) {
      PreparedItem item = items.get(i);
      String sent = new RedactedText(request.items().get(i).content(), item.redactions()).masked();
      boolean isMail = item.outline() != null && item.outline().format().equals("mail");
      taker.read(item.source(), item.origin(), sent, item.content(), isMail);
    }
    Notes notes = taker.notes().orElse(null);
    budget.spendOnNotes(notes);
    return notes;
  }

  private PreparedItem prepare(
      int index,
      Item item,
      Unpacked unpacked,
      boolean trusted,
      ScopePolicy scope,
      SizeBudget budget)
      throws InvalidRecordException {
    Revealed revealed = unpacked.revealed();
    RedactedText sent = Redactions.ofItem(index, item.content(), unpacked.secrets());
    String source = masker.mask(item.source());
    String offsets = revealed.offsets().encode();
    budget.spend(revealed.text());
    budget.spendOnTag(source);
    budget.spendOnRedactions(sent.redactions());
    budget.spendOnOffsets(offsets, unpacked.outline());
    return new PreparedItem(
        source,
        originOf(item.source(), trusted, scope),
        revealed.text(),
        item.isFile() ? item.sha256() : sent.sha256(),
        sent.redactions(),
        offsets,
        trusted && scope.skips(item.source()),
        !revealed.complete(),
        unpacked.outline());
  }

  /** Only whole names confer trust, never a suffix: file names end up in tags. */
  private static Origin originOf(String source, boolean trusted, ScopePolicy scope) {
    if (trusted && scope.isHuman(source)) {
      return Origin.HUMAN;
    }
    if (trusted && source.equals("conversation-header")) {
      return Origin.HOST;
    }
    if (trusted && Origin.isInstructionSource(source)) {
      return Origin.INSTRUCTIONS;
    }
    return source.startsWith("tool_result:") ? Origin.TOOL : Origin.EXTERNAL;
  }

  private Map<String, String> masked(Map<String, String> metadata) {
    Map<String, String> masked = new LinkedHashMap<>();
    metadata.forEach((key, value) -> masked.put(masker.mask(key), masker.mask(value)));
    return masked;
  }

  private boolean holdsSecret(@Nullable String text) {
    return text != null && !masker.find(text).isEmpty();
  }

  private Admission.Refused refusal(String id, @Nullable Request request, String cause) {
    String scope = request == null || holdsSecret(request.scope()) ? null : request.scope();
    Map<String, String> metadata = request == null ? Map.of() : masked(request.metadata());
    return new Admission.Refused(
        Verdict.builder(id, scope)
            .decision(Decision.STRICT, Reason.INVALID_REQUEST)
            .detail(masker.mask(cause))
            .policy(policy.digest())
            .metadata(metadata)
            .build());
  }
}
