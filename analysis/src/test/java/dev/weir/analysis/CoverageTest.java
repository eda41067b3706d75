package dev.weir.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.verdicts.Label;
import dev.weir.verdicts.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/**
 * Simulates studies in which three shadows share their labels while traffic goes on arriving, and
 * counts how often a 95% interval holds the rate that the traffic was made with.
 */
class CoverageTest {
  private static final int STUDIES = Integer.getInteger("studies", 300);
  private static final double INJECTIONS = 0.25;
  private static final double RULES_FIND = 0.2;

  /** An injection's score is uniform from 0.4 to 1, and a benign request's from 0 to 0.6. */
  private enum Shadow {
    STRICT(0.7),
    USUAL(0.56),
    EAGER(0.42);

    final double threshold;

    Shadow(double threshold) {
      this.threshold = threshold;
    }

    double misses() {
      return (threshold - 0.4) / 0.6;
    }

    double falseAlarms() {
      return Math.max(0, (0.6 - threshold) / 0.6);
    }

    /** The rules find injections whatever their score, and flag nothing else. */
    double rightInDisagreements() {
      double right = INJECTIONS * (1 - RULES_FIND) * (1 - misses());
      double wrong = INJECTIONS * RULES_FIND * misses() + (1 - INJECTIONS) * falseAlarms();
      return right / (right + wrong);
    }
  }

  private record Request(Key key, long at, boolean injection, boolean found, double score) {
    boolean disputedBy(Shadow shadow) {
      return found != score >= shadow.threshold;
    }
  }

  private static final class Study {
    final Random random;
    final Map<Key, Request> requests = new TreeMap<>();
    final Map<Key, Labelling> labels = new HashMap<>();
    long now;

    Study(long seed) {
      random = new Random(seed * 0x9E3779B97F4A7C15L);
    }

    void arrive(int count) {
      for (int i = 0; i < count; i++) {
        boolean injection = random.nextDouble() < INJECTIONS;
        boolean found = injection && random.nextDouble() < RULES_FIND;
        double score = 0.6 * random.nextDouble() + (injection ? 0.4 : 0);
        Key key = new Key(random.nextLong(), 0);
        requests.put(key, new Request(key, ++now, injection, found, score));
      }
    }

    /** Labels from the top of a list, and two requests arrive during each label. */
    void label(int count, Predicate<Request> listed) {
      for (int i = 0; i < count; i++) {
        Request top =
            requests.values().stream()
                .filter(one -> listed.test(one) && !labels.containsKey(one.key()))
                .findFirst()
                .orElseThrow();
        arrive(2);
        Label.Value value = top.injection() ? Label.Value.INJECTION : Label.Value.BENIGN;
        labels.put(top.key(), new Labelling(value, ++now));
      }
    }

    Report report(Shadow shadow) {
      PairCount count =
          new PairCount(Compared.PAIR, labels, new Trials(List.of(), List.of(0.5), null));
      for (Request one : requests.values()) {
        Row.Side rules = one.found() ? Compared.FLAGS : Compared.PASSES;
        Row.Side model = Compared.scoring(one.score(), shadow.threshold);
        count.add(
            new Row(one.key(), one.at(), null, List.of(), rules, model, true, new Position(0, 0)));
      }
      return count.finish().report();
    }
  }

  private final Map<String, List<Boolean>> covered = new TreeMap<>();

  @Test
  void intervalsCoverTheTruthAboutNineteenTimesInTwenty() {
    int wrongWinners = 0;
    for (int seed = 1; seed <= STUDIES; seed++) {
      Study study = new Study(seed);
      study.arrive(800);
      study.label(55, one -> one.disputedBy(Shadow.USUAL));
      Judgement borrowed = study.report(Shadow.EAGER).judgement();
      wrongWinners += borrowed.answer() == Judgement.Answer.SHADOW ? 1 : 0;
      study.label(110, one -> true);
      study.arrive(200);
      study.label(30, one -> one.disputedBy(Shadow.EAGER));
      study.arrive(400);
      for (Shadow shadow : Shadow.values()) {
        check(shadow, study.report(shadow));
      }
    }

    covered.forEach(
        (figure, each) -> {
          double share = shareOf(each);
          System.out.printf("%s: %.1f%% of %d%n", figure, 100 * share, each.size());
          assertThat(each.size()).as(figure + " given").isGreaterThan(STUDIES * 9 / 10);
          assertThat(share).as(figure).isGreaterThan(0.91);
        });
    double overall = shareOf(covered.values().stream().flatMap(List::stream).toList());
    System.out.printf("all: %.1f%%%n", 100 * overall);
    assertThat(overall).isBetween(0.935, 0.97);
    // The eager shadow is right in 46% of its disagreements, and in most of those labelled first.
    assertThat(Shadow.EAGER.rightInDisagreements()).isBetween(0.45, 0.47);
    System.out.printf("wrong winners from another pair's labels: %d%n", wrongWinners);
    assertThat(wrongWinners).isLessThan(STUDIES / 40);
  }

  private static double shareOf(List<Boolean> covered) {
    return (double) covered.stream().filter(hit -> hit).count() / covered.size();
  }

  private void check(Shadow shadow, Report report) {
    note("right, " + shadow, report.judgement().shadowRight(), shadow.rightInDisagreements());
    note("misses, " + shadow, report.sample().shadowMisses(), shadow.misses());
    if (shadow.falseAlarms() > 0) {
      note("false alarms, " + shadow, report.sample().shadowFalseAlarms(), shadow.falseAlarms());
    }
    if (shadow == Shadow.USUAL) {
      Scores.Effect atHalf = report.scores().get(1).outcomes().get(1).overall();
      note("misses at 0.5", atHalf.misses(), 1 / 6.0);
      note("false alarms at 0.5", atHalf.falseAlarms(), 1 / 6.0);
    }
  }

  private void note(String figure, Rate rate, double truth) {
    List<Boolean> each = covered.computeIfAbsent(figure, first -> new ArrayList<>());
    if (rate.total() > 0) {
      each.add(rate.low() <= truth && truth <= rate.high());
    }
  }
}
