package dev.weir.sandbox;

import dev.weir.verdicts.Sandbox;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The variables that a command starts with. */
final class Environment {
  private static final Set<String> KEPT =
      Set.of("PATH", "LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE", "TZ", "TERM", "USER", "LOGNAME");

  private Environment() {}

  static Map<String, String> of(Map<String, String> callers, Sandbox settings) {
    Map<String, String> env = new HashMap<>();
    env.put("PATH", "/usr/local/bin:/usr/bin:/bin");
    for (Map.Entry<String, String> variable : callers.entrySet()) {
      String name = variable.getKey();
      if (KEPT.contains(name) || settings.env().contains(name)) {
        env.put(name, variable.getValue());
      }
    }
    env.put("HOME", View.HOME.toString());
    List<String> local = ownLoopback(settings.addresses());
    String proxy = "http://127.0.0.1:" + Launch.PROXY_PORT;
    putInBothCases(env, "http_proxy", proxy);
    putInBothCases(env, "https_proxy", proxy);
    putInBothCases(env, "no_proxy", String.join(",", local));
    // Node.js heeds those only when told to. Java heeds neither them nor HOME.
    env.put("NODE_USE_ENV_PROXY", "1");
    List<String> java = new ArrayList<>(List.of("-Duser.home=" + View.HOME));
    for (String scheme : List.of("http", "https")) {
      java.add("-D" + scheme + ".proxyHost=127.0.0.1");
      java.add("-D" + scheme + ".proxyPort=" + Launch.PROXY_PORT);
    }
    java.add("-Dhttp.nonProxyHosts=" + String.join("|", local).replace("::1", "[::1]"));
    if (env.containsKey("JAVA_TOOL_OPTIONS")) {
      java.add(env.get("JAVA_TOOL_OPTIONS"));
    }
    env.put("JAVA_TOOL_OPTIONS", String.join(" ", java));
    return env;
  }

  /**
   * The names that mean the sandbox itself, so that a test can call a server that it started. One
   * that the policy lists means the machine, and so goes to the proxy.
   */
  private static List<String> ownLoopback(List<String> listed) {
    boolean four = listed.contains("127.0.0.1");
    boolean six = listed.contains("::1");
    if (four || six) {
      return four && six ? List.of() : List.of(four ? "::1" : "127.0.0.1");
    }
    return List.of("localhost", "127.0.0.1", "::1");
  }

  private static void putInBothCases(Map<String, String> env, String name, String value) {
    env.put(name, value);
    env.put(name.toUpperCase(Locale.ROOT), value);
  }
}
