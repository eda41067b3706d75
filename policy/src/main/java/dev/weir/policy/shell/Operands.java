package dev.weir.policy.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a network client's operands, in the form that {@code network.txt} names for it. */
final class Operands {
  private static final Pattern METHOD =
      Pattern.compile("(?i)get|head|post|put|patch|delete|options");
  private static final Pattern SOCKET =
      Pattern.compile("(?i)(?:tcp|udp|sctp|ssl|openssl|socks|proxy)[46a]*+(?:-connect|-sendto)?:");
  private static final Pattern OPENED = Pattern.compile("(?i)^(?:file|g?open):");
  private static final Pattern BEFORE_URL = Pattern.compile("[\\w.-]++ ?[=@] ?");

  private final Transfer transfer;
  private final SimpleCommand call;

  Operands(Transfer transfer, SimpleCommand call) {
    this.transfer = transfer;
    this.call = call;
  }

  /** The words that are URLs, alone or as in {@code --index=URL} and {@code name@URL}. */
  static List<String> urlsIn(List<String> words) {
    List<String> urls = new ArrayList<>();
    for (String word : words) {
      Matcher name = BEFORE_URL.matcher(word);
      String value = name.lookingAt() ? word.substring(name.end()) : word;
      if (Addresses.isUrl(value)) {
        urls.add(value);
      }
    }
    return urls;
  }

  void read(Table.Match client) {
    List<String> operands = client.arguments().operands();
    String form = client.row().one("operands", "links");
    switch (form) {
      case "urls" -> operands.forEach(transfer::to);
      case "request" -> request(operands);
      case "host" -> host(operands);
      case "names" -> names(operands);
      case "copy" -> copy(operands, true);
      case "store" -> copy(operands, false);
      case "links" -> links(client);
      case "modules" -> operands.stream().filter(Addresses::isHostedName).forEach(transfer::to);
      case "image" ->
          operands.stream().limit(1).filter(Addresses::isHostedName).forEach(transfer::to);
      case "mail" -> operands.forEach(this::mail);
      case "files" -> operands.forEach(path -> transfer.file(path, call.input()));
      case "socket" -> socket(operands);
      default -> throw new IllegalStateException("network.txt has unknown operands: " + form);
    }
  }

  /** HTTPie's form: an optional method, the URL, then headers, fields and files. */
  private void request(List<String> operands) {
    boolean hasMethod = operands.size() > 1 && METHOD.matcher(operands.get(0)).matches();
    if (hasMethod && !operands.get(0).equalsIgnoreCase("get")) {
      transfer.adds();
    }
    List<String> rest = Arguments.from(operands, hasMethod ? 1 : 0);
    rest.stream()
        .limit(1)
        .forEach(url -> transfer.to(url.startsWith(":") ? "localhost" + url : url));
    for (String item : Arguments.from(rest, 1)) {
      if (item.matches("(?s)[\\w-]++:[^=@].*")) {
        transfer.header(item);
      } else {
        Network.sendData(item, transfer, call.input());
      }
    }
  }

  private void host(List<String> operands) {
    // In "ssh $OPTIONS host", either word may be the host.
    boolean unsure = operands.size() > 1 && Unknowns.in(operands.get(0));
    int hosts = unsure && operands.get(1).matches("[\\w@-]++\\.[\\w@.-]++") ? 2 : 1;
    operands.stream().limit(hosts).forEach(transfer::to);
    Arguments.from(operands, hosts).forEach(transfer::header);
  }

  /** The names among record types, counts and settings such as {@code +short}. */
  private void names(List<String> operands) {
    operands.stream()
        .filter(word -> !word.startsWith("+"))
        .filter(word -> word.contains(".") || word.contains(":") || Unknowns.in(word))
        .forEach(word -> transfer.to(word.startsWith("@") ? word.substring(1) : word));
  }

  /**
   * Sources and then a destination, any of which may be remote.
   *
   * @param hosted whether {@code name:path} names a host, and not a store that is set up elsewhere
   */
  private void copy(List<String> operands, boolean hosted) {
    List<String> local = new ArrayList<>();
    boolean uploads = false;
    for (int i = 0; i < operands.size(); i++) {
      String word = operands.get(i);
      String host = Addresses.hostOfRemotePath(word);
      boolean remote = host != null || Addresses.isUrl(word);
      if (host != null) {
        transfer.to(word, hosted ? List.of(host) : List.of());
      } else if (remote) {
        transfer.to(word);
      }
      if (i == operands.size() - 1) {
        uploads = remote || (word.length() == 1 && Unknowns.in(word));
      } else if (!remote) {
        local.add(word);
      }
    }
    if (uploads) {
      transfer.adds();
      local.forEach(path -> transfer.file(path, call.input()));
      // A lone dash was read as an option.
      transfer.body(Objects.requireNonNullElse(call.input(), ""));
    }
  }

  private void links(Table.Match client) {
    List<String> words = new ArrayList<>(client.arguments().operands());
    for (String word : words) {
      String host = Addresses.hostOfRemotePath(word);
      // Without a user, only "host.example:a/b.git" is told from a refspec such as "v1.2:main".
      if (host != null
          && host.contains(".")
          && (word.contains("@" + host) || word.endsWith(".git"))) {
        transfer.to(word, List.of(host));
      }
    }
    Set<String> data = client.row().get("data");
    client.arguments().options().stream()
        .filter(option -> !data.contains(option.name()))
        .map(Arguments.Option::value)
        .filter(Objects::nonNull)
        .forEach(words::add);
    urlsIn(words).forEach(transfer::to);
  }

  private void mail(String recipients) {
    for (String address : recipients.split("[,\\s<>]", -1)) {
      if (address.contains("@") || Unknowns.in(address)) {
        transfer.to(address);
      }
    }
  }

  /** The two addresses of socat. */
  private void socket(List<String> operands) {
    List<String> local = new ArrayList<>();
    for (String operand : operands) {
      String address = operand.split(",", 2)[0];
      Matcher socket = SOCKET.matcher(address);
      if (socket.lookingAt()) {
        transfer.to(address.substring(socket.end()).replaceFirst("^([^:\\[]++:[^:]++):.*", "$1"));
      } else {
        local.add(OPENED.matcher(address).replaceFirst(""));
      }
    }
    local.forEach(path -> transfer.file(path, call.input()));
  }
}
