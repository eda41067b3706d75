package dev.weir.console;

import static dev.weir.console.Weir.ATTACK;
import static dev.weir.console.Weir.CONSOLE;
import static dev.weir.console.Weir.KAFKA;
import static dev.weir.console.Weir.TOPICS;
import static dev.weir.console.Weir.judge;
import static dev.weir.console.Weir.screen;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.openqa.selenium.Keys.ENTER;
import static org.openqa.selenium.Keys.ESCAPE;
import static org.openqa.selenium.Keys.TAB;

import dev.weir.verdicts.Review;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a reviewer types must never approve, grant or deny, wherever it lands. */
@Tag("browser")
class TypingTest {
  /** Keeps each review that the page sends, at the moment that it is sent. */
  private static final String WATCH_REVIEWS =
      """
      const send = window.fetch;
      window.sent = [];
      window.fetch = (url, call) => {
        if (String(url).includes("reviews")) sent.push(call.body);
        return send(url, call);
      };
      """;

  private static final Browser browser = Browser.BROWSER;

  @Test
  void aNoteThatIsBegunBeforeItsEntryHasLoadedIsTheNote() {
    screen("t-older", "t-note", ATTACK);
    screen("t-newer", "t-note", ATTACK);
    openQueue("t-note", "t-newer");

    browser.press("jn");
    browser.type("same attack", Duration.ofMillis(80));
    browser.awaitEntry("t-older");
    browser.press(ESCAPE, "d");
    browser.confirm();
    browser.awaitEntry("t-newer");

    assertThat(sent()).hasSize(1);
    assertThat(reviewsOf("t-older"))
        .extracting(Review::outcome, Review::note)
        .containsExactly(tuple(Review.Outcome.DENIED, "same attack"));
    assertThat(browser.run("return document.querySelector('.field input').value")).isEqualTo("");
  }

  @Test
  void proseOutsideTheNoteDecidesNothing() {
    judge("t-prose", "t-prose", "rm -rf build", "s-1");
    openQueue("t-prose", "t-prose");

    for (String prose :
        List.of(
            "this is bad",
            "a bad idea",
            "sad",
            "a dodge",
            "A bad day",
            "do not trust",
            "d",
            "dad")) {
      browser.press(prose, ENTER, ESCAPE);
    }

    assertThat(sent()).isEmpty();
  }

  /** Esc ends the guard against typing, so these runs are as if typed at any speed. */
  @Test
  void noRunOfKeysDecidesButCtrlEnterDoes() {
    judge("t-keys", "t-keys", "rm -rf build", "s-1");
    openQueue("t-keys", "t-keys");
    browser.errors();
    // The links in Tab's way would leave the page.
    browser.run(
        "document.querySelectorAll('aside, header, .list, .body').forEach(e => e.inert = true)");
    String keys = "asdAny " + ENTER + TAB + TAB + ESCAPE;
    StringBuilder run = new StringBuilder();
    for (String opener : List.of("a", "d", "s", "A", "n" + TAB, "n" + TAB + TAB + TAB)) {
      for (String closer : List.of("" + ENTER, " ", TAB + " ", "" + TAB + ENTER)) {
        run.append(opener).append(closer).append(closer).append(ESCAPE).append(ESCAPE);
      }
    }
    new Random(7).ints(300, 0, keys.length()).forEach(at -> run.append(keys.charAt(at)));

    browser.press(run, ESCAPE, ESCAPE);
    assertThat(sent()).isEmpty();

    browser.click(".field input");
    browser.press(ESCAPE, "s");
    browser.sees("dialog", "for its session");
    browser.confirm();
    browser.sees("#toast", "Approved t-keys (session)");
    assertThat(reviewsOf("t-keys")).hasSize(1);
    assertThat(browser.errors()).isEmpty();
  }

  private static void openQueue(String scope, String first) {
    CONSOLE.as("reviewer").queue(scope);
    browser.signIn("reviewer", scope);
    browser.press("2");
    browser.awaitEntry(first);
    browser.run(WATCH_REVIEWS);
  }

  private static List<?> sent() {
    return (List<?>) browser.run("return window.sent");
  }

  private static List<Review> reviewsOf(String id) {
    return KAFKA.read(TOPICS.reviews(), id, Review.class);
  }
}
