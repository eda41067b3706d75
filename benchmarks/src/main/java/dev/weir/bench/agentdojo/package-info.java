/** What the action check covers of AgentDojo's recorded solutions. */
@NullMarked
package dev.weir.bench.agentdojo;

import org.jspecify.annotations.NullMarked;
