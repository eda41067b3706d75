package dev.weir.app.logs;

import ch.qos.logback.core.PropertyDefinerBase;

/**
 * A level from the environment. Logback takes a blank or misspelt one for DEBUG, at which libraries
 * print what passes through them.
 */
public final class LogLevel extends PropertyDefinerBase {
  private String variable = "";
  private String fallback = "off";

  public void setVariable(String variable) {
    this.variable = variable;
  }

  public void setFallback(String fallback) {
    this.fallback = fallback;
  }

  @Override
  public String getPropertyValue() {
    String level = LogSettings.read(System.getenv(), variable);
    return LogSettings.LEVELS.contains(level) ? level : fallback;
  }
}
