package dev.weir.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.client.GatewayLink;
import dev.weir.verdicts.Text;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * What a sandbox is made from on this machine.
 *
 * @param state Weir's folder for the agent's token, the scopes' homes and the stand-ins' notes
 * @param data where {@code weir dev} keeps its data by default, whichever Weir is in use now
 * @param cache where the launcher keeps the classes that it runs
 */
record Machine(
    Path workspace,
    Path home,
    Path state,
    Path data,
    Path cache,
    Path bwrap,
    Path socat,
    Path find,
    Path setsid) {

  static Machine of(Map<String, String> env, Path workspace) throws IOException {
    String system = System.getProperty("os.name");
    if (!system.equals("Linux")) {
      throw new Refusal(
          "the sandbox needs Linux, and this is "
              + system
              + "; run the agent in a Linux virtual machine, such as WSL 2 or Lima");
    }
    if (!Files.isDirectory(workspace)) {
      throw new Refusal("the workspace " + workspace + " is not a folder");
    }
    Path real = workspace.toRealPath();
    Path home = Path.of(env.getOrDefault("HOME", ""));
    if (!home.isAbsolute()) {
      throw new Refusal("set HOME to your home folder, so that the sandbox can hide it");
    }
    return new Machine(
        real,
        home,
        GatewayLink.file(env).orElseThrow().resolveSibling(""),
        weirIn(env.getOrDefault("XDG_DATA_HOME", ""), home.resolve(".local/share")),
        weirIn(env.getOrDefault("XDG_CACHE_HOME", ""), home.resolve(".cache")),
        program("bwrap", "bubblewrap", env, real),
        program("socat", "socat", env, real),
        program("find", "findutils", env, real),
        program("setsid", "util-linux", env, real));
  }

  /** A folder in {@link #state} that only this user can enter. It is made if it is missing. */
  Path privateFolder(String name) throws IOException {
    return Files.createDirectories(
            state.resolve(name),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
        .toRealPath();
  }

  /** A short name that no other text gets. */
  static String fileNameFor(String text) {
    return HexFormat.of().formatHex(Text.newSha256().digest(text.getBytes(UTF_8)), 0, 16);
  }

  /**
   * The paths that {@code find} prints for an expression, which is split at spaces. Java's own walk
   * would ask the kernel about every file, and take many times as long.
   */
  List<Path> search(Path top, String expression) throws IOException {
    List<String> command = new ArrayList<>(List.of(find.toString(), top.toString()));
    command.addAll(List.of(expression.split(" ")));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().clear();
    // It complains of other users' folders, which the command cannot enter either.
    Process process = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
    process.getOutputStream().close();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() > 1) {
      throw new Refusal("the search of " + top + " broke off");
    }
    if (printed.indexOf('\uFFFD') >= 0) {
      throw new Refusal("a path in " + top + " must be protected, but its name is not UTF-8");
    }
    List<Path> found = new ArrayList<>();
    for (String path : printed.split("\0", -1)) {
      if (!path.isEmpty()) {
        found.add(Path.of(path));
      }
    }
    return found;
  }

  private static Path weirIn(String chosen, Path usual) {
    return (chosen.startsWith("/") ? Path.of(chosen) : usual).resolve("weir");
  }

  /** A program in the workspace does not count, since an earlier command may have put it there. */
  private static Path program(String name, String from, Map<String, String> env, Path workspace)
      throws IOException {
    for (String entry : env.getOrDefault("PATH", "/usr/bin:/bin").split(File.pathSeparator, -1)) {
      Path file = Path.of(entry, name);
      if (file.isAbsolute()
          && Files.isRegularFile(file)
          && Files.isExecutable(file)
          && !isReachedThrough(workspace, file)) {
        return file.toRealPath();
      }
    }
    throw new Refusal(
        "the sandbox needs %s on the PATH, outside the workspace; install it, as with `apt install %s`"
            .formatted(name, from));
  }

  private static boolean isReachedThrough(Path folder, Path file) throws IOException {
    for (Path part = file; part != null; part = part.getParent()) {
      if (part.toRealPath().startsWith(folder)) {
        return true;
      }
    }
    return false;
  }
}
