<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>server</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <files>
    <file>
      <source>../app/src/main/sh/weir</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
      <lineEnding>unix</lineEnding>
    </file>
    <file>
      <source>../app/target/weir.jar</source>
      <fileMode>0644</fileMode>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>target/trimmed</directory>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>LICENSE</include>
        <include>README.md</include>
        <include>SECURITY.md</include>
        <include>docs/**</include>
        <include>examples/*.yaml</include>
        <include>examples/litellm/*.yaml</include>
        <include>examples/python/*.py</include>
      </includes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes>
        <exclude>dev.weir:weir-app</exclude>
        <exclude>com.microsoft.onnxruntime:onnxruntime</exclude>
        <exclude>org.rocksdb:rocksdbjni</exclude>
        <exclude>ai.djl.huggingface:tokenizers</exclude>
      </excludes>
      <fileMode>0644</fileMode>
    </dependencySet>
  </dependencySets>
</assembly>
