package dev.weir.hooks;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;

/** What an agent tells its hook. The three agents share these fields. */
record Event(JsonNode json) {
  /** When in a turn an event comes. */
  enum Moment {
    PROMPT,
    BEFORE_TOOL,
    AFTER_TOOL,
    /** A tool failed, and the agent lets no hook replace its error. */
    AFTER_FAILURE,
    /** The last chance to keep the tools' results from the model, by ending the turn. */
    BEFORE_MODEL,
    /** Nothing that Weir judges. */
    OTHER
  }

  String name() {
    return field("hook_event_name");
  }

  String session() {
    return field("session_id");
  }

  Path cwd() {
    return Path.of(field("cwd")).toAbsolutePath();
  }

  String tool() {
    return field("tool_name");
  }

  JsonNode input() {
    return json.path("tool_input");
  }

  JsonNode response() {
    return json.path("tool_response");
  }

  /** Empty if it is absent. */
  String field(String name) {
    return json.path(name).asText("");
  }
}
