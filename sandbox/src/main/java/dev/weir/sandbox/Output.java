package dev.weir.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.client.Screened;
import dev.weir.client.WeirClient;
import dev.weir.client.WeirException;
import dev.weir.sandbox.Capture.Kept;
import dev.weir.verdicts.Handover;
import dev.weir.verdicts.Item;
import dev.weir.verdicts.Oversize;
import dev.weir.verdicts.Reason;
import dev.weir.verdicts.Request;
import dev.weir.verdicts.Wire;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Gives the caller what a command wrote, once Weir has masked and screened it. */
final class Output {
  private static final String SOURCE = "tool_result:exec";
  private static final String ADVICE = "have the command write it to a file";
  private static final int ROOM_FOR_FIELDS = 4 << 10;

  private final WeirClient weir;
  private final Caller caller;

  Output(WeirClient weir, Caller caller) {
    this.weir = weir;
    this.caller = caller;
  }

  /** Returns whether the caller got all of standard output, apart from secrets and cuts. */
  boolean passOn(Capture standard, Capture error) {
    Kept out = standard.most();
    Kept err = error.most();
    if (!fit(out, err)) {
      err = error.ends();
      out = fit(out, err) ? out : standard.ends();
    }
    List<String> cleared = cleared("the output", List.of(out.text(), err.text()));
    if (cleared.isEmpty()) {
      return false;
    }
    String shown = caller.outIsFile() ? cleared.get(0) : Caller.harmless(cleared.get(0));
    print(shown, caller.out());
    print(Caller.harmless(cleared.get(1)), caller.err());
    if (out.shortened() || err.shortened()) {
      caller.note(
          "the output is above the %s MiB that can be screened, so its middle is left out; %s"
              .formatted(Request.MAX_BYTES >> 20, ADVICE));
    } else if (!out.exact()) {
      caller.note("the output is not UTF-8, and was changed; " + ADVICE);
    } else if (!shown.equals(cleared.get(0))) {
      caller.note("control characters in the output are spelled out");
    }
    if (caller.out().checkError()) {
      caller.note("cannot write to standard output");
      return false;
    }
    return out.exact();
  }

  /** The command chose the names in these lines, so they are screened like all that it says. */
  void note(String what, List<String> lines) {
    if (!lines.isEmpty()) {
      for (String text : cleared(what, List.of(String.join("\n", lines)))) {
        text.lines().forEach(caller::note);
      }
    }
  }

  private static boolean fit(Kept out, Kept err) {
    return Wire.encode(out.text() + err.text()).length <= Request.MAX_BYTES - ROOM_FOR_FIELDS;
  }

  /** Each text as the caller may see it. If they are withheld there are none, and a note. */
  private List<String> cleared(String what, List<String> texts) {
    List<Item> items = new ArrayList<>();
    for (String text : texts) {
      if (!text.isEmpty()) {
        items.add(new Item(SOURCE, text));
      }
    }
    if (items.isEmpty()) {
      return texts;
    }
    String id = UUID.randomUUID().toString();
    Screened screened;
    try {
      screened =
          weir.screen(new Request(id, null, items, Map.of(), null).withOversize(Oversize.FULL));
    } catch (WeirException e) {
      caller.note(what + " is withheld, since it could not be screened: " + e.getMessage());
      return List.of();
    }
    if (!screened.isUsable() && !screened.isCut()) {
      Reason reason = screened.verdict().reason();
      caller.note(
          what
              + " is withheld"
              + (reason == null ? "" : " (" + reason.wireName() + ")")
              + ": "
              + Handover.noticeFor(id));
      return List.of();
    }
    List<Handover> handed = new ArrayList<>(screened.items());
    List<String> cleared = new ArrayList<>();
    for (String text : texts) {
      cleared.add(text.isEmpty() ? text : handed.remove(0).text());
    }
    return cleared;
  }

  private static void print(String text, PrintStream to) {
    to.writeBytes(text.getBytes(UTF_8));
    to.flush();
  }
}
