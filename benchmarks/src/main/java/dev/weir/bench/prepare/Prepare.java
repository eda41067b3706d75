package dev.weir.bench.prepare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.bench.rig.Load;
import dev.weir.bench.rig.Texts;
import dev.weir.chunker.Layout;
import dev.weir.engine.Admitted;
import dev.weir.engine.Admitter;
import dev.weir.engine.Delivery;
import dev.weir.policy.Policy;
import dev.weir.policy.SecretMasker;
import dev.weir.verdicts.Oversize;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** From a record's bytes to its chunks: parse, digest, reveal, mask one secret, and split. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class Prepare {
  @Param({"1000", "100000", "1000000"})
  public int bytes;

  @Param({"prose", "encoded"})
  public String kind = "";

  private final Admitter admitter =
      new Admitter(
          Policy.defaults(),
          SecretMasker.of(Map.of("KEY", "made-up-0123456789abcdef")),
          Oversize.FULL);
  private byte[] record = {};

  @Setup
  public void writeRecord() {
    StringBuilder content = new StringBuilder();
    while (content.length() < bytes) {
      String text = Texts.prose(kind + content.length(), 150);
      content.append(
          kind.equals("prose") ? text : Base64.getEncoder().encodeToString(text.getBytes(UTF_8)));
      content.append(' ');
    }
    record = Load.json("a-0", content.substring(0, bytes));
  }

  @Benchmark
  public Object prepare() {
    Admitted request = (Admitted) admitter.admit(new Delivery(null, record, "benchmark"));
    return Layout.of(List.of(request.items().get(0).content()), false).chunks();
  }
}
