package dev.weir.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * {@code weir hook}, as the launcher runs it. It reads its two options itself, since picocli takes
 * longer to start than a hook may run. If it fails, the launcher answers the agent.
 */
public final class HookMain {
  private HookMain() {}

  public static void main(String[] args) {
    Hook hook;
    try {
      hook = parse(new ArrayDeque<>(List.of(args)));
    } catch (IllegalArgumentException e) {
      System.err.println("weir: " + e.getMessage() + "; see weir hook --help");
      System.exit(2);
      return;
    }
    System.out.writeBytes((hook.answer(System.in) + "\n").getBytes(UTF_8));
    System.out.flush();
    // A plain exit would wait for a thread that is blocked in a read.
    Runtime.getRuntime().halt(0);
  }

  private static Hook parse(Deque<String> args) {
    Agent agent = Agent.named(args.isEmpty() ? "" : args.remove()).orElse(null);
    if (agent == null) {
      throw new IllegalArgumentException("name an agent: claude-code, codex or gemini");
    }
    String scope = null;
    int seconds = Hook.DEFAULT_DEADLINE_SECONDS;
    while (!args.isEmpty()) {
      String[] option = args.remove().split("=", 2);
      String value = option.length == 2 ? option[1] : args.isEmpty() ? "" : args.remove();
      if (option[0].equals("--scope") && !value.isEmpty()) {
        scope = value;
      } else if (option[0].equals("--deadline") && value.matches("[1-9]\\d{0,4}")) {
        seconds = Integer.parseInt(value);
      } else {
        throw new IllegalArgumentException("the options are --scope NAME and --deadline SECONDS");
      }
    }
    return new Hook(agent, scope, Duration.ofSeconds(seconds), System.getenv());
  }
}
