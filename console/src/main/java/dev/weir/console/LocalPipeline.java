package dev.weir.console;

import dev.weir.classifier.Screener;
import java.util.Optional;

/** The pipeline that runs in a console's own process, which can say more than Kafka shows. */
public interface LocalPipeline {
  /** Why it is not processing now, in fixed text; empty if it is. */
  Optional<String> trouble();

  /** The screener whose verdicts count. */
  Screener screener();
}
