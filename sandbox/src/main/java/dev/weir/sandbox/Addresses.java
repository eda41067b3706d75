package dev.weir.sandbox;

import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;

/** Decides which addresses the proxy may dial: public ones, and those that the policy lists. */
final class Addresses {
  private static final List<String> NOT_PUBLIC =
      List.of(
          "0.0.0.0/8",
          "10.0.0.0/8",
          "100.64.0.0/10",
          "127.0.0.0/8",
          "168.63.129.16/32", // Azure's service for its own machines
          "169.254.0.0/16",
          "172.16.0.0/12",
          "192.0.0.0/24",
          "192.168.0.0/16",
          "198.18.0.0/15",
          "224.0.0.0/3",
          "2001::/32"); // Teredo, which tunnels to any IPv4 address

  private final List<String> listed;

  Addresses(List<String> listed) {
    this.listed = listed;
  }

  boolean mayDial(InetAddress address) throws UnknownHostException, SocketException {
    for (String literal : listed) {
      if (InetAddress.getByName(literal).equals(address)) {
        return true;
      }
    }
    return isPublic(address.getAddress()) && NetworkInterface.getByInetAddress(address) == null;
  }

  private static boolean isPublic(byte[] address) throws UnknownHostException {
    // NAT64 and 6to4 lead to the IPv4 address that they hold.
    if (isIn("64:ff9b::/96", address)) {
      return isPublic(Arrays.copyOfRange(address, 12, 16));
    }
    if (isIn("2002::/16", address)) {
      return isPublic(Arrays.copyOfRange(address, 2, 6));
    }
    for (String range : NOT_PUBLIC) {
      if (isIn(range, address)) {
        return false;
      }
    }
    return address.length == 4 || isIn("2000::/3", address);
  }

  private static boolean isIn(String range, byte[] address) throws UnknownHostException {
    int slash = range.indexOf('/');
    byte[] start = InetAddress.getByName(range.substring(0, slash)).getAddress();
    int bits = Integer.parseInt(range.substring(slash + 1));
    boolean inside = start.length == address.length;
    for (int bit = 0; inside && bit < bits; bit++) {
      inside = ((start[bit / 8] ^ address[bit / 8]) & (0x80 >> (bit % 8))) == 0;
    }
    return inside;
  }
}
