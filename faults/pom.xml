<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.usher</groupId>
    <artifactId>usher</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>usher-faults</artifactId>
  <description>The fault suite. It is all test code, so none of it is shipped.</description>

  <dependencies>
    <dependency>
      <groupId>dev.usher</groupId>
      <artifactId>usher-cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.usher</groupId>
      <artifactId>usher-infra</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <testResources>
      <testResource>
        <directory>../examples/load-balancer</directory>
      </testResource>
    </testResources>
  </build>

  <profiles>
    <!-- What `./usher faults` builds. -->
    <profile>
      <id>classpath</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <version>3.11.0</version>
            <executions>
              <execution>
                <phase>test-compile</phase>
                <goals>
                  <goal>build-classpath</goal>
                </goals>
                <configuration>
                  <outputFile>${project.build.directory}/classpath</outputFile>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
