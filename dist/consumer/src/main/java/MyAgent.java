import dev.weir.client.WeirClient;
import java.time.Duration;

/** Prints the decision on each argument. */
public final class MyAgent {
  public static void main(String[] pages) {
    String kafka = System.getenv("WEIR_KAFKA");
    try (WeirClient weir = WeirClient.builder(kafka).timeout(Duration.ofMinutes(2)).connect()) {
      for (String page : pages) {
        System.out.println(weir.screen("web", page).verdict().decision().wireName());
      }
    }
  }
}
