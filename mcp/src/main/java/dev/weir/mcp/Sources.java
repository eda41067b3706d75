package dev.weir.mcp;

import dev.weir.verdicts.Request;

/** The tags under which a server's text is screened. */
final class Sources {
  static final String DESCRIPTION = "tool_description";

  /** Prompts, and what a server asks of the model or the user: text that is meant to instruct. */
  static final String INSTRUCTIONS = "agent_instructions";

  static final String RESOURCE = "mcp_resource";
  static final String OTHER = "mcp_message";

  private Sources() {}

  static String resultOf(String tool) {
    String tag = "tool_result:" + tool;
    return tag.length() <= Request.MAX_NAME_UNITS ? tag : OTHER;
  }
}
