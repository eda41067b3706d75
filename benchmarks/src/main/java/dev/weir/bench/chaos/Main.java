package dev.weir.bench.chaos;

import dev.weir.bench.chaos.Checker.Problem;
import dev.weir.bench.rig.Await;
import dev.weir.bench.rig.Figures;
import dev.weir.bench.rig.Rig;
import dev.weir.bench.rig.Texts;
import dev.weir.bench.rig.Trial;
import dev.weir.routes.Route;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Injects faults into a loaded pair of instances, then checks the topics. Fails with status 1. */
@Command(name = "chaos")
public final class Main {
  private static final Duration RECOVERY = Duration.ofMinutes(3);
  private static final int REQUESTS_A_PAGE = 4;

  @Option(names = "--seed", description = "Fixes the faults and the requests. Default: 1.")
  private long seed = 1;

  @Option(names = "--faults", description = "Default: 100.")
  private int faults = 100;

  @Option(names = "--requests", description = "Default: 100000.")
  private int requests = 100_000;

  @Option(names = "--short", description = "Each kind of fault once, over 3000 requests.")
  private boolean brief;

  private Main() {}

  public static void main(String[] args) throws IOException {
    Main main = CommandLine.populateCommand(new Main(), args);
    if (main.brief) {
      main.faults = Fault.values().length;
      main.requests = 3_000;
    }
    if (main.faults < 1 || main.requests < 50L * main.faults) {
      System.err.println("chaos needs a fault or more, and 50 requests or more for each");
      System.exit(2);
    }
    Rig.main(main::run);
  }

  private void run(Rig rig) {
    long start = System.nanoTime();
    Set<String> cleared = ConcurrentHashMap.newKeySet();
    rig.provider().onClean(call -> cleared.addAll(Checker.marksIn(call)));
    // Only a request that is overtaken goes into the store at once.
    rig.provider().jitter(150);
    Trial trial = new Trial(rig, "chaos");
    Random random = new Random(seed);
    Traffic traffic = new Traffic(trial.load(), new Random(seed));
    Route route = trial.route();
    Fleet fleet = new Fleet(rig, trial, route, random, brief ? 1_000 : 5_000);
    Crawl crawl = new Crawl(rig.bootstrap(), trial, new Random(seed));
    Supplier<RouteHistory> crawled =
        () -> RouteHistory.read(rig.bootstrap(), trial, route, crawl.flush());
    Agents agents = new Agents(rig.bootstrap(), trial, new Random(seed));
    List<Fault> schedule = Fault.schedule(faults, random);
    for (int i = 0; i < faults; i++) {
      // Each fault meets calls in flight, and often the recovery from the fault before it. Were
      // the faults to run further ahead, most requests would be answered after the last of them.
      long awaited = Math.max(trial.tally().count() + 1, (long) requests * (i - 1) / faults);
      fleet.prepareFor(schedule.get(i));
      traffic.publishUpTo((long) requests * (i + 1) / faults);
      await(fleet, "verdicts before fault " + (i + 1), () -> trial.tally().count() >= awaited);
      crawl.publishUpTo((long) requests * (i + 1) / faults / REQUESTS_A_PAGE);
      crawl.review();
      agents.takeTurns();
      Await.millis(200); // So that the fault meets the route's calls and releases too.
      System.err.printf(
          Locale.ROOT,
          "%4.0f s  fault %d: %s, with %d unanswered%n",
          Await.secondsSince(start),
          i + 1,
          schedule.get(i),
          trial.load().sent() - trial.tally().count());
      fleet.suffer(schedule.get(i));
    }
    trial.load().flush();
    try {
      await(fleet, "the last verdicts", () -> trial.tally().count() >= requests);
      await(
          fleet,
          "the route's last records",
          () -> {
            crawl.review();
            Set<RouteHistory.Kind> open = crawled.get().problems(Texts.ATTACK).keySet();
            return !open.contains(RouteHistory.Kind.LOST)
                && !open.contains(RouteHistory.Kind.NOT_RELEASED);
          });
      await(fleet, "the agents' last actions", agents::areDone);
    } finally {
      // Stopped first, so that no late double escapes the checker.
      fleet.stop();
      report(rig, History.read(rig.bootstrap(), trial, cleared));
      report(crawled.get());
    }
    agents.report(rig.bootstrap(), trial);
    agents.close();
    Figures.show("time", Await.secondsSince(start), "s");
  }

  private static void await(Fleet fleet, String what, BooleanSupplier condition) {
    Await.until(
        what,
        RECOVERY,
        () -> {
          fleet.requireAlive();
          return condition.getAsBoolean();
        });
  }

  private void report(RouteHistory history) {
    Map<RouteHistory.Kind, Set<String>> problems = history.problems(Texts.ATTACK);
    long released = history.passed().stream().filter(RouteHistory.Page::released).count();
    Figures.show("route: records", history.sent().size(), "");
    Figures.show("route: approved", history.approved().size(), "");
    Figures.show("route: released", (double) released, "");
    for (RouteHistory.Kind kind : RouteHistory.Kind.values()) {
      Figures.atMost(
          "route: " + kind.name().toLowerCase(Locale.ROOT),
          problems.getOrDefault(kind, Set.of()).size(),
          "",
          0);
    }
    if (!problems.isEmpty() || released == 0) {
      throw new IllegalStateException(
          "the route breaks its contract, with seed " + seed + ": " + problems);
    }
  }

  private void report(Rig rig, History history) {
    List<Problem> problems = Checker.problemsIn(history, Texts.ATTACK);
    Figures.show("faults", faults, "");
    Figures.show("inbound records", history.inbound().size(), "");
    Figures.show("calls", (double) rig.provider().calls(), "");
    Checker.outcomesIn(history)
        .forEach((outcome, count) -> Figures.show(outcome, count.doubleValue(), ""));
    for (Checker.Kind kind : Checker.Kind.values()) {
      long count = problems.stream().filter(problem -> problem.kind() == kind).count();
      Figures.atMost("problems: " + kind.name().toLowerCase(Locale.ROOT), (double) count, "", 0);
    }
    problems.stream().limit(20).forEach(System.err::println);
    if (!problems.isEmpty() || history.inbound().size() != requests) {
      throw new IllegalStateException("the history breaks the contract, with seed " + seed);
    }
  }
}
