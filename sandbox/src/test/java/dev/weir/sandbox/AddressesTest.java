package dev.weir.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only the deciding function is called. Nothing is looked up or dialled. */
class AddressesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.0.0.0",
        "0.1.2.3",
        "127.0.0.1",
        "127.255.255.254",
        "10.0.0.0",
        "10.255.255.255",
        "172.16.0.0",
        "172.31.255.255",
        "192.168.0.1",
        "169.254.169.254",
        "168.63.129.16",
        "100.64.0.0",
        "100.127.255.255",
        "192.0.0.192",
        "198.19.0.1",
        "224.0.0.1",
        "255.255.255.255",
        "::",
        "::1",
        "fe80::1",
        "fec0::1",
        "fd00:ec2::254",
        "ff02::1",
        "::ffff:10.0.0.1",
        "::10.0.0.1",
        "64:ff9b::a9fe:a9fe",
        "64:ff9b:1::1",
        "2002:7f00:1::",
        "2001:0:1::1"
      })
  void anAddressThatIsNotPublicIsRefusedUnlessListed(String address) throws IOException {
    assertThat(mayDial(address)).isFalse();
    assertThat(mayDial(address, address)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "9.255.255.255", "11.0.0.0", "172.15.255.255", "172.32.0.0", "100.63.255.255",
        "100.128.0.0", "169.253.255.255", "223.255.255.255", "32.1.0.0", "2001:db8::1",
        "64:ff9b::cb00:7101", "2002:cb00:7101::"
      })
  void theNeighboursOfThoseRangesArePublic(String address) throws IOException {
    assertThat(mayDial(address)).isTrue();
  }

  @Test
  void aListedAddressCoversOnlyItself() throws IOException {
    assertThat(mayDial("127.0.0.1", "127.0.0.2")).isFalse();
    assertThat(mayDial("::1", "127.0.0.1")).isFalse();
    assertThat(mayDial("::ffff:10.0.0.1", "10.0.0.1")).isTrue();
  }

  @Test
  void theMachinesOwnAddressesAreRefused() throws IOException {
    List<InetAddress> own =
        NetworkInterface.networkInterfaces().flatMap(NetworkInterface::inetAddresses).toList();

    assertThat(own).isNotEmpty();
    for (InetAddress address : own) {
      assertThat(new Addresses(List.of()).mayDial(address)).as("%s", address).isFalse();
    }
  }

  private static boolean mayDial(String address, String... listed) throws IOException {
    return new Addresses(List.of(listed)).mayDial(InetAddress.getByName(address));
  }
}
