<?xml version="1.0" encoding="UTF-8"?>
<!--
  Uses loam's HCL evaluator as any other project would. From the root of loam's checkout:

    scripts/maven -pl functions -am -DskipTests install
    scripts/maven -q -f examples/library compile exec:java
-->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>read-services</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.loam</groupId>
      <artifactId>loam-functions</artifactId>
      <version>0.1.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <configuration>
          <mainClass>example.ReadServices</mainClass>
          <arguments>
            <argument>${project.basedir}/services.hcl</argument>
          </arguments>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
