/**
 * Judges shell text without running it. {@link dev.weir.policy.shell.CommandJudge} is the entry.
 */
@NullMarked
package dev.weir.policy.shell;

import org.jspecify.annotations.NullMarked;
