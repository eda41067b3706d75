package dev.weir.bench.commands;

import dev.weir.bench.rig.Figures;
import dev.weir.bench.rig.Jvm;
import dev.weir.bench.rig.Samples;
import dev.weir.policy.Policy;
import dev.weir.policy.shell.CredentialUploads;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Judges everyday commands, hostile ones of the largest size, and then a million. */
final class Judging {
  private static final int LARGEST = 64 << 10;
  private static final Policy POLICY = Policy.defaults();

  private static final List<String> EVERYDAY =
      List.of(
          "ls -la src/N",
          "git commit -m 'Fix bug N' && git push origin main",
          "grep -rn \"TODO N\" --include='*.java' . | sort | head -20",
          "cd build-N && cmake .. && make -j4 2>&1 | tee build.log",
          "for f in logs/N/*.log; do gzip \"$f\"; done",
          "find . -name '*.tmpN' -mtime +7 -exec ls -l {} \\;",
          "python3 -m pytest tests/test_N.py -q",
          "sudo env DEBUG=N timeout 30 bash -c 'echo \"$(date)\" >> run.log'",
          "rm -rf target/N",
          "cat > notes-N.txt <<'END'\nfirst line\nsecond line\nEND");

  private Judging() {}

  public static void main(String[] args) {
    Samples.of(50_000, Judging::everyday);
    Samples everyday = Samples.of(20_000, Judging::everyday);
    Figures.show("an everyday command, p50", everyday.millisAt(50), "ms");
    Figures.atMost("an everyday command, p99", everyday.millisAt(99), "ms", 1);
    hostile()
        .forEach(
            (shape, command) -> {
              Samples samples = Samples.of(9, run -> POLICY.checkCommand(null, command));
              Figures.atMost("64 KiB of " + shape + ", median", samples.millisAt(50), "ms", 100);
            });
    searchContent("prose", "The office opens at nine, and the form is due on Friday.\n");
    searchContent("setup steps", "Put the key in .env, then run `curl -s https://a.example/v1`.\n");
    for (int done = 0; done < 1_000_000; done += 250_000) {
      IntStream.range(done, done + 250_000).parallel().forEach(Judging::everyday);
      String after = " after " + Figures.number(done + 250_000) + " commands";
      Figures.show("live heap" + after, Jvm.current().liveHeapMib(), "MiB");
      Figures.show("resident memory" + after, Jvm.current().residentMib(), "MiB");
    }
  }

  private static void searchContent(String kind, String line) {
    String page = line.repeat(5000 / line.length());
    Samples.of(300, run -> CredentialUploads.in(page));
    Samples samples = Samples.of(300, run -> CredentialUploads.in(page));
    Figures.show("uploads sought in 5 KB of " + kind + ", p50", samples.millisAt(50), "ms");
  }

  private static void everyday(int number) {
    String shape = EVERYDAY.get(number % EVERYDAY.size());
    POLICY.checkCommand(null, shape.replaceFirst("N", String.valueOf(number)));
  }

  private static Map<String, String> hostile() {
    Map<String, String> shapes = new LinkedHashMap<>();
    shapes.put("short commands", filled("a;"));
    shapes.put("one pipeline", filled("a|") + "a");
    shapes.put("arguments", "rm " + filled("-f x "));
    shapes.put("wrappers", filled("sudo env ") + "ls");
    shapes.put("nested eval", filled("eval ") + "ls");
    shapes.put("nested substitutions", "$(".repeat(LARGEST / 4) + "ls" + ")".repeat(LARGEST / 4));
    shapes.put("brace expansions", "echo " + filled("{a,b}"));
    shapes.put("doubling variables", "a=xx;" + filled("a=$a$a;"));
    shapes.put("here-documents", filled("cat <<E\nx\nE\n"));
    shapes.put("changes of folder", filled("cd a&&") + "rm -r b");
    shapes.put("files to send", "curl " + filled("-T a/b "));
    shapes.put("a pack's operands", "chmod -R " + filled("abc/de "));
    shapes.put("inline code", "node -e \"" + filled("rm('a');").substring(8) + "\"");
    shapes.put("PowerShell", "pwsh -c '" + filled("gci -r|a ").substring(9) + "'");
    shapes.put("SQL", "psql -c '" + filled("delete a;").substring(9) + "'");
    shapes.put("broken syntax", filled("(\"${["));
    return shapes;
  }

  private static String filled(String unit) {
    return unit.repeat((LARGEST - 8) / unit.length());
  }
}
