/** Screens tool results and retrieved content before a LangChain4j model sees them. */
@NullMarked
package dev.weir.langchain4j;

import org.jspecify.annotations.NullMarked;
