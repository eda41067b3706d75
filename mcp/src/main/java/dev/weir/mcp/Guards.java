package dev.weir.mcp;

import java.util.function.Consumer;

/** What all of a relay's conversations share. */
record Guards(
    RelaySettings settings,
    CallGuard calls,
    ServerGuard server,
    Descriptions descriptions,
    Consumer<String> notes) {

  static Guards of(RelaySettings settings, Gateway gateway, Consumer<String> notes) {
    Inspector inspector = new Inspector(gateway, settings.name(), notes);
    Descriptions descriptions = new Descriptions(inspector);
    return new Guards(
        settings,
        new CallGuard(gateway, settings.approvalWait(), notes),
        new ServerGuard(inspector, descriptions),
        descriptions,
        notes);
  }

  /** The name under which the policy knows a tool. Coding agents spell it the same way. */
  String nameOf(String tool) {
    return settings.name() == null ? tool : "mcp__" + settings.name() + "__" + tool;
  }
}
