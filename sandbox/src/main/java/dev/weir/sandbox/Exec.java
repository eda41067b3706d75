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
      try (WeirClient weir = connect(machine.workspace())) {
        Sandbox settings = weir.sandbox();
        View view = new View(machine, settings);
        Checked checked = new Approvals(weir, job.reviewWait(), caller).ofCommand(job.shellText());
        if (!checked.isAllowed()) {
          caller.note("the command was not run: " + Approvals.whyNot(checked));
          return NOT_ALLOWED;
        }
        return runAllowed(weir, settings, machine, view);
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

  private int runAllowed(WeirClient weir, Sandbox settings, Machine machine, View view)
      throws IOException, InterruptedException {
    Egress egress =
        new Egress(
            new Approvals(weir, job.reviewWait(), caller), new Addresses(settings.addresses()));
    Bubblewrap.Ended ended;
    try (Placeholders placeholders = Placeholders.hold(machine);
        ProxySocket proxy = ProxySocket.open(egress)) {
      List<Mount> mounts = view.with(Guards.of(machine, placeholders));
      ended =
          bubblewrap.run(
              new Launch(
                  machine, mounts, proxy.path(), startFolder(machine.workspace()), job.command()),
              Environment.of(caller.env(), settings),
              caller.in(),
              Duration.ofSeconds(settings.timeLimitSeconds()));
    }
    Output output = new Output(weir, caller);
    boolean whole = output.passOn(ended.out(), ended.err());
    output.nameRefusals(egress.refusals());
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

  private WeirClient connect(Path workspace) throws IOException {
    WeirClient.Builder builder = WeirClient.builder(GatewayLink.find(caller.env()));
    if (job.scope() != null) {
      builder.scope(job.scope());
    }
    if (job.session() != null) {
      builder.session(job.session());
    }
    return builder.cwd(startFolder(workspace).toString()).connect();
  }

  private Path startFolder(Path workspace) throws IOException {
    Path folder = job.folder().toRealPath();
    return folder.startsWith(workspace) ? folder : workspace;
  }
}
