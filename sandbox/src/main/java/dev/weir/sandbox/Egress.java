package dev.weir.sandbox;

import dev.weir.client.Checked;
import dev.weir.client.WeirException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Decides where each of a command's connections may go. Safe for several threads. */
final class Egress {
  private static final int MAX_NAME_UNITS = 254;
  private static final int MAX_REFUSALS_NAMED = 20;

  private final Approvals approvals;
  private final Addresses addresses;
  private final Set<String> refusals = new LinkedHashSet<>();

  Egress(Approvals approvals, Addresses addresses) {
    this.approvals = approvals;
    this.addresses = addresses;
  }

  /**
   * The addresses to dial for a host. Its name is looked up only after the rules have allowed it,
   * since a lookup can carry data out, and only here, since a second one could answer otherwise.
   *
   * @throws Refusal if there are none
   */
  List<InetSocketAddress> admit(String host, int port) throws IOException {
    if (host.isEmpty() || host.length() > MAX_NAME_UNITS) {
      throw refuse("a host", "its name is empty or too long");
    }
    InetAddress[] found;
    try {
      Checked checked = approvals.ofHost(host);
      if (!checked.isAllowed()) {
        throw refuse(host, Approvals.whyNot(checked));
      }
      found = InetAddress.getAllByName(host);
    } catch (WeirException e) {
      throw refuse(host, String.valueOf(e.getMessage()));
    } catch (UnknownHostException e) {
      throw refuse(host, "its name could not be resolved");
    }
    List<InetSocketAddress> admitted = new ArrayList<>();
    for (InetAddress address : found) {
      if (addresses.mayDial(address)) {
        admitted.add(new InetSocketAddress(address, port));
      }
    }
    if (admitted.isEmpty()) {
      throw refuse(
          host, found[0].getHostAddress() + " is not public, and not in sandbox.addresses");
    }
    return admitted;
  }

  /** A line for each of the first refused hosts. */
  synchronized List<String> refusals() {
    return List.copyOf(refusals);
  }

  private synchronized Refusal refuse(String host, String why) {
    String line = "refused a connection to " + host + ": " + why;
    refusals.add(refusals.size() < MAX_REFUSALS_NAMED ? line : "refused further connections");
    return new Refusal(line);
  }
}
