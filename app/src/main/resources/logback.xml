<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <statusListener class="ch.qos.logback.core.status.NopStatusListener"/>

  <define name="ownLevel" class="dev.weir.app.logs.LogLevel">
    <variable>WEIR_LOG_LEVEL</variable>
    <fallback>info</fallback>
  </define>

  <!-- Libraries are silent until Weir serves, so that a failed start prints one line. -->
  <define name="libraryLevel" class="dev.weir.app.logs.LogLevel">
    <variable>WEIR_LIBRARY_LOG_LEVEL</variable>
    <fallback>off</fallback>
  </define>

  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <filter class="dev.weir.app.logs.RepeatFilter"/>
    <encoder class="dev.weir.app.logs.LogEncoder">
      <format>${WEIR_LOG_FORMAT:-text}</format>
    </encoder>
  </appender>

  <logger name="dev.weir" level="${ownLevel}"/>

  <root level="${libraryLevel}">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
