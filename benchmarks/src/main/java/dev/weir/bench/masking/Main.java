package dev.weir.bench.masking;

import dev.weir.bench.rig.Await;
import dev.weir.bench.rig.Figures;
import dev.weir.bench.rig.Samples;
import dev.weir.bench.rig.Texts;
import dev.weir.policy.SecretMasker;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;

/** Times the masker on prose, and on text whose escapes make it search several readings. */
public final class Main {
  private static final int LENGTH = 1 << 20;

  private Main() {}

  public static void main(String[] args) {
    Random random = new Random(1);
    Map<String, String> secrets = new LinkedHashMap<>();
    for (int i = 0; i < 1_000; i++) {
      byte[] bytes = new byte[30];
      random.nextBytes(bytes);
      secrets.put("KEY_" + i, Base64.getEncoder().encodeToString(bytes));
    }
    long start = System.nanoTime();
    SecretMasker masker = SecretMasker.of(secrets);
    Figures.show("building a masker of 1,000 secrets", Await.secondsSince(start) * 1e3, "ms");
    StringBuilder text = new StringBuilder();
    secrets.forEach(
        (name, secret) ->
            text.append(Texts.prose(name, LENGTH / 1_000 - 41)).append(' ').append(secret));
    time("1 MiB of prose that holds each secret", masker, text.toString());
    time("the same, strewn with escapes", masker, text.toString().replace(" the ", "%20\\n"));
  }

  private static void time(String what, SecretMasker masker, String text) {
    if (masker.find(text).size() != 1_000) {
      throw new IllegalStateException("the masker did not find each secret once");
    }
    Samples samples = Samples.of(41, run -> masker.mask(text));
    Figures.atMost(what + ", median", samples.millisAt(50), "ms", 100);
  }
}
