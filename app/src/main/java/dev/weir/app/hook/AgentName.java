package dev.weir.app.hook;

import dev.weir.hooks.Agent;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an agent's name, and on a wrong one lists the names as a user types them. */
final class AgentName implements ITypeConverter<Agent> {
  @Override
  public Agent convert(String name) {
    return Agent.named(name)
        .orElseThrow(() -> new TypeConversionException("name claude-code, codex or gemini"));
  }
}
