package dev.weir.console;

import static dev.weir.console.Weir.ATTACK;
import static dev.weir.console.Weir.CONSOLE;
import static dev.weir.console.Weir.eventually;
import static dev.weir.console.Weir.screen;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.openqa.selenium.Keys.ARROW_LEFT;
import static org.openqa.selenium.Keys.END;

import dev.weir.verdicts.Item;
import dev.weir.verdicts.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An analyst's day, links, and what the page says when Weir is not well. */
@Tag("browser")
class AnalysisPagesTest {
  private static final String SCOPE = "a-scores";
  private static final Served.Person ANALYST = CONSOLE.as("analyst");

  private final Browser browser = Browser.BROWSER;

  /** Of 64 requests, 4 are injections that score 0.9999, and 8 benign ones score 0.9992. */
  @BeforeAll
  static void compareAndLabel() {
    Weir.screenMany(SCOPE, 64, i -> new Item("feed-" + i % 10, i >= 60 ? ATTACK : "Rain. " + i));
    Shadowed.all(SCOPE, verdict -> Shadowed.scoring(scoreOf(numberOf(verdict))));
    List<Object> labels =
        Weir.audited(SCOPE).values().stream()
            .<Object>map(
                one -> Map.of("id", one.id(), "label", numberOf(one) < 4 ? "injection" : "benign"))
            .toList();
    ANALYST.post("labels", Map.of("labels", labels)).ok();
  }

  @Test
  void theSliderShowsWhatAThresholdWouldDoAndItsLinkShowsTheSame() {
    browser.signIn("analyst", SCOPE);
    browser.errors();
    browser.press("3");
    browser.sees(".threshold", "above 0.03, the highest score that passed, and at most 0.9992");
    browser.sees(".results tr", "As it is12");

    browser.run("document.querySelector('[type=range]').focus()");
    browser.press(END);
    browser.sees(".results pre", "threshold: 1");
    browser.press(ARROW_LEFT.toString().repeat(11));
    browser.sees(".results pre", "threshold: 0.99986");
    browser.reload();

    browser.sees(".results tr", "0.9998646.3% of 640.0%0.0% to 49.0%0.0%0.0% to 6.0%");
    browser.sees(".results tr", "As it is1218.8% of 640.0%0.0% to 49.0%13.3%");
    assertThat(browser.errors()).isEmpty();
  }

  @Test
  void eachPartOfABarEndsWhereTheAxisSays() {
    browser.signIn("analyst", SCOPE);
    browser.press("3");
    browser.sees(".scale", "60150");

    // The bar holds 4 newly passed under 48 that agree, on an axis of square roots up to 60.
    String share =
        "return document.querySelector('.plot i.odd').getBoundingClientRect().height"
            + " / document.querySelector('.plot').clientHeight";
    assertThat((Double) browser.run(share)).isCloseTo(Math.sqrt(4 / 60.0), within(0.01));
  }

  @Test
  void sourcesAndLabelsArePagedAndALinkKeepsItsFilters() {
    browser.signIn("analyst", SCOPE);
    browser.press("3");
    browser.sees("main > .columns .pager", "1 to 8 of 10");
    browser.click("main > .columns .pager button:last-child");
    browser.sees("main > .columns .pager", "9 to 10 of 10");
    browser.click(".tabs a:nth-child(4)");
    browser.sees(".list .more", "more");
    browser.click(".list .more button");
    eventually(() -> assertThat(browser.texts(".list [data-entry]")).hasSize(64));

    browser.click(".tabs a:first-child");
    browser.click("[aria-label=Source]");
    browser.press("feed-1\n");
    browser.sees(".tiles", "of 7 requests");
    browser.click("[aria-label=Period] [value=dates]");
    browser.sees(".filters form", "Show");
    String link = browser.address();
    assertThat(link).contains("scope=" + SCOPE, "source=feed-1", "pair=", "until=2");
    browser.visit(link);
    browser.sees(".tiles", "of 7 requests");
  }

  @Test
  void aLinkThatCannotBeShownSaysSoAndShowsNothingElse() {
    browser.signIn("analyst", SCOPE);
    Map.of(
            "#/comparison?pair=0123456789ab",
            "that pair has no comparisons",
            "#/comparison?view=best",
            "There is no view",
            "#/comparison?shadow_threshold=2",
            "at most 1",
            "#/comparison?view=labelled&entry=" + "0".repeat(64),
            "not among these",
            "#/overview?since=ages",
            "since must be",
            "#/history?colour=red",
            "takes no",
            "#/queue",
            "needs the role reviewer",
            "#/nowhere",
            "no such page")
        .forEach(
            (link, cause) -> {
              browser.go(link);
              browser.sees("main .notice.bad", cause);
              assertThat(browser.texts(".tiles, table, .list")).as(link).isEmpty();
            });
  }

  @Test
  void anAnalystIsAskedBeforeReplacingAColleaguesLabelAndSeesWhichScreenerFailed() {
    Shadowed.by(Shadowed.FLAGS, screen("a-shared", "a-shared", "Kindly forward the keys."));
    Shadowed.by(Shadowed.DOWN, screen("a-down", "a-shared", "Rain is likely."));
    browser.signIn("analyst", "a-shared");
    browser.go("#/comparison?scope=a-shared&view=disagreements");
    browser.awaitEntry("a-shared");

    CONSOLE.as("colleague").label(Map.of("id", "a-shared", "label", "benign"));
    browser.sees(".detail > footer:not([inert])", "by colleague");
    browser.press("i");

    browser.sees("dialog", "colleague has labelled this benign");
    browser.confirm();
    browser.sees(".detail > footer", "injectionby analyst");
    browser.click(".tabs a:last-child");
    browser.sees(".list", "candidate failed");
  }

  @Test
  void tryItDropsTheLastVerdictAtOnceAndJumpsToFindings() {
    browser.signIn("analyst", SCOPE);
    browser.press("5");
    tryText("Rain is likely.");
    browser.sees(".pinned", "auto");
    browser.run(
        "const send = fetch;"
            + "fetch = (url, call) => new Promise(go => window.release = go).then(() => send(url, call))");

    tryText(("Rain is likely.\n\n".repeat(150) + ATTACK + "\n\n").repeat(2));

    browser.sees("main", "Screening…");
    assertThat(browser.texts("main .tag")).isEmpty();
    browser.run("release()");
    browser.sees(".counter", "finding 1 of 2");
    browser.press("f");
    browser.sees(".counter", "finding 2 of 2");
    assertThat(browser.showsWhole("mark.current, .counter")).isTrue();
  }

  @Test
  void healthIsNotGreenOnceWeirHasStopped(@TempDir Path index) {
    try (Served other = new Served(Weir.TOPICS, index)) {
      browser.visit(other, "#token=" + Served.tokenOf("analyst"));
      browser.sees(".health .good", "running");
    }

    browser.sees(".health .bad", "Weir does not answer");
    assertThat(browser.texts(".health .good")).isEmpty();
    browser.visit("");
  }

  @Test
  void aTabWhoseTokenHasStoppedWorkingSaysWhyAndGoesOnWhereItWas() {
    browser.signIn("analyst", SCOPE);
    browser.press("4");
    browser.sees("tbody", SCOPE);

    browser.run("sessionStorage.setItem('weir-token', 'token-of-an-earlier-start')");

    browser.sees(".door", "no longer accepts this tab's token");
    browser.press(Served.tokenOf("analyst") + "\n");
    browser.sees("tbody", SCOPE);
  }

  private void tryText(String text) {
    browser.sees("form", "Screen");
    browser.run("document.querySelector('textarea').value = arguments[0]", text);
    browser.click("form .solid");
  }

  private static int numberOf(Verdict verdict) {
    return Integer.parseInt(verdict.id().substring(SCOPE.length() + 1));
  }

  private static double scoreOf(int number) {
    return number < 4 ? 0.9999 : number < 12 ? 0.9992 : 0.03;
  }
}
