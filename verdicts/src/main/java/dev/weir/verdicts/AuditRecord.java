package dev.weir.verdicts;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A record of the audit topic. Its {@code kind} says which; secrets are masked in all of them. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind", defaultImpl = AuditRecord.Other.class)
@JsonSubTypes({
  @JsonSubTypes.Type(value = AuditRecord.Screened.class, name = "screening"),
  @JsonSubTypes.Type(value = AuditRecord.Judged.class, name = "action"),
  @JsonSubTypes.Type(value = AuditRecord.Read.class, name = "read"),
  @JsonSubTypes.Type(value = AuditRecord.Rescreened.class, name = "rescreening"),
  @JsonSubTypes.Type(value = AuditRecord.Revoked.class, name = "revocation"),
  @JsonSubTypes.Type(value = AuditRecord.Released.class, name = "release")
})
public interface AuditRecord {
  /**
   * A verdict and the content that it is about, written in the verdict's transaction.
   *
   * @param items whole, however much of them was screened; none for an invalid request
   * @param inbound the request's place in the inbound topic
   */
  record Screened(
      int v, Verdict verdict, List<AuditedItem> items, Oversize oversize, Position inbound)
      implements AuditRecord {
    public Screened {
      Objects.requireNonNull(verdict, "verdict");
      Objects.requireNonNull(oversize, "oversize");
      items = List.copyOf(items);
      if (items.size() != verdict.items().size()) {
        throw new IllegalArgumentException("the items are not those of the verdict");
      }
    }
  }

  /**
   * A decision and the action that it is about.
   *
   * @param action absent if it could not be read
   * @param actions the action's place in the actions topic
   * @param planted the action's destinations that only outside prose named
   * @param grantKey the key of the grant that allowed it
   */
  record Judged(
      int v,
      ActionDecision decision,
      @Nullable Action action,
      Position actions,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Planted> planted,
      @Nullable String grantKey)
      implements AuditRecord {
    public Judged {
      planted = planted == null ? List.of() : List.copyOf(planted);
    }
  }

  /**
   * A destination, and where the session first met it.
   *
   * @param request the id of the request that named it
   * @param passage the text around it, masked
   */
  record Planted(String destination, String request, String source, String passage) {}

  /**
   * Somebody read audited content through Weir's HTTP server.
   *
   * @param reader the name of the token that was used
   * @param audit where the content lies
   * @param at an RFC 3339 time
   */
  record Read(int v, String id, @Nullable String scope, String reader, Position audit, String at)
      implements AuditRecord {}

  /**
   * A screener flagged content that an outage had held, or gave no valid answer. It is no verdict.
   * It keeps a later run from asking again, which would let an attack try until an LLM missed it.
   *
   * @param request the key under which a {@link Label} of this request lies
   * @param reviewer the name of the token that was used
   * @param at an RFC 3339 time
   */
  record Rescreened(
      int v,
      String id,
      @Nullable String scope,
      String request,
      Reason reason,
      String screener,
      String version,
      String reviewer,
      String at)
      implements AuditRecord {}

  /**
   * A grant has ended. Its tombstone says neither who ended it nor what it was.
   *
   * @param reviewer the name of the token that was used; absent if the grant expired
   * @param at an RFC 3339 time
   */
  record Revoked(int v, String key, Grant grant, @Nullable String reviewer, String at)
      implements AuditRecord {}

  /**
   * What a route did with a held record that was approved.
   *
   * @param request the key under which a {@link Label} of this request lies
   * @param staysHeld why it was not released; absent if it was
   */
  record Released(int v, String id, String request, @Nullable String staysHeld)
      implements AuditRecord {}

  /** A kind that this release does not know. */
  record Other() implements AuditRecord {}

  /**
   * An item as the screener saw it: revealed and masked.
   *
   * @param skipSource its source is under the policy's {@code skip_sources}
   * @param undecoded some encoded text in it lay past the bounds of decoding
   * @param flagged spans of this {@code content}, not of the item as sent
   * @param changed spans of this {@code content} that were hidden, encoded or masked; an empty one
   *     marks dropped characters. Where there are many, only the largest are listed
   * @param removed spans of this {@code content} that the verdict's removals take out
   * @param reading present if a reader took this {@code content} out of what was sent
   */
  record AuditedItem(
      String source,
      String origin,
      String content,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean skipSource,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean undecoded,
      List<FlaggedSpan> flagged,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<ChangedSpan> changed,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<ChangedSpan> removed,
      @Nullable Extracted reading) {
    public AuditedItem {
      Objects.requireNonNull(source, "source");
      Objects.requireNonNull(origin, "origin");
      Objects.requireNonNull(content, "content");
      flagged = List.copyOf(flagged);
      changed = changed == null ? List.of() : List.copyOf(changed);
      removed = removed == null ? List.of() : List.copyOf(removed);
    }

    /** An item that was read as it was sent. */
    public AuditedItem(
        String source,
        String origin,
        String content,
        boolean skipSource,
        boolean undecoded,
        List<FlaggedSpan> flagged) {
      this(source, origin, content, skipSource, undecoded, flagged, List.of(), List.of(), null);
    }
  }

  /**
   * What a reader found, in units of the audited text.
   *
   * @param file whether the item was sent as bytes
   * @param hidden what a person would not see in the document
   */
  record Extracted(String format, boolean file, List<Place> places, List<ChangedSpan> hidden) {}

  /**
   * Where the text from {@code start} on stands in its document, up to the next place.
   *
   * @param name such as {@code page 3}; empty for the body
   */
  record Place(int start, String name) {}

  /** In UTF-16 units. */
  record ChangedSpan(int start, int end) {}

  /** In UTF-16 units. */
  record FlaggedSpan(int start, int end, @Nullable Double score) {}
}
