/** Rules for tool calls. */
@NullMarked
package dev.weir.policy.tools;

import org.jspecify.annotations.NullMarked;
