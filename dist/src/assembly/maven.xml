<?xml version="1.0" encoding="UTF-8"?>
<!-- The Java libraries, laid out so that the zip unpacks into a Maven repository. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>maven</id>
  <formats>
    <format>zip</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>

  <files>
    <file>
      <source>../pom.xml</source>
      <outputDirectory>dev/weir/weir-parent/${project.version}</outputDirectory>
      <destName>weir-parent-${project.version}.pom</destName>
    </file>
    <file>
      <source>../verdicts/pom.xml</source>
      <outputDirectory>dev/weir/weir-verdicts/${project.version}</outputDirectory>
      <destName>weir-verdicts-${project.version}.pom</destName>
    </file>
    <file>
      <source>../clients/java/pom.xml</source>
      <outputDirectory>dev/weir/weir-client/${project.version}</outputDirectory>
      <destName>weir-client-${project.version}.pom</destName>
    </file>
    <file>
      <source>../langchain4j/pom.xml</source>
      <outputDirectory>dev/weir/weir-langchain4j/${project.version}</outputDirectory>
      <destName>weir-langchain4j-${project.version}.pom</destName>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>../verdicts/target</directory>
      <outputDirectory>dev/weir/weir-verdicts/${project.version}</outputDirectory>
      <includes>
        <include>weir-verdicts-${project.version}*.jar</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>../clients/java/target</directory>
      <outputDirectory>dev/weir/weir-client/${project.version}</outputDirectory>
      <includes>
        <include>weir-client-${project.version}*.jar</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>../langchain4j/target</directory>
      <outputDirectory>dev/weir/weir-langchain4j/${project.version}</outputDirectory>
      <includes>
        <include>weir-langchain4j-${project.version}*.jar</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
