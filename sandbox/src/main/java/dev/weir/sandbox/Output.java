package dev.weir.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.client.Screened;
import dev.weir.client.WeirClient;
import dev.weir.client.WeirException;
import dev.weir.verdicts.Handover;
import dev.weir.verdicts.Item;
import dev.weir.verdicts.Oversize;
import dev.weir.verdicts.Reason;
import dev.weir.verdicts.Request;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Gives the caller what a command wrote, once Weir has masked and screened it. */
final class Output {
  private static final String SOURCE = "tool_result:exec";

  private final WeirClient weir;
  private final Caller caller;

  Output(WeirClient weir, Caller caller) {
    this.weir = weir;
    this.caller = caller;
  }

  /** Returns whether the caller got all of standard output, apart from secrets and cuts. */
  boolean passOn(Capture out, Capture err) {
    List<String> cleared = cleared("the output", List.of(out.text(), err.text()));
    if (cleared.isEmpty()) {
      return false;
    }
    print(cleared.get(0), caller.out());
    print(cleared.get(1), caller.err());
    if (out.isShortened() || err.isShortened()) {
      caller.note(
          "the output is above "
              + (Capture.MAX_BYTES >> 10)
              + " KiB, so its middle is left out; have the command write it to a file");
    } else if (!out.isExact()) {
      caller.note("the output is not UTF-8, and was changed; have the command write it to a file");
    }
    if (caller.out().checkError()) {
      caller.note("cannot write to standard output");
      return false;
    }
    return out.isExact();
  }

  /** The command chose these hosts' names, so they are screened like all else that it says. */
  void nameRefusals(List<String> refusals) {
    if (!refusals.isEmpty()) {
      for (String text :
          cleared("the list of refused hosts", List.of(String.join("\n", refusals)))) {
        text.lines().forEach(caller::note);
      }
    }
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
    to.writeBytes(Caller.harmless(text).getBytes(UTF_8));
    to.flush();
  }
}
