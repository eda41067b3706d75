package dev.weir.sandbox;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Bubblewrap's command line for one sandbox.
 *
 * @param mounts each after those that it lies in
 * @param proxy the socket that is the only way out
 */
record Launch(Machine machine, List<Mount> mounts, Path proxy, Path folder, List<String> command) {
  static final int PROXY_PORT = 3128;

  private static final String ISOLATION =
      "--unshare-all --unshare-user --disable-userns --cap-drop ALL --hostname sandbox"
          + " --new-session --die-with-parent --as-pid-1";

  /**
   * The sandbox's first process, whose end ends all the others. It relays the proxy's port to its
   * socket, prints one byte once that port listens, and runs the command when it is sent a line. If
   * it is asked to stop, it waits for the others, which were asked too.
   */
  private static final String FIRST_PROCESS =
      "/run/weir/socat -b 262144 -t 60 TCP4-LISTEN:"
          + PROXY_PORT
          + ",bind=127.0.0.1,fork,backlog=256,nodelay UNIX-CONNECT:/run/weir/proxy >/dev/null 2>&1 &\n"
          + """
          until { read -r line && read -r line; } </proc/net/tcp; do
            kill -0 $! 2>/dev/null || { echo 'socat did not start' >&2; exit 1; }
            command -p sleep 0.001
          done
          exec 3>&2 2>/dev/null
          weir_stopping=
          trap weir_stopping=yes TERM
          printf .
          read -r line || exit
          if ! command -v -- "$1" >/dev/null && [ ! -e "$1" ]; then
            printf 'weir: there is no program named "%s" in the sandbox\\n' "$1" >&3
            exit 127
          fi
          (exec "$@" 2>&3 3>&-)
          status=$?
          while [ "$weir_stopping" ] && kill -s 0 -- -1; do command -p sleep 0.02; done
          exit $status
          """;

  List<String> arguments() {
    // In the caller's session, Ctrl-C would end bubblewrap before the command could tidy up.
    List<String> all =
        new ArrayList<>(List.of(machine.setsid().toString(), machine.bwrap().toString()));
    all.addAll(List.of(ISOLATION.split(" ")));
    all.addAll(pins());
    all.addAll(List.of("--tmpfs", "/run", "--proc", "/proc", "--dev", "/dev"));
    all.addAll(List.of("--perms", "1777", "--tmpfs", "/tmp"));
    for (Mount mount : mounts) {
      all.addAll(mount.arguments());
    }
    all.addAll(List.of("--ro-bind", machine.socat().toString(), "/run/weir/socat"));
    all.addAll(List.of("--ro-bind", proxy.toString(), "/run/weir/proxy"));
    for (Mount mount : mounts) {
      if (mount.kind() == Mount.Kind.EMPTY_FOLDER) {
        all.addAll(List.of("--remount-ro", mount.at().toString()));
      }
    }
    all.addAll(List.of("--remount-ro", "/run", "--remount-ro", "/", "--chdir", folder.toString()));
    all.addAll(List.of("--", "/bin/sh", "-c", FIRST_PROCESS, "weir"));
    all.addAll(command);
    return all;
  }

  /**
   * A command could move a protected path's parent aside, and make a new one. The kernel refuses to
   * move a folder that has a mount on it, even one that is covered up. So these mounts are made
   * where {@code /run} then covers them, and files can still be renamed between those folders.
   */
  private List<String> pins() {
    List<String> pins = new ArrayList<>();
    for (Mount writable : mounts) {
      Set<Path> parents = writable.kind() == Mount.Kind.WRITE ? parentsIn(writable.at()) : Set.of();
      Path aside = Path.of("/run/pins-" + pins.size());
      if (!parents.isEmpty()) {
        pins.addAll(List.of("--bind", writable.from().toString(), aside.toString()));
      }
      for (Path parent : parents) {
        pins.addAll(List.of("--tmpfs", aside.resolve(parent).toString()));
      }
    }
    return pins;
  }

  /** The folders between this one and each mount in it, children first. */
  private Set<Path> parentsIn(Path top) {
    Set<Path> parents = new TreeSet<>(Comparator.reverseOrder());
    for (Mount mount : mounts) {
      if (mount.at().startsWith(top)) {
        for (Path up = top.relativize(mount.at()).getParent(); up != null; up = up.getParent()) {
          parents.add(up);
        }
      }
    }
    return parents;
  }
}
