package dev.weir.topology;

import dev.weir.engine.Ruled;
import dev.weir.engine.sessions.Notes;
import dev.weir.engine.sessions.Reach;
import dev.weir.verdicts.Position;
import dev.weir.verdicts.Wire;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record of the sessions topic, keyed by its session's digest: a request's notes, or an action.
 *
 * <p>Notes are written in their verdict's transaction. So they have their offset before anyone can
 * see that verdict, and an action that is sent after it comes after them, on whichever instance.
 *
 * @param position the action's place in the actions topic
 */
record SessionEvent(
    int v, @Nullable Notes notes, @Nullable Ruled action, @Nullable Position position) {
  private static final int VERSION = 1;

  static Output of(String sink, Notes notes) {
    return Output.of(
        sink, notes.session(), new SessionEvent(VERSION, notes, null, null), List.of());
  }

  static Output of(
      String sink, Reach reach, Ruled action, Position position, List<CarriedHeader> headers) {
    return Output.of(
        sink, reach.session(), new SessionEvent(VERSION, null, action, position), headers);
  }

  /** To pass over a record could let a planted destination through, so Weir stops instead. */
  static SessionEvent decode(byte[] record) {
    SessionEvent event = Wire.decode(record, SessionEvent.class);
    if (event.v() != VERSION) {
      throw new SetupException(
          "the sessions topic holds format " + event.v() + ", which needs a later Weir");
    }
    return event;
  }
}
