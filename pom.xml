<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.loam</groupId>
  <artifactId>loam-parent</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <description>An infrastructure-as-code engine for Terraform configurations and providers.</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <modules>
    <module>values</module>
    <module>hcl</module>
    <module>functions</module>
    <module>model</module>
    <module>config</module>
    <module>engine</module>
    <module>testing</module>
    <module>plugins</module>
    <module>net</module>
    <module>cloud</module>
    <module>storage</module>
    <module>install</module>
    <module>run</module>
    <module>workers</module>
    <module>views</module>
    <module>testprovider</module>
    <module>prelink</module>
    <module>cli</module>
    <module>differential</module>
  </modules>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <grpc.version>1.85.1</grpc.version>
    <jackson.version>3.3.0</jackson.version>
    <protobuf.version>4.36.2</protobuf.version>
    <!-- BadInstanceof is off because "x() instanceof T t" is how this code tests for null and names the result. -->
    <errorprone.flags>-Xplugin:ErrorProne -XepExcludedPaths:.*/generated-sources/.* -Xep:InvalidInlineTag:OFF -Xep:StringSplitter:OFF -Xep:BadInstanceof:OFF</errorprone.flags>
  </properties>

  <!-- Temporal's SDK shares these with providers' protocols and with the tests. -->
  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.grpc</groupId>
        <artifactId>grpc-bom</artifactId>
        <version>${grpc.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>animal-sniffer-annotations</artifactId>
        <version>1.27</version>
        <scope>provided</scope>
      </dependency>
      <dependency>
        <groupId>com.google.protobuf</groupId>
        <artifactId>protobuf-java</artifactId>
        <version>${protobuf.version}</version>
      </dependency>
      <dependency>
        <groupId>com.google.protobuf</groupId>
        <artifactId>protobuf-java-util</artifactId>
        <version>${protobuf.version}</version>
      </dependency>
      <dependency>
        <groupId>org.slf4j</groupId>
        <artifactId>slf4j-api</artifactId>
        <version>2.0.19</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <!-- Lists the jars that a program needs, for scripts/build. -->
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
          <executions>
            <execution>
              <phase>package</phase>
              <goals>
                <goal>build-classpath</goal>
              </goals>
              <configuration>
                <includeScope>runtime</includeScope>
                <outputFile>${project.build.directory}/runtime-jars.txt</outputFile>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <!-- Lists the libraries' licences for scripts/package, and refuses any that is not known to suit Apache-2.0. -->
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>license-maven-plugin</artifactId>
          <version>2.7.1</version>
          <configuration>
            <force>true</force>
            <includedScopes>compile,runtime</includedScopes>
            <excludedGroups>dev\.loam</excludedGroups>
            <failOnMissing>true</failOnMissing>
            <failOnBlacklist>true</failOnBlacklist>
            <includedLicenses>Apache-2.0|MIT|MIT-0|0BSD|BSD-2-Clause|BSD-3-Clause|ISC|Bouncy Castle Licence</includedLicenses>
            <licenseMerges>
              <licenseMerge>Apache-2.0|Apache 2.0|Apache License, Version 2.0|The Apache License, Version 2.0|Apache Software License, Version 2.0|The Apache Software License, Version 2.0</licenseMerge>
              <licenseMerge>MIT|MIT License|The MIT License|The MIT License (MIT)</licenseMerge>
              <licenseMerge>BSD-3-Clause|BSD New license|Revised BSD|The BSD License|Go License</licenseMerge>
            </licenseMerges>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-source-plugin</artifactId>
          <version>3.3.1</version>
          <executions>
            <execution>
              <phase>verify</phase>
              <goals>
                <goal>jar-no-fork</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <!-- Inline concatenation spares each call site a bootstrap at start-up. The second lets cli name sun.misc.Signal. -->
          <compilerArgs>
            <arg>-XDstringConcat=inline</arg>
            <arg>-XDignore.symbol.file</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <argLine>-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xss16m --sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED</argLine>
          <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
          <environmentVariables>
            <LC_ALL>C.UTF-8</LC_ALL>
          </environmentVariables>
          <systemPropertyVariables>
            <loam.root>${maven.multiModuleProjectDirectory}</loam.root>
          </systemPropertyVariables>
          <properties>
            <configurationParameters>
              jqwik.database =
              jqwik.reporting.onlyfailures = true
              junit.jupiter.execution.parallel.enabled = true
              junit.jupiter.execution.parallel.config.strategy = fixed
              junit.jupiter.execution.parallel.config.fixed.parallelism = 3
            </configurationParameters>
          </properties>
        </configuration>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <java>
            <googleJavaFormat>
              <version>2.0.0</version>
              <reflowLongStrings>true</reflowLongStrings>
            </googleJavaFormat>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Error Prone on all code and NullAway on the source; any warning fails. -->
      <id>lint</id>
      <properties>
        <maven.compiler.failOnWarning>true</maven.compiler.failOnWarning>
      </properties>
      <build>
        <!-- Its own classes, so that an earlier build without the linter never passes for one with it. -->
        <directory>${project.basedir}/target/lint</directory>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs>
                <arg>-XDstringConcat=inline</arg>
                <arg>-XDignore.symbol.file</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>${errorprone.flags} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.loam -XepOpt:NullAway:JSpecifyMode=true</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.53.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.self="override">
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>${errorprone.flags} -XepOpt:NullAway:AnnotatedPackages=dev.loam -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
