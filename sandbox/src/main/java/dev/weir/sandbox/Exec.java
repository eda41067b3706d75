package dev.weir.sandbox;

import dev.weir.client.Checked;
import dev.weir.client.GatewayLink;
import dev.weir.client.WeirClient;
import dev.weir.client.WeirException;
import dev.weir.verdicts.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks one command, runs it in its scope's sandbox, and screens what it prints. */
public final class Exec {
  /** The policy or a reviewer did not allow the command, so it was not run. */
  public static final int NOT_ALLOWED = 122;

  /** The command succeeded, but its output was withheld or could not be passed on whole. */
  public static final int OUTPUT_INCOMPLETE = 123;

  /** The command was ended at the scope's time limit. */
  public static final int TIMED_OUT = 124;

  /** There is no sandbox or no Weir, so the command was not run. */
  public static final int FAILED = 125;

  private final Job job;
  private final Caller caller;
  private final Bubblewrap bubblewrap = new Bubblewrap();

  Exec(Job job, Caller caller) {
    this.job = job;
    this.caller = caller;
  }

  /** Returns the command's exit status, or one of those above with a line on standard error. */
  int run() throws InterruptedException {
    try {
      Machine machine = Machine.of(caller.env(), job.workspace());
      Path folder = startFolder(machine.workspace());
      try (WeirClient weir = connect(folder, job.session())) {
        Sandbox settings = weir.sandbox();
        View view = new View(machine, settings);
        Approvals approvals =
            new Approvals(weir, () -> connect(folder, null), job.reviewWait(), caller);
        Checked checked = approvals.ofCommand(job.shellText());
        if (!checked.isAllowed()) {
          caller.note("the command was not run: " + Approvals.whyNot(checked));
          return NOT_ALLOWED;
        }
        Egress egress = new Egress(approvals, new Addresses(settings.addresses()));
        return runAllowed(new Output(weir, caller), egress, settings, machine, view);
      }
    } catch (Refusal | WeirException e) {
      caller.note("the command was not run: " + e.getMessage());
    } catch (IOException e) {
      caller.note("the sandbox failed: " + e);
    }
    return FAILED;
  }

  /**
   * Ends the command from another thread, or keeps it from starting.
   *
   * @return whether it had started; {@link #run} then tidies up and prints its output
   */
  boolean stop() {
    return bubblewrap.stop();
  }

  private int runAllowed(Output output, Egress egress, Sandbox settings, Machine machine, View view)
      throws IOException, InterruptedException {
    Path notes = machine.privateFolder("stand-ins");
    Bubblewrap.Ended ended;
    List<String> warnings;
    try (Sweeper unused = new Sweeper(machine, notes);
        Placeholders placeholders = new Placeholders(notes);
        ProxySocket proxy = ProxySocket.open(egress)) {
      Guards guards = Guards.of(machine, view.writableRepository(), placeholders);
      List<Mount> mounts = view.with(guards.mounts());
      ended =
          bubblewrap.run(
              new Launch(
                  machine, mounts, proxy.path(), startFolder(machine.workspace()), job.command()),
              Environment.of(caller.env(), settings),
              caller.in(),
              Duration.ofSeconds(settings.timeLimitSeconds()));
      warnings = NewRepositories.warnings(machine, guards.repositories());
    }
    boolean whole = output.passOn(ended.out(), ended.err());
    output.note("the list of refused hosts", egress.refusals());
    output.note("a warning about new repositories", warnings);
    if (ended.timedOut()) {
      caller.note("the command was ended at its limit of " + settings.timeLimitSeconds() + " s");
      return TIMED_OUT;
    }
    if (!whole && ended.status() == 0) {
      caller.note("the command itself ran, and succeeded");
      return OUTPUT_INCOMPLETE;
    }
    return ended.status();
  }

  private WeirClient connect(Path folder, @Nullable String session) {
    WeirClient.Builder builder = WeirClient.builder(GatewayLink.find(caller.env()));
    if (job.scope() != null) {
      builder.scope(job.scope());
    }
    if (session != null) {
      builder.session(session);
    }
    return builder.cwd(folder.toString()).connect();
  }

  private Path startFolder(Path workspace) throws IOException {
    Path folder = job.folder().toRealPath();
    return folder.startsWith(workspace) ? folder : workspace;
  }
}
