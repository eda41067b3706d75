<?xml version="1.0" encoding="UTF-8"?>
<!-- A Kafka Streams application with Weir inside: see docs/extending.md. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.example</groupId>
  <artifactId>screened-mail</artifactId>
  <version>1</version>

  <properties>
    <weir.version>0.2.0</weir.version>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.weir</groupId>
      <artifactId>weir-runtime</artifactId>
      <version>${weir.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.weir</groupId>
      <artifactId>weir-testkit</artifactId>
      <version>${weir.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
