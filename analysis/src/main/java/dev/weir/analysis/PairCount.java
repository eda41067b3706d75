package dev.weir.analysis;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Counts one pair's requests into its {@link Report}. The console and {@code weir compare} both
 * feed it, so they cannot differ. It keeps a few numbers of each request, and the labelled ones.
 */
public final class PairCount {
  /**
   * The figures.
   *
   * @param sampled the requests that the overall rates are from
   */
  public record Result(Report report, Set<Key> sampled) {}

  private final Pair pair;
  private final LabelCount labels;
  private final Trials trials;
  private final Table.Builder table = new Table.Builder();
  private final NamePool sourceNames = new NamePool();
  private final NamePool scopeNames = new NamePool();
  private final Groups sources = new Groups();
  private final Groups scopes = new Groups();
  private final Costs authoritativeCosts = new Costs();
  private final Costs shadowCosts = new Costs();
  private final ScoreCount authoritativeScores;
  private final ScoreCount shadowScores;

  public PairCount(Pair pair, Map<Key, Labelling> labels, Trials trials) {
    this.pair = pair;
    this.labels = new LabelCount(pair, labels);
    this.trials = trials;
    this.authoritativeScores = new ScoreCount(Role.AUTHORITATIVE, trials.authoritative());
    this.shadowScores = new ScoreCount(Role.SHADOW, trials.shadow());
  }

  /** Takes {@linkplain Row#then one row} for each request, in the order of their keys. */
  public void add(Row row) {
    Cell cell = row.cell();
    List<String> itsSources = sourcesOf(row);
    table.add(cell);
    itsSources.forEach(source -> sources.add(source, cell));
    scopes.add(row.scope() == null ? null : scopeNames.of(row.scope()), cell);
    authoritativeCosts.add(row.authoritative(), row.answered());
    shadowCosts.add(row.shadow(), row.answered());
    labels.add(row);
    if (row.answered()) {
      authoritativeScores.add(row, cell, itsSources);
      shadowScores.add(row, cell, itsSources);
    }
  }

  /** May be called once. */
  public Result finish() {
    Table cells = table.build();
    Sample sample = labels.sample();
    Report report =
        new Report(
            authoritativeCosts.finish(pair.authoritative(), pair.authoritativeVersion()),
            shadowCosts.finish(pair.shadow(), pair.shadowVersion()),
            cells.total(),
            cells.agree(),
            cells.disagree(),
            cells.unavailable(),
            cells.agreement(),
            cells,
            cells.heldAnyway(),
            sources.finish(),
            scopes.finish(),
            labels.judgement(),
            RandomSample.of(sample),
            Stream.concat(
                    scores(authoritativeScores, pair.authoritative(), sample),
                    scores(shadowScores, pair.shadow(), sample))
                .toList());
    return new Result(
        report, sample.members().stream().map(one -> one.row().key()).collect(Collectors.toSet()));
  }

  private Stream<Scores> scores(ScoreCount count, String screener, Sample sample) {
    return count
        .finish(sample, this::sourcesOf, threshold -> trials.configuration(screener, threshold))
        .stream();
  }

  private List<String> sourcesOf(Row row) {
    List<String> tags = row.sources();
    return tags.size() == 1
        ? List.of(sourceNames.of(tags.get(0)))
        : tags.stream().map(sourceNames::of).distinct().toList();
  }
}
