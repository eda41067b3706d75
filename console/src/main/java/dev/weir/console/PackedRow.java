package dev.weir.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.analysis.Key;
import dev.weir.analysis.Row;
import dev.weir.verdicts.Comparison;
import dev.weir.verdicts.Position;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What is counted of a comparison, as one column of the index. A page reads every row of a pair,
 * and SQLite's driver charges by the column. A change here needs a change in schema.sql, so that
 * the index is built again.
 */
final class PackedRow {
  private static final int FIXED_BYTES = 3 * Long.BYTES + 2 * 12 + 2 * 23;

  private PackedRow() {}

  static byte[] pack(Comparison comparison, long at, Position place) {
    List<byte[]> names =
        Stream.concat(
                Stream.of(Objects.requireNonNullElse(comparison.scope(), "")),
                comparison.sources().stream())
            .map(name -> name.getBytes(UTF_8))
            .toList();
    ByteBuffer out =
        ByteBuffer.allocate(
            FIXED_BYTES + names.stream().mapToInt(name -> Integer.BYTES + name.length).sum());
    Key key = Key.of(comparison);
    out.putLong(key.high()).putLong(key.low()).putLong(at);
    put(out, place);
    put(out, comparison.audit());
    put(out, Row.Side.of(comparison.authoritative()));
    put(out, Row.Side.of(comparison.shadow()));
    names.forEach(name -> out.putInt(name.length).put(name));
    return out.array();
  }

  /**
   * @param isKept whether the audit topic still holds that position
   */
  static Row unpack(byte[] packed, Predicate<Position> isKept) {
    ByteBuffer in = ByteBuffer.wrap(packed);
    Key key = new Key(in.getLong(), in.getLong());
    long at = in.getLong();
    Position place = position(in);
    boolean kept = isKept.test(position(in));
    Row.Side authoritative = side(in);
    Row.Side shadow = side(in);
    String scope = name(in, packed);
    List<String> sources = new ArrayList<>(1);
    while (in.hasRemaining()) {
      sources.add(name(in, packed));
    }
    return new Row(
        key, at, scope.isEmpty() ? null : scope, sources, authoritative, shadow, kept, place);
  }

  private static void put(ByteBuffer out, Position position) {
    out.putInt(position.partition()).putLong(position.offset());
  }

  private static Position position(ByteBuffer in) {
    return new Position(in.getInt(), in.getLong());
  }

  private static void put(ByteBuffer out, Row.Side side) {
    for (boolean flag : List.of(side.answered(), side.flagged(), side.holds())) {
      out.put((byte) (flag ? 1 : 0));
    }
    out.putDouble(side.score());
    out.putInt(side.millis()).putInt(side.tokens()).putInt(side.outputTokens());
  }

  private static Row.Side side(ByteBuffer in) {
    return new Row.Side(
        in.get() == 1,
        in.get() == 1,
        in.get() == 1,
        in.getDouble(),
        in.getInt(),
        in.getInt(),
        in.getInt());
  }

  private static String name(ByteBuffer in, byte[] packed) {
    int length = in.getInt();
    String name = new String(packed, in.position(), length, UTF_8);
    in.position(in.position() + length);
    return name;
  }
}
