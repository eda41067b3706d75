package dev.weir.policy;

import dev.weir.policy.ruling.Permission;
import dev.weir.policy.ruling.Ruling;
import dev.weir.policy.shell.CommandJudge;
import dev.weir.policy.tools.ShellCall;
import dev.weir.policy.tools.ToolJudge;
import dev.weir.verdicts.ToolArguments;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An organisation's floor and the scopes that tighten it. No scope lets through what the floor
 * stops. A policy only decides: enforcing is the harness's job. Immutable and thread-safe.
 */
public final class Policy {
  private static final Ruling UNKNOWN_SCOPE =
      new Ruling(Permission.DENY, "the scope is not listed in the policy", null);
  private static final Ruling UNKNOWN_AUDIENCE =
      new Ruling(Permission.DENY, "a scope in the audience is not listed in the policy", null);
  private static final Ruling STRICT_POSTURE =
      new Ruling(Permission.REQUIRE_APPROVAL, "strict posture", null);

  private final PolicyFile file;
  private final ScopePolicy floor;
  private final Map<String, ScopePolicy> scopes = new LinkedHashMap<>();
  private final List<String> warnings;
  private final String digest;

  private Policy(PolicyFile file) {
    this.file = file;
    floor = ScopePolicy.floor(file.org());
    file.scopes()
        .forEach((name, scope) -> scopes.put(name, ScopePolicy.of(file.org(), floor, scope)));
    warnings = Warnings.of(file, floor);
    digest = PolicyDigest.of(floor, scopes);
  }

  /**
   * The policy that applies with no file: the auto posture, the built-in command rules, and any
   * host.
   */
  public static Policy defaults() {
    return new Policy(PolicyFile.EMPTY);
  }

  /**
   * Reads and checks a whole policy file.
   *
   * @throws IllegalArgumentException with one line that gives the cause and starts with the bad
   *     entry's path, if there is one. It does not name the file.
   */
  public static Policy read(Path file) {
    return new Policy(PolicyFile.read(file));
  }

  /** This policy with {@code on_flagged: remove} wherever its file does not say {@code hold}. */
  public Policy removingUnlessHeld() {
    return new Policy(new PolicyFile(file.org().removingUnlessHeld(), file.scopes()));
  }

  /** Eight hex digits. Comments, layout, key order and rules' examples do not change them. */
  public String digest() {
    return digest;
  }

  /**
   * One line for each setting that has no effect, starting with its path. None of them loosens
   * anything.
   */
  public List<String> warnings() {
    return warnings;
  }

  /** The scopes that the file lists, in its order. */
  public Set<String> scopes() {
    return Collections.unmodifiableSet(scopes.keySet());
  }

  /**
   * Returns a scope's policy, or the floor if there is no scope. Empty if the file lists scopes but
   * not this one: the request must then be refused, so that a typo loosens nothing.
   */
  public Optional<ScopePolicy> forScope(@Nullable String scope) {
    return scope == null || scopes.isEmpty()
        ? Optional.of(floor)
        : Optional.ofNullable(scopes.get(scope));
  }

  /** Decides on shell text, which is parsed and never run. */
  public Ruling checkCommand(@Nullable String scope, String command) {
    return checkCommand(scope, command, null);
  }

  /** The same, for a command that would run in that folder. */
  public Ruling checkCommand(@Nullable String scope, String command, @Nullable String cwd) {
    return forScope(scope)
        .map(
            policy -> underPosture(policy, CommandJudge.judge(command, cwd, policy.commandRules())))
        .orElse(UNKNOWN_SCOPE);
  }

  /**
   * Decides on a host name or IP address, which is never resolved. Anything else is denied.
   *
   * @param audience further scopes whose egress rules must allow the host too
   */
  public Ruling checkHost(@Nullable String scope, String host, List<String> audience) {
    Optional<ScopePolicy> policy = forScope(scope);
    if (policy.isEmpty()) {
      return UNKNOWN_SCOPE;
    }
    List<EgressRules> lists = new ArrayList<>(policy.get().egress());
    for (String name : new LinkedHashSet<>(audience)) {
      Optional<ScopePolicy> member = forScope(name);
      if (member.isEmpty()) {
        return UNKNOWN_AUDIENCE;
      }
      lists.addAll(member.get().egress());
    }
    return underPosture(policy.get(), EgressJudge.judge(host, lists));
  }

  /** Decides on a tool call by its name, and by the hosts, paths and commands in its arguments. */
  public Ruling checkTool(
      @Nullable String scope, String tool, ToolArguments arguments, @Nullable String cwd) {
    Ruling ruling =
        forScope(scope)
            .map(
                policy ->
                    underPosture(
                        policy,
                        ToolJudge.judge(tool, arguments, cwd, policy.tools(), egressOf(policy))))
            .orElse(UNKNOWN_SCOPE);
    ShellCall shell = ShellCall.of(tool, arguments, cwd);
    for (String command : shell.commands()) {
      ruling = ruling.stricter(checkCommand(scope, command, shell.cwd()));
    }
    return ruling;
  }

  private static ToolJudge.Egress egressOf(ScopePolicy policy) {
    return (host, sure) -> {
      Ruling ruling =
          policy.egress().isEmpty() ? Ruling.ALLOWED : EgressJudge.judge(host, policy.egress());
      // Only a denial by name has a rule to show.
      if (ruling.permission() == Permission.ALLOW || ruling.matched() != null) {
        return ruling;
      }
      return sure ? new Ruling(ruling.permission(), ruling.reason(), host) : Ruling.ALLOWED;
    };
  }

  private static Ruling underPosture(ScopePolicy policy, Ruling ruling) {
    return policy.posture() == Posture.STRICT ? ruling.stricter(STRICT_POSTURE) : ruling;
  }
}
