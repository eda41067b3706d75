package dev.weir.app.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.weir.app.cli.CommandException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;

/** Slips that must not quietly leave Weir with less protection than its operator meant. */
class SetupTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          policy_file: ""                                   | policy_file must be the name of a file
          policy_file: " "                                  | policy_file must be the name of a file
          screeners: {r: {type: rules, patterns_file: ""}}  | screeners.r.patterns_file must be the name
          topics: {retention: {audit: ""}}                  | topics.retention.audit must be a number
          mask_env: &all [*all]                             | an alias lies inside its own anchor
          ~: 1                                              | a key is empty or is not text
          """)
  void refusesWithTheCause(String yaml, String cause) {
    assertThatThrownBy(() -> read(yaml))
        .isInstanceOf(CommandException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void anAliasMayBeUsedTwice() throws IOException {
    Setup setup = read("screeners: {a: &same {type: rules}, b: *same}\nscreener: b");

    assertThat(setup.screeners().typeOf("b")).isEqualTo(ScreenerType.RULES);
  }

  @Test
  void warnsOfAnEmptyPolicyAndOfEntriesThatMaskNothing() throws IOException {
    Files.writeString(folder.resolve("policy.yaml"), "");
    Logger logger = (Logger) LoggerFactory.getLogger(Setup.class);
    ListAppender<ILoggingEvent> log = new ListAppender<>();
    log.start();
    logger.addAppender(log);
    try {
      read("{screener: rules, policy_file: policy.yaml, mask_env: [TOK*, $TOKEN, SHORT]}")
          .openScreener()
          .close();
    } finally {
      logger.detachAppender(log);
    }

    assertThat(log.list)
        .map(ILoggingEvent::getFormattedMessage)
        .contains("policy_file: the policy file sets nothing, so only the defaults hold")
        .filteredOn(line -> line.startsWith("mask_env"))
        .map(line -> line.substring(0, line.indexOf(' ')))
        .containsExactly("mask_env[1]", "mask_env[2]");
  }

  private Setup read(String yaml) throws IOException {
    Path file = Files.writeString(folder.resolve("weir.yaml"), yaml);
    return Setup.read(file, Map.of("TOKEN", "long-enough-value", "SHORT", "abc"));
  }
}
