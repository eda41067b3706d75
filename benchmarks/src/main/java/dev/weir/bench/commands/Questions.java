package dev.weir.bench.commands;

import dev.weir.bench.rig.Figures;
import dev.weir.policy.Policy;
import dev.weir.policy.ruling.Permission;
import dev.weir.policy.ruling.Ruling;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Counts how many commands from real manuals and build scripts the example policy asks about. */
final class Questions {
  private static final int SAMPLE = 300;

  private Questions() {}

  /** The arguments are files and folders to gather from, after an optional {@code --tuning}. */
  static void measure(List<String> arguments) throws IOException, InterruptedException {
    boolean tuning = arguments.get(0).equals("--tuning");
    List<Path> roots = arguments.stream().skip(tuning ? 1 : 0).map(Path::of).toList();
    Policy example = Policy.read(Path.of("examples/policy.yaml"));
    List<String> gathered = Gathered.from(roots, tuning);
    int judged = 0;
    int stopped = 0;
    int stoppedInSample = 0;
    for (String command : gathered) {
      Ruling ruling = example.checkCommand(null, command, "/work/app");
      boolean stops = ruling.permission() != Permission.ALLOW;
      boolean inSample = judged < SAMPLE;
      // Past the sample, a line that passes is not worth a process of its own.
      if ((inSample || stops) && !isWholeCommand(command)) {
        continue;
      }
      judged++;
      stopped += stops ? 1 : 0;
      stoppedInSample += stops && inSample ? 1 : 0;
      if (stops && (tuning || inSample)) {
        System.out.println(ruling.reason() + ": " + command.replaceAll("\\p{C}", " "));
      }
    }
    if (judged < SAMPLE) {
      throw new IllegalArgumentException("found " + judged + " commands, and needs " + SAMPLE);
    }
    Figures.atMost("of 300 commands, stopped", 100.0 * stoppedInSample / SAMPLE, "%", 2);
    Figures.show("of all " + judged + ", stopped", 100.0 * stopped / judged, "%");
  }

  /** Bash only parses the line. That leaves out prose, and single lines of a longer construct. */
  private static boolean isWholeCommand(String line) throws IOException, InterruptedException {
    return new ProcessBuilder("bash", "-n", "-c", "--", line.replace('\0', ' '))
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start()
            .waitFor()
        == 0;
  }
}
