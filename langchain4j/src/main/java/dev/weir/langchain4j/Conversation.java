package dev.weir.langchain4j;

import org.jspecify.annotations.Nullable;

/**
 * What a call belongs to.
 *
 * @param prompt the person's latest words, if they are known
 */
record Conversation(String session, @Nullable String prompt) {}
