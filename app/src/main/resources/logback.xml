<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <statusListener class="ch.qos.logback.core.status.NopStatusListener"/>

  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <charset>UTF-8</charset>
      <pattern>%d{HH:mm:ss.SSS} %-5level %logger{0}: %replace(%msg){'[\p{Cc}\p{Cf}]+', ' '}%n%ex{1}</pattern>
    </encoder>
  </appender>

  <logger name="dev.weir" level="${WEIR_LOG_LEVEL:-INFO}"/>

  <!-- Libraries are silent until Weir serves, so that a failed start prints one line. -->
  <root level="${WEIR_LIBRARY_LOG_LEVEL:-OFF}">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
