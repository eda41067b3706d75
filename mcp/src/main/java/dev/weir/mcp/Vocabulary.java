package dev.weir.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The protocol's own words, which need no screening. Each list is closed, and no form has room for
 * a sentence, so these are harmless wherever they stand. All else is screened.
 */
final class Vocabulary {
  /** Keys whose objects are read field by field. */
  private static final Set<String> STRUCTURE =
      words(
          """
          result params error data _meta content contents messages resource annotations icons task
          tasks completion execution capabilities tools prompts resources resourceTemplates logging
          completions experimental extensions list cancel requests call notifications
          requiredCapabilities sampling elicitation roots io.modelcontextprotocol/tasks
          io.modelcontextprotocol/related-task""");

  /** Keys whose values are numbers, truth values or the words below. */
  private static final Set<String> PLAIN =
      words(
          """
          jsonrpc id method code isError resultType type role audience priority size progress total
          level status mode ttl ttlMs pollInterval pollIntervalMs cacheScope hasMore listChanged
          subscribe maxTokens temperature includeContext taskSupport readOnlyHint destructiveHint
          idempotentHint openWorldHint toolsListChanged promptsListChanged resourcesListChanged
          protocolVersion supportedVersions supported requested createdAt lastUpdatedAt lastModified
          mimeType taskId requestId progressToken nextCursor elicitationId
          io.modelcontextprotocol/subscriptionId""");

  private static final Set<String> VALUES =
      words(
          """
          2.0 complete input_required task text image audio resource resource_link user assistant
          debug info notice warning error critical alert emergency working completed failed
          cancelled form url public private none thisServer allServers forbidden optional required
          ping roots/list sampling/createMessage elicitation/create notifications/progress
          notifications/message notifications/cancelled notifications/tasks
          notifications/tasks/status notifications/tools/list_changed
          notifications/prompts/list_changed notifications/resources/list_changed
          notifications/resources/updated notifications/subscriptions/acknowledged
          notifications/elicitation/complete text/plain text/markdown text/html text/csv
          application/json application/pdf application/octet-stream image/png image/jpeg image/gif
          image/webp image/svg+xml audio/wav audio/mpeg""");

  /** Dates, times, counters, and ids of up to 128 bits in hex. */
  private static final Pattern CODE =
      Pattern.compile("[-\\d:.+TZ]{1,35}|\\p{XDigit}{8}(-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}");

  private static final int MOST_IN_A_LIST = 16;

  private Vocabulary() {}

  static boolean isStructure(String key) {
    return STRUCTURE.contains(key);
  }

  /** Whether the field holds nothing of the server's own wording. */
  static boolean covers(String key, JsonNode value) {
    if (STRUCTURE.contains(key)) {
      return value.isNull() || value.isBoolean() || (value.isContainerNode() && value.isEmpty());
    }
    if (!PLAIN.contains(key)) {
      return false;
    }
    if (value.isArray() && value.size() <= MOST_IN_A_LIST) {
      return value.valueStream().allMatch(Vocabulary::isPlain);
    }
    return isPlain(value);
  }

  private static boolean isPlain(JsonNode value) {
    return value.isTextual()
        ? VALUES.contains(value.textValue()) || CODE.matcher(value.textValue()).matches()
        : value.isValueNode();
  }

  private static Set<String> words(String list) {
    return Set.of(list.split("\\s+", -1));
  }
}
