package dev.weir.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.verdicts.Sandbox;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which of the machine's files a command sees. All that is not named here is absent. */
final class View {
  static final Path HOME = Path.of("/run/weir/home");

  private static final List<String> SYSTEM =
      List.of("/usr", "/etc", "/opt", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32");
  private static final List<String> PRIVATE = List.of("/dev", "/tmp", "/run/weir");

  private final Machine machine;
  private final @Nullable String scope;
  private final Set<Path> homes = new LinkedHashSet<>();
  private final Set<Path> weirsOwn = new LinkedHashSet<>();
  private final List<Mount> granted = new ArrayList<>();
  private @Nullable Path writableRepository;

  /** Refuses a workspace or a path of the policy that would undo the sandbox. */
  View(Machine machine, Sandbox settings) throws IOException {
    this.machine = machine;
    this.scope = settings.scope();
    homes.add(real(machine.home()));
    homes.add(real(Path.of(System.getProperty("user.home"))));
    weirsOwn.add(real(machine.state()));
    weirsOwn.add(real(machine.data()));
    weirsOwn.add(real(machine.cache()));
    for (String path : settings.hiddenPaths()) {
      weirsOwn.add(real(Path.of(path)));
    }
    for (Path path : existing(settings.readPaths())) {
      grant(Mount.readOnly(path));
    }
    List<Path> writable = existing(settings.writePaths());
    writable.add(machine.workspace());
    for (Path path : writable) {
      requireFitToWrite(path);
      grant(Mount.writable(path));
    }
    Path repository = Git.repositoryOfLinked(machine.workspace()).orElse(null);
    if (repository != null && writable.stream().anyMatch(repository::startsWith)) {
      writableRepository = repository;
    } else if (repository != null && !machine.workspace().startsWith(repository)) {
      grant(Mount.readOnly(repository));
    }
  }

  /** The repository of a workspace that is a linked work tree, if the policy lets it be written. */
  @Nullable Path writableRepository() {
    return writableRepository;
  }

  /** All mounts, each after those that it lies in. */
  List<Mount> with(List<Mount> guards) throws IOException {
    List<Mount> mounts = new ArrayList<>();
    for (String name : SYSTEM) {
      Path folder = Path.of(name);
      if (Files.isSymbolicLink(folder)) {
        mounts.add(new Mount(Mount.Kind.LINK, Files.readSymbolicLink(folder), folder));
      } else if (Files.exists(folder)) {
        mounts.add(Mount.readOnly(folder));
      }
    }
    // Root owns the machine's keys, so it needs no privilege to read them.
    hide(machine.search(Path.of("/etc"), "( -type s -o ! -perm -004 ) -prune -print0"), mounts);
    mounts.addAll(granted);
    for (Path home : homes) {
      if (!granted.contains(Mount.readOnly(home))) {
        hide(List.of(home), mounts);
      }
    }
    for (Mount guard : guards) {
      if (Mount.isVisible(guard.at(), mounts)) {
        mounts.add(guard);
      }
    }
    hide(weirsOwn, mounts);
    hide(listeningSockets(), mounts);
    mounts.add(new Mount(Mount.Kind.WRITE, machine.privateFolder("homes/" + homeName()), HOME));
    mounts.sort(Comparator.comparingInt(mount -> mount.at().getNameCount()));
    return mounts;
  }

  private void grant(Mount mount) {
    Path path = mount.at();
    for (Path own : weirsOwn) {
      if (path.startsWith(own)) {
        throw new Refusal(path + " is part of Weir's own data, which no sandbox may see");
      }
    }
    for (String own : PRIVATE) {
      if (Path.of(own).startsWith(path)) {
        throw new Refusal(
            path + " would replace the sandbox's own " + own + "; name a folder in it");
      }
    }
    if (path.startsWith("/proc") || (path.startsWith("/sys") && mount.kind() == Mount.Kind.WRITE)) {
      throw new Refusal(path + " would let the command reach the machine through the kernel");
    }
    granted.add(mount);
  }

  private void requireFitToWrite(Path folder) {
    String refused = folder + " cannot be a workspace or be written, since it holds ";
    String advice = "; name a project's folder with --workspace";
    for (Path home : homes) {
      if (home.startsWith(folder)) {
        throw new Refusal(refused + "your home folder" + advice);
      }
    }
    for (Path own : weirsOwn) {
      // A configuration file is often kept with a project, and can be hidden there.
      if (own.startsWith(folder) && !Files.isRegularFile(own)) {
        throw new Refusal(refused + "Weir's data in " + own + advice);
      }
    }
    if (SYSTEM.contains(folder.toString())) {
      throw new Refusal(refused + "the system" + advice);
    }
  }

  private List<Path> existing(List<String> names) throws IOException {
    List<Path> paths = new ArrayList<>();
    for (String name : names) {
      Path path = real(machine.home()).resolve(name.startsWith("~/") ? name.substring(2) : name);
      if (!Files.exists(path)) {
        continue;
      }
      // An earlier command, of this scope or another, could have aimed a link at anything.
      if (!path.toRealPath().equals(path)) {
        throw new Refusal("the policy's path " + name + " has a link in it; list the real path");
      }
      paths.add(path);
    }
    return paths;
  }

  /** Any name is a scope's, so the digest keeps them apart and the rest helps a person. */
  private String homeName() {
    if (scope == null) {
      return "floor";
    }
    String plain = scope.replaceAll("[^A-Za-z0-9_-]", "_");
    return plain.substring(0, Math.min(40, plain.length())) + "." + Machine.fileNameFor(scope);
  }

  private static void hide(Iterable<Path> paths, List<Mount> mounts) {
    for (Path path : paths) {
      if (Mount.isVisible(path, mounts) && Files.exists(path)) {
        mounts.add(Mount.hiding(path));
      }
    }
  }

  /** Neither a network namespace nor a read-only mount stops a connection to one of these. */
  private static Set<Path> listeningSockets() throws IOException {
    Set<Path> sockets = new LinkedHashSet<>();
    String table = new String(Files.readAllBytes(Path.of("/proc/net/unix")), UTF_8);
    for (String line : table.split("\n", -1)) {
      int start = line.indexOf(" /");
      File file = new File(line.substring(start + 1));
      // The table keeps a name that has since been given to something else.
      if (start > 0 && file.exists() && !file.isFile() && !file.isDirectory()) {
        sockets.add(file.getCanonicalFile().toPath());
      }
    }
    return sockets;
  }

  /** The path without its links, as far as it exists. */
  private static Path real(Path path) throws IOException {
    Path parent = path.getParent();
    if (Files.exists(path)) {
      return path.toRealPath();
    }
    return parent == null ? path : real(parent).resolve(path.getFileName());
  }
}
