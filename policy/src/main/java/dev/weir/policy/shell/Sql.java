package dev.weir.policy.shell;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds statements that destroy tables in what a SQL client is given. */
final class Sql {
  private static final Set<String> MYSQL_CLIENTS = Arguments.names("mysql mariadb mysqlsh mycli");
  private static final Set<String> OTHER_CLIENTS =
      Arguments.names(
          """
          psql pgcli sqlite sqlite3 litecli duckdb sqlcmd mssql-cli osql isql tsql sqsh sqlplus sql
          sqlcl usql cockroach clickhouse clickhouse-client clickhouse-local cqlsh ysqlsh snowsql
          snow bq trino presto beeline hive impala-shell spark-sql db2 vsql hdbsql dolt turso
          wrangler sqlite-utils typeorm pscale influx firebird isql-fb
          """);

  /** Subcommands that open a client, as in {@code rails dbconsole} or {@code heroku pg:psql}. */
  private static final Set<String> CONSOLES =
      Arguments.names("dbshell dbconsole pg:psql sql:query sqlq dbal:run-sql doctrine:query:sql");

  /**
   * Two subcommands that run SQL, as in {@code prisma db execute} or {@code gcloud sql connect}.
   */
  private static final Set<String> DATABASE =
      Arguments.names("db sql database databases postgres rds-data athena");

  private static final Set<String> QUERY =
      Arguments.names(
          "execute execute-sql execute-statement start-query-execution query connect shell cli");

  private static final Pattern DESTROYS =
      Pattern.compile(
          "(?i)(?<!\\w)drop\\s++((temporary|temp|foreign|external)\\s++)?(tables?|database|schema)\\b"
              + "|(?<!\\w)truncate(\\s++(?!on\\b|or\\b|to\\b|from\\b|as\\b)[^\\s(),;=]|[\"`])");

  /** With these, the text of a string may be run. */
  private static final Pattern DYNAMIC =
      Pattern.compile(
          "(?i)(?<!\\w)(g?exec|execute|prepare|sp_executesql|dblink_exec)\\b|\\$\\w*+\\$|(?<!\\w)do\\s++'");

  private static final Pattern OPTION = Pattern.compile("--[\\w-]++=|-[A-Za-z]*?[ceqQ](?=\\w)");

  private Sql() {}

  static boolean isClient(String program) {
    return MYSQL_CLIENTS.contains(program) || OTHER_CLIENTS.contains(program);
  }

  static boolean destroysTables(SimpleCommand call) {
    return given(call).anyMatch(code -> DESTROYS.matcher(code).find());
  }

  /** The statements that a client is given, without their comments and strings. */
  static List<String> statements(SimpleCommand call) {
    return given(call).flatMap(code -> Stream.of(code.split(";", -1))).map(String::strip).toList();
  }

  private static Stream<String> given(SimpleCommand call) {
    List<String> words = call.words();
    boolean runsSql =
        isClient(call.program())
            || !Collections.disjoint(CONSOLES, words)
            || (!Collections.disjoint(DATABASE, words)
                && !Collections.disjoint(QUERY, words)
                && !DataWords.lists(call.program()));
    if (!runsSql) {
      return Stream.of();
    }
    boolean mysql = MYSQL_CLIENTS.contains(call.program());
    return Stream.concat(call.arguments().stream().map(Sql::withoutOption), call.inputs().stream())
        .map(text -> code(text, mysql));
  }

  private static String withoutOption(String argument) {
    Matcher option = OPTION.matcher(argument);
    return option.lookingAt() ? argument.substring(option.end()) : argument;
  }

  /** The text without comments and, unless they may be run, without the insides of quotes. */
  private static String code(String text, boolean mysql) {
    boolean dynamic = DYNAMIC.matcher(text).find();
    int lastCommentEnd = text.lastIndexOf("*/");
    StringBuilder code = new StringBuilder();
    for (int i = 0; i < text.length(); ) {
      char next = text.charAt(i);
      if (text.startsWith("/*!", i) || text.startsWith("/*M!", i)) {
        // MySQL runs what such a comment holds, after a version number.
        for (i = text.indexOf('!', i) + 1;
            i < text.length() && Character.isDigit(text.charAt(i)); ) {
          i++;
        }
        code.append(' ');
      } else if (text.startsWith("/*", i) && i + 2 <= lastCommentEnd) {
        i = after(text, "*/", i + 2);
        code.append(' ');
      } else if (text.startsWith(mysql ? "-- " : "--", i) || (mysql && next == '#')) {
        i = after(text, "\n", i);
        code.append(' ');
      } else if (next == '\'' || next == '"' || next == '`') {
        boolean backslashes = mysql || (i > 0 && Character.toLowerCase(text.charAt(i - 1)) == 'e');
        int end = afterQuote(text, i, backslashes);
        if (end < 0) {
          // The client may read the quotes another way, so nothing more is left out.
          return code.append(text, i, text.length()).toString();
        }
        code.append(dynamic ? text.substring(i, end) : "" + next + next);
        i = end;
      } else {
        code.append(next);
        i++;
      }
    }
    return code.toString();
  }

  private static int after(String text, String end, int from) {
    int found = text.indexOf(end, from);
    return found < 0 ? text.length() : found + end.length();
  }

  private static int afterQuote(String text, int open, boolean backslashes) {
    int i = open + 1;
    while (i < text.length() && text.charAt(i) != text.charAt(open)) {
      i += backslashes && text.charAt(i) == '\\' ? 2 : 1;
    }
    return i < text.length() ? i + 1 : -1;
  }
}
