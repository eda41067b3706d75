package dev.weir.policy.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the plain effects of inline code: the hosts that it names, the credentials that it sends,
 * the files that it writes and the commands that it starts. Code that hides them is not understood.
 */
final class InlineCode {
  private static final Pattern NETWORK =
      Pattern.compile(
          "(?i)\\b(requests|urllib\\d?|urlopen|urlretrieve|httpx|aiohttp|http\\.client|socket|smtplib"
              + "|ftplib|paramiko|pycurl|webbrowser|websockets?|fetch|axios|undici|xmlhttprequest"
              + "|net::https?|lwp|http::tiny|open-uri|curl_init|fsockopen|webclient|httpclient"
              + "|invoke-webrequest|invoke-restmethod|iwr|irm)\\b(?![/-])"
              + "|'(node:)?(https?|net|dgram|tls)'|\\bhttps?\\.(get|request)\\b"
              + "|\\b(read_\\w++|file_get_contents|import)\\(\\s*+'https?:");
  private static final Pattern EVALUATES =
      Pattern.compile(
          "(?<![\\w.$-])(exec(?!\\s*+\\(\\s*+')|eval|instance_eval)\\b\\s*+[(\\w$<]|\\bFunction\\s*+\\(|\\brunIn\\w*Context"
              + "|\\bpickle\\.loads?\\b|\\b(system|popen|execSync)\\s*+\\(\\s*+[\\w.]{0,20}(stdin|input|read)"
              + "|(?i:\\b(iex|invoke-expression)\\b|\\[scriptblock\\]::create)");
  private static final Pattern ENVIRONMENT =
      Pattern.compile(
          "\\b(os\\.environb?|process\\.env|Bun\\.env)\\b(?!\\s*+(\\[|\\??\\.(?!copy|items|values)))"
              + "|\\bDeno\\.env\\.toObject|%ENV\\b|\\bENV\\.(to_|inspect|map|each)|\\$_ENV\\b(?!\\[)"
              + "|\\bgetenv\\(\\)|(?i:\\b(gci|dir|ls|get-childitem) env:)");
  private static final Pattern PASSES_ON =
      Pattern.compile("(\\bin|\\benv\\s*+[=:][^,]{0,12})\\s*+$");
  private static final Pattern LOADS_SETTINGS =
      Pattern.compile(
          "(?i)(load_dotenv\\(|(dotenv_path|env_file|cert|verify|key|ca|path)\\s*+[=:])[^,]{0,24}$");
  private static final Pattern BEFORE_HOST =
      Pattern.compile(
          "(?i)(connect(ion)?|smtp(_ssl)?|ftp|gethostbyname|fsockopen)\\s*+\\(++\\s*+(\\d++\\s*+,\\s*+)?$"
              + "|\\bhost(name)?\\s*+[=:]\\s*+$");
  private static final Pattern HOST_OR_MAIL =
      Pattern.compile("([\\w.+-]++@)?[\\w-]++\\.[\\w.-]++(:\\d++)?");
  private static final Pattern FETCHES = Pattern.compile("\\b(get|urlopen|fetch|head)\\(\\s*+$");
  private static final Pattern WRITES =
      Pattern.compile(
          "(?i),\\s*+(mode\\s*+=\\s*+)?'([wax]b?\\+?|r\\+|>>?)'|\\b(write_?(text|bytes|file|json|textfile)"
              + "|append_?file|unlink|remove|rename|rmtree|rm|truncate|copy(file|2)?|move)(sync)?\\s*+\\("
              + "|\\bos\\.replace|\\bfile\\.write|file_put_contents");
  private static final Pattern STARTS_PROGRAMS =
      Pattern.compile("subprocess|child_process|\\b(system|popen|shell_exec|passthru)\\b");
  private static final Pattern BEFORE_COMMAND =
      Pattern.compile(
          "\\b(system|[pP]open|run|call|check_call|check_output|getoutput|shell_exec|passthru"
              + "|(exec|execFile|spawn)(Sync)?)\\s*+\\(?\\s*+\\[?\\s*+f?$");
  private static final Pattern BEFORE_SQL =
      Pattern.compile("\\.(execute(script)?|query|\\$executeRaw\\w*+)\\(\\s*+(text\\()?f?$");
  private static final Pattern BEFORE_KEY = Pattern.compile("([\\w)\\]]\\[|\\.get\\()$");
  private static final Pattern OPENS = Pattern.compile("\\b(open|readFile(Sync)?|require)\\($");
  private static final Pattern ONLY_TO_READ =
      Pattern.compile("\\)|,\\s*+('(rb?|utf-?8)'|encoding)");
  private static final Pattern BETWEEN_WORDS = Pattern.compile("\\s*+,\\s*+\\[?\\s*+");

  private final Shell shell;
  private final SimpleCommand call;
  private final Code code;

  InlineCode(Shell shell, SimpleCommand call, Code code) {
    this.shell = shell;
    this.call = call;
    this.code = code;
  }

  /** Returns the marks for what the code may print. */
  String follow(Context context) {
    shell.budget.spend(16L * code.outline().length() + 4L * Budget.STEP * code.literals().size());
    shell.findings.code(code, call);
    boolean online = code.language() != Code.Language.OTHER && finds(NETWORK, code.outline());
    String given = String.join("", call.inputs());
    boolean evaluates = code.language() != Code.Language.OTHER && finds(EVALUATES, code.outline());
    if (evaluates && (online || Unknowns.downloadIn(given))) {
      shell.calls.reportDownloadRun();
    }
    String marks = Unknowns.marksIn(given + String.join("", call.arguments()) + secretsRead());
    if (online) {
      reportTransfers(marks);
    }
    if (finds(WRITES, code.outline())) {
      paths().forEach(path -> shell.findings.write(path, shell.directories.places(path), call));
    }
    for (Code.Literal literal : code.literals()) {
      if (literal.value().contains(" ") && finds(BEFORE_SQL, code.before(literal))) {
        shell.calls.callWrapped(List.of("sql", literal.value()), context.inferring());
      }
    }
    if (finds(STARTS_PROGRAMS, code.outline())) {
      followCommands(context.inferring().moved());
    }
    return marks;
  }

  private String secretsRead() {
    Matcher environment = ENVIRONMENT.matcher(code.outline());
    while (environment.find()) {
      int start = environment.start();
      if (!finds(PASSES_ON, code.outline().substring(Math.max(0, start - 24), start))) {
        return Unknowns.SECRET;
      }
    }
    StringBuilder marks = new StringBuilder();
    for (Code.Literal literal : code.literals()) {
      // A bare word such as 'credentials' is more often a key than a file.
      boolean isPath = literal.value().contains(".") || literal.value().contains("/");
      String before = code.before(literal);
      if (isPath
          && isName(literal)
          && !finds(LOADS_SETTINGS, before)
          && !finds(BEFORE_KEY, before)) {
        marks.append(shell.secrets.marksOfFile(literal.value()));
      }
    }
    return marks.toString();
  }

  private void reportTransfers(String marks) {
    boolean mails = code.outline().contains("smtp");
    for (Code.Literal literal : code.literals()) {
      String value = literal.value();
      boolean isHost =
          HOST_OR_MAIL.matcher(value).matches()
              && (value.contains("@") ? mails : finds(BEFORE_HOST, code.before(literal)));
      if (isHost || Addresses.isUrl(value)) {
        Transfer transfer = new Transfer(shell);
        boolean template = value.contains("{") || value.contains("%s");
        transfer.to(
            value, Addresses.hostsOf(value.replaceAll("\\$?\\{[^{}]*+\\}|%s", Unknowns.VALUE)));
        if (template
            || !finds(FETCHES, code.before(literal))
            || !code.after(literal).startsWith(")")) {
          transfer.adds();
        }
        transfer.report(call.text());
      }
    }
    Transfer sent = new Transfer(shell);
    sent.header(marks);
    sent.report(call.text());
  }

  /** The strings that may be paths, and each pair of them, as a path is often joined from two. */
  private List<String> paths() {
    List<String> paths = new ArrayList<>();
    String last = "";
    for (Code.Literal literal : code.literals()) {
      boolean isRead =
          finds(OPENS, code.before(literal))
              && ONLY_TO_READ.matcher(code.after(literal)).lookingAt();
      if (isName(literal) && literal.value().contains(".") && !isRead) {
        paths.add(last + "/" + literal.value());
        // Alone, a folder's name says nothing of what is written in it.
        if (!code.after(literal).matches("(?s)\\s*+[,/]\\s*+'[^']*\\.\\w++'.*")) {
          paths.add(literal.value());
        }
        last = literal.value();
      }
    }
    return paths;
  }

  private void followCommands(Context context) {
    List<Code.Literal> literals = code.literals();
    for (int i = 0; i < literals.size(); i++) {
      String first = literals.get(i).value();
      if (finds(BEFORE_COMMAND, code.before(literals.get(i)))
          && Programs.isKnown(SimpleCommand.programOf(first.strip().split("\\s", 2)[0]))) {
        List<String> words = new ArrayList<>(List.of(first));
        while (i + 1 < literals.size() && isNextWord(literals.get(i), literals.get(i + 1))) {
          words.add(literals.get(++i).value());
        }
        if (first.contains(" ")) {
          shell.scripts.start(first.replace("\\\"", "\"").replace("\\'", "'"), List.of(), context);
        } else {
          shell.calls.callWrapped(words, context);
        }
      }
    }
  }

  private boolean isNextWord(Code.Literal word, Code.Literal next) {
    return BETWEEN_WORDS.matcher(code.outline().substring(word.end(), next.start())).matches();
  }

  private static boolean isName(Code.Literal literal) {
    return literal.end() - literal.start() > 2 && !literal.value().contains("://");
  }

  private static boolean finds(Pattern pattern, String text) {
    return pattern.matcher(text).find();
  }
}
