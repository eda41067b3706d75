package dev.weir.app.mcp;

/** The launcher's way into {@code weir mcp}. */
public final class McpMain {
  private McpMain() {}

  public static void main(String[] args) throws InterruptedException {
    dev.weir.mcp.McpMain.main(args);
  }
}
