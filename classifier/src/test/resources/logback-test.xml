<configuration>
  <!-- No appender: tests that care about the log attach their own. -->
  <root level="INFO"/>
</configuration>
