package dev.weir.verdicts;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a scope's sandbox gets beyond its workspace, as the gateway gives it.
 *
 * @param readPaths absolute, or starting with {@code ~/} for the home of whoever runs it
 * @param env the names of variables that are passed in
 * @param addresses IP addresses that may be dialled though they are not public
 * @param hiddenPaths Weir's own data and configuration
 */
public record Sandbox(
    @Nullable String scope,
    List<String> readPaths,
    List<String> writePaths,
    List<String> env,
    List<String> addresses,
    long timeLimitSeconds,
    List<String> hiddenPaths) {
  public Sandbox {
    readPaths = List.copyOf(readPaths);
    writePaths = List.copyOf(writePaths);
    env = List.copyOf(env);
    addresses = List.copyOf(addresses);
    hiddenPaths = List.copyOf(hiddenPaths);
  }
}
