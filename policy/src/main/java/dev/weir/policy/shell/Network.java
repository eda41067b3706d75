package dev.weir.policy.shell;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds what a command sends and where, by the entries of {@code network.txt}. */
final class Network {
  private static final Table CLIENTS =
      new Table(
          "network.txt",
          "host route setting data file header login method list",
          "operands input sends inert shortened");
  private static final Pattern SOCKET_FILE = Pattern.compile("/dev/(?:tcp|udp)/([^/]++).*+");
  private static final Pattern HOST_SETTING =
      Pattern.compile("(?i)\\s*+(?:hostname|proxyjump|https?_proxy)[ =]++(.++)");
  private static final Pattern HOST_VARIABLE =
      Pattern.compile(
          "(?i)(https?|all|ftp)_proxy|(pip|uv)_\\w*index\\w*|npm_config_registry|docker_host");
  private static final Pattern PUT = Pattern.compile("(?m)^ {0,16}m?put (?:-\\w++ )?(\\S++)");
  private static final Pattern FILE_REFERENCE = Pattern.compile("(?:^|=|^[\\w.-]++)[@<]([^;]++)");
  private static final Set<String> UPLOADS =
      Arguments.names("--file --upload --upload-file --attach --attachment");

  private final Shell shell;
  private boolean holdsSocket;

  Network(Shell shell) {
    this.shell = shell;
  }

  static boolean lists(String program) {
    return CLIENTS.lists(program);
  }

  /** Returns whether the command is a listed client. */
  boolean follow(SimpleCommand call) {
    Table.Match client = CLIENTS.find(call);
    if (client == null || client.has("inert")) {
      return client != null;
    }
    Transfer transfer = new Transfer(shell);
    new Operands(transfer, call).read(client);
    readOptions(client, transfer, call.input());
    if (client.has("sends")) {
      transfer.adds();
    }
    if (client.has("input") && call.input() != null) {
      transfer.body(call.input());
      PUT.matcher(call.input()).results().forEach(put -> transfer.file(put.group(1), null));
    }
    transfer.report(call.text());
    if (transfer.sendsUnseen()) {
      shell.findings.maySend(call);
    }
    return true;
  }

  /** A program that is not listed is taken to send its input to any URL that it is given. */
  void followUnlisted(SimpleCommand call) {
    shell.findings.maySend(call);
    if (!call.text().contains("://") || DataWords.isOffline(call)) {
      return;
    }
    List<String> data = DataWords.of(call);
    List<String> urls =
        Operands.urlsIn(call.arguments()).stream().filter(url -> !data.contains(url)).toList();
    if (!urls.isEmpty()) {
      Transfer transfer = new Transfer(shell);
      urls.forEach(transfer::to);
      transfer.header(Objects.requireNonNullElse(call.input(), ""));
      Arguments.exactly(call.arguments(), UPLOADS, Integer.MAX_VALUE)
          .exactValues(UPLOADS)
          .forEach(path -> transfer.file(path, call.input()));
      transfer.report(call.text());
    }
  }

  /** A variable that sends a command's requests to another host. */
  void setting(String name, String value) {
    if (!value.startsWith("/") && HOST_VARIABLE.matcher(name).matches()) {
      Transfer transfer = new Transfer(shell);
      transfer.adds();
      transfer.to(value);
      transfer.report(name + "=" + shell.show(value));
    }
  }

  /** Bash itself connects when a redirection names {@code /dev/tcp}. Returns whether this does. */
  boolean open(String path) {
    Matcher socket = SOCKET_FILE.matcher(path);
    if (!socket.matches()) {
      return false;
    }
    holdsSocket = true;
    Transfer transfer = new Transfer(shell);
    transfer.adds();
    transfer.to(socket.group(1));
    transfer.report(shell.show(path));
    return true;
  }

  /** Whether a descriptor may stand for a connection. */
  boolean holdsSocket() {
    return holdsSocket;
  }

  void sendOnSocket(String path, String text) {
    Transfer transfer = new Transfer(shell);
    transfer.body(text);
    transfer.report("> " + shell.show(path));
  }

  private static void readOptions(Table.Match client, Transfer transfer, @Nullable String input) {
    client.values("host").stream().filter(host -> !host.startsWith("/")).forEach(transfer::to);
    for (String route : client.values("route")) {
      String[] fields = route.split(":", 3);
      transfer.to(fields[fields.length - 1]);
    }
    for (String setting : client.values("setting")) {
      Matcher host = HOST_SETTING.matcher(setting);
      if (host.matches()) {
        transfer.to(host.group(1));
      }
    }
    client.values("list").forEach(file -> transfer.to(Unknowns.VALUE));
    client.values("data").forEach(data -> sendData(data, transfer, input));
    client.values("file").forEach(path -> transfer.file(path, input));
    for (String header : client.values("header")) {
      transfer.header(header);
      if (header.startsWith("@")) {
        transfer.file(header.substring(1), input);
      }
    }
    client.values("login").forEach(transfer::login);
    if (!Set.of("GET", "HEAD", "get", "Get").containsAll(client.values("method"))) {
      transfer.adds();
    }
  }

  /** Sends a value, and the file that it names as {@code @file} or {@code name=@file}. */
  static void sendData(String data, Transfer transfer, @Nullable String input) {
    transfer.body(data);
    Matcher file = FILE_REFERENCE.matcher(data);
    if (file.find()) {
      transfer.file(file.group(1).replace("\"", ""), input);
    }
  }
}
