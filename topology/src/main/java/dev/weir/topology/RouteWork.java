package dev.weir.topology;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.weir.engine.Admission;
import dev.weir.engine.Admitted;
import dev.weir.engine.Cancellable;
import dev.weir.engine.Outcome;
import dev.weir.engine.Screening;
import dev.weir.policy.SecretMasker;
import dev.weir.routes.Packer;
import dev.weir.routes.Parcel;
import dev.weir.routes.PatientScreening;
import dev.weir.verdicts.Position;
import dev.weir.verdicts.Verdict;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/** A route's work: each record leaves on one of two topics, with a verdict and an audit record. */
final class RouteWork implements Work {
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);

  private final Packer packer;
  private final Screening screening;
  private final PatientScreening patient;
  private final SecretMasker masker;
  private final Exits exits;
  private final Tables tables;

  /**
   * What the work looks things up in.
   *
   * @param kept how long a held record can be released
   */
  record Tables(GrantTable grants, Approvals approvals, InboundTopic source, Duration kept) {}

  RouteWork(Packer packer, Screening screening, SecretMasker masker, Exits exits, Tables tables) {
    this.packer = packer;
    this.screening = screening;
    this.patient = new PatientScreening(screening, FIRST_PAUSE);
    this.masker = masker;
    this.exits = exits;
    this.tables = tables;
  }

  @Override
  public @Nullable ByteBuffer orderKeyOf(Record<byte[], byte[]> record) {
    return keyOf(packer.receive(record.key(), null, record.timestamp()));
  }

  @Override
  public @Nullable ByteBuffer orderKeyOf(byte[] stored) {
    return keyOf(packer.receiveAgain(Exits.parcelOf(Pending.decode(stored))));
  }

  @Override
  public Aftercare aftercare(
      KeyValueStore<Long, byte[]> store, ProcessorContext<byte[], byte[]> context) {
    return new HeldRecords(
        store, context, tables.approvals(), exits, this::barToRelease, tables.kept());
  }

  @Override
  public Intake admit(Record<byte[], byte[]> record, RecordMetadata metadata) {
    Position position = new Position(metadata.partition(), metadata.offset());
    CarriedHeader.Carried carried = CarriedHeader.from(record.headers(), masker);
    Parcel received = packer.receive(record.key(), record.value(), record.timestamp());
    return intakeOf(position, unlessOversize(carried, received), Exits.unforged(carried.headers()));
  }

  @Override
  public Intake resume(Pending stored) {
    CarriedHeader.Carried carried = CarriedHeader.from(forKafka(stored.headers()), masker);
    Parcel parcel = unlessOversize(carried, packer.receiveAgain(Exits.parcelOf(stored)));
    if (parcel.form() != Parcel.Form.BOOKMARK) {
      return intakeOf(stored.position(), parcel, carried.headers());
    }
    return new Intake.Document(
        stored,
        () -> {
          Parcel again =
              tables
                  .source()
                  .recordAt(stored.position(), this::isClosed)
                  .map(found -> packer.receive(found.key(), found.value(), parcel.timestamp()))
                  .filter(parcel::isSameAs)
                  .orElse(parcel.withheld("it left its topic before it was read"));
          return packWaiting(stored.position(), again, carried.headers());
        });
  }

  @Override
  public CompletableFuture<List<Output>> start(Pending pending) {
    Parcel parcel = Exits.parcelOf(pending);
    if (parcel.refusal() != null) {
      Verdict refusal = packer.refusalOf(pending.position(), parcel);
      return completedFuture(outputs(pending, Outcome.of(new Admission.Refused(refusal))));
    }
    if (parcel.value() == null) {
      return completedFuture(List.of(exits.tombstone(pending)));
    }
    return Cancellable.map(
        patient.screen(pending.request(), tables.grants().asOfNow()),
        outcome -> outputs(pending, outcome));
  }

  @Override
  public List<Output> failed(Pending pending) {
    return outputs(pending, screening.failed(pending.request(), FAILURE));
  }

  @Override
  public boolean isClosed() {
    return screening.screener().isClosed();
  }

  /** Never {@code Now}: even a tombstone may have to wait in the store for its turn. */
  private Intake intakeOf(Position position, Parcel received, List<CarriedHeader> headers) {
    Packer.Packed packed = packer.packAtOnce(position, received);
    if (packed.parcel().form() == Parcel.Form.BOOKMARK) {
      return new Intake.Document(
          pending(position, packed.parcel(), null, headers),
          () -> packWaiting(position, received, headers));
    }
    return later(position, packed, headers);
  }

  private Intake packWaiting(Position position, Parcel received, List<CarriedHeader> headers) {
    return later(position, packer.pack(position, received, forKafka(headers)), headers);
  }

  private Intake later(Position position, Packer.Packed packed, List<CarriedHeader> headers) {
    Parcel parcel = packed.parcel();
    Optional<String> misfit =
        parcel.form() == Parcel.Form.WHOLE ? exits.misfit(parcel, headers) : Optional.empty();
    return new Intake.Later(
        misfit.isPresent()
            ? pending(position, parcel.withheld(misfit.get()), null, headers)
            : pending(position, parcel, packed.request(), headers));
  }

  private Pending pending(
      Position position, Parcel parcel, @Nullable Admitted request, List<CarriedHeader> headers) {
    Admitted named = request != null ? request : Admitted.placeholder(exits.route().idOf(position));
    return new Pending(Pending.VERSION, named, position, headers, null, parcel);
  }

  private List<Output> outputs(Pending pending, Outcome outcome) {
    Verdict verdict = outcome.verdict();
    List<Output> outputs =
        new ArrayList<>(
            ScreenWork.outputs(
                outcome, pending.request().oversize(), pending.position(), pending.headers()));
    outputs.add(
        packer
            .passing(Exits.parcelOf(pending), verdict)
            .map(parcel -> exits.passed(pending, parcel, verdict))
            .orElseGet(() -> exits.held(pending, verdict)));
    return outputs;
  }

  /** The secrets and the topics' settings may have changed since the record was held. */
  private Optional<String> barToRelease(Pending held) {
    Parcel parcel = Exits.parcelOf(held);
    boolean showsSecret =
        packer.showsSecret(parcel)
            || held.headers().stream().anyMatch(header -> header.showsSecret(masker));
    return showsSecret
        ? Optional.of("it holds a secret that was not known when it was held")
        : exits.misfit(parcel, held.headers());
  }

  private static Parcel unlessOversize(CarriedHeader.Carried headers, Parcel parcel) {
    return headers.whole() ? parcel : parcel.withheld(CarriedHeader.TOO_LARGE);
  }

  private static Headers forKafka(List<CarriedHeader> carried) {
    Headers headers = new RecordHeaders();
    carried.forEach(header -> headers.add(header.key(), header.value()));
    return headers;
  }

  private static @Nullable ByteBuffer keyOf(Parcel parcel) {
    byte[] key = parcel.key();
    return key == null ? null : ByteBuffer.wrap(key);
  }
}
