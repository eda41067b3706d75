package dev.weir.policy.sandbox;

import static java.util.Objects.requireNonNullElse;

import com.google.common.io.Files;
import com.google.common.net.InetAddresses;
import dev.weir.verdicts.Sandbox;
import dev.weir.yaml.Entry;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One section's {@code sandbox}. Null means that the key is absent. */
public record SandboxRules(
    @Nullable List<String> readPaths,
    @Nullable List<String> writePaths,
    @Nullable List<String> env,
    @Nullable List<String> addresses,
    @Nullable Long seconds) {
  public static final SandboxRules UNSET = new SandboxRules(null, null, null, null, null);

  private static final long USUAL_SECONDS = 600;

  public static SandboxRules read(Entry section) {
    section.withOnly("read_paths", "write_paths", "env", "addresses", "time_limit");
    return new SandboxRules(
        list(section.get("read_paths"), SandboxRules::path),
        list(section.get("write_paths"), SandboxRules::path),
        list(section.get("env"), SandboxRules::variable),
        list(section.get("addresses"), SandboxRules::address),
        section
            .get("time_limit")
            .requireValue("give it one, or remove the key")
            .ifPresent(SandboxRules::secondsIn));
  }

  /** These rules of the organisation, less whatever the scope leaves out. */
  public SandboxRules narrowedBy(SandboxRules scope) {
    if (scope.equals(UNSET)) {
      return this;
    }
    return new SandboxRules(
        narrowed(
            readPaths,
            scope.readPaths,
            path -> isUnder(path, readPaths) || isUnder(path, writePaths)),
        narrowed(writePaths, scope.writePaths, path -> isUnder(path, writePaths)),
        narrowed(env, scope.env, orNone(env)::contains),
        narrowed(addresses, scope.addresses, orNone(addresses)::contains),
        Math.min(limit(), requireNonNullElse(scope.seconds, limit())));
  }

  /** The keys of a scope that ask for more than these rules give. */
  public List<String> idleIn(SandboxRules scope) {
    SandboxRules given = narrowedBy(scope);
    Map<String, Boolean> granted = new LinkedHashMap<>();
    granted.put("read_paths", orNone(given.readPaths).containsAll(orNone(scope.readPaths)));
    granted.put("write_paths", orNone(given.writePaths).containsAll(orNone(scope.writePaths)));
    granted.put("env", orNone(given.env).containsAll(orNone(scope.env)));
    granted.put("addresses", orNone(given.addresses).containsAll(orNone(scope.addresses)));
    granted.put("time_limit", scope.seconds == null || scope.seconds <= limit());
    granted.values().removeIf(whole -> whole);
    return granted.keySet().stream().map(key -> "sandbox." + key + " (beyond org's)").toList();
  }

  /** What {@code weir exec} is told. */
  public Sandbox settings(@Nullable String scope, List<String> hiddenPaths) {
    return new Sandbox(
        scope,
        orNone(readPaths),
        orNone(writePaths),
        orNone(env),
        orNone(addresses),
        limit(),
        hiddenPaths);
  }

  private long limit() {
    return requireNonNullElse(seconds, USUAL_SECONDS);
  }

  private static @Nullable List<String> narrowed(
      @Nullable List<String> org, @Nullable List<String> scope, Predicate<String> isGiven) {
    return scope == null ? org : scope.stream().filter(isGiven).toList();
  }

  private static boolean isUnder(String path, @Nullable List<String> folders) {
    return orNone(folders).stream().anyMatch(folder -> (path + "/").startsWith(folder + "/"));
  }

  private static List<String> orNone(@Nullable List<String> list) {
    return requireNonNullElse(list, List.of());
  }

  private static @Nullable List<String> list(Entry list, Function<Entry, String> reader) {
    return list.requireValue("write [] for none, or remove the key")
        .ifPresent(given -> given.list(reader));
  }

  private static String path(Entry entry) {
    String path = entry.text().strip();
    if (!path.matches("~?/.*[^/].*") || (path + "/").contains("/../")) {
      throw entry.fault("must start with / or ~/, lie below that, and have no ..");
    }
    return Files.simplifyPath(path);
  }

  private static String variable(Entry entry) {
    String name = entry.text().strip();
    if (!name.matches("[A-Za-z_]\\w*")) {
      throw entry.fault("must be the name of a variable");
    }
    if (name.equals("WEIR_TOKEN")) {
      throw entry.fault("is Weir's own token, which stays outside");
    }
    return name;
  }

  private static String address(Entry entry) {
    String address = entry.text().strip();
    if (!InetAddresses.isInetAddress(address)) {
      throw entry.fault("must be one IP address, with no port or range");
    }
    return InetAddresses.toAddrString(InetAddresses.forString(address));
  }

  private static long secondsIn(Entry entry) {
    long seconds = entry.as(Duration.class).toSeconds();
    if (seconds < 1) {
      throw entry.fault("must be 1s or more");
    }
    return seconds;
  }
}
