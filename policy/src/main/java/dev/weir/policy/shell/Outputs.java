package dev.weir.policy.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** What ordinary programs write to standard output and to files, as far as that can be told. */
final class Outputs {
  private static final Set<String> DOWNLOADERS =
      Arguments.names(
          "curl wget wget2 fetch aria2c axel http https xh lynx nc ncat netcat socat"
              + " iwr irm invoke-webrequest invoke-restmethod");
  private static final Set<String> CURL_VALUED =
      Arguments.names("-o --output -H -d -u -X -A -e -b -c -F -T -w -x -m -K -D");
  private static final Set<String> WGET_VALUED =
      Arguments.names("-O --output-document -o -P -U -t -T -e -a -i");

  /** These change or drop lines, but what went in may well come out. */
  private static final Set<String> FILTERS =
      Arguments.names("sed awk grep egrep tr cut sort uniq head tail tac envsubst iconv pv");

  private Outputs() {}

  static boolean downloads(SimpleCommand call) {
    return DOWNLOADERS.contains(call.program());
  }

  static String of(SimpleCommand call, Shell shell) {
    if (downloads(call)) {
      destinations(call).forEach(path -> shell.files.write(path, Unknowns.DOWNLOAD, false));
      return Unknowns.DOWNLOAD;
    }
    return switch (call.program()) {
      case "echo" -> Printing.echo(call.arguments());
      case "yes" -> Printing.echo(call.arguments().isEmpty() ? List.of("y") : call.arguments());
      case "cat" -> cat(call, shell);
      case "tee", "sponge" -> tee(call, shell);
      case "cp", "mv", "install", "ln" -> copy(call, shell.files);
      default -> Objects.requireNonNullElseGet(Lookups.output(call), () -> derived(call));
    };
  }

  private static String derived(SimpleCommand call) {
    String read = String.join("\n", call.inputs());
    String unknown = Unknowns.downloadIn(read) ? Unknowns.DOWNLOAD : Unknowns.OUTPUT;
    return FILTERS.contains(call.program()) && !read.isEmpty() ? unknown + "\n" + read : unknown;
  }

  /** The files named by an option, and those named after a URL. */
  private static List<String> destinations(SimpleCommand call) {
    boolean wget = call.program().startsWith("wget");
    Arguments arguments = Arguments.anywhere(call.arguments(), wget ? WGET_VALUED : CURL_VALUED);
    List<String> named =
        arguments.values(wget ? Set.of("-O", "--output-document") : Set.of("-o", "--output"));
    List<String> paths = new ArrayList<>(named);
    boolean curl = call.program().equals("curl");
    if (curl
        ? arguments.hasAny(Set.of("-O", "--remote-name", "--remote-name-all"))
        : named.isEmpty()) {
      arguments.operands().forEach(url -> paths.add(url.split("[?#]", 2)[0]));
    }
    paths.removeIf(path -> SavedFiles.isStandardOutput(path) || path.endsWith("/"));
    return paths;
  }

  private static String cat(SimpleCommand call, Shell shell) {
    StringBuilder output = new StringBuilder();
    for (String path : call.arguments().isEmpty() ? List.of("-") : call.arguments()) {
      String text = shell.files.read(path, call.input());
      shell.budget.spend(text.length());
      output.append(text);
    }
    return output.toString();
  }

  private static String tee(SimpleCommand call, Shell shell) {
    String input = Objects.requireNonNullElse(call.input(), Unknowns.OUTPUT);
    Arguments arguments = Arguments.anywhere(call.arguments(), Set.of());
    arguments.operands().forEach(path -> shell.files.write(path, input, arguments.has("-a")));
    return input;
  }

  private static String copy(SimpleCommand call, SavedFiles files) {
    List<String> paths = Arguments.anywhere(call.arguments(), Set.of()).operands();
    if (paths.size() > 1 && !paths.get(paths.size() - 1).endsWith("/")) {
      files.copy(paths.get(paths.size() - 2), paths.get(paths.size() - 1));
    }
    return "";
  }
}
