package dev.weir.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.openqa.selenium.Keys.CONTROL;
import static org.openqa.selenium.Keys.ENTER;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;

/** The installed Chromium, which can reach nothing but loopback. */
final class Browser implements AutoCloseable {
  /** Chromium is slow to start, so all the tests share one. */
  static final Browser BROWSER = start();

  private final ChromeDriverService service;
  private final RemoteWebDriver driver;

  private Browser() throws IOException {
    File executable =
        new File(System.getenv().getOrDefault("CHROMEDRIVER", "/usr/bin/chromedriver"));
    service = new ChromeDriverService.Builder().usingDriverExecutable(executable).build();
    service.start();
    ChromeOptions options =
        new ChromeOptions()
            .addArguments(
                "--headless=new",
                "--no-sandbox",
                "--disable-dev-shm-usage",
                "--disable-gpu",
                "--disable-background-networking",
                "--disable-component-update",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--window-size=1280,900");
    options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "SEVERE"));
    driver = new RemoteWebDriver(service.getUrl(), options, false);
  }

  private static Browser start() {
    try {
      Browser browser = new Browser();
      Runtime.getRuntime().addShutdownHook(new Thread(browser::close));
      return browser;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Follows a sign-in link, and narrows the console to one scope. */
  void signIn(String name, String scope) {
    await().until(() -> Weir.CONSOLE.as(name).get("me").ok().toString().contains(scope));
    visit("#token=" + Served.tokenOf(name));
    sees(".account", name);
    go("#/overview?scope=" + scope);
    sees(".account option:checked", scope);
  }

  /** Follows a link within the page. */
  void go(String fragment) {
    run("location.hash = arguments[0]", fragment);
  }

  String address() {
    return (String) run("return location.hash");
  }

  void back() {
    driver.navigate().back();
  }

  void reload() {
    driver.navigate().refresh();
  }

  void resize(int width, int height) {
    driver.manage().window().setSize(new Dimension(width, height));
  }

  /** Whether all that match lie whole inside the window, with nothing over their centres. */
  boolean showsWhole(String selector) {
    String script =
        """
        const all = [...document.querySelectorAll(arguments[0])];
        return all.length > 0 && all.every(e => {
          const box = e.getClientRects()[0];
          const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
          return box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth && e.contains(top);
        })""";
    return (Boolean) run(script, selector);
  }

  void visit(String fragment) {
    visit(Weir.CONSOLE, fragment);
  }

  void visit(Served console, String fragment) {
    driver.get("about:blank");
    driver.get(console.url() + "/" + fragment);
  }

  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  /** Presses Ctrl+Enter. */
  void confirm() {
    new Actions(driver).keyDown(CONTROL).sendKeys(ENTER).keyUp(CONTROL).perform();
  }

  /** Types with a pause after each key. */
  void type(String text, Duration pause) {
    Actions keys = new Actions(driver);
    text.chars().forEach(key -> keys.sendKeys(Character.toString(key)).pause(pause));
    keys.perform();
  }

  /** Waits until the entry with that title may be decided. */
  void awaitEntry(String title) {
    sees(".detail:has(> footer:not([inert])) h2", title);
  }

  void choose(Path file) {
    await().until(() -> !texts("input[type=file]").isEmpty());
    driver.findElement(By.cssSelector("input[type=file]")).sendKeys(file.toString());
  }

  void click(String selector) {
    // The page may redraw it between the search and the click.
    await()
        .ignoreExceptionsInstanceOf(WebDriverException.class)
        .untilAsserted(() -> driver.findElement(By.cssSelector(selector)).click());
  }

  void sees(String selector, String text) {
    Weir.eventually(() -> assertThat(String.join("\n", texts(selector))).contains(text));
  }

  @SuppressWarnings("unchecked")
  List<String> texts(String selector) {
    return (List<String>)
        run(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)",
            selector);
  }

  Object run(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  /** Script faults, refused loads and breaches of the content security policy, since last asked. */
  List<String> errors() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  @Override
  public void close() {
    try (service) {
      try {
        driver.quit();
      } finally {
        // Closing the service leaves its process running.
        service.stop();
      }
    }
  }
}
