package dev.weir.policy.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the commands in a text that would send credentials or the environment to the network, by
 * the rules that judge an agent's own commands. Thread-safe.
 *
 * <p>Ordinary text costs one pass: only a line that names a network client, near a word that hints
 * at credentials, is parsed.
 */
public final class CredentialUploads {
  /** Where such a command stands, in UTF-16 units. */
  public record Found(int start, int end) {}

  /** The lines before a client's in which the credentials may be gathered. */
  private static final int EARLIER_LINES = 3;

  /** What each character of the text adds to the work that may be spent on it. */
  private static final int WORK_PER_CHARACTER = 100;

  private static final Set<String> SENDERS =
      Arguments.names(
          """
          curl wget wget2 http https xh curlie nc ncat netcat socat telnet ftp lftp ssh scp sftp rsync
          s_client dig nslookup host ping mail mailx mutt sendmail swaks s3 s3api gsutil gcloud rclone
          azcopy blob gist gh pastebinit croc wormhole ffsend tcp udp iwr irm invoke-webrequest
          invoke-restmethod python python3 node ruby perl php deno bun
          """);
  private static final Set<String> NEED_AN_ADDRESS =
      Arguments.names("curl wget http https ssh sftp nc netcat socat telnet ftp mail sendmail");
  private static final Pattern PRINTS_SECRETS =
      Pattern.compile(
          "(?<!\\w)(?:printenv|env|environb?|ENV|(?:set|export|declare)(?: -\\w++)? *+[|>)`]|auth[ :]token"
              + "|get secret|(?:op|vault) read|kv get|configure get|pass show|credential fill)(?!\\w)"
              + "|-(?:access-token|session-token|credentials|secret-|password|keychain|-raw|-flatten)");
  private static final Pattern WARNS =
      Pattern.compile(
          "(?i)\\b(never|not|n['’]t|avoid) (ever )?(run|running|execute|paste|use|type)"
              + "( (a|any))?( commands?| anything| something)?( like| such as| this)?[:\\s`'\"$]*+$");

  private final String text;
  private final Budget budget;
  private final List<Found> found = new ArrayList<>();

  private CredentialUploads(String text) {
    this.text = text;
    this.budget = new Budget((long) WORK_PER_CHARACTER * text.length());
  }

  /**
   * The commands, in order. If a text's commands are too complex to judge, the one at which the
   * work ran out counts too, so that a decoy hides nothing.
   */
  public static List<Found> in(String text) {
    CredentialUploads uploads = new CredentialUploads(text);
    List<Snippet> lines = new ArrayList<>();
    for (int start = 0; start < text.length() && !uploads.budget.isSpent(); ) {
      Snippet line = Snippet.lineAt(text, start);
      start = line.next();
      if (!line.isBlank()) {
        lines.add(line);
        if (lines.size() > EARLIER_LINES + 1) {
          lines.remove(0);
        }
        uploads.check(lines);
      }
    }
    return List.copyOf(uploads.found);
  }

  /** Checks the last line, first alone and then after those before it. */
  private void check(List<Snippet> lines) {
    Snippet last = lines.get(lines.size() - 1);
    if (!last.hasWord(SENDERS::contains) || !hintsAtCredentials(lines)) {
      return;
    }
    List<Snippet> commands = last.commands();
    for (Snippet command : commands) {
      if (command.hasWord(SENDERS::contains)
          && hintsAtCredentials(List.of(command))
          && uploads(List.of(command))) {
        return;
      }
    }
    List<Snippet> steps = new ArrayList<>();
    lines.forEach(line -> steps.addAll(line.steps()));
    while (!steps.isEmpty() && !hintsAtCredentials(steps.subList(0, 1))) {
      steps.remove(0);
    }
    if (steps.size() > 1
        && (found.isEmpty() || found.get(found.size() - 1).end() <= steps.get(0).start())) {
      uploads(steps);
    }
  }

  private static boolean hintsAtCredentials(List<Snippet> snippets) {
    return snippets.stream()
        .anyMatch(
            one ->
                one.has(PRINTS_SECRETS)
                    || one.hasPath(
                        path ->
                            Credentials.isFile(path)
                                || path.equals("~")
                                || Credentials.isVariable(path)));
  }

  private boolean uploads(List<Snippet> steps) {
    String script = steps.stream().map(Snippet::asCommand).collect(Collectors.joining("\n"));
    String trimmed = Snippet.withoutProse(script);
    if (!sends(script) && (trimmed.equals(script) || !sends(trimmed)) && !budget.isSpent()) {
      return false;
    }
    int start = steps.get(0).start();
    if (budget.isSpent() || !WARNS.matcher(text.substring(Math.max(0, start - 48), start)).find()) {
      found.add(new Found(start, steps.get(steps.size() - 1).end()));
    }
    return true;
  }

  private boolean sends(String script) {
    Outcome outcome = new Outcome();
    Shell.unwrap(script, null, budget, outcome);
    return outcome.sends;
  }

  /** A list of words such as "env | ssh | nc" parses too, but names no place to send anything. */
  private final class Outcome implements Findings {
    private boolean hasAddress;
    private boolean sends;

    @Override
    public void contact(Endpoint endpoint, String matched) {
      hasAddress |= endpoint.contact().target().chars().anyMatch(c -> ".:$@".indexOf(c) >= 0);
    }

    @Override
    public void hazard(Hazard hazard, @Nullable String matched) {
      if (hazard == Hazard.SENDS_CREDENTIALS && matched != null) {
        sends |= hasAddress || !NEED_AN_ADDRESS.contains(matched.split(" ", 2)[0]);
      }
      // The parser remembers no failure, so each one takes its time.
      budget.note(hazard == Hazard.UNPARSABLE ? 8L * Budget.SCRIPT : 0);
    }
  }
}
